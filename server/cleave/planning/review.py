"""Puts the advice on a file together, running each model only where it can change the answer."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cleave.analysis.metrics import measure
from cleave.java.model import JavaFile, Method, Problem, TooComplexError
from cleave.planning.cases import Case
from cleave.planning.cases import Detail as Detail
from cleave.planning.simplifying import excess_of
from cleave.project.settings import Settings
from cleave.rules.catalog import may_be_flagged
from cleave.rules.model import Advice, Finding
from cleave.rules.suppression import suppressed
from cleave.rules.tangled_method import TangledMethod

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
    judged = _judged([case for cases, _ in measured for case in cases], detail)
    shown: dict[Case, Advice] = {}
    for (file, settings, _), (cases, _) in zip(subjects, measured, strict=True):
        own = [case for case in cases if case in judged]
        standing = unsilenced([judged[case] for case in own], settings)
        for case, each in zip(own, standing, strict=True):
            if (new := unaccepted(each, file, settings)).findings or detail.healthy:
                shown[case] = new
    advice = _explained(shown, detail)
    return [
        Review(
            [advice[c] for c in cases if c in advice], sorted([*subject.file.problems, *skipped])
        )
        for subject, (cases, skipped) in zip(subjects, measured, strict=True)
    ]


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
    return Review(list(_explained(_judged(cases, detail), detail).values()), problems)


def _measured(
    methods: Sequence[Method], settings: Settings, detail: Detail
) -> tuple[list[Case], list[Problem]]:
    cases, problems = [], []
    for method in methods:
        if not (detail.healthy or may_be_flagged(method, settings.thresholds, settings.disabled)):
            continue
        try:
            case = Case(method, measure(method), settings)
        except TooComplexError as limit:
            problems.append(Problem(method.first_line, f"{method.name} is skipped: {limit}"))
            continue
        if case.suspect or case.findings or detail.healthy:
            cases.append(case)
    return cases, problems


def _judged(cases: list[Case], detail: Detail) -> dict[Case, Advice]:
    """Gives the findings of the cases that matter."""
    if suspects := [case for case in cases if case.suspect]:
        from cleave.planning.explaining import find_tangles  # Many files need no model.

        find_tangles(suspects)
    return {case: case.advice() for case in cases if case.findings or detail.healthy}


def _explained(advice: dict[Case, Advice], detail: Detail) -> dict[Case, Advice]:
    if not advice or not (detail.top or detail.intents or detail.intent_complexity):
        return advice
    from cleave.planning.explaining import explained

    return explained(advice, detail)
