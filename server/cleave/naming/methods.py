"""Chooses names for new methods: fitting, in the file's style, legal, and not yet in use."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping, Sequence
from itertools import chain, count, islice, product
from typing import NamedTuple

from cleave.analysis.spans.model import Span
from cleave.java.model import Method
from cleave.java.words import subtokens
from cleave.models.names import propose
from cleave.models.names.passages import Passage, Stretch, passage_of_span, passage_of_stretches
from cleave.models.runtime import Device
from cleave.naming.conventions import conventions_of
from cleave.naming.guards import guard_names
from cleave.naming.predicates import consequence_of, predicate_names, question_names
from cleave.naming.ranking import ranked
from cleave.naming.verbs import Words

Names = tuple[str, ...]
"""One to three, best first."""


class Named(NamedTuple):
    names: Names
    confidence: float
    """The probability that the model gives the first; 0 if rules made it or mended it."""


_MOST_NAMES = 3
_PLAIN_NOUNS = ("step", "part", "details", "rest")


def names_for(spans: Sequence[Span], device: Device = "auto") -> list[Names]:
    """Each span is named by itself, so rival spans may get the same name."""
    return [options.free(()) for options in _options_for(spans, device)]


def distinct_names(
    spans: Sequence[Span], taken: Iterable[str] = (), device: Device = "auto"
) -> list[Named]:
    """For spans that are all to be extracted: no name is taken, or is another's first."""
    used, options = set(taken), _options_for(spans, device)
    firsts = [own.claim(used) for own in options]
    return [
        Named(
            (first, *islice(own.unused(own.wordings, used), _MOST_NAMES - 1)), own.chance_of(first)
        )
        for first, own in zip(firsts, options, strict=True)
    ]


def names_of_intents(
    intents: Sequence[tuple[Method, Sequence[Stretch]]], device: Device = "auto"
) -> list[str]:
    """No two intents of one method get the same name."""
    placed = [(method, passage_of_stretches(method, stretches)) for method, stretches in intents]
    used = defaultdict[Method, set[str]](set)
    return [
        options.claim(used[options.host]) for options in _options(placed, device, told_host=False)
    ]


class _Options(NamedTuple):
    host: Method
    passage: Passage
    wordings: list[Words]
    """Best first."""
    chances: Mapping[Words, float]
    """Of the model's own proposals."""

    def chance_of(self, name: str) -> float:
        return round(self.chances.get(tuple(subtokens(name)), 0.0), 3)

    def free(self, used: Container[str]) -> Names:
        names = tuple(islice(self.unused(self.wordings, used), _MOST_NAMES))
        return names or (next(self.unused(self._qualified(), used)),)

    def claim(self, used: set[str]) -> str:
        name = next(self.unused(chain(self.wordings, self._qualified()), used))
        used.add(name)
        return name

    def unused(self, wordings: Iterable[Words], used: Container[str]) -> Iterator[str]:
        conventions, offered = conventions_of(self.host), set()
        for name in map(conventions.spell, wordings):
            if name not in used and name not in offered and conventions.allows(name):
                offered.add(name)
                yield name

    def _qualified(self) -> Iterator[Words]:
        """The best wording, told apart by words of the code rather than by a number. Endless."""
        best, passage = self.wordings[0], self.passage
        nearby = " ".join(
            (passage.occasion, *passage.results, *passage.inputs, passage.host, passage.code[:300])
        )
        nouns = [w for w in subtokens(nearby) if len(w) > 2 and w.isascii() and w not in best]
        nouns = list(dict.fromkeys([*nouns, *_PLAIN_NOUNS]))
        for length in count(1):
            yield from ((*best, "for", *more) for more in product(nouns, repeat=length))


def _options_for(spans: Sequence[Span], device: Device) -> list[_Options]:
    """A predicate is also named by what it leads to, so that is proposed for too."""
    consequences = {s: consequence_of(s) for s in spans if s.shape == "predicate"}
    leading = [span for span, statements in consequences.items() if statements]
    placed = [(span.method, passage_of_span(span)) for span in spans]
    placed += [(s.method, passage_of_stretches(s.method, [consequences[s]])) for s in leading]
    options = _options(placed, device)
    actions = {span: own.wordings for span, own in zip(leading, options[len(spans) :], strict=True)}
    return [
        own._replace(wordings=_for_shape(span, own.wordings, actions.get(span, [])))
        for span, own in zip(spans, options, strict=False)
    ]


def _for_shape(span: Span, wordings: list[Words], actions: list[Words]) -> list[Words]:
    if span.shape == "guard":
        return guard_names(span, wordings)
    if span.shape == "expression" and span.result_type == "boolean":
        return question_names(span, wordings)
    return predicate_names(span, wordings, actions) if span.shape == "predicate" else wordings


def _options(
    placed: Sequence[tuple[Method, Passage]], device: Device, told_host: bool = True
) -> list[_Options]:
    """Told the host's name, the model likes to repeat it, which tells no two intents apart."""
    proposals = propose([p if told_host else p._replace(host="") for _, p in placed], device)
    return [
        _Options(method, passage, ranked(passage, own, conventions_of(method).verbs), dict(own))
        for (method, passage), own in zip(placed, proposals, strict=True)
    ]
