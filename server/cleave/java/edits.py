"""Changes to a text, in bytes of the text before them."""

from collections.abc import Iterable
from difflib import SequenceMatcher
from itertools import accumulate
from operator import attrgetter
from typing import NamedTuple

from cleave.java.positions import Source, decode, encode


class Edit(NamedTuple):
    start: int
    end: int
    text: str


def apply(source: Source, edits: Iterable[Edit], start: int = 0, end: int | None = None) -> str:
    """The text from `start` to `end`, with the edits, which lie in it and do not overlap."""
    pieces = []
    for edit in sorted(edits, key=attrgetter("start", "end")):
        assert edit.start >= start, "edits overlap"
        pieces += [source.data[start : edit.start], encode(edit.text)]
        start = edit.end
    return decode(b"".join([*pieces, source.data[start:end]]))


def moved(offset: int, edits: Iterable[Edit], forward: bool = False) -> int:
    """Where the offset is after the edits. Within one, it goes to its start or, forward, end."""
    shift = 0
    for start, end, text in edits:
        if end <= offset and (start < end or start < offset or not forward):
            shift += len(encode(text)) - (end - start)
        elif start < offset:
            shift += start - offset + (len(encode(text)) if forward else 0)
    return offset + shift


def between(old: str, new: str) -> tuple[Edit, ...]:
    """The changed lines."""
    before, after = encode(old).splitlines(keepends=True), encode(new).splitlines(keepends=True)
    offsets = [0, *accumulate(map(len, before))]
    return tuple(
        Edit(offsets[first], offsets[last], decode(b"".join(after[new_first:new_last])))
        for change, first, last, new_first, new_last in SequenceMatcher(
            None, before, after
        ).get_opcodes()
        if change != "equal"
    )
