"""Chooses the cuts that bring a method, and each method cut from it, under the thresholds."""

from collections.abc import Container, Iterable
from heapq import nlargest
from itertools import permutations
from operator import itemgetter, le
from typing import NamedTuple

from cleave.analysis.cognitive import cost
from cleave.analysis.metrics import Size
from cleave.analysis.spans.duplicates import duplicates_in
from cleave.analysis.spans.model import Span
from cleave.java.model import Method
from cleave.models.runtime import Device
from cleave.naming.methods import distinct_names, name_confidences
from cleave.planning.obstacles import NO_GOOD_PART, obstacle
from cleave.planning.prices import FLOOR, PARTIAL_FLOOR, RunningTotals, accepted_spans, price_of
from cleave.planning.search import Solution, search
from cleave.planning.suggestions import weighed_spans
from cleave.project.settings import Settings
from cleave.refactorings.extract_method.proposals import named_proposal
from cleave.refactorings.proposals import Proposal
from cleave.rules.catalog import METHOD_RULES
from cleave.rules.complex_method import ComplexMethod
from cleave.rules.long_method import LongMethod
from cleave.rules.model import Advice

_MOST_NAMED = 16
"""Naming is slow, so the other spans are priced as if they could not be named."""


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
    accepted = [a for a in accepted_spans(method, weighed) if (a[0].start, a[0].end) not in refused]
    if is_thorough:
        solution = _thorough(advice, accepted, limit)
    else:
        # The other rules do not fire at any one size.
        by_size = {ComplexMethod.id, LongMethod.id} - settings.disabled
        solution = _choosy(advice, accepted, limit, _limit(advice, settings, by_size), device)
    spans = sorted((piece.span for piece in solution.pieces), key=lambda s: (s.start, -s.end))
    copies = _copies_among(spans)
    names = distinct_names(list(copies), taken_names, device)
    cuts = tuple(map(named_proposal, copies, names, copies.values()))
    complexity = max(_complexity_left(method, whole, spans) for whole in (None, *spans))
    if complexity > limit.complexity:
        return Plan(cuts, complexity, obstacle(method, spans))
    too_long = NO_GOOD_PART
    return Plan(cuts, complexity, too_long if solution.largest.lines > limit.lines else "")


def _thorough(advice: Advice, accepted: list[tuple[Span, float]], limit: Size) -> Solution:
    """Where it can, it also passes PMD's stricter count."""
    for is_strict in (True, False):
        totals = RunningTotals(advice.method, is_strict)
        pieces = [totals.priced(span, price_of(chance)) for span, chance in accepted]
        solution = search(pieces, Size(totals.complexity, advice.metrics.lines), limit, Size())
        if solution.largest.complexity <= limit.complexity or not totals.chained:
            break
    return solution


def _choosy(
    advice: Advice,
    accepted: list[tuple[Span, float]],
    limit: Size,
    largest_piece: Size,
    device: Device,
) -> Solution:
    """Takes a risk only to end all findings, or at least the one about complexity."""
    totals = RunningTotals(advice.method, is_strict=False)
    size = Size(totals.complexity, advice.metrics.lines)

    likeliest = nlargest(_MOST_NAMED, (a for a in accepted if a[1] >= FLOOR), key=itemgetter(1))
    named = [span for span, _ in likeliest]
    confidences = dict(zip(named, name_confidences(named, device), strict=True))

    def solved(floor: float, goal: Size) -> Solution:
        pieces = [
            totals.priced(span, price_of(chance, confidences.get(span, 0)))
            for span, chance in accepted
            if chance >= floor
        ]
        return search(pieces, size, goal, largest_piece)

    for goal in dict.fromkeys([limit, Size(complexity=limit.complexity)]):
        solution = solved(FLOOR, goal)
        if solution.pieces and all(map(le, solution.largest, goal)):
            return solution
    return solved(PARTIAL_FLOOR, limit)


def _copies_among(spans: list[Span]) -> dict[Span, list[Span]]:
    """Gives each span that needs a method of its own, with those that can share it."""
    nested = {a for a, b in permutations(spans, 2) if a.start < b.end and b.start < a.end}
    apart = {(span.start, span.end): span for span in spans if span not in nested}
    found: dict[Span, list[Span]] = {}
    for span in spans:
        if not any(span in copies for copies in found.values()):
            same = (
                duplicates_in([span.method], span) if span not in nested and len(apart) > 1 else ()
            )
            found[span] = [apart[d.start, d.end] for d in same if (d.start, d.end) in apart]
    return found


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
    rules = (rule for rule in METHOD_RULES if rule.id in fired)
    goals = [Size(), *(rule.goal(advice.metrics, settings.thresholds.of(rule)) for rule in rules)]
    return Size(min(goal.complexity for goal in goals), min(goal.lines for goal in goals))
