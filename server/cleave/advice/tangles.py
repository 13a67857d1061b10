"""The rule `tangled-method`: a method does several things, and they can be pulled apart."""

from collections.abc import Sequence

from cleave.advice.intents import Structure
from cleave.advice.model import Finding, Intent
from cleave.advice.routines import is_routine
from cleave.advice.thresholds import FEWEST_TANGLED_LINES, Thresholds
from cleave.java.model import Method
from cleave.metrics.measure import Metrics

_MOST_LISTED = 5


def may_be_tangled(method: Method, metrics: Metrics) -> bool:
    """What can be told without a model."""
    return metrics.lines >= FEWEST_TANGLED_LINES and not is_routine(method)


def is_tangled(
    structure: Structure, metrics: Metrics, confidence: float, thresholds: Thresholds
) -> bool:
    """`confidence` is that of the best suggestion, or 0; more of it never clears a method."""
    if len(structure.parts) < 2 or not confidence:
        return False
    score = min(1.0, structure.separation + confidence)
    return score >= thresholds.tangled and may_be_tangled(structure.method, metrics)


def tangled_finding(method: Method, intents: Sequence[Intent]) -> Finding:
    listed = ", ".join(map(_with_lines, intents[:_MOST_LISTED]))
    rest = f" and {len(intents) - _MOST_LISTED} more" if len(intents) > _MOST_LISTED else ""
    return Finding("tangled-method", f"`{method.name}` does {len(intents)} things: {listed}{rest}")


def _with_lines(intent: Intent) -> str:
    ranges = (f"{first}–{last}" if last > first else str(first) for first, last in intent.lines)
    return f"{intent.name} ({', '.join(ranges)})"
