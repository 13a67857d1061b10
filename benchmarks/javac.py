"""Compiles variants of source files with the `javac` on the path, against their own project."""

import os
import re
import subprocess
import tempfile
from collections.abc import Mapping
from pathlib import Path

from cleave.java.positions import encode
from cleave.project.build.model import Project

_ERROR = re.compile(r"^(.*\.java):\d+: error: (.*)", re.MULTILINE)


def errors_in(texts: Mapping[Path, str], project: Project) -> dict[Path, list[str]]:
    """The errors of each file that has any, once it holds the given text."""
    with tempfile.TemporaryDirectory() as scratch:
        changed = Path(scratch, "sources")
        copies = {changed / _within_root(path, project): path for path in texts}
        for copy, path in copies.items():
            copy.parent.mkdir(parents=True, exist_ok=True)
            copy.write_bytes(encode(texts[path]))
        roots = os.pathsep.join(map(str, [changed, *project.roots]))
        command = [
            *("javac", "-J-XX:TieredStopAtLevel=1", "-J-XX:+UseSerialGC", "-J-Xss16m"),
            *("-proc:none", "-implicit:none", "-nowarn", "-encoding", "ISO-8859-1"),
            # Otherwise an error in one file would hide the flow errors of all others.
            *("-Xmaxerrs", "100000", "-XDshould-stop.ifError=FLOW", "-XDcompilePolicy=byfile"),
            *("-d", scratch, "-cp", os.pathsep.join(map(str, [scratch, *project.jars]))),
            *(
                ("--patch-module", f"{project.patched_module}={roots}")
                if project.patched_module
                else ("-sourcepath", roots)
            ),
            *map(str, copies),
        ]
        done = subprocess.run(command, capture_output=True, errors="replace", check=False)
    found = _ERROR.findall(done.stderr)
    if done.returncode and not found:
        raise RuntimeError(done.stderr)
    errors: dict[Path, list[str]] = {}
    for name, message in found:
        errors.setdefault(copies.get(Path(name), Path(name)), []).append(message)
    return errors


def _within_root(path: Path, project: Project) -> Path:
    root = next((root for root in project.roots if path.is_relative_to(root)), path.parent)
    return path.relative_to(root)
