"""Chooses the cuts that bring a method, and each method cut from it, under the thresholds."""

from collections.abc import Container, Iterable
from typing import NamedTuple

from cleave.analysis.cognitive import cost
from cleave.analysis.metrics import Size
from cleave.analysis.spans.model import Span
from cleave.java.model import Method
from cleave.naming.methods import distinct_names
from cleave.planning.obstacles import NO_GOOD_PART, obstacle
from cleave.planning.prices import FLOOR, RunningTotals, priced_spans
from cleave.planning.search import search
from cleave.planning.suggestions import weighed_spans
from cleave.project.settings import Settings
from cleave.refactorings.extract_method.proposals import named_proposal
from cleave.refactorings.proposals import Proposal
from cleave.rules.catalog import CATALOG
from cleave.rules.complex_method import ComplexMethod
from cleave.rules.long_method import LongMethod
from cleave.rules.model import Advice


class Plan(NamedTuple):
    proposals: tuple[Proposal, ...]
    """For one method, disjoint or nested, in source order."""
    complexity: int
    """The highest cognitive complexity among the method and its new pieces, afterwards."""
    obstacle: str = ""
    """What keeps the plan from meeting the thresholds; empty if it meets them."""


def plan(
    advice: Advice,
    settings: Settings,
    refused: Container[tuple[int, int]] = (),
    taken_names: Iterable[str] = (),
    is_thorough: bool = False,
) -> Plan:
    """Answers the method's findings; it proposes nothing if nothing helps.

    `refused` holds the start and end of spans to do without. Unless it is thorough, a plan has
    only cuts that a reviewer is likely to accept, and that leave no finding in a new method.
    """
    method, device = advice.method, settings.device
    [weighed] = weighed_spans([method], device)
    fired = {finding.rule for finding in advice.findings}
    limit = _limit(advice, settings, fired)
    # The other rules do not fire at any one size.
    by_size = {ComplexMethod.id, LongMethod.id} - settings.disabled
    largest_piece = Size() if is_thorough else _limit(advice, settings, by_size)
    offered = priced_spans(method, weighed, 0.0 if is_thorough else FLOOR)
    priced = [(span, price) for span, price in offered if (span.start, span.end) not in refused]
    for is_strict in (True, False):
        totals = RunningTotals(method, is_strict)
        pieces = [totals.priced(span, price) for span, price in priced]
        solution = search(
            pieces, Size(totals.complexity, advice.metrics.lines), limit, largest_piece
        )
        if solution.largest.complexity <= limit.complexity or not totals.chained:
            break

    spans = sorted((piece.span for piece in solution.pieces), key=lambda s: (s.start, -s.end))
    names = distinct_names(spans, taken_names, device)
    cuts = tuple(map(named_proposal, spans, names))
    complexity = max(_complexity_left(method, whole, spans) for whole in (None, *spans))
    if complexity > limit.complexity:
        return Plan(cuts, complexity, obstacle(method, spans))
    too_long = NO_GOOD_PART
    return Plan(cuts, complexity, too_long if solution.largest.lines > limit.lines else "")


def _complexity_left(method: Method, whole: Span | None, spans: list[Span]) -> int:
    """In the method, or in the new method for one of the spans, once all are cut."""
    start, end = (whole.start, whole.end) if whole else (method.start, method.end)
    unnested_by, points = whole.flow.block.nesting if whole else 0, 0
    for span in spans:
        if span is not whole and start <= span.start and span.end <= end:
            points += cost(method.body.branches_in(start, span.start), unnested_by)
            points += span.call_cost - unnested_by * (span.shape == "guard")
            start = span.end
    return points + cost(method.body.branches_in(start, end), unnested_by)


def _limit(advice: Advice, settings: Settings, fired: Container[str]) -> Size:
    """A rule that did not fire, perhaps because it is silenced, asks for nothing."""
    rules = (rule for rule in CATALOG if rule.id in fired)
    goals = [Size(), *(rule.goal(advice.metrics, settings.thresholds.of(rule)) for rule in rules)]
    return Size(min(goal.complexity for goal in goals), min(goal.lines for goal in goals))
