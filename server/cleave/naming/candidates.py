"""Gathers the candidates for a name, as the shape of its call asks, each with its features."""

from collections.abc import Sequence
from typing import NamedTuple

from cleave.analysis.spans.model import Span
from cleave.java.body import Statement
from cleave.java.model import Method
from cleave.java.syntax import Syntax
from cleave.models.names import Proposal, propose
from cleave.models.names.passages import Passage, passage_of_span, passage_of_stretches
from cleave.models.runtime import Device
from cleave.naming.conventions import conventions_of
from cleave.naming.facts import Facts
from cleave.naming.features import Features, features_of
from cleave.naming.guards import guard_names
from cleave.naming.predicates import (
    consequence_of,
    decision_names,
    filter_names,
    question_names,
)
from cleave.naming.subjects import subject_of
from cleave.naming.truth import reads_well
from cleave.naming.verbs import Words
from cleave.naming.wordings import Wording, wordings_for


class Candidates(NamedTuple):
    host: Method
    facts: Facts
    features: dict[Words, Features]
    """Never empty."""

    def free(self) -> dict[Words, Features]:
        """Those whose names the file has not taken."""
        conventions = conventions_of(self.host)
        return {
            w: own for w, own in self.features.items() if conventions.allows(conventions.spell(w))
        }


def candidates_for(spans: Sequence[Span], device: Device = "auto") -> list[Candidates]:
    """A predicate is also named by what it leads to, so that is read too."""
    consequences = {s: own for s in spans if s.shape == "predicate" and (own := consequence_of(s))}
    places = [
        _Place(
            span.method,
            span.syntax if span.is_expression else span.statements,
            passage_of_span(span),
        )
        for span in spans
    ]
    places += [
        _Place(span.method, own, passage_of_stretches(span.method, [own]))
        for span, own in consequences.items()
    ]
    readings = _read(places, device)
    sequels = dict(zip(consequences, readings[len(spans) :], strict=True))
    return [
        Candidates(span.method, own.facts, _for_shape(span, own, sequels.get(span)))
        for span, own in zip(spans, readings, strict=False)
    ]


class _Place(NamedTuple):
    method: Method
    code: Sequence[Statement] | Syntax
    passage: Passage


class _Reading(NamedTuple):
    facts: Facts
    proposals: list[Proposal]
    file_verbs: frozenset[str]

    def wordings(self) -> list[Wording]:
        return wordings_for(self.facts, self.proposals, self.file_verbs)

    def judged(self, wordings: Sequence[Wording]) -> dict[Words, Features]:
        return features_of(wordings, self.facts, self.proposals, self.file_verbs)


def _read(places: Sequence[_Place], device: Device) -> list[_Reading]:
    proposals = propose([place.passage for place in places], device)
    return [
        _Reading(Facts(*place), own, conventions_of(place.method).verbs)
        for place, own in zip(places, proposals, strict=True)
    ]


def _for_shape(span: Span, own: _Reading, sequel: _Reading | None) -> dict[Words, Features]:
    if not own.facts.writes and (filters := filter_names(span)):
        return own.judged(filters)
    if span.shape == "guard":
        return own.judged(_readable(guard_names(span, own.facts, own.wordings())))
    if own.facts.passage.outcome != "condition":
        return own.judged(own.wordings())
    questions = [each for each in question_names(span, own.wordings()) if reads_well(each.words)]
    if not sequel:
        return own.judged(questions or [Wording(("is", "matching", *subject_of(span)), "plain")])
    return own.judged(questions) | sequel.judged(_readable(decision_names(span, sequel.wordings())))


def _readable(wordings: list[Wording]) -> list[Wording]:
    """The last is the plainest, and stays if no other does."""
    return [each for each in wordings if reads_well(each.words)] or wordings[-1:]
