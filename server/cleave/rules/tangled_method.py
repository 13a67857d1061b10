"""The rule `tangled-method`: a method does several things, and they can be pulled apart."""

from collections.abc import Sequence

from cleave.analysis.lines import line_ranges
from cleave.analysis.metrics import Bounds, Metrics, Size
from cleave.analysis.routines import is_routine
from cleave.java.model import Method
from cleave.rules.model import Finding, Intent, MethodRule, Severity, Threshold

# Below any of these, a model-labelled review left a method whole even if it does several things.
_FEWEST_LINES = 25
_LEAST_COMPLEXITY = 5
_LEAST_VOLUME = 1000

_MOST_LISTED = 5


class TangledMethod(MethodRule):
    id = "tangled-method"
    summary = "The method has several responsibilities."
    threshold = Threshold(
        "tangled", 0.4, "--min-tangled", "tangle score, from 0 to 1, that is flagged", scale=1
    )
    severity = Severity.INFO  # a model's opinion should not stop a build

    def may_flag(self, bounds: Bounds, threshold: float) -> bool:
        return (
            bounds.has_more_lines_than(_FEWEST_LINES - 1) and bounds.cognitive >= _LEAST_COMPLEXITY
        )

    def fault(self, method: Method, metrics: Metrics, threshold: float) -> str:
        """Metrics show none: `rules/tangles.py` decides, once the models have run."""
        return ""

    def goal(self, metrics: Metrics, threshold: float) -> Size:
        """No size makes a method tangled, so this only asks for the good cuts that there are."""
        return Size(lines=max(metrics.lines // 2, _FEWEST_LINES - 1))


def may_be_tangled(method: Method, metrics: Metrics) -> bool:
    """What can be told without a model."""
    return (
        metrics.lines >= _FEWEST_LINES
        and metrics.cognitive >= _LEAST_COMPLEXITY
        and metrics.halstead_volume >= _LEAST_VOLUME
        and not is_routine(method)
    )


def tangled_finding(method: Method, intents: Sequence[Intent]) -> Finding:
    listed = ", ".join(map(_described, intents[:_MOST_LISTED]))
    rest = f" and {len(intents) - _MOST_LISTED} more" if len(intents) > _MOST_LISTED else ""
    return TangledMethod.finding(method, f"does {len(intents)} things: {listed}{rest}")


def _described(intent: Intent) -> str:
    lines = line_ranges(intent.lines)
    return f"{intent.label} ({lines})" if intent.label else f"lines {lines}"
