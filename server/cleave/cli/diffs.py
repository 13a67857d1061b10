"""Prints a change as a diff that `git apply` and `patch -p1` accept."""

import os
import re
import sys
from difflib import diff_bytes, unified_diff
from io import BytesIO
from pathlib import Path

from cleave.cli.terminal import show
from cleave.java.positions import decode, encode
from cleave.project.paths import repository_root

_STYLES = {"+": "green", "-": "red", "@": "cyan"}
_NO_NEWLINE = b"\n\\ No newline at end of file\n"
_NEEDS_QUOTES = re.compile(rb'[\0-\x1f"\\\x7f]')


def show_diff(path: Path, old: str, new: str) -> None:
    """In colour on a terminal, and otherwise byte for byte."""
    lines = diff_lines(path, old, new)
    if sys.stdout.isatty():
        texts = (decode(line).rstrip("\r\n") for line in BytesIO(b"".join(lines)))
        show([(text, _STYLES.get(text[:1], ""))] for text in texts)
    else:
        sys.stdout.flush()
        sys.stdout.buffer.writelines(lines)
        sys.stdout.buffer.flush()


def diff_lines(path: Path, old: str, new: str) -> list[bytes]:
    """To git only a line feed ends a line; a carriage return is part of it."""
    before, after = (BytesIO(encode(text)).readlines() for text in (old, new))
    name = _name(path)
    lines = diff_bytes(unified_diff, before, after, _quoted(b"a/" + name), _quoted(b"b/" + name))
    return [line if line.endswith(b"\n") else line + _NO_NEWLINE for line in lines]


def _name(path: Path) -> bytes:
    """Git takes neither `..` nor links. A file elsewhere is named from its repository's root."""
    path, here = path.resolve(), Path.cwd().resolve()
    base = here if path.is_relative_to(here) else repository_root(path) or Path(path.anchor)
    return os.fsencode(path.relative_to(base).as_posix())


def _quoted(name: bytes) -> bytes:
    escaped = _NEEDS_QUOTES.sub(lambda found: b"\\%03o" % found[0][0], name)
    if escaped != name:
        return b'"' + escaped + b'"'
    return name + b"\t" if b" " in name else name
