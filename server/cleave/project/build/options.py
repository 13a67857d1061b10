"""What the user, never the project, decides about the programs that Cleave runs."""

from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import TypeAlias

Progress: TypeAlias = Callable[[str], None]
"""Told what a slow step is doing, such as "Starting JDT LS"."""


@dataclass(frozen=True, slots=True)
class EngineOptions:
    jdtls: Path | None = None
    """A JDT LS folder or launcher, instead of the one that Cleave finds."""
    java: Path | None = None
    """The Java home or executable that runs it."""
    install: bool = True
    """Whether an extraction may download JDT LS and Java when there are none."""
    mirror: str = ""
    """A mirror of conda-forge to download them from, in place of `$CLEAVE_MIRROR`."""
    classpath: tuple[Path, ...] = ()
    """Jars and class folders, instead of those that Cleave finds."""
    trusted: bool = False
    """Whether Maven or Gradle, and so the project's own code, may run to tell the class path."""


def expanded(entry: Path) -> list[Path]:
    """As for javac, `lib/*` on a class path means the jars in `lib`."""
    return sorted(entry.parent.glob("*.jar")) if entry.name == "*" else [entry]


class EngineError(Exception):
    """JDT LS is missing or failed. The message says how to mend that."""


class NotInstalledError(EngineError):
    """JDT LS or its Java is missing, and installing them is not allowed."""
