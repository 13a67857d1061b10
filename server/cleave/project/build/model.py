"""What the compiler must see in order to understand a file."""

import os
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path

from cleave.project.build.caches import Artifact
from cleave.project.build.platforms import Java


@dataclass(slots=True)
class Build:
    """What a build file, or the lack of one, says about a module."""

    origin: str
    """Where this knowledge comes from, such as the path of a `pom.xml`."""
    roots: list[Path] = field(default_factory=list)
    jars: list[Path] = field(default_factory=list)
    """And class folders."""
    known: dict[Artifact, Path] = field(default_factory=dict)
    """Further jars whose versions the build states, though perhaps for other modules."""
    missing: list[Artifact] = field(default_factory=list)
    """The dependencies that are in no local cache."""
    modules: set[str] = field(default_factory=set)
    """The plain names of the modules that it depends on."""
    command: str = ""
    """What fetches its dependencies and generates its sources."""
    failure: str = ""
    """Why its tool, which was trusted, gave no class path."""


def plain_name(module: str) -> str:
    """Spells a module's folder and Gradle's accessor for it alike."""
    return module.replace("-", "").replace("_", "").lower()


@dataclass(frozen=True, slots=True)
class Project:
    roots: tuple[Path, ...]
    loose: tuple[tuple[str, Path], ...]
    """Files and folders outside any root, each with the path that it would have in one."""
    jars: tuple[Path, ...]
    java: Java
    """Whose class library is compiled against."""
    level: int
    """The Java release that the compiler accepts."""
    release: int | None
    """The release that new code must keep to, if a build file states it."""
    patched_module: str
    """The JDK module that the sources are part of; usually none."""
    lombok: Path | None
    lombok_trouble: str = field(compare=False)
    """Why it may not work, and what to do."""
    home: tuple[Path, ...] = field(compare=False)
    """The sources that are surely compiled together with the file: its root, or its neighbours."""
    origin: str = field(compare=False)
    is_whole: bool = field(compare=False)
    """No source that it may use imports anything in vain, and Lombok works if it is used."""


def source_times(project: Project) -> dict[str, int]:
    """When each source file was last changed."""
    places = [*project.roots, *(path for _, path in project.loose)]
    return dict(entry for place in places for entry in _times(str(place)))


def _times(place: str) -> Iterator[tuple[str, int]]:
    paths = [place] if place.endswith(".java") else []
    for folder, _, names in os.walk(place):
        paths += [f"{folder}{os.sep}{name}" for name in names if name.endswith(".java")]
    for path in paths:
        try:
            yield path, os.stat(path).st_mtime_ns  # noqa: PTH116
        except OSError:
            continue
