"""Advice that is detached from its place, so that it outlives edits elsewhere in the file.

A note holds no syntax tree and no file text: those of old versions can be freed.
"""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from cleave.advice.conventions import conventions_of
from cleave.advice.cuts import Cut
from cleave.advice.model import Advice, Finding, Intent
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


class Option(NamedTuple):
    """A suggestion, a plan or a selection."""

    pieces: tuple[Piece, ...]
    complexity: int
    """Afterwards."""

    def identity(self, method: Method) -> Hashable:
        """The same for as long as the method's text is."""
        return hash(method.text), *((piece.offsets, len(piece.duplicates)) for piece in self.pieces)


@dataclass(slots=True)
class Note:
    metrics: Metrics
    intent_complexity: float
    findings: tuple[Finding, ...]
    intents: tuple[Intent, ...]
    """With lines counted from the method's first."""
    suggestions: tuple[Option, ...]
    """The confident ones, best first."""
    surroundings: Hashable
    neighbours: frozenset[str]
    """The names of the file's methods, which new ones had to avoid."""
    plans: tuple[Option, ...] | None = None
    """At most one; None until it is sought."""

    def advice(self, method: Method) -> Advice:
        """Without suggestions, whose spans are found again only when one is chosen."""
        intents = _shifted(self.intents, method.first_line)
        findings = tuple(
            tangled_finding(method, intents) if finding.rule == "tangled-method" else finding
            for finding in self.findings
        )
        return Advice(method, self.metrics, self.intent_complexity, findings, intents, ())

    def holds_for(self, method: Method, neighbours: frozenset[str]) -> bool:
        """Given the same `key_of`: whether the rest of the file still allows this advice."""
        allows = conventions_of(method).allows
        options = (*self.suggestions, *(self.plans or ()))
        names = {name for option in options for piece in option.pieces for name in piece.names}
        return (
            self.surroundings == _surroundings(method)
            and all(map(allows, names | {intent.name for intent in self.intents}))
            and not any(map(allows, self.neighbours - neighbours))
        )


def note_of(advice: Advice, neighbours: frozenset[str]) -> Note:
    metrics = advice.metrics
    return Note(
        metrics,
        advice.intent_complexity,
        advice.findings,
        _shifted(advice.intents, -advice.method.first_line),
        tuple(
            option_of([Cut(each.span, each.names)], metrics.cognitive - each.span.gain)
            for each in advice.suggestions
        ),
        _surroundings(advice.method),
        neighbours,
    )


def option_of(cuts: Sequence[Cut], complexity: int) -> Option:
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
        )
        for cut in cuts
    )
    return Option(pieces, complexity)


def key_of(method: Method) -> Hashable:
    """All that a method's metrics depend on. Its overloads decide which calls are recursive."""
    owner = method.owner
    overloads = owner.signatures.count((method.name, len(method.parameters)))
    parameters = tuple(parameter[:2] for parameter in method.parameters)  # A record's, maybe.
    return method.text, method.kind, parameters, owner.name, owner.kind, overloads


def _surroundings(method: Method) -> Hashable:
    """What else decides which spans there are, and how their names are spelt."""
    style, owner = conventions_of(method), method.owner
    final_fields = frozenset(name for name in owner.final_fields if name in method.text)
    return style.prefix, style.snake_case, method.release(), final_fields, owner.type_parameters


def _shifted(intents: Sequence[Intent], by: int) -> tuple[Intent, ...]:
    return tuple(
        replace(intent, lines=tuple((first + by, last + by) for first, last in intent.lines))
        for intent in intents
    )
