"""Orders the candidates for a name by what a reviewer would say of them."""

from collections.abc import Mapping
from typing import NamedTuple

from cleave.models.names.ranker import Ranker, shipped
from cleave.naming.features import Features
from cleave.naming.verbs import Words

_COST_OF_MISLEADING = 1.5
"""Beside 1 for a name that is kept. Where none is likely to be, a plain one therefore wins."""


class Ranked(NamedTuple):
    words: Words
    kept: float
    """The chance that a reviewer asks for no other name."""
    misleads: float


def ranked(candidates: Mapping[Words, Features], ranker: Ranker | None = None) -> list[Ranked]:
    """Best first."""
    chances = (ranker or shipped()).chances
    judged = [Ranked(words, *chances(features)) for words, features in candidates.items()]
    return sorted(judged, key=lambda each: _COST_OF_MISLEADING * each.misleads - each.kept)
