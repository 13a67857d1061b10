"""What a project imports in vain, and what the user can do about it."""

import re
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cleave.project.build.caches import Artifact
from cleave.project.build.imported import Imported

_SAY_NOTHING = frozenset({"apache", "api", "core", "java"})
_MOST_NAMED = 3


class Lack(NamedTuple):
    type: Imported
    library: str
    """The missing dependency that is likely to hold it, if there is one."""
    is_ambiguous: bool
    """Several copies of it are there, and nothing says which is meant."""
    command: str
    """What would fetch or generate it, if anything."""
    failure: str
    """Why a trusted build tool could not tell where it is."""


def what_to_do(lacks: Sequence[Lack]) -> str:
    """Writes a clause that says what is missing and how to get it."""
    names = list(sources_of(lacks))
    more = f" and {len(names) - _MOST_NAMED} more" * (len(names) > _MOST_NAMED)
    missing = f"the class path lacks {', '.join(names[:_MOST_NAMED])}{more}: " * bool(names)
    return missing + remedy(lacks)


def remedy(lacks: Sequence[Lack]) -> str:
    commands = [lack.command for lack in lacks if lack.command and not lack.is_ambiguous]
    build = "".join(f"run `{command}` once, or " for command in commands[:1])
    failures = "".join([f"; {lack.failure}" for lack in lacks if lack.failure][:1])
    return f"{build}supply the class path with --classpath{failures}"


def sources_of(lacks: Iterable[Lack]) -> dict[str, list[Lack]]:
    """Groups them by their library or package, the largest group first."""
    lacks = list(lacks)
    packages = {lack.type.package for lack in lacks if not lack.library}

    def source(lack: Lack) -> str:
        outer = (each for each in packages if f"{lack.type.package}.".startswith(f"{each}."))
        name = lack.library or min(outer, key=len)
        return name + " (several versions, and no build file chooses)" * lack.is_ambiguous

    groups: dict[str, list[Lack]] = {}
    for lack in lacks:
        groups.setdefault(source(lack), []).append(lack)
    return dict(sorted(groups.items(), key=lambda group: -len(group[1])))


def likeliest_library(package: str, missing: Iterable[Artifact]) -> str:
    """Names the dependency whose coordinates have the most words of the package."""
    words = set(package.split(".")[1:] or [package])  # The first is only `org` or the like.

    def likeness(artifact: Artifact) -> tuple[int, int]:
        group, name = (set(re.split(r"[.-]", part)) for part in artifact[:2])
        return len((words & (group | name)) - _SAY_NOTHING), -len(name - words - _SAY_NOTHING)

    best = max((each for each in missing if each.version), key=likeness, default=None)
    return str(best) if best and likeness(best)[0] else ""
