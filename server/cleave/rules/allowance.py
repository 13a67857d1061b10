"""What a baseline accepts of one method, and whether the method has since become worse."""

from collections.abc import Collection, Container, Iterator, Sequence
from dataclasses import replace
from math import floor, log
from typing import NamedTuple

from cleave.analysis.metrics import Metrics
from cleave.java.syntax import Syntax
from cleave.rules.catalog import Thresholds
from cleave.rules.complex_method import ComplexMethod
from cleave.rules.long_method import LongMethod
from cleave.rules.low_maintainability import LowMaintainability
from cleave.rules.model import Advice, Finding, Severity, gravest

# From the index's formula: what a decision costs, and what a tenth more lines and volume cost.
_INDEX_PER_DECISION = 0.23 * 100 / 171
_INDEX_PER_TENTH = (16.2 + 5.2) * log(1.1) * 100 / 171
_LINES_PER_PIECE = 4
"""Its call, header, `return` and closing brace."""


class Accepted(NamedTuple):
    """The entry of one method, or class, in a baseline."""

    method: str
    """Its `signature`; of a class, its qualified name."""
    shape: str
    levels: tuple[tuple[str, int], ...]
    """How bad each finding was."""
    cognitive: int | None
    lines: int | None
    """An entry that 0.1.0 wrote has these two only where a finding was about them."""
    path: str = ""
    """Its file, as the baseline names it."""

    @property
    def key(self) -> tuple[str, str]:
        """The same for the several entries that a merge may leave of one method."""
        return self.path, self.method

    @property
    def is_class(self) -> bool:
        return "(" not in self.method


def level_of(rule: str, metrics: Metrics) -> int:
    """Gives the figure that a rule is about; never a model's score, which a release may shift."""
    if rule == LowMaintainability.id:
        return floor(metrics.maintainability_index)
    return metrics.cognitive if rule == ComplexMethod.id else metrics.lines


def beyond(
    entries: Sequence[Accepted], advice: Advice, shape: str, thresholds: Thresholds
) -> tuple[Finding, ...]:
    """Keeps all findings of a method that is worse than each of its entries, and says how.

    Of any other it keeps only those of rules that were not accepted, and as no more than `INFO`.
    """
    # The same structure is no worse, however it is laid out or was counted then.
    declines = [
        "" if entry.shape == shape else "; ".join(_declines(entry, advice, thresholds))
        for entry in entries
    ]
    if all(declines):
        told, how = gravest(advice.findings), min(declines, key=len)
        return tuple(
            replace(each, message=f"{each.message}; {how}") if each is told else each
            for each in advice.findings
        )
    accepted = {rule for entry in entries for rule, _ in entry.levels}
    return tuple(tolerated(each) for each in advice.findings if each.rule not in accepted)


def tolerated(finding: Finding) -> Finding:
    """Lowers a finding that is new, on code that is no worse."""
    return replace(finding, severity=min(finding.severity, Severity.INFO))


def holds(entry: Accepted, pieces: Collection[Metrics]) -> bool:
    """Tells whether the pieces of a method are together no worse than the method was."""
    if sum(each.cognitive for each in pieces) > (entry.cognitive or 0):
        return False
    lines = sum(each.lines for each in pieces) - _LINES_PER_PIECE * (len(pieces) - 1)
    return entry.lines is None or not has_grown(entry.lines, lines)


def is_stub(entry: Accepted, metrics: Metrics) -> bool:
    """Tells whether less than half of an accepted method is left."""
    if entry.lines is not None:
        return 2 * metrics.lines < entry.lines
    return 2 * metrics.cognitive < (entry.cognitive or 0)


def agreements(entry: Accepted, metrics: Metrics) -> Iterator[bool]:
    """Tells, for each figure that an entry has, whether a method's is much the same."""
    if entry.cognitive is not None:
        yield entry.cognitive == metrics.cognitive
    if entry.lines is not None:
        yield not has_grown(min(entry.lines, metrics.lines), max(entry.lines, metrics.lines))


def _declines(entry: Accepted, advice: Advice, thresholds: Thresholds) -> Iterator[str]:
    """Where an entry lacks a figure, its rule did not fire then, so the threshold bounds it."""
    now, fired = advice.metrics, {finding.rule for finding in advice.findings}
    if entry.cognitive is None:
        if ComplexMethod.id in fired:
            limit = thresholds.of(ComplexMethod)
            yield f"accepted at complexity {limit} or less, now {now.cognitive}"
    elif now.cognitive > entry.cognitive:
        yield f"accepted at complexity {entry.cognitive}, now {now.cognitive}"
    if entry.lines is None:
        yield from _growth_from_unknown_length(entry, advice, fired, thresholds)
    elif has_grown(entry.lines, now.lines):
        yield f"accepted at {entry.lines} lines, now {now.lines}"


def _growth_from_unknown_length(
    entry: Accepted, advice: Advice, fired: Container[str], thresholds: Thresholds
) -> Iterator[str]:
    now, longest = advice.metrics, thresholds.of(LongMethod)
    if LongMethod.id in fired and has_grown(longest, now.lines):
        yield f"accepted at {longest} lines or fewer, now {now.lines}"
    elif LowMaintainability.id in fired:
        index = dict(entry.levels).get(LowMaintainability.id, thresholds.of(LowMaintainability))
        # 0.1.0 did not count a `when` guard as a decision.
        guards = sum(node.kind == "guard" for node in advice.method.syntax.find(Syntax))
        if now.maintainability_index + guards * _INDEX_PER_DECISION < index - _INDEX_PER_TENTH:
            yield f"accepted at index {index:g} or more, now {floor(now.maintainability_index)}"


def has_grown(then: float, now: int) -> bool:
    """By a tenth."""
    return 10 * now >= 11 * then
