"""Source roots: the folders at which package names begin."""

import os
from collections.abc import Iterator
from pathlib import Path

from cleave.project.settings import Settings
from cleave.project.sources import parse_saved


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
            if root := root_of(path, parse_saved(path.read_bytes(), Settings()).package):
                found.append(root)
                yield root
