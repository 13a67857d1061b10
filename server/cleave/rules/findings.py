"""The rules that need only a method's metrics."""

from math import log2

from radon.metrics import mi_compute

from cleave.analysis.cognitive import cognitive_bound
from cleave.analysis.metrics import Metrics, code_lines
from cleave.analysis.routines import is_flat, is_object_contract
from cleave.java import lexer
from cleave.java.model import Method
from cleave.rules.model import Finding
from cleave.rules.thresholds import FEWEST_TANGLED_LINES, Thresholds


def may_be_flagged(method: Method, thresholds: Thresholds) -> bool:
    """False only if no rule can fire. It does not walk the method's body."""
    lines = method.last_line - method.first_line + 1
    passing_lines = min(thresholds.lines, FEWEST_TANGLED_LINES - 1)
    if lines > passing_lines and (lines := code_lines(method.text)) > passing_lines:
        return True
    cognitive = cognitive_bound(method)
    if cognitive > thresholds.cognitive:
        return True
    return _maintainability_bound(method.text, lines, cognitive) < thresholds.maintainability


def metric_findings(
    method: Method, metrics: Metrics, thresholds: Thresholds
) -> tuple[Finding, ...]:
    if is_object_contract(method):
        return ()
    name, findings = f"`{method.name}`", []
    if metrics.cognitive > thresholds.cognitive:
        excess = f"{metrics.cognitive} (at most {thresholds.cognitive})"
        findings.append(Finding("complex-method", f"{name} has cognitive complexity {excess}"))
    if metrics.lines > thresholds.lines:
        excess = f"{metrics.lines} lines of code (at most {thresholds.lines})"
        findings.append(Finding("long-method", f"{name} has {excess}"))
    if metrics.maintainability_index < thresholds.maintainability and not is_flat(method):
        # Rounding down keeps 29.97 from reading as "30.0 (at least 30)".
        index = int(metrics.maintainability_index * 10) / 10
        lack = f"{index} (at least {thresholds.maintainability:g})"
        findings.append(Finding("low-maintainability", f"{name} has maintainability index {lack}"))
    return tuple(findings)


def _maintainability_bound(text: str, lines: int, cognitive: int) -> float:
    """Never more than the index: a token takes a character, and a decision a point or a label."""
    code = lexer.unescaped(text)
    labels = sum(map(code.count, ("case", "when", ","))) if "case" in code else 0
    return float(mi_compute(len(text) * log2(len(text)), 1 + cognitive + labels, lines, 0))
