"""The spans that a plan may cut out, with their sizes, gains and prices.

A price is what a reviewer would hold against the cut.
"""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

from cleave.analysis.cognitive import NESTED, cost
from cleave.analysis.flow import Flow, flows
from cleave.analysis.spans.candidates import conditions
from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.model import Method
from cleave.models.pointer.choices import MOST_PARAMETERS, is_presentable
from cleave.planning.suggestions import Weighed
from cleave.rules.intents import Structure

_PER_CUT = 1.0
_PER_SURPRISE = 0.3
"""For each factor of e by which the pointer network finds a span less likely."""
_BY_PARAMETERS = (0.0, 0.0, 0.1, 0.3, 0.7, 1.2)
_BY_SHAPE = {"guard": 1.0, "leaving": 0.8, "record": 1.6, "predicate": 2.4}
_FOR_A_HIDDEN_RESULT = 1.0
"""A declaration that stays behind is usually a collection that the new method fills."""
_FOR_A_RESULT_PASSED_IN = 0.7
_FOR_AN_INTENT = -0.5
_FEWEST_OPERATORS = 2
_FOR_BEING_TINY = 1.0
_FEWEST_LINES = 4


def priced_spans(structure: Structure, weighed: Weighed) -> list[tuple[Span, float]]:
    intents = {(s[0].start, s[-1].end) for part in structure.parts for s in part}
    surprises = [
        (span, -math.log(max(chance, 1e-9)))
        for span, chance in zip(weighed.spans, weighed.chances.tolist(), strict=True)
        if is_presentable(span)
    ]
    surprises += [(span, 0.0) for span in _complex_conditions(structure.method)]
    return [
        (span, _price(span, surprise, is_intent=(span.start, span.end) in intents))
        for span, surprise in surprises
    ]


def _price(span: Span, surprise: float, is_intent: bool) -> float:
    awkwardness = _BY_PARAMETERS[span.inputs.bit_count()] + _BY_SHAPE.get(span.shape, 0)
    awkwardness += _FOR_A_HIDDEN_RESULT * len(span.kept)
    awkwardness += _FOR_A_RESULT_PASSED_IN * bool(span.inputs & span.outputs)
    return _PER_CUT + _PER_SURPRISE * surprise + awkwardness + _FOR_AN_INTENT * is_intent


def _complex_conditions(method: Method) -> Iterator[Span]:
    for span in conditions(method):
        branches = method.body.branches_in(span.start, span.end)
        operators = sum(branch.kind.startswith("logical") for branch in branches)
        if operators >= _FEWEST_OPERATORS and span.inputs.bit_count() <= MOST_PARAMETERS:
            yield span


class PricedSpan(NamedTuple):
    """A span that a plan may cut out."""

    span: Span
    price: float
    complexity: int
    lines: int
    """Both as a method of its own, with nothing cut out of it."""
    nesting: int
    gain: int
    nested: int
    """By how much the gain is less for each level by which its caller was un-nested."""
    saved_lines: int


class RunningTotals:
    """Running totals, from which any span's size follows at once.

    PMD, unlike Sonar, nests each branch of an else-if chain deeper than the one before. Strict
    totals count that too, so that the result also passes a PMD gate.
    """

    def __init__(self, method: Method, is_strict: bool) -> None:
        branches = method.body.branches
        self.first_line = method.first_line
        self.starts = [branch.start for branch in branches]
        self.chained = [flow.block for flow in flows(method) if is_strict and _is_chained(flow)]
        costs = (cost([branch], -self._chain_depth(branch.start)) for branch in branches)
        self.costs = [0, *accumulate(costs)]
        self.nested = [0, *accumulate(branch.kind in NESTED for branch in branches)]
        lines = re.split(r"\r\n?|\n", lexer.without_comments(method.text))
        self.lines = [0, *accumulate(bool(line.strip()) for line in lines)]

    @property
    def complexity(self) -> int:
        return self.costs[-1]

    def priced(self, span: Span, price: float) -> PricedSpan:
        first, last = bisect_left(self.starts, span.start), bisect_left(self.starts, span.end)
        total, nested = self.costs[last] - self.costs[first], self.nested[last] - self.nested[first]
        first_line, last_line = span.first_line - self.first_line, span.last_line - self.first_line
        lines = self.lines[last_line + 1] - self.lines[first_line]
        is_guard, chain_depth = span.shape == "guard", self._chain_depth(span.start)
        nesting = span.flow.block.nesting + chain_depth
        call_lines = 3 if is_guard else 1 + span.outputs.bit_count() * (span.shape == "record")
        is_tiny = lines < _FEWEST_LINES + 2 * is_guard and span.shape != "predicate"
        return PricedSpan(
            span,
            price + _FOR_BEING_TINY * is_tiny,
            complexity=total - nesting * nested,
            lines=lines + 3 + span.scratch.bit_count(),
            nesting=nesting,
            gain=total - span.call_cost - chain_depth * is_guard,
            nested=nested - is_guard,
            saved_lines=lines - call_lines - len(span.kept) - span.redeclared.bit_count(),
        )

    def _chain_depth(self, offset: int) -> int:
        return sum(block.start <= offset < block.end for block in self.chained)


def _is_chained(flow: Flow) -> bool:
    follows_else_if = flow.parent is not None and flow.parent.block.kind == "else-if"
    return follows_else_if and flow.block.kind in ("else", "else-if")
