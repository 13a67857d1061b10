"""Reads a Java file from its saved bytes, in the encoding that its settings name."""

import os
import re
import stat
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from cleave.java.model import JavaFile, Problem
from cleave.java.outline import MAX_FILE_BYTES, parse
from cleave.java.positions import decode
from cleave.java.syntax import Constant
from cleave.project.settings import Settings

_UNDECODED = re.compile("[\udc80-\udcff]")
# In Shift-JIS, GBK and Big5, a character's second byte may be that of a backslash.
_HALF_A_CHARACTER = re.compile(r"[^\0-\x7f]\\")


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
    file = replace(parse(decode(data, settings.encoding)), encoding=settings.encoding)
    if data.isascii() or not file.readable:
        return file
    return replace(file, problems=_with_cause(file), read_as=data)


def bytes_of(path: str) -> bytes:
    """Reads a source that is only looked through, and so is empty if it cannot be read."""
    with suppress(OSError):
        return Path(path).read_bytes() if Path(path).is_file() else b""
    return b""


class UnreadableError(Exception):
    """A file is missing, binary or too large. As a string, it names the file and the reason."""

    def __init__(self, path: Path, reason: str) -> None:
        super().__init__(path, reason)
        self.path = path
        self.reason = reason

    def __str__(self) -> str:
        return f"{self.path}: {self.reason}"


def _with_cause(file: JavaFile) -> tuple[Problem, ...]:
    """Tells where bytes that the encoding lacks may be what hides code."""
    text, problems = file.source.text, file.problems
    if not problems and '\\"' in text and _HALF_A_CHARACTER.search(text):
        # The parser lets a string run on over its line, and so over any code.
        strings = (each for each in file.syntax.find(Constant) if not each.text.startswith('"""'))
        lines = (map(file.source.line_at, (each.start, each.end - 1)) for each in strings)
        problems = tuple(Problem(a, "a string does not end on its line") for a, b in lines if a < b)
    if not problems or not _UNDECODED.search(text):
        return problems
    cause = f"the file is not {file.encoding}: set its encoding in cleave.toml or with --encoding"
    return tuple(each._replace(message=f"{each.message}; {cause}") for each in problems)
