"""Changes to a text, in bytes of the text before them."""

from collections.abc import Iterable, Iterator, Sequence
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


def placed(edits: Iterable[Edit]) -> Iterator[tuple[Edit, range]]:
    """Each edit, in order, with the offsets that its text has afterwards."""
    shift = 0
    for edit in sorted(edits, key=attrgetter("start", "end")):
        written = range(edit.start + shift, edit.start + shift + len(encode(edit.text)))
        yield edit, written
        shift += len(written) - (edit.end - edit.start)


def composed(first: Iterable[Edit], middle: Source, second: Sequence[Edit]) -> list[Edit]:
    """Edits that do what `first` and then `second` do. `middle` is the text between the two."""
    stretches = [(at.start, at.stop, len(at) - (e.end - e.start)) for e, at in placed(first)]
    stretches += [(edit.start, edit.end, 0) for edit in second]
    joined: list[tuple[int, int, int]] = []
    for start, end, growth in sorted(stretches):
        if joined and start <= joined[-1][1]:
            start, earlier_end, earlier_growth = joined.pop()
            end, growth = max(end, earlier_end), growth + earlier_growth
        joined.append((start, end, growth))
    edits, shift = [], 0
    for start, end, growth in joined:
        text = apply(middle, (e for e in second if start <= e.start <= end), start, end)
        edits.append(Edit(start - shift, end - shift - growth, text))
        shift += growth
    return edits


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
