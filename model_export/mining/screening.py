"""Spots likely extractions in a changed file without parsing it.

Parsing every version would cost ten times the rest of mining. Here indentation stands in for
braces: a method runs from its header to the first closing brace at the header's indent.
"""

import re
from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from cleave.java import lexer
from cleave.java.positions import decode
from model_export.mining.history import Version

_HEADER = re.compile(
    rb"^([ \t]++)(?!(?:return|new|throw|else|case|assert|yield|do)\b)"
    rb"(?:[\w.<>\[\]?,@&]++ ++)+(\w++) ?\((?![^\n]*;\s*?$)",
    re.MULTILINE,
)
# More means a reformatted family of overloads, and pairing them all up takes minutes.
_MOST_NEW_CALLS = 40
_LEAST_SHARE_MOVED = 0.5


class Move(NamedTuple):
    """A new method, and a caller that lost code like the new method's."""

    name: str
    body: Counter[str]
    """The new method's tokens."""
    host_offset: int
    """Of the caller's name in the old version."""
    lost: Counter[bytes]
    """The lines that left the caller, stripped."""


def moves(old: Version, new: Version) -> Iterator[Move]:
    added = sorted(line for line in new.lines - old.lines if b"(" in line)
    for header in filter(None, map(_HEADER.match, added)):
        call = header[2] + b"("
        calls = [line for line in added if call in line and line != header.string]
        if not 0 < len(calls) <= _MOST_NEW_CALLS:
            continue
        callers = {
            _header_above(new.data, offset) for line in calls for offset in _places(new.data, line)
        }
        declaration = _method_text(new.data, next(_places(new.data, header.string), 0), header[1])
        for caller in sorted(callers - {-1}):
            if move := _move(old.data, new.data, caller, decode(header[2]), declaration):
                yield move


def _move(old: bytes, new: bytes, caller: int, name: str, declaration: bytes) -> Move | None:
    header = _HEADER.match(new, caller)
    assert header
    kept = _lines(_method_text(new, caller, header[1]))
    namesakes = [
        (_lines(_method_text(old, found.start(), found[1])), found.start(2))
        for found in _headers_named(old, header[2])
    ]
    if not namesakes or not kept:
        return None
    before, offset = max(namesakes, key=lambda namesake: (namesake[0] & kept).total())
    lost = before - kept
    if lost.total() < 2:
        return None
    tokens = lexer.tokens(decode(declaration))
    body = Counter(tokens[tokens.index("{") + 1 :] if "{" in tokens else [])
    moved = body & Counter(lexer.tokens(decode(b"\n".join(lost.elements()))))
    enough = moved.total() > _LEAST_SHARE_MOVED * body.total()
    return Move(name, body, offset, lost) if enough else None


def _places(data: bytes, line: bytes) -> Iterator[int]:
    """Where the line starts, each time it stands in the data."""
    offset = -1
    while (offset := data.find(b"\n" + line + b"\n", offset + 1)) >= 0:
        yield offset + 1


def _header_above(data: bytes, offset: int) -> int:
    """Where the header of the method around that line starts, or -1."""
    end = offset
    while end > 0:
        start = data.rfind(b"\n", 0, end - 1) + 1
        header = _HEADER.match(data, start, end)
        if header and data.find(b"\n" + header[1] + b"}", start, offset) < 0:
            return start
        end = start
    return -1


def _headers_named(data: bytes, name: bytes) -> Iterator[re.Match[bytes]]:
    offset = -1
    while (offset := data.find(b" " + name, offset + 1)) >= 0:
        header = _HEADER.match(data, data.rfind(b"\n", 0, offset) + 1)
        if header and header.span(2) == (offset + 1, offset + 1 + len(name)):
            yield header


def _method_text(data: bytes, start: int, indent: bytes) -> bytes:
    """Without the closing brace."""
    return data[start : max(start, data.find(b"\n" + indent + b"}", start))]


def _lines(text: bytes) -> Counter[bytes]:
    return Counter(filter(None, map(bytes.strip, text.split(b"\n"))))
