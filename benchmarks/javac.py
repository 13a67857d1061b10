"""Compiles variants of source files with the `javac` on the path, against their own project."""

import os
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from collections.abc import Mapping
from pathlib import Path
from typing import NamedTuple

from benchmarks.classfiles import ClassFile, read_classes
from cleave.java.positions import encode
from cleave.project.build.model import Project

_ERROR = re.compile(r"^(.*\.java):\d+: error: (.*)", re.MULTILINE)


class Compiled(NamedTuple):
    errors: Counter[str]
    classes: list[ClassFile]
    """Empty if the file has errors, or another that it needs has."""


def compile_all(texts: Mapping[Path, str], project: Project) -> dict[Path, Compiled]:
    """Compiles each file as if it held the given text, in one launch if all are sound."""
    errors, classes = _launch(texts, project)
    results = {path: Compiled(errors[path], classes[path]) for path in texts if path in errors}
    rest = [path for path in texts if path not in errors]
    if not errors or len(texts) == 1:
        return {path: Compiled(Counter(), classes[path]) for path in rest} | results
    # After any error javac writes no class. If it lies in none of these files, halving finds
    # those that do not need the faulty one.
    for part in [rest] if results else [rest[::2], rest[1::2]]:
        if part:
            results |= compile_all({path: texts[path] for path in part}, project)
    return results


def errors_in(texts: Mapping[Path, str], project: Project) -> dict[Path, Counter[str]]:
    """Returns the errors of each file, from one launch at most."""
    errors = _launch(texts, project)[0] if texts else {}
    return {path: errors.get(path, Counter()) for path in texts}


def _launch(
    texts: Mapping[Path, str], project: Project
) -> tuple[dict[Path, Counter[str]], defaultdict[Path, list[ClassFile]]]:
    with tempfile.TemporaryDirectory() as scratch:
        changed, output = Path(scratch, "sources"), Path(scratch, "classes")
        copies = {changed / _within_root(path, project): path for path in texts}
        for copy, path in copies.items():
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(encode(texts[path]))
        roots = os.pathsep.join(map(str, [changed, *project.roots]))
        command = [
            *("javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-Xss16m"),
            *("-proc:none", "-implicit:none", "-nowarn", "-parameters", "-encoding", "ISO-8859-1"),
            # Otherwise an error in one file would hide the flow errors of all others.
            *("-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW", "-XDcompilePolicy=byfile"),
            *("-d", str(output), "-cp", os.pathsep.join(map(str, [output, *project.jars]))),
            *(
                ("--patch-module", f"{project.patched_module}={roots}")
                if project.patched_module
                else ("-sourcepath", roots)
            ),
            *map(str, copies),
        ]
        done = subprocess.run(command, capture_output=True, errors="replace", check=False)
        classes = defaultdict[Path, list[ClassFile]](list)
        for file in [] if done.returncode else read_classes(output):
            # A file outside any root lacks the folders of its package.
            copy = (changed / file.name).with_name(file.source)
            classes[copies.get(copy) or copies[changed / file.source]].append(file)
    found = _ERROR.findall(done.stderr)
    if done.returncode and not found:
        raise RuntimeError(done.stderr)
    errors: dict[Path, Counter[str]] = {}
    for name, message in found:
        errors.setdefault(copies.get(Path(name), Path(name)), Counter())[message] += 1
    return errors, classes


def _within_root(path: Path, project: Project) -> Path:
    root = next((root for root in project.roots if path.is_relative_to(root)), path.parent)
    return path.relative_to(root)
