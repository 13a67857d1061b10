"""The spans that a plan may cut out, each priced by what a reviewer would hold against it."""

import math
import re
from bisect import bisect_left
from collections.abc import Container, Iterator
from itertools import accumulate
from typing import NamedTuple

from cleave.advice.intents import Structure
from cleave.advice.suggestions import Weighed
from cleave.java import lexer
from cleave.java.model import Method
from cleave.metrics.cognitive import NESTED, cost
from cleave.models.pointer.choices import MOST_PARAMETERS, is_presentable
from cleave.spans.candidates import conditions
from cleave.spans.model import Span

_PER_CUT = 1.0
_PER_SURPRISE = 0.3
"""For each factor of e by which the pointer network finds a span less likely."""
_BY_PARAMETERS = (0.0, 0.0, 0.1, 0.3, 0.7, 1.2)
_BY_SHAPE = {"guard": 1.0, "leaving": 0.8, "record": 1.6, "predicate": 2.4}
_FOR_AN_INTENT = -0.5
_FOR_BEING_TINY = 1.0
_FEWEST_LINES = 4
_FEWEST_OPERATORS = 2


class Piece(NamedTuple):
    span: Span
    price: float
    complexity: int
    lines: int
    """Both as a method of its own, with nothing cut out of it."""
    gain: int
    nested: int
    """By how much the gain is less for each level by which its caller was un-nested."""
    saved_lines: int


def pieces_of(
    structure: Structure, weighed: Weighed, refused: Container[tuple[int, int]]
) -> list[Piece]:
    method = structure.method
    tally = _Tally(method)
    intents = {(s[0].start, s[-1].end) for part in structure.parts for s in part}
    priced = [
        (span, _PER_SURPRISE * -math.log(max(chance, 1e-9)))
        for span, chance in zip(weighed.spans, weighed.chances.tolist(), strict=True)
        if is_presentable(span)
    ]
    priced += [(span, 0.0) for span in _complex_conditions(method)]
    return [
        tally.piece(span, price + _FOR_AN_INTENT * ((span.start, span.end) in intents))
        for span, price in priced
        if (span.start, span.end) not in refused
    ]


def _complex_conditions(method: Method) -> Iterator[Span]:
    for span in conditions(method):
        branches = method.body.branches_in(span.start, span.end)
        operators = sum(branch.kind.startswith("logical") for branch in branches)
        if operators >= _FEWEST_OPERATORS and span.inputs.bit_count() <= MOST_PARAMETERS:
            yield span


class _Tally:
    """Running totals, from which any span's size follows at once."""

    def __init__(self, method: Method) -> None:
        branches = method.body.branches
        self.first_line = method.first_line
        self.starts = [branch.start for branch in branches]
        self.costs = [0, *accumulate(cost([branch]) for branch in branches)]
        self.nested = [0, *accumulate(branch.kind in NESTED for branch in branches)]
        lines = re.split(r"\r\n?|\n", lexer.without_comments(method.text))
        self.lines = [0, *accumulate(bool(line.strip()) for line in lines)]

    def piece(self, span: Span, price: float) -> Piece:
        first, last = bisect_left(self.starts, span.start), bisect_left(self.starts, span.end)
        total, nested = self.costs[last] - self.costs[first], self.nested[last] - self.nested[first]
        lines = (
            self.lines[span.last_line - self.first_line + 1]
            - self.lines[span.first_line - self.first_line]
        )
        is_guard = span.shape == "guard"
        call_lines = 3 if is_guard else 1 + span.outputs.bit_count() * (span.shape == "record")
        price += _PER_CUT + _BY_PARAMETERS[span.inputs.bit_count()] + _BY_SHAPE.get(span.shape, 0)
        price += _FOR_BEING_TINY * (
            lines < _FEWEST_LINES + 2 * is_guard and span.shape != "predicate"
        )
        return Piece(
            span,
            price,
            complexity=total - span.flow.block.nesting * nested,
            lines=lines + 3 + span.scratch.bit_count(),
            gain=total - span.call_cost,
            nested=nested - is_guard,
            saved_lines=lines - call_lines - len(span.kept) - span.redeclared.bit_count(),
        )
