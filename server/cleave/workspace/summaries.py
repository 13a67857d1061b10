"""A method before a change, and a file after one, in lines and figures that a caller can go by."""

from __future__ import annotations

from contextlib import suppress
from typing import NamedTuple

from cleave.analysis.cognitive import cognitive_complexity
from cleave.java.edits import moved, placed
from cleave.java.excerpts import outermost
from cleave.java.model import JavaFile, Method, TooComplexError
from cleave.java.positions import encode
from cleave.java.signatures import qualified_name
from cleave.project.settings import Settings
from cleave.refactorings.extract_method.proposals import span_of
from cleave.refactorings.proposals import Proposal
from cleave.refusals import RefusalError
from cleave.workspace.advising import AdvisedFile, line_costs
from cleave.workspace.choices import Choice
from cleave.workspace.outcomes import Outcome
from cleave.workspace.plans import digest_of
from cleave.workspace.proposing import choices_for
from cleave.workspace.steps import Step, step_for

_PATIENCE_SECONDS = 30.0


def method_summary(advised: AdvisedFile, method: Method) -> MethodSummary:
    """Describes a method and what could be done to it. Raises `RefusalError`."""
    if advised.details(method) is None:
        reason = dict(advised.skipped).get(method.first_line, f"{method.name} is too large")
        raise RefusalError("too-large", reason)
    suggestions, plan = choices_for(advised, method, patience=_PATIENCE_SECONDS)
    advice, points = advised.flag_on(method), dict[int, int]()
    for cost in line_costs(method):
        points[cost.line] = points.get(cost.line, 0) + cost.points
    if advice and not plan:
        plan = Choice((), advice.metrics.cognitive, "planning takes too long for this method")
    lines = range(method.first_line, method.last_line + 1)
    return MethodSummary(
        _place(method),
        [finding.message for finding in advice.findings] if advice else [],
        [CodeLine(line, points.get(line, 0), method.source.line(line)) for line in lines],
        plan and _choice_summary(plan, method, advised.file),
        [_choice_summary(each, method, advised.file) for each in suggestions],
    )


def file_summary(outcome: Outcome, settings: Settings) -> FileSummary:
    """Describes a file as its accepted changes leave it."""
    before, edits = outcome.editing.file, outcome.editing.edits
    after = AdvisedFile(outcome.editing.text, settings)
    earlier = {moved(method.start, edits): method for method in before.methods}
    places = [at for _, at in placed(edits)]
    touched = [
        method
        for method in after.file.methods
        if any(method.start < at.stop and at.start < method.end for at in places)
    ]
    new = outermost(method for method in touched if method.start not in earlier)
    return FileSummary(
        outcome.name,
        digest_of(encode(outcome.editing.text, before.encoding)),
        [(_place(m), _cognitive(earlier[m.start])) for m in touched if m.start in earlier],
        [(_place(m), " ".join(m.source.slice(m.start, m.code_start).split())) for m in new],
        [_place(a.method) for a in sorted(after.flagged, key=lambda a: -a.metrics.cognitive)],
        outcome.diff.decode(before.encoding, "replace"),
    )


class MethodPlace(NamedTuple):
    name: str
    first_line: int
    last_line: int
    cognitive: int | None
    """None for a method that lies beyond the limits."""


class CodeLine(NamedTuple):
    number: int
    points: int
    """What it adds to the cognitive complexity."""
    text: str


class NewMethod(NamedTuple):
    """What an extraction would make, as far as the file alone tells."""

    name: str
    other_names: tuple[str, ...]
    parameters: list[str]
    result: str
    cognitive: int | None
    """At most. None if other steps change it further."""


class ChoiceSummary(NamedTuple):
    title: str
    steps: list[Step]
    new_methods: list[NewMethod]
    complexity: int
    obstacle: str
    """These two are as in a `Choice`."""


class MethodSummary(NamedTuple):
    place: MethodPlace
    findings: list[str]
    code: list[CodeLine]
    plan: ChoiceSummary | None
    suggestions: list[ChoiceSummary]


class FileSummary(NamedTuple):
    path: str
    sha256: str
    changed: list[tuple[MethodPlace, int | None]]
    """Each with its earlier cognitive complexity."""
    new: list[tuple[MethodPlace, str]]
    """Each with its declaration."""
    flagged: list[MethodPlace]
    """Worst first."""
    diff: str


def _choice_summary(choice: Choice, method: Method, file: JavaFile) -> ChoiceSummary:
    return ChoiceSummary(
        choice.title(method) if choice.proposals else "",
        [step_for(each, file.source) for each in choice.proposals],
        [_new_method(each, choice, file) for each in choice.extractions],
        choice.complexity,
        choice.obstacle,
    )


def _new_method(extraction: Proposal, choice: Choice, file: JavaFile) -> NewMethod:
    span = span_of(extraction, file)
    results = ", ".join(variable.name for variable in span.results)
    result = f"a record of {results}" if span.shape == "record" else f"{span.result_type} {results}"
    return NewMethod(
        extraction.names[0],
        extraction.names[1:],
        [f"{variable.type} {variable.name}".strip() for variable in span.parameters],
        result.strip() or "a value",
        None if any(choice.within(extraction)) else span.complexity,
    )


def _place(method: Method) -> MethodPlace:
    lines = method.first_line, method.last_line
    return MethodPlace(qualified_name(method), *lines, _cognitive(method))


def _cognitive(method: Method) -> int | None:
    with suppress(TooComplexError):
        return cognitive_complexity(method)
    return None
