"""The rule `low-maintainability`: a method's maintainability index is under the threshold."""

from cleave.analysis.metrics import Bounds, Metrics, Size, maintainability
from cleave.analysis.routines import is_flat
from cleave.java.model import Method
from cleave.rules.model import MethodRule, Severity, Threshold

_LONGEST_GOAL = 500


class LowMaintainability(MethodRule):
    id = "low-maintainability"
    summary = "The method's maintainability index is too low."
    threshold = Threshold(
        "maintainability", 35, "--min-maintainability", "lowest index that passes", scale=100
    )
    severity = Severity.WARNING

    def may_flag(self, bounds: Bounds, threshold: float) -> bool:
        return bounds.maintainability < threshold

    def fault(self, method: Method, metrics: Metrics, threshold: float) -> str:
        if metrics.maintainability_index >= threshold or is_flat(method):
            return ""
        index = round(metrics.maintainability_index, 1)  # as it is everywhere else
        if index >= threshold:  # 29.97 must not read as "30.0 (at least 30)".
            index = int(metrics.maintainability_index * 100) / 100
        return f"has maintainability index {index} (at least {threshold:g})"

    def goal(self, metrics: Metrics, threshold: float) -> Size:
        """Finds how many lines of the method's density reach the index."""
        for lines in range(min(metrics.lines, _LONGEST_GOAL), 1, -1):
            share = lines / metrics.lines
            volume, cyclomatic = metrics.halstead_volume * share, metrics.cyclomatic * share
            if maintainability(volume, cyclomatic, lines) >= threshold:
                return Size(lines=lines)
        return Size(lines=1)
