"""Finds what could be done to a method or a selection. It blocks, and needs no compiler."""

from __future__ import annotations

import time
from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass
from typing import NamedTuple

from cleave.analysis.cognitive import cognitive_complexity
from cleave.analysis.spans.duplicates import duplicates
from cleave.analysis.spans.selection import span_between
from cleave.java import lexer
from cleave.java.model import JavaFile, Method, TooComplexError
from cleave.naming.methods import names_for
from cleave.planning.plans import plan
from cleave.planning.simplifying import worthwhile
from cleave.refactorings.extract_method.proposals import proposal_for, span_of
from cleave.refactorings.proposals import Kind
from cleave.refactorings.proposals import Proposal as Proposal
from cleave.refactorings.rewrites import rewrites_of
from cleave.refusals import RefusalError
from cleave.workspace.advising import AdvisedFile
from cleave.workspace.choices import Choice
from cleave.workspace.wording import shifted_lines

# The plan for a monstrous method must hold up neither the other choices nor other methods' plans.
_PLANNER = ThreadPoolExecutor(4)
_PATIENCE_SECONDS = 2.0
"""Of CPU time, so that a busy machine makes the same offers as a quiet one."""
_POLL_SECONDS = 0.05
_PASSING = ("engine-failed", "unresolved-type", "already-broken", "invalid-name", "name-clash")
"""These refusals may end while the method stays the same: with a new class, jar or name."""


def offered_for(advised: AdvisedFile, method: Method, refused: Refused) -> list[Choice]:
    """Lists each different choice once: first the whole fix, and then parts of it, best first."""
    suggestions, planned = choices_for(advised, method, refused)
    plans = [planned] if planned and planned.proposals else []
    parts = [each for each in suggestions if not any(_are_same(each, p) for p in plans)]
    advice = advised.flag_on(method)
    if not advice or not parts or parts[0].extractions:
        return [*plans, *parts]
    rewrites, *others = parts
    gain = advice.metrics.cognitive - rewrites.complexity
    is_enough = gain >= advice.excess and len(advice.findings) == 1
    return [*[rewrites._replace(goes_on=True)] * (not is_enough), rewrites, *plans, *others]


def reasons_for(
    advised: AdvisedFile, method: Method, refused: Refused, patience: float = _PATIENCE_SECONDS
) -> list[str]:
    """Says what is not offered for a method, and why."""
    reasons, planned = refused.reasons(method), _plan(advised, method, refused, patience)
    if planned and planned.obstacle and not planned.proposals:
        reasons.append(f"Cannot split {method.name}: {planned.obstacle}")
    return reasons


def cannot(title: str, reason: object) -> str:
    return f"Cannot {title[:1].lower()}{title[1:]}: {reason}"


def choices_for(
    advised: AdvisedFile,
    method: Method,
    refused: Refused | None = None,
    patience: float = _PATIENCE_SECONDS,
) -> MethodChoices:
    """Finds a method's suggestions, and its plan if it is flagged, without what was refused."""
    refused = refused or Refused()
    if (details := advised.details(method)) is None:
        return MethodChoices([], None)
    if method not in advised.suggested:
        advised.suggested[method] = _simplification(advised, method) + [
            each
            for choice in details.suggestions
            for each in _and_duplicates(advised.file, choice.shifted(method.start))
        ]
    standing = [each for each in advised.suggested[method] if not refused.reason(each, method)]
    return MethodChoices(standing, _plan(advised, method, refused, patience))


class MethodChoices(NamedTuple):
    suggestions: list[Choice]
    """Best first."""
    plan: Choice | None
    """It has no proposals if nothing helps. None if none is needed, or it is not ready in time."""


def prepare(advised: AdvisedFile, method: Method, refused: Refused) -> bool:
    """Does the slow part of `choices_for` ahead of time. Tells whether there is any choice."""
    details, planned = advised.details(method), _plan(advised, method, refused, _PATIENCE_SECONDS)
    has_cuts = (planned and planned.proposals) or (details and details.suggestions)
    return bool(has_cuts or _simplification(advised, method))


def choices_between(advised: AdvisedFile, start: int, end: int) -> tuple[Method, list[Choice]]:
    """Finds the ways to extract a selection, and its method. Raises `RefusalError`."""
    span = span_between(advised.file, start, end)
    [names] = names_for([span], advised.settings.device)
    choice = Choice((proposal_for(span, names),), cognitive_complexity(span.method) - span.gain)
    return span.method, _and_duplicates(advised.file, choice)


def rewrites_on(advised: AdvisedFile, line: int) -> list[tuple[Method, Choice]]:
    """Finds the rewrites of the statements that start on a line, in any method."""
    method = advised.file.method_on(line)
    if method is None or {"if", "else", "?"}.isdisjoint(lexer.tokens(method.source.line(line))):
        return []
    try:
        before, rewrites = cognitive_complexity(method), rewrites_of(method)
    except TooComplexError:
        return []
    here = (each for each in rewrites if each.lines(method.source)[0] == line)
    return [(method, Choice((each,), before - each.gain)) for each in here]


def known_kind(word: str) -> Kind:
    """Reads a kind that has come back from a client. Raises `RefusalError`."""
    from cleave.refactorings.catalog import REFACTORINGS  # It brings in the compiler's driver.

    if kind := next((known for known in REFACTORINGS if known == word), None):
        return kind
    raise RefusalError("stale-step", f"Cleave has no refactoring of the kind {word!r}")


@dataclass(frozen=True, slots=True)
class Refused:
    """The proposals that the checks refused. Each is remembered while its method stays the same."""

    entries: tuple[tuple[int, Proposal, str], ...] = ()
    """A method's text, a proposal and the reason. Offsets and lines count from the method's."""

    def including(self, refusal: RefusalError, first: Proposal, file: JavaFile) -> Refused:
        """Adds the step that the refusal blames, or else the change's first."""
        proposal = getattr(refusal, "proposal", first)
        if (method := file.method_at(proposal.start)) is None or refusal.code in _PASSING:
            return self
        reason = shifted_lines(str(refusal), -method.first_line)
        return Refused(
            (*self.entries, (hash(method.text), proposal.shifted(-method.start), reason))
        )

    def reason(self, choice: Choice, method: Method) -> str:
        """Says why the choice was refused; nothing if it stands."""
        reasons = (
            reason
            for text, refused, reason in self.entries
            for each in choice.shifted(-method.start).proposals
            if (text, refused.kind, refused.offsets) == (hash(method.text), each.kind, each.offsets)
            and (each.duplicates or not refused.duplicates)
        )
        return shifted_lines(next(reasons, ""), method.first_line)

    def reasons(self, method: Method) -> list[str]:
        """Says what was refused in a method, and why."""
        said = (
            cannot(
                each.shifted(method.start).title(method.source) or f"change {method.name}",
                shifted_lines(reason, method.first_line),
            )
            for text, each, reason in self.entries
            if text == hash(method.text)
        )
        return list(dict.fromkeys(said))

    def offsets(self, method: Method) -> frozenset[tuple[int, int]]:
        """Lists those of the method, counted from its start."""
        own = (each for text, each, _ in self.entries if text == hash(method.text))
        return frozenset(
            each.offsets for each in own if each.kind == "extract-method" and not each.duplicates
        )


def _plan(advised: AdvisedFile, method: Method, refused: Refused, patience: float) -> Choice | None:
    """Plans once, for as long as the method's advice lasts and nothing more is refused."""
    if not (advice := advised.flag_on(method)) or not (details := advised.details(method)):
        return None
    offsets, start = refused.offsets(method), method.start
    demands = tuple(finding.rule for finding in advice.findings), offsets

    def planned() -> Choice:
        without = {(start + a, start + b) for a, b in offsets}
        made = plan(advice, advised.settings, without)
        if made.obstacle:  # Here someone judges the plan first, so more is worth a try.
            thorough = plan(advice, advised.settings, without, is_thorough=True)
            made = made if made.proposals and thorough.obstacle else thorough
        obstacle = shifted_lines(made.obstacle, -method.first_line)
        return Choice(made.proposals, made.complexity, obstacle).shifted(-start)

    if details.planned is None or details.planned[0] != demands:
        details.planned = demands, _PLANNER.submit(planned)
    coming, deadline = details.planned[1], time.process_time() + patience
    while not coming.done():
        if time.process_time() >= deadline:
            return None
        wait([coming], _POLL_SECONDS)
    found = coming.result().shifted(start)
    return found._replace(obstacle=shifted_lines(found.obstacle, method.first_line))


def _are_same(one: Choice, other: Choice) -> bool:
    def places(choice: Choice) -> list[object]:
        return [(each.kind, each.offsets, each.duplicates) for each in choice.proposals]

    return places(one) == places(other)


def _simplification(advised: AdvisedFile, method: Method) -> list[Choice]:
    """The rewrites that `fix` would begin with, as one choice."""
    advice = advised.flag_on(method)
    if not (
        advice and advice.excess and (chosen := worthwhile(rewrites_of(method), advice.excess))
    ):
        return []
    return [Choice(tuple(chosen), advice.metrics.cognitive - sum(each.gain for each in chosen))]


def _and_duplicates(file: JavaFile, choice: Choice) -> list[Choice]:
    """Adds the variant of an extraction that replaces its duplicates too, if it has any."""
    found = [choice]
    for alone in choice.extractions:
        span = span_of(alone, file)
        if others := duplicates(file, span):
            proposal = proposal_for(span, alone.names, others)
            found.append(Choice((proposal,), choice.complexity + alone.gain - proposal.gain))
    return found
