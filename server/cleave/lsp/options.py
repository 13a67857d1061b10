"""What could be done to a method. Finding that out blocks, so it belongs on a worker thread."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace

from cleave.analysis.cognitive import cognitive_complexity
from cleave.analysis.spans.duplicates import duplicates
from cleave.analysis.spans.model import Span
from cleave.analysis.spans.selection import span_between
from cleave.java.model import Method
from cleave.lsp.analysis import Analysis
from cleave.lsp.notes import Offsets, Option, Piece, option_of
from cleave.naming.methods import names_for
from cleave.planning.plans import plan
from cleave.refactorings.extract_method.cuts import Cut
from cleave.rules.model import Advice

# The plan for a monstrous method must hold up neither the other actions nor the other workers.
_PLANNER = ThreadPoolExecutor(1)
_PATIENCE_SECONDS = 2


@dataclass(frozen=True, slots=True)
class Refusals:
    """The cuts that the engine refused. Each is remembered while its method stays the same."""

    entries: tuple[tuple[int, Piece, str], ...] = ()

    def including(self, cut: Cut, reason: str) -> "Refusals":
        [piece] = option_of([cut], 0).pieces
        return Refusals((*self.entries, (hash(cut.span.method.text), piece, reason)))

    def reason(self, option: Option, method: Method) -> str:
        """Empty if the option stands."""
        reasons = (
            reason
            for text, refused, reason in self.entries
            for piece in option.pieces
            if (text, refused.offsets) == (hash(method.text), piece.offsets)
            and (piece.duplicates or not refused.duplicates)
        )
        return next(reasons, "")

    def offsets(self, method: Method) -> frozenset[Offsets]:
        own = (piece for text, piece, _ in self.entries if text == hash(method.text))
        return frozenset(piece.offsets for piece in own if not piece.duplicates)


def options_of(analysis: Analysis, method: Method, refusals: Refusals) -> list[Option]:
    """The suggestions, best first, and then the plan of a flagged method."""
    if (note := analysis.note(method)) is None:
        return []
    if method not in analysis.alternatives:
        analysis.alternatives[method] = [
            each
            for option in note.suggestions
            for each in _and_duplicates(analysis, option, method)
        ]
    found = [
        option for option in analysis.alternatives[method] if not refusals.reason(option, method)
    ]
    for advice in analysis.flagged:
        if advice.method is method:
            found += [p for p in _plans(analysis, advice, refusals) if _is_news(p, found)]
    return found


def prepare(analysis: Analysis, advice: Advice, refusals: Refusals) -> bool:
    """Does the slow part of `options_of` ahead of time. Tells whether there is any option."""
    note = analysis.note(advice.method)
    return bool(_plans(analysis, advice, refusals) or (note and note.suggestions))


def options_for_selection(analysis: Analysis, span: Span) -> list[Option]:
    [names] = names_for([span], analysis.settings.device)
    option = option_of([Cut(span, names)], cognitive_complexity(span.method) - span.gain)
    return [option, *_replacing_duplicates(analysis, option, span)]


def _plans(analysis: Analysis, advice: Advice, refusals: Refusals) -> tuple[Option, ...]:
    """One at most. It lasts as long as the method's note."""
    note, start = analysis.note(advice.method), advice.method.start
    assert note, "a flagged method has a note"
    refused = refusals.offsets(advice.method)
    demands = tuple(finding.rule for finding in advice.findings), refused

    def planned() -> tuple[Option, ...]:
        made = plan(advice, analysis.settings, {(start + a, start + b) for a, b in refused})
        return (option_of(made.cuts, made.complexity, made.obstacle),) if made.cuts else ()

    if note.planned is None or note.planned[0] != demands:
        note.planned = demands, _PLANNER.submit(planned)
    try:
        return note.planned[1].result(_PATIENCE_SECONDS)
    except TimeoutError:
        return ()


def _and_duplicates(analysis: Analysis, option: Option, method: Method) -> list[Option]:
    start, end = (method.start + offset for offset in option.pieces[0].offsets)
    span = replace(span_between(analysis.file, start, end), selected=None)
    return [option, *_replacing_duplicates(analysis, option, span)]


def _replacing_duplicates(analysis: Analysis, option: Option, span: Span) -> Iterator[Option]:
    if others := duplicates(analysis.file, span):
        gain = sum(other.gain for other in others if other.method is span.method)
        yield option_of([Cut(span, option.pieces[0].names, others)], option.complexity - gain)


def _is_news(planned: Option, suggestions: list[Option]) -> bool:
    """A plan of one cut is just another suggestion, unless it does the whole job."""
    first, *others = planned.pieces
    if others or not suggestions:
        return True
    return not planned.obstacle and all(s.pieces[0].offsets != first.offsets for s in suggestions)
