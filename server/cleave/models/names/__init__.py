"""The naming model: proposes names, as lists of words, for passages of code."""

from collections.abc import Sequence
from math import exp
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cleave.models import lexicon
from cleave.models.batches import run_on_each
from cleave.models.names.features import PassageFeatures, read
from cleave.models.names.passages import Passage
from cleave.models.runtime import Device, Network

NETWORK = Network(Path(__file__).with_name("names.onnx"))


class Proposal(NamedTuple):
    words: tuple[str, ...]
    probability: float


def propose(passages: Sequence[Passage], device: Device = "auto") -> list[list[Proposal]]:
    """Several for each passage, the likeliest first."""
    readings = list(map(read, passages))
    outputs = run_on_each(NETWORK, [reading.rows for reading in readings], device)
    return [proposals_of(reading, *own) for reading, own in zip(readings, outputs, strict=True)]


def proposals_of(
    reading: PassageFeatures, beams: NDArray[np.int64], log_probabilities: NDArray[np.float32]
) -> list[Proposal]:
    """A beam holds the lexicon's numbers, minus the rows of copied words, and 0 after its end."""
    known = lexicon.words()
    return [
        Proposal(tuple(known[n] if n > 0 else reading.words[-n] for n in beam if n), exp(log))
        for beam, log in zip(beams.tolist(), log_probabilities.tolist(), strict=True)
    ]
