"""The naming model: proposes names, as lists of words, for passages of code."""

import re
from collections.abc import Sequence
from math import exp
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cleave.models import lexicon
from cleave.models.names.features import Reading
from cleave.models.names.passages import Passage
from cleave.models.runtime import Device, Network
from cleave.models.words import subtokens

NETWORK = Network(Path(__file__).with_name("names.onnx"))
_CALL = re.compile(r"\b([a-z]+[A-Z]\w*)\(")


class Proposal(NamedTuple):
    words: tuple[str, ...]
    probability: float


def propose(passages: Sequence[Passage], device: Device = "auto") -> list[list[Proposal]]:
    """The likeliest first."""
    return list(map(_by_rule, passages))


def proposals_of(
    reading: Reading, beams: NDArray[np.int64], log_probabilities: NDArray[np.float32]
) -> list[Proposal]:
    """A beam holds the lexicon's numbers, minus the rows of copied words, and 0 after its end."""
    known = lexicon.words()
    return [
        Proposal(tuple(known[n] if n > 0 else reading.words[-n] for n in beam if n), exp(log))
        for beam, log in zip(beams.tolist(), log_probabilities.tolist(), strict=True)
    ]


def _by_rule(passage: Passage) -> list[Proposal]:
    verb = {"nothing": "process", "condition": "has"}.get(passage.outcome, "compute")
    calls = [subtokens(call)[1:] for call in _CALL.findall(passage.code)]
    topics = [*map(subtokens, passage.results), *calls, *map(subtokens, passage.inputs)]
    return [Proposal((verb, *topic), 1 / rank) for rank, topic in enumerate(topics[:6], 2)]
