"""The spans that a plan may cut out, with their sizes, gains and prices.

A price is what a reviewer would hold against the cut.
"""

import math
import re
from bisect import bisect_left
from collections.abc import Iterator
from itertools import accumulate
from typing import NamedTuple

import numpy as np

from cleave.analysis.cognitive import NESTED, cost
from cleave.analysis.flow import Flow, flows
from cleave.analysis.spans.candidates import conditions
from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.model import Method
from cleave.java.syntax import Syntax
from cleave.models import acceptance
from cleave.models.pointer.choices import MOST_PARAMETERS, is_presentable
from cleave.planning.suggestions import Weighed

FLOOR = 0.6
"""By default no cut is made that a reviewer is less likely to accept. docs/fix.md tells why."""
PARTIAL_FLOOR = 0.8
"""The same for cuts that do not end a finding."""
_PER_CUT = 0.25
_PER_DOUBT = 1.5
"""For each factor of e by which a plan becomes less likely to be accepted whole."""
_HIGHEST = 5.0
"""Below the price of staying too complex, so that a thorough plan makes even the worst cut."""
_A_GOOD_NAME = 0.3
_PER_DOUBTFUL_NAME = 0.3
_WITH_A_BLIND_CAST = 0.7
"""A reviewer would ask for the parameter to have the narrower type."""
_LIKELY_TO_BE_GOOD = 12
"""The pointer network's later choices hardly ever are, and most methods have hundreds."""
_CASTS = ("cast_expression", "instanceof_expression")
_FEWEST_OPERATORS = 2


def accepted_spans(method: Method, weighed: Weighed) -> list[tuple[Span, float]]:
    """Gives each span that a plan may cut out, with the chance that a reviewer accepts that."""
    tests = list(complex_conditions(method))
    accepted = [*acceptance.of_runs(*weighed), *acceptance.of_conditions(tests)]
    casts = _casts_in(method)
    return [
        (span, chance * (_WITH_A_BLIND_CAST if casts and _casts_blindly(span, casts) else 1))
        for span, chance in zip([*weighed.spans, *tests], accepted, strict=True)
        if span.shape == "predicate" or is_presentable(span)
    ]


def _casts_in(method: Method) -> list[Syntax]:
    """Finds the casts and `instanceof` tests."""
    is_any = any("cast_expression" in statement.syntax for statement in method.body.statements())
    return [each for each in method.syntax.find(Syntax) if each.kind in _CASTS] if is_any else []


def _casts_blindly(span: Span, casts: list[Syntax]) -> bool:
    """Tells whether it would take an `Object`, say, only to cast it without a test."""
    unknown = {variable.name for variable in span.arguments if not variable.type.islower()}
    for each in casts:
        if span.start <= each.start < span.end:
            if each.kind == "instanceof_expression":
                unknown.discard(each.children[0].text)
            elif each.children[-1].text in unknown:
                return True
    return False


def good_cuts(method: Method, weighed: Weighed) -> list[Span]:
    """Lists disjoint cuts that reach `FLOOR`; none unless one reaches `PARTIAL_FLOOR`."""
    best = np.argsort(-weighed.chances, kind="stable")[:_LIKELY_TO_BE_GOOD].tolist()
    likeliest = Weighed([weighed.spans[index] for index in best], weighed.chances[best])
    accepted = accepted_spans(method, likeliest)
    return disjoint(accepted) if any(chance >= PARTIAL_FLOOR for _, chance in accepted) else []


def disjoint(accepted: list[tuple[Span, float]]) -> list[Span]:
    """Picks spans above the floor, best first, passing over those that overlap a better one."""
    picked: list[Span] = []
    for span, chance in sorted(accepted, key=lambda each: -each[1]):
        if chance >= FLOOR and all(span.end <= p.start or p.end <= span.start for p in picked):
            picked.append(span)
    return picked


def price_of(chance: float, name_confidence: float = _A_GOOD_NAME) -> float:
    for_name = _PER_DOUBTFUL_NAME * max(1 - name_confidence / _A_GOOD_NAME, 0)
    return min(_PER_CUT + for_name - _PER_DOUBT * math.log(chance), _HIGHEST - chance)


def complex_conditions(method: Method) -> Iterator[Span]:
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
        return PricedSpan(
            span,
            price,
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
