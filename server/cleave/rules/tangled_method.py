"""The rule `tangled-method`: a method does several things, and they can be pulled apart."""

from collections.abc import Sequence
from math import log

from cleave.analysis.lines import line_ranges
from cleave.analysis.metrics import Bounds, Metrics, Size
from cleave.analysis.routines import is_routine
from cleave.java.model import Method
from cleave.models.intents.calibration import Evidence, tangle_score
from cleave.rules.intents import Structure
from cleave.rules.model import Finding, Intent, MethodRule, Severity, Threshold

_FEWEST_LINES = 25
_LEAST_SEPARATION = 2.0
"""Intents that lie closer mostly read as stages of one job. A single intent has none."""
_LEAST_CONFIDENCE = 0.1
_MOST_LISTED = 5
# Too few of the methods that the score was fitted on lie beyond these.
_LONGEST_KNOWN = 100
_MOST_PARAMETERS = 6


class TangledMethod(MethodRule):
    id = "tangled-method"
    summary = "The method has several responsibilities."
    threshold = Threshold(
        "tangled", 0.5, "--min-tangled", "tangle score, from 0 to 1, that is flagged", scale=1
    )
    severity = Severity.INFO  # a model's opinion should not stop a build

    def may_flag(self, bounds: Bounds, threshold: float) -> bool:
        return bounds.has_more_lines_than(_FEWEST_LINES - 1)

    def fault(self, method: Method, metrics: Metrics, threshold: float) -> str:
        """Metrics show none: `is_tangled` decides, once the models have run."""
        return ""

    def goal(self, metrics: Metrics, threshold: float) -> Size:
        """No size makes a method tangled, so this only asks for the good cuts that there are."""
        return Size(lines=max(metrics.lines // 2, _FEWEST_LINES - 1))


def may_be_tangled(method: Method, metrics: Metrics) -> bool:
    """What can be told without a model."""
    return metrics.lines >= _FEWEST_LINES and not is_routine(method)


def is_tangled(structure: Structure, metrics: Metrics, confidence: float, threshold: float) -> bool:
    """`confidence` is that of the best suggestion, or 0; more of it never clears a method."""
    if structure.separation < _LEAST_SEPARATION or confidence < _LEAST_CONFIDENCE:
        return False
    score = tangle_score(evidence_of(structure, metrics.lines, confidence))
    return score >= threshold and may_be_tangled(structure.method, metrics)


def evidence_of(structure: Structure, lines: int, confidence: float) -> Evidence:
    method = structure.method
    _, annotations, modifiers = method.preamble
    return Evidence(
        structure.split_odds,
        structure.complexity,
        structure.separation,
        confidence,
        intents=min(len(structure.parts), _MOST_LISTED),
        log_lines=log(min(lines, _LONGEST_KNOWN)),
        visibility=("public" in modifiers) - ("private" in modifiers),
        overrides="@Override" in annotations,
        parameters=min(len(method.parameters), _MOST_PARAMETERS),
    )


def tangled_finding(method: Method, intents: Sequence[Intent]) -> Finding:
    listed = ", ".join(
        f"{each.name} ({line_ranges(each.lines)})" for each in intents[:_MOST_LISTED]
    )
    rest = f" and {len(intents) - _MOST_LISTED} more" if len(intents) > _MOST_LISTED else ""
    return TangledMethod.finding(method, f"does {len(intents)} things: {listed}{rest}")
