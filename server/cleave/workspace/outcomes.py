"""What was changed in one file, and what was left, as every view shows it."""

from collections.abc import Iterable, Sequence
from functools import cached_property
from pathlib import Path

from cleave.analysis.metrics import measure
from cleave.java.model import JavaFile, Method
from cleave.java.signatures import signature
from cleave.jdt.engine import Engine
from cleave.project.lookup import SettingsLookup
from cleave.project.saving import save
from cleave.project.sources import UnreadableError, read_java
from cleave.refusals import RefusalError
from cleave.workspace.diffs import unified_diff
from cleave.workspace.editing import Draft, Editing
from cleave.workspace.plans import Left, PlannedChange, digest_of
from cleave.workspace.steps import Step, draft_of, steps_of


class Outcome:
    """Nothing is written until it is given to `write`."""

    def __init__(self, engine: Engine, name: str, file: JavaFile, may_add_api: bool = True) -> None:
        self.name = name
        self.editing = Editing(engine, Path(name), file, may_add_api)
        self.changes: list[PlannedChange] = []
        self.left: list[Left] = []

    @cached_property
    def sha256(self) -> str:
        return digest_of(self.editing.file.saved)

    @property
    def line_count(self) -> int:
        return self.editing.file.source.last_line

    @property
    def diff(self) -> bytes:
        """Of all its changes, in the file's own encoding."""
        return unified_diff(self.editing.path, self.editing.file, self.editing.edits)

    def attempt(self, steps: Sequence[Step], sha256: str | None = None) -> None:
        """Adds the steps as one change, or the reason why not. Raises `EngineError`."""
        file = self.editing.file
        target = file.method_on(steps[0].first_line) if sha256 in (None, self.sha256) else None
        try:
            if sha256 not in (None, self.sha256):
                raise RefusalError(
                    "file-changed", f"{self.name} has changed since the plan was made"
                )
            draft = draft_of(self.editing, steps)
            self.accept(draft, target or draft.excerpt.hosts[0])
        except RefusalError as refusal:
            self.leave(target, refusal, steps[0].first_line)

    def accept(self, draft: Draft, target: Method, flagged: Sequence[Method] = ()) -> None:
        self.changes.append(self.described(draft, target, flagged))
        self.editing.accept(draft)

    def leave(self, method: Method | None, refusal: RefusalError, line: int = 1) -> None:
        target = signature(method, self.editing.file) if method else ""
        line = method.first_line if method else line
        self.left.append(
            Left(self.name, target, line, refusal.code, refusal.message, refusal.nearest)
        )

    def described(
        self, draft: Draft, target: Method, flagged: Sequence[Method] = ()
    ) -> PlannedChange:
        file, after = self.editing.file, draft.successor(target)
        diff = unified_diff(self.editing.path, file, self.editing.edits_of(draft))
        return PlannedChange(
            path=self.name,
            sha256=self.sha256,
            steps=steps_of(draft, file),
            target=signature(target, file),
            line=target.first_line,
            before=_metrics(target),
            after=_metrics(after) if after else {},
            new_methods={
                m.name: _metrics(m)
                for m in draft.methods
                if m.name in draft.names and m is not after
            },
            still_flagged=tuple(method.name for method in flagged),
            diff=diff.decode(file.encoding, "replace"),
        )


def open_file(engine: Engine, name: str, lookup: SettingsLookup) -> Outcome:
    """Raises `UnreadableError` and `SettingsError`."""
    return Outcome(engine, name, read_java(Path(name), lookup.settings_for(Path(name))))


def apply(
    engine: Engine, changes: Iterable[PlannedChange], lookup: SettingsLookup
) -> tuple[list[Outcome], list[Left]]:
    """Builds and checks each change. Also returns those whose files cannot be read."""
    by_file: dict[Path, list[PlannedChange]] = {}
    for change in changes:
        if change.steps:
            by_file.setdefault(Path(change.path).resolve(), []).append(change)
    outcomes, unreadable = [], []
    for own in by_file.values():
        name = own[0].path
        try:
            outcome = open_file(engine, name, lookup)
        except UnreadableError as error:
            unreadable += [Left(name, c.target, c.line, "unreadable", error.reason) for c in own]
            continue
        for change in own:
            outcome.attempt(change.steps, change.sha256)
        outcomes.append(outcome)
    return outcomes, unreadable


def write(outcomes: Iterable[Outcome]) -> None:
    """Writes all the files or none. Raises `RefusalError` if one has changed, and `SaveError`."""
    save([content for outcome in outcomes for content in outcome.editing.contents])


def _metrics(method: Method) -> dict[str, int]:
    metrics = measure(method)
    return {"cognitive": metrics.cognitive, "lines": metrics.lines}
