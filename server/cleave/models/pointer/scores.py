"""Runs the pointer network."""

from collections.abc import Iterator, Sequence
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cleave.analysis.spans.model import Span
from cleave.models.pointer.features import Features, features_of, joined
from cleave.models.runtime import Device, Network

NETWORK = Network(Path(__file__).with_name("pointer.onnx"))
_SPANS_PER_BATCH = 4_000


def probabilities(
    methods: Sequence[Sequence[Span]], device: Device = "auto", network: Network = NETWORK
) -> list[NDArray[np.float32]]:
    """For each method's spans, the chance of each being the one extracted. They sum to 1.

    A span's odds against another depend on the method's text alone. Predicates are not accepted.
    """
    scored = (
        scores
        for batch in _batches([spans for spans in methods if spans])
        for scores in np.split(
            network.run(joined(batch)._asdict(), device)[0],
            np.cumsum([len(features.bounds) for features in batch[:-1]], dtype=int),
        )
    )
    return [softmax(next(scored)) if spans else np.zeros(0, np.float32) for spans in methods]


def softmax(scores: NDArray[np.float32]) -> NDArray[np.float32]:
    odds: NDArray[np.float32] = np.exp(scores - scores.max())
    odds /= odds.sum()
    return odds


def _batches(methods: list[Sequence[Span]]) -> Iterator[list[Features]]:
    batch, size = [], 0
    for spans in methods:
        batch.append(features_of(spans))
        size += len(spans)
        if size >= _SPANS_PER_BATCH:
            yield batch
            batch, size = [], 0
    if batch:
        yield batch
