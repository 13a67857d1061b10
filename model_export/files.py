"""Saves the results of long jobs."""

from pathlib import Path


def write_whole(path: Path, data: bytes) -> None:
    """The file appears whole or not at all, so an interrupted run can resume."""
    path.parent.mkdir(parents=True, exist_ok=True)
    partial = path.with_suffix(".partial")
    partial.write_bytes(data)
    partial.replace(path)
