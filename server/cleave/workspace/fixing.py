"""Plans and makes the changes that answer the findings of a file."""

from __future__ import annotations

from bisect import bisect
from collections.abc import Callable, Sequence
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from cleave.analysis.metrics import measure
from cleave.java.excerpts import outermost
from cleave.java.model import JavaFile, Method
from cleave.java.outline import parse
from cleave.jdt.engine import Engine
from cleave.planning.plans import plan
from cleave.planning.review import FINDINGS_ONLY, Detail, review
from cleave.project.build.options import EngineError
from cleave.project.revisions import Original
from cleave.project.settings import Settings
from cleave.project.sources import read_java
from cleave.refactorings.extract_method.proposals import proposal_for
from cleave.refusals import RefusalError
from cleave.rules.baseline import signature
from cleave.rules.model import Advice
from cleave.workspace.checking import changes_since, meant_methods
from cleave.workspace.editing import Draft, StepRefusedError
from cleave.workspace.outcomes import Outcome
from cleave.workspace.plans import Left, PlannedChange
from cleave.workspace.scope import Opened
from cleave.workspace.steps import Step, draft_of, step_for
from cleave.workspace.targets import InputError, Target

_MOST_ATTEMPTS = 4
_START = attrgetter("start")
_OTHER_CUTS = Detail(healthy=True, top=5, intents=False)


class Offer(NamedTuple):
    """A checked change, which the user may still revise."""

    outcome: Outcome
    settings: Settings
    target: Method
    draft: Draft

    @property
    def change(self) -> PlannedChange:
        return self.outcome.described(self.draft, self.target)

    def revised(self, steps: Sequence[Step]) -> Offer:
        """Raises `RefusalError`."""
        return self._replace(draft=draft_of(self.outcome.editing, steps))

    def other_cuts(self) -> dict[str, Step]:
        """The best single cuts of the method, by their titles."""
        file = self.outcome.editing.file
        [advice] = review(file, self.settings, _OTHER_CUTS, [self.target]).advice
        proposals = (proposal_for(each.span, each.names) for each in advice.suggestions)
        return {each.title(file.source): step_for(each, file.source) for each in proposals}


Approval: TypeAlias = Callable[[Offer], Offer | None]
"""Returns what is to be made, if anything."""
_Key: TypeAlias = tuple[str, ...]


class Fixing:
    """Its outcome is whole at any moment, so an interrupted one can still be written."""

    def __init__(
        self, engine: Engine, target: Target, settings: Settings, original: Original | None = None
    ) -> None:
        """With an original, only the methods that differ from it are fixed.

        Raises `UnreadableError` and `InputError`.
        """
        file = read_java(target.path, settings)
        for line in target.lines:
            if not file.method_on(line):
                raise InputError(f"{target.name}: no method holds line {line}")
        opened = Opened(target, file, settings)
        self.outcome = Outcome(engine, target.name, file, may_add_api=False)
        self._file, self._settings = file, settings
        self._meant = dict.fromkeys(meant_methods(opened, changes_since(original, opened)))
        self._left: list[tuple[_Key, Left]] = []

    def run(self, approve: Approval | None = None) -> None:
        """Also looks at what it made, so a second run finds nothing. Raises `EngineError`."""
        flagged: list[Advice] = []
        for method in self._meant:
            found = review(self._file, self._settings, FINDINGS_ONLY, [method])
            flagged += found.advice
            for problem in set(found.problems).difference(self._file.problems):
                self._leave(method, self._file, method, RefusalError("too-large", problem.message))
        hosts = outermost(self._file.methods)
        for _, together in groupby(flagged, lambda a: bisect(hosts, a.method.start, key=_START)):
            self._fix(list(together), approve or (lambda offer: offer))

    def left(self, is_written: bool) -> list[Left]:
        """What is still flagged, with the lines that it has on disk."""
        is_moved = is_written and self.outcome.changes and self._left
        methods = parse(self.outcome.editing.text).methods if is_moved else ()
        lines = {_key(method): method.first_line for method in methods}
        left = [each._replace(line=lines.get(key, each.line)) for key, each in self._left]
        name = self.outcome.name
        return left + [Left(name, "", line, "unreadable", why) for line, why in self._file.problems]

    def _fix(self, flagged: list[Advice], approve: Approval) -> None:
        """Methods that lie in one another make one change, since the edits depend on each other."""
        reasons: dict[_Key, RefusalError | None] = {}
        for advice in flagged:
            target = advice.method
            if isinstance(first := self._attempt(advice, None), RefusalError):
                reasons[_key(target)] = first
                continue
            [host] = first.excerpt.hosts
            inside = (m for m in self._file.methods if host.start <= m.start < host.end)
            reasons |= {_key(method): None for method in inside if method not in self._meant}
            draft = self._finished(first, reasons)
            if offer := approve(Offer(self.outcome, self._settings, target, draft)):
                self.outcome.accept(offer.draft, target)
                self._leave_flagged(offer.draft, target, reasons)
                return
            reasons[_key(target)] = RefusalError("declined", "you chose to leave it")
        for advice in flagged:
            if reason := reasons[_key(advice.method)]:
                self._leave(advice.method, self._file, advice.method, reason)

    def _finished(self, draft: Draft, reasons: dict[_Key, RefusalError | None]) -> Draft:
        """Goes on until each method of the draft is healthy, or has a reason not to be."""
        while method := next((m for m in draft.methods if _key(m) not in reasons), None):
            flagged = review(draft.file, self._settings, FINDINGS_ONLY, [method]).advice
            result = self._attempt(flagged[0], draft) if flagged else None
            if isinstance(result, Draft):
                draft = result
            else:
                reasons[_key(method)] = result
        return draft

    def _attempt(self, advice: Advice, earlier: Draft | None) -> Draft | RefusalError:
        """Plans again without each step that is refused."""
        editing, refused = self.outcome.editing, dict[tuple[int, int], RefusalError]()
        for _ in range(_MOST_ATTEMPTS):
            try:
                planned = plan(advice, self._settings, refused, editing.taken_names)
                if not (proposals := planned.proposals):
                    return next(
                        iter(refused.values()), RefusalError("no-good-cut", planned.obstacle)
                    )
                draft = editing.extend(earlier, proposals) if earlier else editing.draft(proposals)
                if _is_progress(advice, draft, earlier):
                    return draft
                return RefusalError("no-good-cut", "no cut makes it any smaller")
            except StepRefusedError as refusal:
                reason = RefusalError(refusal.code, f"a cut was refused, since {refusal}")
                if refusal.code in ("engine-failed", "would-add-api"):  # as all others would be
                    return reason
                refused[refusal.proposal.offsets] = reason
            except RefusalError as refusal:
                return refusal
            except EngineError:
                raise
            except Exception as error:  # A fault of Cleave's own also costs only one method.
                return RefusalError("engine-failed", f"internal error, please report it: {error!r}")
        return next(iter(refused.values()))

    def _leave_flagged(
        self, draft: Draft, target: Method, reasons: dict[_Key, RefusalError | None]
    ) -> None:
        chosen = RefusalError("declined", "the cut that you chose leaves it flagged")
        for method in draft.methods:
            if _key(method) in reasons:
                reason = reasons[_key(method)]
            else:
                reason = (
                    chosen
                    if review(draft.file, self._settings, FINDINGS_ONLY, [method]).advice
                    else None
                )
            if reason:
                self._leave(method, draft.file, target, reason)

    def _leave(self, method: Method, file: JavaFile, origin: Method, reason: RefusalError) -> None:
        name, line = self.outcome.name, origin.first_line
        self._left.append(
            (_key(method), Left(name, signature(method, file), line, reason.code, reason.message))
        )


def _is_progress(advice: Advice, draft: Draft, earlier: Draft | None) -> bool:
    """Each resulting method is smaller than the one that was split, so fixing comes to an end."""
    old = {_key(method) for method in (earlier.methods if earlier else ())}
    names = {advice.method.name, *draft.names[len(earlier.names) if earlier else 0 :]}
    before = advice.metrics
    after = (measure(m) for m in draft.methods if m.name in names and _key(m) not in old)
    return all((each.cognitive, each.lines) < (before.cognitive, before.lines) for each in after)


def _key(method: Method) -> _Key:
    return method.owner.name, *method.tokens
