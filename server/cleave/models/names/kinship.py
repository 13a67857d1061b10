"""What a passage has in common with the methods around it."""

from collections import Counter
from collections.abc import Sequence
from itertools import chain
from math import sqrt
from typing import NamedTuple

from cleave.java.positions import encode
from cleave.models.names.siblings import Sibling, terms_in

_MOST_ALIKE = 3
_LEAST_LIKENESS = 0.04


class Kinship(NamedTuple):
    alike: list[tuple[Sibling, float]]
    """The siblings most like it, each with a likeness of at most 1."""
    spread: Counter[bytes]
    """For each of its terms, how many siblings have that too."""
    naming: Counter[str]
    """For each word, how many siblings' names have it."""


def kinship_of(code: str, siblings: Sequence[Sibling]) -> Kinship:
    """A term counts for more, the fewer siblings have it."""
    terms = terms_in(encode(code))
    shared = [terms & sibling.terms for sibling in siblings]
    spread = Counter(chain.from_iterable(shared))
    weights = {term: 1 / sqrt(count) for term, count in spread.items()}
    likenesses = (
        (sibling, round(sum(map(weights.__getitem__, own)) / len(terms | sibling.terms), 6))
        for sibling, own in zip(siblings, shared, strict=True)
        if len(own) > 2
    )
    alike = sorted((e for e in likenesses if e[1] >= _LEAST_LIKENESS), key=lambda each: -each[1])
    naming = Counter(chain.from_iterable(sibling.words for sibling in siblings))
    return Kinship(alike[:_MOST_ALIKE], spread, naming)
