"""How large the pieces of a method would be, and what cutting them out would gain."""

import re
from bisect import bisect_left
from itertools import accumulate
from typing import NamedTuple

from cleave.analysis.cognitive import NESTED, cost
from cleave.analysis.flow import Flow, flows
from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.model import Method

_FOR_BEING_TINY = 1.0
_FEWEST_LINES = 4


class Piece(NamedTuple):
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


class Tally:
    """Running totals, from which any span's size follows at once.

    PMD, unlike Sonar, nests each branch of an else-if chain deeper than the one before. A strict
    tally counts that too, so that the result also passes a PMD gate.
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

    def piece(self, span: Span, price: float) -> Piece:
        first, last = bisect_left(self.starts, span.start), bisect_left(self.starts, span.end)
        total, nested = self.costs[last] - self.costs[first], self.nested[last] - self.nested[first]
        first_line, last_line = span.first_line - self.first_line, span.last_line - self.first_line
        lines = self.lines[last_line + 1] - self.lines[first_line]
        is_guard, chain_depth = span.shape == "guard", self._chain_depth(span.start)
        nesting = span.flow.block.nesting + chain_depth
        call_lines = 3 if is_guard else 1 + span.outputs.bit_count() * (span.shape == "record")
        is_tiny = lines < _FEWEST_LINES + 2 * is_guard and span.shape != "predicate"
        return Piece(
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
