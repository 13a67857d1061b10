"""What a refactoring could do, as plain data that needs no compiler and outlives a syntax tree."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple

from cleave.analysis.lines import line_range
from cleave.java.edits import Edit, moved
from cleave.java.positions import Source

Kind = Literal[
    "extract-method",
    "guard-clause",
    "merge-ifs",
    "drop-else",
    "else-if",
    "merge-arms",
    "return-condition",
    "switch",
]


class Request(NamedTuple):
    """What a user or a plan asks of a refactoring."""

    offsets: range
    name: str = ""
    as_selected: bool = False
    with_duplicates: bool = False


@dataclass(frozen=True, slots=True)
class Proposal:
    kind: Kind
    start: int
    end: int
    """The offsets of the code that it is about."""
    names: tuple[str, ...] = ()
    """For what it makes. The first that clashes with nothing is used."""
    name_confidence: float | None = None
    is_named: bool = False
    """The user chose the name, so a clash is a refusal and no variation of it will do."""
    selection: range | None = None
    """The offsets that the user chose. Then their comments move too, and nothing else changes."""
    duplicates: tuple[range, ...] = ()
    """Other places that the same change replaces."""
    wording: str = ""
    """Its title, with `{lines}` and `{name}` yet to be filled in."""
    gain: int = 0
    """By how much its method's cognitive complexity falls."""
    is_debatable: bool = False
    """Many reviewers would prefer the old code, so by default it is only offered."""

    @property
    def offsets(self) -> tuple[int, int]:
        return self.start, self.end

    def title(self, source: Source) -> str:
        first, last = self.lines(source)
        lines = f"line{'s' * (last > first)} {line_range(first, last)}"
        return self.wording.format(lines=lines, name=self.names[0] if self.names else "")

    def lines(self, source: Source) -> tuple[int, int]:
        return source.line_at(self.start), source.line_at(self.end)

    def named(self, name: str) -> Proposal:
        return replace(self, names=(name,), name_confidence=None, is_named=True)

    def after(self, edits: Sequence[Edit]) -> Proposal:
        """The same proposal, for the text as those edits leave it."""

        def followed(start: int, end: int) -> range:
            return range(moved(start, edits), moved(end, edits, forward=True))

        own, chosen = followed(self.start, self.end), self.selection
        return replace(
            self,
            start=own.start,
            end=own.stop,
            selection=chosen and followed(chosen.start, chosen.stop),
            duplicates=tuple(followed(each.start, each.stop) for each in self.duplicates),
        )

    def shifted(self, by: int) -> Proposal:
        def shift(offsets: range) -> range:
            return range(offsets.start + by, offsets.stop + by)

        return replace(
            self,
            start=self.start + by,
            end=self.end + by,
            selection=self.selection and shift(self.selection),
            duplicates=tuple(map(shift, self.duplicates)),
        )
