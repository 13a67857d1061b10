"""Carries out the plans for all flagged methods of a file."""

from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, TypeAlias

from cleave.analysis.metrics import measure
from cleave.java.model import JavaFile, Method
from cleave.planning.plans import plan
from cleave.planning.review import FINDINGS_ONLY, review
from cleave.project.settings import Settings
from cleave.refactorings.extract_method.extraction import CutRefusedError, Extraction
from cleave.rules.model import Advice
from cleave.workspace.engine import Engine

_MOST_ATTEMPTS = 4


class Split(NamedTuple):
    advice: Advice
    """On the method as it was."""
    extraction: Extraction


class Left(NamedTuple):
    method: Method
    reason: str


Approval: TypeAlias = Callable[[Split], bool]


@dataclass(slots=True)
class Fixing:
    """Its state is whole at any moment, so an interrupted one can still be saved."""

    path: Path
    file: JavaFile
    """As the splits so far left it."""
    splits: list[Split] = field(default_factory=list)
    _settled: dict[tuple[str, str], str] = field(default_factory=dict)
    """For each method that will not change, why it is still flagged, if it is."""

    def run(self, engine: Engine, settings: Settings, approve: Approval | None = None) -> None:
        """Also looks at what it made, so a second run finds nothing. Raises `EngineError`."""
        while method := next((m for m in self.file.methods if _key(m) not in self._settled), None):
            flagged = review(self.file, settings, FINDINGS_ONLY, [method]).advice
            outcome = self._attempt(engine, settings, flagged[0]) if flagged else ""
            if isinstance(outcome, str):
                self._settled[_key(method)] = outcome
            elif approve is None or approve(outcome):
                self.splits.append(outcome)
                self.file = outcome.extraction.file
            else:
                self._settled[_key(method)] = "you chose to leave it"

    @property
    def left(self) -> list[Left]:
        reasons = ((method, self._settled.get(_key(method))) for method in self.file.methods)
        return [Left(method, reason) for method, reason in reasons if reason]

    def _attempt(self, engine: Engine, settings: Settings, advice: Advice) -> Split | str:
        """Plans again without each cut that is refused. A text is the reason for giving up."""
        refused: dict[tuple[int, int], str] = {}
        for _ in range(_MOST_ATTEMPTS):
            planned = plan(advice, settings, refused)
            if not planned.cuts:
                break
            try:
                split = Split(advice, engine.extract(self.path, self.file, planned.cuts))
                return split if _is_progress(split) else "no cut makes it any smaller"
            except CutRefusedError as refusal:
                span = refusal.cut.span
                refused[span.start, span.end] = f"a cut was refused, since {refusal}"
        return next(iter(refused.values()), planned.obstacle)


def _is_progress(split: Split) -> bool:
    """Each resulting method is smaller than the one that was split, so fixing comes to an end."""
    file, before = split.extraction.file, split.advice.metrics
    caller = file.method_at(split.extraction.name_offset)
    after = (measure(m) for m in file.methods if m is caller or m.name in split.extraction.names)
    return all((each.cognitive, each.lines) < (before.cognitive, before.lines) for each in after)


def _key(method: Method) -> tuple[str, str]:
    return method.owner.name, method.text
