"""Chooses the Lombok that runs as an agent in JDT LS, and tells why it may not work."""

import re
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from cleave.project.build.caches import Artifact, Caches, numbers_of
from cleave.project.build.options import EngineOptions

_LOMBOK = Artifact("org.projectlombok", "lombok")
_JAR = re.compile(r"lombok(-\d.*|-debian)?\.jar")
_OLDEST_THAT_WORKS = "1.18.32"
"""Older ones call methods that Eclipse's compiler no longer has."""
_FETCH = f'mvn dependency:get "-Dartifact={_LOMBOK}:LATEST"'  # PowerShell would split it at a dot.


def agent_for(jars: Iterable[Path], options: EngineOptions, top: Path) -> Path | None:
    """An agent is code, so a jar that the project brought or pointed to needs trust."""
    used = [jar for jar in jars if _JAR.fullmatch(jar.name)]
    if not used:
        return None
    caches = Caches()
    given = [jar for jar in used if options.classpath and not jar.resolve().is_relative_to(top)]
    cached = filter(None, map(caches.archive, caches.versions(_LOMBOK)[-1:]))
    return max([*cached, *(used if options.trusted else given)], key=_numbers, default=None)


def trouble_with(agent: Path | None, jars: Iterable[Path]) -> str:
    """Says why members that Lombok generates may be missing, and what to do; else it is empty."""
    if agent is None and any(_JAR.fullmatch(jar.name) for jar in jars):
        return f"the project's own Lombok is code, so it runs only with --trust; or run `{_FETCH}`"
    if agent is None or _numbers(agent) >= numbers_of(_OLDEST_THAT_WORKS):
        return ""
    return (
        f"Lombok {_version(agent)} cannot generate all members in this JDT LS; "
        f"run `{_FETCH}`, and Cleave uses that one, whichever the project has"
    )


def _numbers(jar: Path) -> list[int]:
    return numbers_of(_version(jar))


def _version(jar: Path) -> str:
    """A project's own jar is often just `lombok.jar`."""
    with suppress(OSError, KeyError, BadZipFile), ZipFile(jar) as archive:
        if found := re.search(rb"Lombok-Version: *([\d.]+)", archive.read("META-INF/MANIFEST.MF")):
            return found[1].decode()
    return jar.stem.removeprefix("lombok-")
