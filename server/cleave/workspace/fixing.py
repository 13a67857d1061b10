"""Plans and makes the changes that answer the findings of a file."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, TypeAlias

from cleave.java.model import JavaFile, Method
from cleave.java.outline import parse
from cleave.java.signatures import signature
from cleave.jdt.engine import Engine
from cleave.planning.review import FINDINGS_ONLY, Detail, review
from cleave.project.revisions import Original
from cleave.project.saving import NewContent, save
from cleave.project.settings import Settings
from cleave.project.sources import read_java
from cleave.refactorings.extract_method.proposals import proposal_for
from cleave.refusals import RefusalError
from cleave.rules.model import Advice
from cleave.workspace.checking import changes_since, meant_methods
from cleave.workspace.editing import Draft
from cleave.workspace.outcomes import Outcome
from cleave.workspace.plans import Left, PlannedChange
from cleave.workspace.rounds import Key, Rounds, key_of
from cleave.workspace.scope import Opened
from cleave.workspace.steps import Step, draft_of, step_for
from cleave.workspace.targets import InputError, Target
from cleave.workspace.wording import shifted_lines

_OTHER_CUTS = Detail(healthy=True, top=5, intents=False)


@dataclass(frozen=True)
class Offer:
    """A checked change, which the user may still revise."""

    outcome: Outcome
    settings: Settings
    target: Method
    draft: Draft

    @property
    def change(self) -> PlannedChange:
        return self.outcome.described(self.draft, self.target, self.still_flagged)

    @cached_property
    def still_flagged(self) -> list[Method]:
        found = review(self.draft.file, self.settings, FINDINGS_ONLY, self.draft.methods)
        return [advice.method for advice in found.advice]

    def revised(self, steps: Sequence[Step]) -> Offer:
        """Raises `RefusalError`."""
        return replace(self, draft=draft_of(self.outcome.editing, steps))

    def other_cuts(self) -> dict[str, Step]:
        """The best single cuts of the method, by their titles."""
        file = self.outcome.editing.file
        [advice] = review(file, self.settings, _OTHER_CUTS, [self.target]).advice
        proposals = (proposal_for(each.span, each.names) for each in advice.suggestions)
        return {each.title(file.source): step_for(each, file.source) for each in proposals}


Approval: TypeAlias = Callable[[Offer], Offer | None]
"""Returns what is to be made, if anything."""


class Fixed(NamedTuple):
    """What became of a file, without the syntax trees that take most of the memory."""

    contents: list[NewContent]
    diff: bytes
    """Empty if it is to be written."""
    changes: list[PlannedChange]
    left: list[Left]

    def write(self) -> None:
        """Raises `RefusalError` if the file has changed, and `SaveError`."""
        save(self.contents)


class Fixing:
    """Its outcome is whole at any moment, so an interrupted one can still be written."""

    def __init__(
        self,
        engine: Engine,
        target: Target,
        settings: Settings,
        original: Original | None = None,
        is_thorough: bool = False,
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
        self._file, self._settings, self._is_thorough = file, settings, is_thorough
        self._meant = meant_methods(opened, changes_since(original, opened))
        self._left: list[tuple[Key, int, Left]] = []
        """Each with the line of its origin. Its own lines may be those of an excerpt."""

    def run(self, approve: Approval | None = None) -> None:
        """Also looks at what it made, so a second run finds nothing. Raises `EngineError`."""
        flagged: list[Advice] = []
        for method in self._meant:
            found = review(self._file, self._settings, FINDINGS_ONLY, [method])
            flagged += found.advice
            for problem in set(found.problems).difference(self._file.problems):
                self._leave(method, self._file, method, RefusalError("too-large", problem.message))
        editing = self.outcome.editing
        rounds = Rounds(editing, self._settings, flagged, self._is_thorough)
        unchanged: list[tuple[Method, RefusalError]] = []
        try:
            for advice in flagged:
                if not editing.has_changed(advice.method) and (
                    why := self._fix(advice, rounds, approve)
                ):
                    unchanged += [(advice.method, why)]
        finally:
            for method, why in unchanged:
                if not editing.has_changed(method):  # as a later change in or of it may have
                    self._leave(method, self._file, method, why)

    def result(self, is_written: bool) -> Fixed:
        outcome = self.outcome
        contents, diff = (outcome.editing.contents, b"") if is_written else ([], outcome.diff)
        return Fixed(contents, diff, outcome.changes, self.left(is_written))

    def left(self, is_written: bool) -> list[Left]:
        """What is still flagged, with the lines that it has on disk."""
        is_moved = is_written and self.outcome.changes and self._left
        methods = parse(self.outcome.editing.text).methods if is_moved else ()
        lines = {key_of(method): method.first_line for method in methods}
        left = [_placed(each, lines.get(key, line)) for key, line, each in self._left]
        name = self.outcome.name
        left.sort(key=lambda each: each.line)
        return left + [Left(name, "", line, "unreadable", why) for line, why in self._file.problems]

    def _fix(self, advice: Advice, rounds: Rounds, approve: Approval | None) -> RefusalError | None:
        """Returns the reason if it makes no change."""
        target = advice.method
        draft, reasons = rounds.improved(advice)
        if draft is None:
            return reasons[key_of(target)]
        offered = Offer(self.outcome, self._settings, target, draft)
        if not (offer := approve(offered) if approve else offered):
            return RefusalError("declined", "you chose to leave it")
        self.outcome.accept(offer.draft, target, offer.still_flagged)
        origins = {offer.draft.successor(host): host for host in offer.draft.excerpt.hosts}
        chosen = RefusalError("declined", "the change that you chose leaves it flagged")
        for method in offer.still_flagged:
            if reason := reasons.get(key_of(method), chosen):
                self._leave(method, offer.draft.file, origins.get(method, target), reason)
        return None

    def _leave(self, method: Method, file: JavaFile, origin: Method, reason: RefusalError) -> None:
        name, target = self.outcome.name, signature(method, file)
        left = Left(name, target, method.first_line, reason.code, reason.message)
        self._left.append((key_of(method), origin.first_line, left))


def _placed(left: Left, line: int) -> Left:
    """Moves it to that line, and the lines that its message names with it."""
    return left._replace(line=line, message=shifted_lines(left.message, line - left.line))
