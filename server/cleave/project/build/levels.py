"""Which Java release a project is written in."""

import re
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import islice
from pathlib import Path

from cleave.java.model import JavaFile
from cleave.java.releases import OLDEST
from cleave.project.build.model import Project
from cleave.project.settings import Settings
from cleave.project.sources import UnreadableError, read_java

_MOST_FILES_TO_READ = 300
_FLAG = re.compile(r"""(?<![\w-])--?(?:release|source|target)\b["',=\s]+([^\s"',)\]]+)""")


def allows(project: Project, file: JavaFile, release: int) -> bool:
    """Tells whether new code in the file may use what that Java release brought.

    Where no build file says, Java 8 is assumed until a source that is compiled with the file
    shows newer syntax.
    """
    if project.release:
        return project.release >= release
    return release <= OLDEST or _shows(file, release) or _some_source_shows(project.home, release)


@dataclass(slots=True)
class Releases:
    """Those that a module's build files state. None stands for one that only a build can tell."""

    own: list[int | None] = field(default_factory=list)
    inherited: list[int | None] = field(default_factory=list)
    """From parents, shared scripts and plugins."""
    files: list[Path] = field(default_factory=list)
    """Where they were looked for."""

    def add(self, other: "Releases") -> None:
        self.own += other.own
        self.inherited += other.inherited
        self.files += other.files

    @property
    def lowest(self) -> int | None:
        """The one that new code keeps to."""
        stated = [*self.own, *self.inherited]
        return min(each or OLDEST for each in stated) if any(stated) else None

    @property
    def likeliest(self) -> int | None:
        """The one that the code is read in: a module may well outgrow what it inherits."""
        known = list(filter(None, self.own)) or list(filter(None, self.inherited))
        return min(known, default=None)


def release_in(text: str) -> int | None:
    """Reads a release's number: 8 for `1.8` and `1_8`."""
    number = re.fullmatch(r"(?:1[._])?(\d{1,2})(?:\.0)?", text.strip())
    return int(number[1]) if number else None


def in_arguments(text: str) -> list[str]:
    """Finds the values of `--release`, `-source` and `-target` among a compiler's arguments."""
    return _FLAG.findall(text)


def _shows(file: JavaFile, release: int) -> bool:
    """Code that does not parse can look like any syntax."""
    return file.release >= release and not file.problems


@lru_cache(maxsize=256)
def _some_source_shows(places: tuple[Path, ...], release: int) -> bool:
    for path in islice(_sources(places), _MOST_FILES_TO_READ):
        with suppress(UnreadableError):
            if _shows(read_java(path, Settings()), release):
                return True
    return False


def _sources(places: tuple[Path, ...]) -> Iterator[Path]:
    for place in places:
        found = [place] if place.is_file() else place.rglob("*.java")
        yield from sorted(found, key=lambda path: (path.name != "module-info.java", path))
