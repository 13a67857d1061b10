"""Advice that is detached from its place, so that it outlives edits elsewhere in the file.

A note holds no syntax tree and no file text: those of old versions can be freed.
"""

from collections.abc import Hashable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from typing import NamedTuple

from cleave.analysis.metrics import Metrics
from cleave.java.model import Method
from cleave.planning.suggestions import WEAK_BELOW
from cleave.refactorings.extract_method.proposals import proposal_for
from cleave.refactorings.proposals import Proposal
from cleave.rules.model import Advice, Finding, Intent
from cleave.rules.tangled_method import tangled_finding


class Option(NamedTuple):
    """A suggestion, a plan or a selection."""

    proposals: tuple[Proposal, ...]
    """With offsets counted from the start of the method."""
    complexity: int
    """Afterwards."""
    obstacle: str
    """What keeps a plan from meeting the thresholds."""


@dataclass(slots=True)
class Note:
    metrics: Metrics
    intent_complexity: float
    findings: tuple[Finding, ...]
    intents: tuple[Intent, ...]
    """With lines counted from the method's first."""
    suggestions: tuple[Option, ...]
    """Best first. Weak ones are left out, unless a finding would then have none."""
    is_brief: bool
    """It has no suggestions, and only the intents that a finding names."""
    planned: tuple[Hashable, Future[tuple[Option, ...]]] | None = None
    """What a plan was last asked to do, and the outcome."""

    def advice(self, method: Method) -> Advice:
        """Without suggestions, whose spans are found again only when one is chosen."""
        intents = _shifted(self.intents, method.first_line)
        findings = tuple(
            tangled_finding(method, intents) if finding.rule == "tangled-method" else finding
            for finding in self.findings
        )
        return Advice(method, self.metrics, self.intent_complexity, findings, intents, ())

    def names(self) -> set[str]:
        """Those that it proposes."""
        options = self.suggestions
        if self.planned and (plan := self.planned[1]).done() and not plan.exception():
            options += plan.result()
        names = {name for option in options for each in option.proposals for name in each.names}
        return names.union(intent.name for intent in self.intents)


def note_of(advice: Advice, is_brief: bool) -> Note:
    metrics = advice.metrics
    return Note(
        metrics,
        advice.intent_complexity,
        advice.findings,
        _shifted(advice.intents, -advice.method.first_line),
        tuple(
            option_of(
                [proposal_for(each.span, each.names)],
                advice.method,
                metrics.cognitive - each.span.gain,
            )
            for rank, each in enumerate(advice.suggestions)
            if each.confidence >= WEAK_BELOW or (advice.findings and rank == 0)
        ),
        is_brief,
    )


def option_of(
    proposals: Sequence[Proposal], method: Method, complexity: int, obstacle: str = ""
) -> Option:
    return Option(tuple(each.shifted(-method.start) for each in proposals), complexity, obstacle)


def _shifted(intents: Sequence[Intent], by: int) -> tuple[Intent, ...]:
    return tuple(
        replace(intent, lines=tuple((first + by, last + by) for first, last in intent.lines))
        for intent in intents
    )
