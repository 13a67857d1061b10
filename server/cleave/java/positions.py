"""The one place that converts between text, byte offsets, lines and editor columns."""

from bisect import bisect_right
from functools import cached_property
from itertools import accumulate
from typing import Literal

Encoding = Literal["utf-8", "utf-16", "utf-32"]

_UNIT_BYTES = {"utf-16": 2, "utf-32": 4}


def encode(text: str, encoding: str = "utf-8") -> bytes:
    return text.encode(encoding, "surrogateescape")


def decode(data: bytes, encoding: str = "utf-8") -> str:
    """Bytes that are not UTF-8 survive the round trip, so a legacy file keeps its encoding."""
    return data.decode(encoding, "surrogateescape")


class Source:
    """A text addressed by byte offsets. Lines count from 1; editor positions count from 0."""

    def __init__(self, text: str, whole: "Source | None" = None) -> None:
        self.text = text
        self.data = encode(text)
        self._whole = whole

    @property
    def whole(self) -> "Source":
        """The text that shows this one's style and names: itself, unless it is an excerpt."""
        return self._whole or self

    def slice(self, start: int, end: int) -> str:
        return decode(self.data[start:end])

    @property
    def line_count(self) -> int:
        return len(self._line_starts)

    @property
    def last_line(self) -> int:
        """The last that holds anything, be it only a line end."""
        return self.line_at(len(self.data) - 1)

    def line_at(self, offset: int) -> int:
        return bisect_right(self._line_starts, offset)

    def line_start(self, line: int) -> int:
        return self._line_starts[line - 1] if line <= self.line_count else len(self.data)

    def line_end(self, line: int) -> int:
        """The offset of the line's terminator."""
        start = self.line_start(line)
        return start + len(self.data[start : self.line_start(line + 1)].rstrip(b"\r\n"))

    def line(self, line: int) -> str:
        return self.slice(self.line_start(line), self.line_end(line))

    def lines(self, first: int, last: int) -> list[str]:
        data = self.data[self.line_start(first) : self.line_start(last + 1)]
        return list(map(decode, data.splitlines()))

    def position(self, offset: int, encoding: Encoding) -> tuple[int, int]:
        """The editor's (row, column) for an offset."""
        line = self.line_at(offset)
        start = self.line_start(line)
        if encoding == "utf-8":
            return line - 1, offset - start
        units = self.slice(start, offset).encode(f"{encoding}-le", "surrogatepass")
        return line - 1, len(units) // _UNIT_BYTES[encoding]

    def offset(self, row: int, column: int, encoding: Encoding) -> int:
        """The offset of an editor's position; a column past the line's end means its end."""
        start = self.line_start(row + 1)
        if encoding == "utf-8":
            return min(start + column, self.line_end(row + 1))
        units = self.line(row + 1).encode(f"{encoding}-le", "surrogatepass")
        before = units[: column * _UNIT_BYTES[encoding]].decode(f"{encoding}-le", "surrogatepass")
        return start + len(before.encode("utf-8", "replace"))

    @cached_property
    def _line_starts(self) -> list[int]:
        # Unlike text, bytes split only at Java's line ends. The dot ends the last line.
        return [0, *accumulate(map(len, (self.data + b".").splitlines(keepends=True)))][:-1]
