"""Finds the cheapest set of pieces that leaves every method within the limits.

Within one method the pieces are disjoint intervals, so this is a knapsack over intervals. A piece
that is itself too large costs what splitting it in turn would cost.
"""

from bisect import bisect_right
from collections import Counter
from collections.abc import Iterator
from math import inf
from operator import itemgetter
from typing import NamedTuple

from cleave.analysis.metrics import Size
from cleave.planning.prices import PricedSpan

_RIVALS_KEPT = 4
"""Among the pieces of one block that gain the same."""
_OVERSIZED_KEPT = 16
_DEEPEST_OVERSIZED = 12
"""Each level of nesting multiplies the work, and real code stays far above this one."""
_MOST_PIECES = 400
_NEARLY_ALL = 0.85
_FOR_NEARLY_ALL = 3.0


class Solution(NamedTuple):
    price: float
    pieces: tuple[PricedSpan, ...]
    largest: Size
    """The most that any resulting method has of each."""


class _Choice(NamedTuple):
    price: float
    gain: int
    saved_lines: int
    pieces: tuple[PricedSpan, ...]


def search(pieces: list[PricedSpan], method: Size, limit: Size, largest_piece: Size) -> Solution:
    """Comes as near to the limit as is worth it. No new method ends up above `largest_piece`."""
    by_lines = method.lines > limit.lines
    return _Search(pieces, limit, largest_piece, by_lines).split(None, method)


def _price_of_excess(size: Size, limit: Size) -> float:
    """Complexity is worth several cuts; mere length only one or two good ones."""
    complexity, lines = size.complexity - limit.complexity, size.lines - limit.lines
    return (complexity > 0) * (12 + 0.6 * complexity) + (lines > 0) * (3.5 + 0.06 * lines)


class _Search:
    def __init__(
        self, pieces: list[PricedSpan], limit: Size, largest_piece: Size, by_lines: bool
    ) -> None:
        self.limit = limit
        self.largest_piece = largest_piece
        self.piece_limit = Size(*map(min, limit, largest_piece))
        self.pieces = sorted(self._promising(pieces, by_lines), key=lambda piece: piece.span.end)
        self.solutions: dict[PricedSpan, Solution] = {}

    def _promising(self, pieces: list[PricedSpan], by_lines: bool) -> Iterator[PricedSpan]:
        rivals: Counter[object] = Counter()
        for piece in sorted(pieces, key=lambda piece: piece.price):
            span = piece.span
            kind: object = (span.flow, piece.gain, piece.saved_lines // 10 * by_lines)
            is_block = span.last - span.first + 1 == len(span.flow.block.statements)
            is_oversized = (
                _price_of_excess(Size(piece.complexity, piece.lines), self.piece_limit) > 0
            )
            if piece.gain <= 0 and not (by_lines and piece.saved_lines > 3):
                continue
            if is_oversized and piece.nesting > _DEEPEST_OVERSIZED:
                continue
            if is_oversized and not is_block and span.first < span.last:
                kind, most = (), _OVERSIZED_KEPT
            else:
                most = _RIVALS_KEPT if rivals.total() < _MOST_PIECES else 1
            if rivals[kind] < most:
                rivals[kind] += 1
                yield piece

    def split(self, whole: PricedSpan | None, size: Size) -> Solution:
        """Splits a piece, or the method itself."""
        limit = self.piece_limit if whole else self.limit
        if not _price_of_excess(size, limit):
            return Solution(0.0, (), size)

        def left(choice: _Choice) -> Size:
            return Size(size.complexity - choice.gain, size.lines - choice.saved_lines)

        def total(choice: _Choice) -> float:
            is_too_large = whole and _price_of_excess(left(choice), self.largest_piece)
            return inf if is_too_large else choice.price + _price_of_excess(left(choice), limit)

        best = min(self._choices(whole, size, limit), key=total)
        inner = [self._solved(piece) for piece in best.pieces]
        sizes = [left(best), *(solution.largest for solution in inner)]
        return Solution(
            total(best),
            (*best.pieces, *(piece for solution in inner for piece in solution.pieces)),
            Size(*map(max, zip(*sizes, strict=True))),
        )

    def _solved(self, piece: PricedSpan) -> Solution:
        if piece not in self.solutions:
            self.solutions[piece] = self.split(piece, Size(piece.complexity, piece.lines))
        return self.solutions[piece]

    def _choices(self, whole: PricedSpan | None, size: Size, limit: Size) -> list[_Choice]:
        """For each amount of relief, the cheapest disjoint pieces that give it."""
        needed = Size(*(max(has - allowed, 0) for has, allowed in zip(size, limit, strict=True)))
        unnested_by = whole.nesting if whole else 0
        inside = [piece for piece in self.pieces if _is_inside(piece, whole)]
        ends = [piece.span.end for piece in inside]
        fronts = [[_Choice(0.0, 0, 0, ())]]
        for piece in inside:
            price = piece.price + self._solved(piece).price
            if piece.nesting == unnested_by and piece.lines > _NEARLY_ALL * size.lines:
                price += _FOR_NEARLY_ALL
            gain = piece.gain - unnested_by * piece.nested
            extended = [
                _Choice(
                    c.price + price,
                    c.gain + gain,
                    c.saved_lines + piece.saved_lines,
                    (*c.pieces, piece),
                )
                for c in fronts[bisect_right(ends, piece.span.start)]
            ]
            fronts.append(_front([*fronts[-1], *extended], needed))
        return fronts[-1]


def _is_inside(piece: PricedSpan, whole: PricedSpan | None) -> bool:
    if whole is None:
        return True
    inner, outer = piece.span, whole.span
    return piece is not whole and outer.start <= inner.start and inner.end <= outer.end


def _front(choices: list[_Choice], needed: Size) -> list[_Choice]:
    """Drops each choice that brings no more than a cheaper one."""
    kept = []
    most_gain = most_lines = most_of_both = -1
    for choice in sorted(choices, key=itemgetter(0)):
        gain, lines = min(choice.gain, needed.complexity), min(choice.saved_lines, needed.lines)
        both = 4 * gain + lines
        if gain > most_gain or lines > most_lines or both > most_of_both:
            kept.append(choice)
            most_gain, most_lines = max(most_gain, gain), max(most_lines, lines)
            most_of_both = max(most_of_both, both)
    return kept
