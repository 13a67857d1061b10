"""Chooses names for new methods: fitting, in the file's style, legal, and not yet in use."""

from collections.abc import Container, Iterable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from cleave.analysis.spans.model import Span
from cleave.models.runtime import Device
from cleave.naming.candidates import Candidates, candidates_for
from cleave.naming.conventions import conventions_of
from cleave.naming.nouns import words_of
from cleave.naming.ranking import ranked
from cleave.naming.variations import told_apart
from cleave.naming.verbs import Words, object_of

Names = tuple[str, ...]
"""One to three, best first."""


class Named(NamedTuple):
    names: Names
    confidence: float
    """The chance that a strict reviewer keeps the first."""


_MOST_NAMES = 3


def names_for(spans: Sequence[Span], device: Device = "auto") -> list[Names]:
    """Each span is named by itself, so rival spans may get the same name."""
    options = map(_Options, candidates_for(spans, device))
    return [own.best((), _MOST_NAMES) or (own.claim(set()).names[0],) for own in options]


def distinct_names(
    spans: Sequence[Span], taken: Iterable[str] = (), device: Device = "auto"
) -> list[Named]:
    """For spans that are all to be extracted: no name is taken, or is another's first.

    A name that several want goes to the span for which it is likeliest to be kept.
    """
    used, options = set(taken), list(map(_Options, candidates_for(spans, device)))
    firsts = {own: own.claim(used) for own in sorted(options, key=lambda own: -own.best_chance)}
    return [
        firsts[own]._replace(names=firsts[own].names + own.best(used, _MOST_NAMES - 1))
        for own in options
    ]


def name_confidences(spans: Sequence[Span], device: Device = "auto") -> list[float]:
    """As in `Named`, for each span by itself."""
    return [_Options(each).claim(set()).confidence for each in candidates_for(spans, device)]


class _Options:
    def __init__(self, candidates: Candidates) -> None:
        self._facts, self._ranked = candidates.facts, ranked(candidates.features)
        self._conventions = conventions_of(candidates.host)
        self.best_chance = self._ranked[0].kept

    def best(self, used: Container[str], most: int) -> Names:
        names = (self._conventions.spell(each.words) for each in self._ranked)
        return tuple(islice((name for name in names if self._is_free(name, used)), most))

    def claim(self, used: set[str]) -> Named:
        """Takes the best name that is free, and adds it to those used."""
        spelt = ((self._conventions.spell(words), kept) for words, kept in self._all())
        name, kept = next(each for each in spelt if self._is_free(each[0], used))
        used.add(name)
        return Named((name,), round(kept, 3))

    def _is_free(self, name: str, used: Container[str]) -> bool:
        return name not in used and self._conventions.allows(name)

    def _all(self) -> Iterator[tuple[Words, float]]:
        """The candidates with their chances, and then variations of the best. Endless."""
        yield from ((each.words, each.kept) for each in self._ranked)
        facts = self._facts
        nouns = (*facts.topics, *map(words_of, facts.passage.inputs), object_of(facts.host))
        yield from ((words, 0.0) for words in told_apart([self._ranked[0].words], nouns))
