"""The advice on one version of a file. Only methods that changed are assessed again."""

from __future__ import annotations

import re
from collections.abc import Hashable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace
from itertools import groupby
from typing import NamedTuple

from cleave.analysis.cognitive import increments
from cleave.analysis.metrics import Metrics
from cleave.java.edits import Edit
from cleave.java.grammar import History
from cleave.java.model import JavaFile, Method, Problem
from cleave.java.outline import parse
from cleave.java.positions import Source
from cleave.models.names.siblings import have_like_siblings
from cleave.naming.conventions import conventions_of
from cleave.planning.review import FINDINGS_ONLY, Detail, assess, unaccepted, unsilenced
from cleave.planning.suggestions import WEAK_BELOW
from cleave.project.settings import Settings
from cleave.refactorings.extract_method.proposals import proposal_for
from cleave.rules.model import Advice as Advice
from cleave.rules.model import Finding, Intent
from cleave.rules.tangled_method import tangled_finding
from cleave.workspace.choices import Choice
from cleave.workspace.classes import AdvisedClasses

_METHOD_NAME = re.compile(r"(?<![\w$])[\w$]+(?=\s*[(/])|(?<=::)[\w$]+")
_BRANCHES = {"else-if": "else if", "labeled-jump": "jump to a label", "logical": "`&&` or `||`"}


class AdvisedFile:
    """Making one blocks, and so does `details`: a server does both on a worker thread."""

    def __init__(
        self,
        file: JavaFile | str,
        settings: Settings,
        previous: AdvisedFile | None = None,
        top: int | None = None,
    ) -> None:
        """With `top`, a method gets that many suggestions, however weak."""
        self._history: History = previous._history if previous else History()
        self.file = parse(file, history=self._history) if isinstance(file, str) else file
        self.settings = settings
        self.suggested: dict[Method, list[Choice]] = {}
        """Suggestions and their duplicates, once sought: those depend on the whole file."""
        earlier = previous.classes if previous else None
        self.classes: AdvisedClasses = AdvisedClasses(self.file, settings, earlier)
        self._top = top
        self._keys = {method: _key(method) for method in self.file.methods}
        self._verdicts: dict[Hashable, DetachedAdvice | str | None] = {}
        """None for a healthy method, and the reason for a skipped one."""
        if previous and previous.settings == settings:
            self._inherit(previous)
        # Naming takes as long as all the rest, so it waits until it is asked for.
        unknown = [method for method, key in self._keys.items() if key not in self._verdicts]
        self._assess(unknown, FINDINGS_ONLY)

        verdicts = [(method, self._verdicts[key]) for method, key in self._keys.items()]
        advice = (each.attached(m) for m, each in verdicts if isinstance(each, DetachedAdvice))
        self._standing = {a.method: a for a in unsilenced(advice, settings) if a.findings}
        news = (unaccepted(each, self.file, settings) for each in self._standing.values())
        self.flagged: list[Advice] = [each for each in news if each.findings]
        """What the editor marks: without what the baseline accepts."""
        self.skipped = [Problem(m.first_line, why) for m, why in verdicts if isinstance(why, str)]

    def details(self, method: Method) -> DetachedAdvice | None:
        """Advises in full, on a healthy method too. None for one that lies beyond the limits."""
        known = self._verdicts[self._keys[method]]
        if known is None or (isinstance(known, DetachedAdvice) and known.is_brief):
            self._assess([method], Detail(healthy=True, top=self._top or Detail().top))
        verdict = self._verdicts[self._keys[method]]
        return verdict if isinstance(verdict, DetachedAdvice) else None

    def flag_on(self, method: Method) -> Advice | None:
        """Gives accepted findings too, so that a plan can be made to pay old debt."""
        return self._standing.get(method)

    def _inherit(self, previous: AdvisedFile) -> None:
        """Keeps exactly the advice that a fresh assessment would give again."""
        if (taken := _newly_taken_names(previous.file, self.file)) is None:
            return
        olds = {key: method for method, key in previous._keys.items()}
        for method, key in self._keys.items():
            if key not in previous._verdicts:
                continue
            verdict = previous._verdicts[key]
            if (
                isinstance(verdict, DetachedAdvice)
                and not verdict.is_brief
                and (taken & verdict.names() or not have_like_siblings(olds[key], method))
            ):
                verdict = verdict.unnamed()
            self._verdicts[key] = verdict

    def _assess(self, methods: list[Method], detail: Detail) -> None:
        advice, problems = assess(methods, self.settings, detail)
        is_brief, weakest = detail is FINDINGS_ONLY, 0 if self._top else WEAK_BELOW
        found = {each.method: detached(each, is_brief, weakest) for each in advice}
        reasons = dict(problems)
        for method in methods:
            self._verdicts[self._keys[method]] = found.get(method) or reasons.get(method.first_line)


@dataclass(slots=True)
class DetachedAdvice:
    """Advice without a place, syntax tree or file text, so that it outlives edits elsewhere.

    Its offsets and lines count from the method's first.
    """

    metrics: Metrics
    intent_complexity: float
    findings: tuple[Finding, ...]
    intents: tuple[Intent, ...]
    suggestions: tuple[Choice, ...]
    """Best first."""
    is_brief: bool
    """It has no suggestions, and only the intents that a finding tells, without names."""
    planned: tuple[Hashable, Future[Choice]] | None = None
    """What a plan was last asked to do, and the outcome."""

    def attached(self, method: Method) -> Advice:
        """Places it, without suggestions: their spans are found again only when one is chosen."""
        intents = _shifted(self.intents, method.first_line)
        findings = tuple(
            tangled_finding(method, intents) if finding.rule == "tangled-method" else finding
            for finding in self.findings
        )
        return Advice(method, self.metrics, self.intent_complexity, findings, intents, ())

    def unnamed(self) -> DetachedAdvice:
        """Makes it brief, so that it is named anew when it is next asked for."""
        intents = tuple(replace(intent, name="") for intent in self.intents)
        return replace(self, intents=intents, suggestions=(), is_brief=True, planned=None)

    def names(self) -> set[str]:
        """Collects those that it proposes."""
        choices = self.suggestions
        if self.planned and (plan := self.planned[1]).done() and not plan.exception():
            choices += (plan.result(),)
        names = {name for choice in choices for each in choice.proposals for name in each.names}
        return names.union(intent.name for intent in self.intents)


def detached(advice: Advice, is_brief: bool, weakest: float = WEAK_BELOW) -> DetachedAdvice:
    """Leaves out weaker suggestions, unless a finding would then have none."""
    method, metrics = advice.method, advice.metrics
    suggestions = (
        Choice((proposal_for(each.span, each.names),), metrics.cognitive - each.span.gain)
        for rank, each in enumerate(advice.suggestions)
        if each.confidence >= weakest or (advice.findings and rank == 0)
    )
    return DetachedAdvice(
        metrics,
        advice.intent_complexity,
        advice.findings,
        _shifted(advice.intents, -method.first_line),
        tuple(each.shifted(-method.start) for each in suggestions),
        is_brief,
    )


class LineCost(NamedTuple):
    line: int
    points: int
    causes: tuple[str, ...]


def line_costs(method: Method) -> list[LineCost]:
    """Tells what each line adds to the method's cognitive complexity, and why."""
    costs = []
    for line, together in groupby(increments(method), lambda each: each.line):
        found = list(together)
        causes = tuple(
            _BRANCHES.get(each.kind, each.kind)
            + f" (nested {each.points - 1} deep)" * (each.points > 1)
            for each in found
        )
        costs.append(LineCost(line, sum(each.points for each in found), causes))
    return costs


def suppression_at(source: Source, start: int, findings: Sequence[Finding]) -> Edit:
    """Writes the comment that silences the findings of the declaration that starts there."""
    comment = "cleave:ignore " + ", ".join(finding.rule for finding in findings)
    line = source.line_at(start)
    before = source.slice(source.line_start(line), start)
    line_end = source.slice(source.line_end(line), source.line_start(line + 1)) or "\n"
    new_line = line_end + before.removesuffix(before.lstrip())
    text = f"{new_line if before.strip() else ''}// {comment}{new_line}"
    return Edit(start, start, text)


def _shifted(intents: Sequence[Intent], by: int) -> tuple[Intent, ...]:
    return tuple(
        replace(intent, lines=tuple((first + by, last + by) for first, last in intent.lines))
        for intent in intents
    )


def _key(method: Method) -> Hashable:
    """Collects what the method's advice depends on in its file."""
    owner = method.owner
    components = method.parameters if method.kind == "compact-constructor" else ()
    declared = tuple((component.name, component.type) for component in components)
    told = method.scopes.bearing_on(method.syntax)
    finals = frozenset(name for name in owner.final_fields if name in method.text)
    surroundings = owner.name, owner.kind, owner.type_parameters, finals, told
    return method.text, method.kind, declared, surroundings


def _newly_taken_names(old: JavaFile, new: JavaFile) -> set[str] | None:
    """Finds those that no new method may have any more. None if the edit may change any advice:
    by the file's style, its Java release, or a name that has become free."""
    if not old.methods or not new.methods or old.release != new.release:
        return None
    before, after = conventions_of(old.methods[0]), conventions_of(new.methods[0])
    changed = set(old.source.text.splitlines()).symmetric_difference(new.source.text.splitlines())
    names = set(_METHOD_NAME.findall("\n".join(changed)))
    if before != after:
        return None
    was_free, is_free = set(filter(before.allows, names)), set(filter(after.allows, names))
    return was_free - is_free if is_free <= was_free else None
