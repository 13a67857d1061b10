"""What could be done to a method. Finding that out blocks, so it belongs on a worker thread."""

from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass

from cleave.analysis.cognitive import cognitive_complexity
from cleave.analysis.spans.duplicates import duplicates
from cleave.analysis.spans.model import Span
from cleave.java.model import Method
from cleave.lsp.analysis import Analysis
from cleave.lsp.notes import Option, option_of
from cleave.naming.methods import names_for
from cleave.planning.plans import plan
from cleave.refactorings.extract_method.proposals import proposal_for, span_of
from cleave.refactorings.proposals import Proposal
from cleave.rules.model import Advice

# The plan for a monstrous method must hold up neither the other actions nor the other workers.
_PLANNER = ThreadPoolExecutor(1)
_PATIENCE_SECONDS = 2


@dataclass(frozen=True, slots=True)
class Refusals:
    """The cuts that the engine refused. Each is remembered while its method stays the same."""

    entries: tuple[tuple[int, Proposal, str], ...] = ()

    def including(self, proposal: Proposal, method: Method, reason: str) -> "Refusals":
        return Refusals(
            (*self.entries, (hash(method.text), proposal.shifted(-method.start), reason))
        )

    def reason(self, option: Option, method: Method) -> str:
        """Empty if the option stands."""
        reasons = (
            reason
            for text, refused, reason in self.entries
            for each in option.proposals
            if (text, refused.offsets) == (hash(method.text), each.offsets)
            and (each.duplicates or not refused.duplicates)
        )
        return next(reasons, "")

    def offsets(self, method: Method) -> frozenset[tuple[int, int]]:
        own = (each for text, each, _ in self.entries if text == hash(method.text))
        return frozenset(each.offsets for each in own if not each.duplicates)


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
    option = option_of(
        [proposal_for(span, names)], span.method, cognitive_complexity(span.method) - span.gain
    )
    return [option, *_replacing_duplicates(analysis, option, span)]


def _plans(analysis: Analysis, advice: Advice, refusals: Refusals) -> tuple[Option, ...]:
    """One at most. It lasts as long as the method's note."""
    note, start = analysis.note(advice.method), advice.method.start
    assert note, "a flagged method has a note"
    refused = refusals.offsets(advice.method)
    demands = tuple(finding.rule for finding in advice.findings), refused

    def planned() -> tuple[Option, ...]:
        made = plan(advice, analysis.settings, {(start + a, start + b) for a, b in refused})
        option = option_of(made.proposals, advice.method, made.complexity, made.obstacle)
        return (option,) if made.proposals else ()

    if note.planned is None or note.planned[0] != demands:
        note.planned = demands, _PLANNER.submit(planned)
    try:
        return note.planned[1].result(_PATIENCE_SECONDS)
    except TimeoutError:
        return ()


def _and_duplicates(analysis: Analysis, option: Option, method: Method) -> list[Option]:
    span = span_of(option.proposals[0].shifted(method.start), analysis.file)
    return [option, *_replacing_duplicates(analysis, option, span)]


def _replacing_duplicates(analysis: Analysis, option: Option, span: Span) -> Iterator[Option]:
    if others := duplicates(analysis.file, span):
        proposal = proposal_for(span, option.proposals[0].names, others)
        yield option_of([proposal], span.method, option.complexity + span.gain - proposal.gain)


def _is_news(planned: Option, suggestions: list[Option]) -> bool:
    """A plan of one cut is just another suggestion, unless it does the whole job."""
    first, *others = planned.proposals
    if others or not suggestions:
        return True
    return not planned.obstacle and all(
        s.proposals[0].offsets != first.offsets for s in suggestions
    )
