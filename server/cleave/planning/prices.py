"""The spans that a plan may cut out, each priced by what a reviewer would hold against it."""

import math
from collections.abc import Iterator

from cleave.analysis.spans.candidates import conditions
from cleave.analysis.spans.model import Span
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
