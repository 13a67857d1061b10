"""Which spans of a method to suggest. The answer depends on the method's own text alone."""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cleave.analysis.cognitive import cognitive_complexity
from cleave.analysis.spans.model import Span
from cleave.java.model import Method
from cleave.models.pointer import calibration
from cleave.models.pointer.choices import choices, is_presentable
from cleave.models.pointer.ranking import CONSIDERED, picks
from cleave.models.pointer.scores import probabilities
from cleave.models.runtime import Device
from cleave.planning.simplifying import LEAST_GAIN

WEAK_BELOW = 0.08
"""An editor hides suggestions under this confidence, which is about that of a random span."""
_AMPLE_GAIN = 8
_MOST_SHARE = 0.75


class Weighed(NamedTuple):
    """A method's extractable spans, except single lines and the whole body."""

    spans: list[Span]
    chances: NDArray[np.float32]
    """Of each being the one that a developer would extract. They sum to 1."""


def weighed_spans(methods: Sequence[Method], device: Device = "auto") -> list[Weighed]:
    """Raises `TooComplexError`."""
    spans = [choices(method) for method in methods]
    return list(map(Weighed, spans, probabilities(spans, device)))


def best_of(weighed: Weighed, top: int, excess: int = 0) -> list[tuple[Span, float]]:
    """The confidence is the chance that a developer who splits the method cuts there.

    Where the method has an excess of complexity, cuts that lessen it come first.
    """
    spans = weighed.spans
    if not spans:
        return []
    method = spans[0].method
    lines = np.array([(span.first_line, span.last_line) for span in spans])
    presentable = _likeliest(weighed, is_presentable)
    leaders: list[int] = []
    if excess > 0:
        helps = _helpfulness(method, excess)
        helpful = _likeliest(weighed, lambda span: is_presentable(span) and helps(span))
        presentable, leaders = np.maximum(presentable, helpful), np.flatnonzero(helpful).tolist()
    found = picks(lines, presentable, method.last_line - method.first_line + 1, top, leaders)
    curve = calibration.shipped()
    return [(spans[pick.choice], curve.confidence(pick.chance)) for pick in found]


def _likeliest(weighed: Weighed, is_wanted: Callable[[Span], bool]) -> NDArray[np.float32]:
    """Gives the chances of as many wanted spans as are considered, and 0 for all others."""
    spans, chances = weighed
    wanted = (i for i in np.argsort(-chances, kind="stable").tolist() if is_wanted(spans[i]))
    best, kept = list(islice(wanted, CONSIDERED)), np.zeros_like(chances)
    kept[best] = chances[best]
    return kept


def _helpfulness(method: Method, excess: int) -> Callable[[Span], bool]:
    """A cut must gain more than a trifle, and must not merely move the problem."""
    least = min(excess, max(LEAST_GAIN, min(excess // 3, _AMPLE_GAIN)))
    complexity = cognitive_complexity(method)
    most = max(complexity - excess, _MOST_SHARE * complexity)
    return lambda span: (gain := span.gain) >= least and (gain <= most or span.complexity <= most)
