"""Paths as patterns and searches need them."""

import os
from pathlib import Path


def absolute(path: Path | str) -> Path:
    """Without `..`, yet with its links: a linked file belongs to the project that links it."""
    return Path(os.path.abspath(path))  # noqa: PTH100


def repository_root(path: Path) -> Path | None:
    """The git work tree that holds an absolute path."""
    return next((folder for folder in (path, *path.parents) if (folder / ".git").exists()), None)
