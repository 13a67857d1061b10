"""The compiler that checks every change, and the user's options for it.

JDT LS's driver is imported only on demand, so that the first diagnostics do not wait for it.
"""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

from cleave.project.build.options import EngineOptions, Progress, expanded

if TYPE_CHECKING:
    from cleave.jdt.engine import Engine

__all__ = [
    "Engine",
    "EngineOptions",
    "Progress",
    "expanded",
    "install",
    "missing_types",
    "new_engine",
]


def new_engine(options: EngineOptions, progress: Progress = lambda _: None) -> Engine:
    """Makes an engine, whose JVM starts when it is first needed."""
    from cleave.jdt.engine import Engine

    return Engine(options, progress)


def missing_types(engine: Engine, paths: Iterable[Path]) -> str:
    """Says what the files import in vain, and how to get it. Empty if there is nothing to say."""
    from cleave.project.build.lacks import what_to_do

    lacks = engine.lacks(paths)
    return what_to_do(lacks) if lacks else ""


def install(progress: Progress, mirror: str = "") -> None:
    """Downloads JDT LS and its Java, unless they are there. Raises `EngineError`."""
    from cleave.jdt.install import install
    from cleave.jdt.rehearsal import rehearse

    rehearse(install(progress, mirror), progress, after_a_failure=True)
