"""Puts the advice on a file together, running each model only where it can change the answer."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from math import nan
from typing import NamedTuple

from cleave.analysis.metrics import Metrics, measure
from cleave.analysis.spans.model import Span
from cleave.java.model import JavaFile, Method, Problem, TooComplexError
from cleave.models.runtime import Device
from cleave.naming.methods import names_for
from cleave.planning.simplifying import excess_of
from cleave.planning.suggestions import best_of, weighed_spans
from cleave.project.settings import Settings
from cleave.rules.catalog import may_be_flagged, metric_findings
from cleave.rules.intents import Structure, named_intents, structures_of
from cleave.rules.model import Advice, Finding, Suggestion
from cleave.rules.suppression import suppressed
from cleave.rules.tangled_method import TangledMethod, is_tangled, may_be_tangled, tangled_finding


@dataclass(frozen=True, slots=True)
class Detail:
    """How much advice the caller will show."""

    healthy: bool = False
    """Advise on methods without a finding too."""
    top: int = 3
    """The most suggestions per method."""
    intents: bool = True
    """Name the intents even where no message needs them."""
    intent_complexity: bool = True
    """Measure it even in methods that cannot be tangled. Naming the intents does so too."""


FINDINGS_ONLY = Detail(top=0, intents=False, intent_complexity=False)
METRICS_ONLY = Detail(healthy=True, top=0, intents=False)


class Review(NamedTuple):
    advice: list[Advice]
    """In the order of the methods."""
    problems: list[Problem]


class Subject(NamedTuple):
    """Methods of one file."""

    file: JavaFile
    settings: Settings
    methods: Sequence[Method]


def review(
    file: JavaFile, settings: Settings, detail: Detail, methods: Sequence[Method] | None = None
) -> Review:
    """For the given methods, or all. Suppressed and accepted findings are left out."""
    subject = Subject(file, settings, file.methods if methods is None else methods)
    return review_together([subject], detail)[0]


def review_together(subjects: Sequence[Subject], detail: Detail) -> list[Review]:
    """The same as one by one, but faster, because the models get larger batches."""
    measured = [_measured(methods, settings, detail) for _, settings, methods in subjects]
    advice = _advised([case for cases, _ in measured for case in cases], detail)
    reviews = []
    for (file, settings, _), (cases, skipped) in zip(subjects, measured, strict=True):
        standing = unsilenced([advice[case] for case in cases if case in advice], settings)
        news = (unaccepted(each, file, settings) for each in standing)
        shown = [each for each in news if each.findings or detail.healthy]
        reviews.append(Review(shown, sorted([*file.problems, *skipped])))
    return reviews


def unsilenced(advice: Iterable[Advice], settings: Settings) -> list[Advice]:
    """Drops the findings that repeat another or that the code suppresses, and grades the rest.

    The advice is in the order of its methods.
    """
    return [_unsilenced(each, settings) for each in _without_repeats(advice)]


def unaccepted(advice: Advice, file: JavaFile, settings: Settings) -> Advice:
    """Drops the findings that the baseline accepts."""
    news = settings.baseline.news(advice, file, settings.thresholds)
    return advice if news is advice.findings else _with_findings(advice, news, settings)


def _without_repeats(advice: Iterable[Advice]) -> Iterator[Advice]:
    """A method's metrics include its anonymous and local classes, so its finding is theirs too."""
    hosts: list[Advice] = []
    for each in advice:
        hosts = [host for host in hosts if each.method.start < host.method.end]
        said = {finding.rule for host in hosts for finding in host.findings} - {TangledMethod.id}
        own = tuple(finding for finding in each.findings if finding.rule not in said)
        yield replace(each, findings=own) if said else each
        hosts.append(each)


def _unsilenced(advice: Advice, settings: Settings) -> Advice:
    if not advice.findings:
        return advice
    silent = suppressed(advice.method)
    findings = tuple(settings.graded(each) for each in advice.findings if each.rule not in silent)
    return _with_findings(advice, findings, settings)


def _with_findings(advice: Advice, findings: tuple[Finding, ...], settings: Settings) -> Advice:
    excess = excess_of(findings, advice.metrics, settings.thresholds)
    return replace(advice, findings=findings, excess=excess)


def assess(methods: Sequence[Method], settings: Settings, detail: Detail) -> Review:
    """Before suppression and the baseline, so that it holds until a method's own text changes."""
    cases, problems = _measured(methods, settings, detail)
    return Review(list(_advised(cases, detail).values()), problems)


class _Case:
    """What is known of a method so far."""

    spans: Sequence[tuple[Span, float]] = ()
    tangled = False

    def __init__(self, method: Method, metrics: Metrics, settings: Settings) -> None:
        self.method = method
        self.metrics = metrics
        self.settings = settings
        self.structure = Structure(method, (), nan, nan, nan)
        found = metric_findings(method, metrics, settings.thresholds)
        self.findings: list[Finding] = [f for f in found if f.rule not in settings.disabled]
        self.excess = excess_of(self.findings, metrics, settings.thresholds)
        self.suspect = TangledMethod.id not in settings.disabled and may_be_tangled(method, metrics)

    def matters(self, detail: Detail) -> bool:
        return detail.healthy or self.tangled or bool(self.findings)

    def is_tangled(self, confidence: float) -> bool:
        threshold = self.settings.thresholds.of(TangledMethod)
        return self.suspect and is_tangled(self.structure, self.metrics, confidence, threshold)


def _measured(
    methods: Sequence[Method], settings: Settings, detail: Detail
) -> tuple[list[_Case], list[Problem]]:
    cases, problems = [], []
    for method in methods:
        if not (detail.healthy or may_be_flagged(method, settings.thresholds, settings.disabled)):
            continue
        try:
            case = _Case(method, measure(method), settings)
        except TooComplexError as limit:
            problems.append(Problem(method.first_line, f"{method.name} is skipped: {limit}"))
            continue
        if case.suspect or case.matters(detail):
            cases.append(case)
    return cases, problems


def _advised(all_cases: list[_Case], detail: Detail) -> dict[_Case, Advice]:
    """For the cases that matter."""
    advice: dict[_Case, Advice] = {}
    for device, group in groupby(all_cases, lambda case: case.settings.device):
        cases = list(group)
        encoded = [c for c in cases if c.suspect or detail.intents or detail.intent_complexity]
        structures = structures_of([case.method for case in encoded], device)
        for case, structure in zip(encoded, structures, strict=True):
            case.structure = structure
        _rank_spans(cases, detail, device)
        shown = [case for case in cases if case.matters(detail)]
        advice.update(zip(shown, _named(shown, detail, device), strict=True))
    return advice


def _rank_spans(cases: list[_Case], detail: Detail, device: Device) -> None:
    """For the methods whose suggestions are shown, and those that a good cut would make tangled."""
    wanted = [c for c in cases if (detail.top and c.matters(detail)) or c.is_tangled(1.0)]
    for case, weighed in zip(
        wanted, weighed_spans([c.method for c in wanted], device), strict=True
    ):
        case.spans = best_of(weighed, max(detail.top, 1), case.excess)
        if case.is_tangled(1.0):
            likeliest = best_of(weighed, 1) if case.excess else case.spans
            case.tangled = case.is_tangled(likeliest[0][1] if likeliest else 0.0)


def _named(cases: list[_Case], detail: Detail, device: Device) -> list[Advice]:
    shown = [span for case in cases for span, _ in case.spans[: detail.top]]
    names = iter(names_for(shown, device))
    described = [case for case in cases if detail.intents or case.tangled]
    structures = [case.structure for case in described]
    intents = dict(zip(described, named_intents(structures, device), strict=True))
    return [
        Advice(
            method=case.method,
            metrics=case.metrics,
            intent_complexity=case.structure.complexity,
            excess=case.excess,
            findings=(
                *([tangled_finding(case.method, intents[case])] if case.tangled else []),
                *case.findings,
            ),
            intents=intents.get(case, ()),
            suggestions=tuple(
                Suggestion(span, confidence, next(names))
                for span, confidence in case.spans[: detail.top]
            ),
        )
        for case in cases
    ]
