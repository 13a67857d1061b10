"""The rule `complex-method`: a method's cognitive complexity is over the threshold."""

from cleave.analysis.metrics import Bounds, Metrics, Size
from cleave.java.model import Method
from cleave.rules.model import MethodRule, Severity, Threshold


class ComplexMethod(MethodRule):
    id = "complex-method"
    summary = "The method's cognitive complexity is too high."
    threshold = Threshold(
        "cognitive", 15, "--max-cognitive", "highest cognitive complexity that passes"
    )
    severity = Severity.WARNING
    aliases = ("java:S3776", "squid:S3776", "PMD.CognitiveComplexity")

    def may_flag(self, bounds: Bounds, threshold: float) -> bool:
        return bounds.cognitive > threshold

    def fault(self, method: Method, metrics: Metrics, threshold: float) -> str:
        if metrics.cognitive <= threshold:
            return ""
        return f"has cognitive complexity {metrics.cognitive} (at most {threshold})"

    def goal(self, metrics: Metrics, threshold: float) -> Size:
        return Size(complexity=int(threshold))
