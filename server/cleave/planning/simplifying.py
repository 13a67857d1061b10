"""Chooses the rewrites to make in a complex method before any cut is weighed."""

from collections.abc import Callable

from cleave.java.model import Method
from cleave.refactorings.proposals import Proposal
from cleave.refactorings.rewrites import rewrites_of
from cleave.rules.complex_method import ComplexMethod
from cleave.rules.model import Advice


def is_too_complex(advice: Advice) -> bool:
    """Only then does a rewrite answer a finding."""
    return any(finding.rule == ComplexMethod.id for finding in advice.findings)


def simplification(
    method: Method, is_refused: Callable[[Proposal], bool] = lambda _: False
) -> list[Proposal]:
    """The rewrites that gain most and do not touch each other. Others may follow from them."""
    chosen: list[Proposal] = []
    for rewrite in sorted(rewrites_of(method), key=lambda each: (-each.gain, each.start)):
        is_apart = all(rewrite.end <= other.start or other.end <= rewrite.start for other in chosen)
        if rewrite.gain > 0 and is_apart and not is_refused(rewrite):
            chosen.append(rewrite)
    return sorted(chosen, key=lambda each: each.start)
