"""Reads a Java file from its saved bytes, in the encoding that its settings name."""

import os
import stat
from dataclasses import replace
from pathlib import Path

from cleave.java.model import JavaFile
from cleave.java.outline import MAX_FILE_BYTES, parse
from cleave.java.positions import decode
from cleave.project.settings import Settings


def read_java(path: Path, settings: Settings) -> JavaFile:
    """Reads and parses a file. Raises `UnreadableError`."""
    try:
        if stat.S_IFMT(path.stat().st_mode) not in (stat.S_IFREG, stat.S_IFDIR):
            raise UnreadableError(path, "not a regular file")
        with path.open("rb") as stream:
            size = os.fstat(stream.fileno()).st_size
            data = stream.read(min(size, MAX_FILE_BYTES) + 1)
    except OSError as error:
        raise UnreadableError(path, f"cannot be read: {error.strerror}") from None
    file = parse_saved(data, settings)
    if not file.readable:
        raise UnreadableError(path, file.problems[0].message)
    return file


def parse_saved(data: bytes, settings: Settings) -> JavaFile:
    """Parses the bytes of a file, or of an earlier revision of it."""
    return replace(parse(decode(data, settings.encoding)), encoding=settings.encoding)


class UnreadableError(Exception):
    """A file is missing, binary or too large. As a string, it names the file and the reason."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(path, reason)
        self.path = path
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}"
