"""Chooses the rewrites to make in a complex method before any cut is weighed."""

from collections.abc import Iterable

from cleave.analysis.metrics import Metrics
from cleave.refactorings.proposals import Proposal
from cleave.rules.catalog import Thresholds
from cleave.rules.complex_method import ComplexMethod
from cleave.rules.model import Finding

LEAST_GAIN = 3
"""A change that leaves its method too complex is not worth a review for less."""


def excess_of(findings: Iterable[Finding], metrics: Metrics, thresholds: Thresholds) -> int:
    """By how much a method is too complex; 0 unless it has that finding."""
    is_flagged = any(finding.rule == ComplexMethod.id for finding in findings)
    return is_flagged * (metrics.cognitive - int(thresholds.of(ComplexMethod)))


def worthwhile(
    rewrites: Iterable[Proposal], excess: int, is_thorough: bool = False
) -> list[Proposal]:
    """Picks those to begin with; none if they would only add noise to the cuts that must follow."""
    chosen = simplification(rewrites, is_thorough) if excess > 0 else []
    return chosen if sum(each.gain for each in chosen) >= min(excess, LEAST_GAIN) else []


def simplification(rewrites: Iterable[Proposal], is_thorough: bool = False) -> list[Proposal]:
    """Picks those that gain most and do not touch each other. Others may follow from them."""
    chosen: list[Proposal] = []
    for rewrite in sorted(rewrites, key=lambda each: (-each.gain, each.start)):
        is_apart = all(rewrite.end <= other.start or other.end <= rewrite.start for other in chosen)
        if rewrite.gain > 0 and is_apart and (is_thorough or not rewrite.is_debatable):
            chosen.append(rewrite)
    return sorted(chosen, key=lambda each: each.start)
