"""The rule `long-method`: a method has more lines of code than the threshold."""

from cleave.analysis.metrics import Bounds, Metrics, Size
from cleave.java.model import Method
from cleave.rules.model import MethodRule, Severity, Threshold


class LongMethod(MethodRule):
    id = "long-method"
    summary = "The method has too many lines of code."
    threshold = Threshold("lines", 40, "--max-lines", "most lines of code that pass")
    severity = Severity.HINT  # length alone is no fault

    def may_flag(self, bounds: Bounds, threshold: float) -> bool:
        return bounds.has_more_lines_than(threshold)

    def fault(self, method: Method, metrics: Metrics, threshold: float) -> str:
        if metrics.lines <= threshold:
            return ""
        return f"has {metrics.lines} lines of code (at most {threshold})"

    def goal(self, metrics: Metrics, threshold: float) -> Size:
        return Size(lines=int(threshold))
