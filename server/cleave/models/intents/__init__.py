"""The statement encoder: statements that serve one purpose get vectors that lie close together."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from cleave.java.body import Statement
from cleave.java.model import Method
from cleave.models.runtime import Device, Network
from cleave.models.words import subtokens

NETWORK = Network(Path(__file__).with_name("intents.onnx"))
APART = 2.5
"""The distance beyond which two statements probably serve different purposes."""


class Encoding(NamedTuple):
    statements: list[Statement]
    vectors: NDArray[np.float32]


def encode(methods: Sequence[Method], device: Device = "auto") -> list[Encoding]:
    return [_bags_of_words(method) for method in methods]


def _bags_of_words(method: Method) -> Encoding:
    statements = list(method.body.statements())
    statements = statements[:: len(statements) // 256 + 1]
    vectors = np.zeros((len(statements), 128), np.float32)
    for row, statement in zip(vectors, statements, strict=True):
        row[[crc32(word.encode()) % 128 for word in subtokens(method.own_text(statement))]] = 1
    return Encoding(statements, 1.9 * vectors / np.sqrt(vectors.sum(1, keepdims=True) + 1e-6))
