"""Source roots: the folders at which package names begin."""

import os
from collections.abc import Iterator
from pathlib import Path

from cleave.project.settings import Settings
from cleave.project.sources import bytes_of, parse_saved


def root_of(path: Path, package: str) -> Path | None:
    """None if the file's folders do not spell its package."""
    names = tuple(package.split(".")) if package else ()
    folders = path.parent.parts
    return path.parents[len(names)] if folders[len(folders) - len(names) :] == names else None


def roots_under(top: Path) -> Iterator[Path]:
    """Each code generator puts its root at a depth of its own."""
    found: list[Path] = []
    for folder, subfolders, names in os.walk(top):
        if any(Path(folder).is_relative_to(root) for root in found):
            subfolders.clear()
            continue
        paths = (Path(folder, name) for name in names if name.endswith(".java"))
        for path in paths:
            if data := bytes_of(str(path)):
                if root := root_of(path, parse_saved(data, Settings()).package):
                    found.append(root)
                    yield root
                break
