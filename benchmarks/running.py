"""Compiles and runs many programs, each by itself, in one launch of Java."""

import os
import subprocess
import tempfile
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from benchmarks.classfiles import ClassFile, read_classes
from benchmarks.extracting import Files, save
from cleave.java.positions import decode

_FLAGS = (
    *("-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", "-Xmx1g", "-Xss16m"),
    # These messages name the slots of local variables.
    "-XX:-ShowCodeDetailsInExceptionMessages",
    # javac 25 writes wrong stack maps for some generated programs, before any extraction.
    *("-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"),
)


class Run(NamedTuple):
    failure: str
    """Why the program did not compile, or did not end well; empty if it did."""
    output: str
    classes: list[ClassFile]


def run_all(java: Path, name: str, programs: Sequence[Files]) -> list[Run]:
    """Runs the class `name` of each program."""
    runs: list[Run] = []
    with tempfile.TemporaryDirectory() as scratch:
        sources = [Path(scratch, str(index), f"{name}.java") for index in range(len(programs))]
        for source, files in zip(sources, programs, strict=True):
            save(source.parent, files)
        while rest := sources[len(runs) :]:
            runs += _launch(java, rest)
    return runs


def _launch(java: Path, sources: list[Path]) -> list[Run]:
    """Returns the runs up to the first that ended the launch."""
    done = subprocess.run(
        [java, *_FLAGS, Path(__file__).with_name("Runner.java"), *sources],
        cwd=sources[0].parent.parent,
        env=os.environ | {"LC_ALL": "C.UTF-8"},
        capture_output=True,
        check=False,
    )
    runs = []
    for source in sources:
        errors, output = source.with_name("errors.txt"), source.with_name("output.txt")
        if errors.exists():
            messages = decode(errors.read_bytes()).replace(f"{source.parent}{os.sep}", "")
            runs.append(Run(f"does not compile: {messages}", "", []))
        elif output.exists():
            runs.append(Run("", decode(output.read_bytes()), read_classes(source.parent)))
        else:
            return [*runs, Run(f"fails: {decode(done.stderr)}", "", [])]
    return runs
