"""Source roots: the folders at which package names begin."""

import os
import re
from collections.abc import Iterator
from pathlib import Path

from cleave.java import lexer
from cleave.java.positions import decode

_PACKAGE = re.compile(r"\bpackage\s+([\w$.]+)\s*;")


def root_of(path: Path, package: str) -> Path | None:
    """None if the file's folders do not spell its package."""
    names = tuple(package.split(".")) if package else ()
    folders = path.parent.parts
    return path.parents[len(names)] if folders[len(folders) - len(names) :] == names else None


def roots_under(top: Path) -> Iterator[Path]:
    """Each code generator puts its root at a depth of its own."""
    found: list[Path] = []
    for folder, subfolders, names in os.walk(top):
        source = next((name for name in names if name.endswith(".java")), None)
        if any(Path(folder).is_relative_to(root) for root in found):
            subfolders.clear()
        elif source:
            path = Path(folder, source)
            package = _PACKAGE.search(lexer.without_comments(decode(path.read_bytes())))
            if root := root_of(path, package[1] if package else ""):
                found.append(root)
                yield root
