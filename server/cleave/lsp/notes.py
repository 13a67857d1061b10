"""Advice that is detached from its place, so that it outlives edits elsewhere in the file.

A note holds no syntax tree and no file text: those of old versions can be freed.
"""

from collections.abc import Hashable, Sequence, Set
from dataclasses import dataclass, replace
from typing import NamedTuple

from cleave.advice.cuts import Cut
from cleave.advice.model import Advice, Finding, Intent
from cleave.advice.naming.conventions import conventions_of
from cleave.advice.suggestions import WEAK_BELOW
from cleave.advice.tangles import tangled_finding
from cleave.java.model import Method
from cleave.metrics.measure import Metrics
from cleave.spans.model import Shape, Span

Offsets = tuple[int, int]
"""Counted from the start of the method."""


class Piece(NamedTuple):
    """A `Cut`."""

    offsets: Offsets
    shape: Shape
    names: tuple[str, ...]
    parameters: tuple[str, ...]
    duplicates: tuple[Offsets, ...]
    selection: Offsets | None


class Option(NamedTuple):
    """A suggestion, a plan or a selection."""

    pieces: tuple[Piece, ...]
    complexity: int
    """Afterwards."""
    obstacle: str
    """What keeps a plan from meeting the thresholds."""


@dataclass(slots=True)
class Note:
    metrics: Metrics
    intent_complexity: float
    findings: tuple[Finding, ...]
    intents: tuple[Intent, ...]
    """With lines counted from the method's first."""
    suggestions: tuple[Option, ...]
    """Best first. Weak ones are left out, unless a finding would then have none."""
    surroundings: Hashable
    planned: tuple[Hashable, tuple[Option, ...]] | None = None
    """What a plan was last asked to do, and the outcome."""

    def advice(self, method: Method) -> Advice:
        """Without suggestions, whose spans are found again only when one is chosen."""
        intents = _shifted(self.intents, method.first_line)
        findings = tuple(
            tangled_finding(method, intents) if finding.rule == "tangled-method" else finding
            for finding in self.findings
        )
        return Advice(method, self.metrics, self.intent_complexity, findings, intents, ())

    def holds_for(self, method: Method, taken: Set[str]) -> bool:
        """Given the same `key_of`, and the names that the file has newly come to use."""
        options = (*self.suggestions, *(self.planned[1] if self.planned else ()))
        names = {name for option in options for piece in option.pieces for name in piece.names}
        names.update(intent.name for intent in self.intents)
        return taken.isdisjoint(names) and self.surroundings == _surroundings(method)


def note_of(advice: Advice) -> Note:
    metrics = advice.metrics
    return Note(
        metrics,
        advice.intent_complexity,
        advice.findings,
        _shifted(advice.intents, -advice.method.first_line),
        tuple(
            option_of([Cut(each.span, each.names)], metrics.cognitive - each.span.gain)
            for rank, each in enumerate(advice.suggestions)
            if each.confidence >= WEAK_BELOW or (advice.findings and rank == 0)
        ),
        _surroundings(advice.method),
    )


def option_of(cuts: Sequence[Cut], complexity: int, obstacle: str = "") -> Option:
    origin = cuts[0].span.method.start

    def offsets(span: Span) -> Offsets:
        return span.start - origin, span.end - origin

    pieces = tuple(
        Piece(
            offsets(cut.span),
            cut.span.shape,
            cut.names,
            tuple(variable.name for variable in cut.span.parameters),
            tuple(map(offsets, cut.duplicates)),
            (chosen.start - origin, chosen.stop - origin)
            if (chosen := cut.span.selected)
            else None,
        )
        for cut in cuts
    )
    return Option(pieces, complexity, obstacle)


def key_of(method: Method) -> Hashable:
    """All that a method's metrics depend on. Its overloads decide which calls are recursive."""
    owner = method.owner
    overloads = tuple(count for name, count in owner.signatures if name == method.name)
    components = method.parameters if method.kind == "compact-constructor" else ()
    declared = tuple((component.name, component.type) for component in components)
    return method.text, method.kind, declared, owner.name, owner.kind, overloads


def _surroundings(method: Method) -> Hashable:
    """What else decides which spans there are, and how their names are spelt."""
    style, owner = conventions_of(method), method.owner
    final_fields = frozenset(name for name in owner.final_fields if name in method.text)
    return replace(style, text=""), method.release(), final_fields, owner.type_parameters


def _shifted(intents: Sequence[Intent], by: int) -> tuple[Intent, ...]:
    return tuple(
        replace(intent, lines=tuple((first + by, last + by) for first, last in intent.lines))
        for intent in intents
    )
