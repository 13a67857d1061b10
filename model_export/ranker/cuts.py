"""Finds the cuts that an index lists by blob and offsets."""

from collections.abc import Iterable, Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

from cleave.analysis.spans.candidates import candidates, conditions
from cleave.analysis.spans.model import Span
from cleave.java.outline import parse
from model_export.mining.positions import Row, indexed_files

PLACE = ("repository", "blob", "start", "end")


class Cut(NamedTuple):
    span: Span
    rows: list[Row]

    @property
    def place(self) -> tuple[str, ...]:
        return tuple(self.rows[0][column] for column in PLACE)


def indexed_cuts(clones: Path, index: Path) -> Iterator[Cut]:
    return cuts_in(indexed_files(clones, index))


def cuts_in(files: Iterable[tuple[Row, str]]) -> Iterator[Cut]:
    """The rows are sorted. A cut that can no longer be made is passed over."""
    for text, listed in groupby(files, lambda each: each[1]):
        wanted: dict[tuple[int, int], list[Row]] = {}
        for row, _ in listed:
            wanted.setdefault((int(row["start"]), int(row["end"])), []).append(row)
        for method in parse(text).methods:
            if any(method.start < start < method.end for start, _ in wanted):
                for span in candidates(method) + conditions(method):
                    if rows := wanted.pop((span.start, span.end), None):
                        yield Cut(span, rows)
