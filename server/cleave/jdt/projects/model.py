"""What the compiler must see in order to understand a file."""

from dataclasses import dataclass, field
from pathlib import Path

from cleave.jdt.runtime import Java


@dataclass(slots=True)
class Build:
    """What a build file, or the lack of one, says about a module."""

    origin: str
    """Where this knowledge comes from, such as the path of a `pom.xml`."""
    roots: list[Path] = field(default_factory=list)
    jars: list[Path] = field(default_factory=list)
    """And class folders."""
    release: int | None = None
    missing: list[str] = field(default_factory=list)
    """The dependencies that are in no local cache."""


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
    origin: str = field(compare=False)
    missing: tuple[str, ...] = field(compare=False)
