"""The statement encoder: statements that serve one purpose get vectors that lie close together."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cleave.java.body import Statement
from cleave.java.model import Method
from cleave.models.batches import run_on_each
from cleave.models.intents.features import fold, fold_words
from cleave.models.runtime import Device, Network

NETWORK = Network(Path(__file__).with_name("intents.onnx"))
APART = 2.5
"""The distance beyond which two statements probably serve different purposes."""


class Encoding(NamedTuple):
    statements: list[Statement]
    """In source order; a sample, if the method is huge."""
    vectors: NDArray[np.float32]
    split_odds: float
    """The log-odds that developers would split the method rather than another of its length."""


def encode(methods: Sequence[Method], device: Device = "auto") -> list[Encoding]:
    """Raises `TooComplexError`."""
    folded = list(map(fold, methods))
    outputs = run_on_each(NETWORK, [each.rows for each in folded], device)
    return [
        Encoding(statements, vectors[: len(statements)], float(odds))
        for (statements, _), (vectors, odds, _) in zip(folded, outputs, strict=True)
    ]


def topics(word_lists: Sequence[Sequence[str]], device: Device = "auto") -> NDArray[np.float32]:
    """Gives each list the vector of a call that has those words, read without any context."""
    rows = np.array(list(map(fold_words, word_lists)), np.int64)
    alone: NDArray[np.float32] = NETWORK.run({"rows": rows[:, None]}, device)[2][:, 0]
    return alone
