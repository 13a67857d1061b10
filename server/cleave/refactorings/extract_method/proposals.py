"""From a span to a proposal, and back."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from typing import TYPE_CHECKING

from cleave.analysis.lines import line_range
from cleave.analysis.spans.candidates import candidates
from cleave.analysis.spans.duplicates import duplicates as duplicates_of
from cleave.analysis.spans.model import Span
from cleave.analysis.spans.selection import is_a_lone_jump, span_between
from cleave.java.model import JavaFile, TooComplexError
from cleave.java.words import subtokens
from cleave.refactorings.proposals import Proposal, Request
from cleave.refusals import RefusalError

if TYPE_CHECKING:
    from cleave.naming.methods import Named

_WHAT = {"predicate": "the condition on {lines}", "expression": "the expression on {lines}"}


def propose_extraction(file: JavaFile, request: Request) -> Proposal:
    """Raises `RefusalError`."""
    try:
        span = span_between(file, request.offsets.start, request.offsets.stop)
    except RefusalError as refusal:
        if refusal.code == "not-statements" and (lines := _nearest(file, request.offsets)):
            advice = f"{refusal}; the nearest range that can be extracted is {line_range(*lines)}"
            raise RefusalError(refusal.code, advice, lines) from None
        raise
    if not request.as_selected:
        span = replace(span, selected=None)
    others = duplicates_of(file, span) if request.with_duplicates else ()
    if request.name:
        return proposal_for(span, (), others).named(request.name)
    from cleave.naming.methods import distinct_names  # A given name spares loading the models.

    return named_proposal(span, distinct_names([span], device="cpu")[0], others)


def named_proposal(span: Span, named: "Named", duplicates: Sequence[Span] = ()) -> Proposal:
    return replace(proposal_for(span, named.names, duplicates), name_confidence=named.confidence)


def proposal_for(span: Span, names: Sequence[str], duplicates: Sequence[Span] = ()) -> Proposal:
    what = _WHAT.get(span.shape, "{lines}")
    if count := len(duplicates):
        what = f"and replace {count} duplicate{'s' * (count > 1)}: {what}"
    parameters = ", ".join(variable.name for variable in span.arguments)
    return Proposal(
        "extract-method",
        span.start,
        span.end,
        tuple(dict.fromkeys(_true_of_all(name, span, duplicates) for name in names)),
        selection=span.selected,
        duplicates=tuple(range(each.start, each.end) for each in duplicates),
        wording=f"Extract {what} into {{name}}({parameters})",
        gain=sum(each.gain for each in (span, *duplicates) if each.method is span.method),
    )


def _true_of_all(name: str, span: Span, duplicates: Sequence[Span]) -> str:
    """`parseLowerBound` becomes `parseBound` if it is to parse the upper one too."""
    if not (duplicates and name.isalpha()):
        return name
    own, (verb, *nouns) = set(subtokens(span.text)), subtokens(name)
    apart = set().union(*(own.difference(subtokens(each.text)) for each in duplicates))
    shared = [noun for noun in nouns if noun not in apart]
    return verb + "".join(map(str.capitalize, shared)) if 0 < len(shared) < len(nouns) else name


def span_of(proposal: Proposal, file: JavaFile) -> Span:
    """Judges it anew, since a proposal may have been anywhere meanwhile. Raises `RefusalError`."""
    if chosen := proposal.selection:
        return span_between(file, chosen.start, chosen.stop)
    return replace(span_between(file, proposal.start, proposal.end), selected=None)


def _nearest(file: JavaFile, offsets: range) -> tuple[int, int] | None:
    """The lines of the extractable span that differs least from those offsets."""
    first, last = file.source.line_at(offsets.start), file.source.line_at(offsets.stop)
    spans: list[Span] = []
    for method in file.methods:
        if method.first_line <= last and first <= method.last_line:
            with suppress(TooComplexError):
                spans += [span for span in candidates(method) if not is_a_lone_jump(span)]

    def distance(lines: tuple[int, int]) -> tuple[bool, int, int]:
        """To take in a line more is a smaller surprise than to leave one out."""
        added = max(first - lines[0], 0) + max(lines[1] - last, 0)
        dropped = max(lines[0] - first, 0) + max(last - lines[1], 0)
        return lines[1] < first or last < lines[0], added + 3 * dropped, dropped

    return min(((span.first_line, span.last_line) for span in spans), key=distance, default=None)
