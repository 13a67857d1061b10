"""The search model: scores methods by how well they answer a description in English."""

from collections.abc import Sequence
from math import log10
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from cleave.models.batches import run_on_each
from cleave.models.runtime import Device, Network
from cleave.models.search.bm25 import bm25
from cleave.models.search.features import Terms

NETWORK = Network(Path(__file__).with_name("search.onnx"))
WORD_WEIGHT = 0.2
"""Of the best BM25 score, beside a cosine."""

# The more methods there are, the nearer the nearest lies to any query. See docs/commands.md.
_LEAST_COSINE = 0.18
_MORE_PER_TENFOLD = 0.06
_MOST_METHODS_MEASURED = 10_000


def relevance(
    queries: Sequence[Terms], texts: Sequence[Terms], device: Device = "auto"
) -> NDArray[np.float32]:
    """For each query and text, which is a method or a description of one."""
    return judged(queries, texts, device)[0]


def judged(
    queries: Sequence[Terms], texts: Sequence[Terms], device: Device = "auto"
) -> tuple[NDArray[np.float32], list[bool]]:
    """Gives the `relevance`, and for each query whether any text matches it well.

    One does if it is nearer than chance explains, or if it is the best and has every word.
    """
    cosines = similarities(queries, texts, device)
    scores = cosines + np.float32(WORD_WEIGHT) * word_matches(queries, texts)
    least = _LEAST_COSINE + _MORE_PER_TENFOLD * log10(min(len(texts), _MOST_METHODS_MEASURED))
    return scores, [
        bool(nearest >= least) or query.stems.keys() <= texts[best].stems.keys()
        for query, nearest, best in zip(queries, cosines.max(1), scores.argmax(1), strict=True)
    ]


def similarities(
    queries: Sequence[Terms], texts: Sequence[Terms], device: Device = "auto"
) -> NDArray[np.float32]:
    return _vectors(queries, device) @ _vectors(texts, device).T


def word_matches(queries: Sequence[Terms], texts: Sequence[Terms]) -> NDArray[np.float32]:
    """BM25, as a share of each query's best score."""
    scores = bm25([list(query.stems) for query in queries], [text.stems for text in texts])
    shares: NDArray[np.float32] = scores / np.maximum(scores.max(1, keepdims=True), 1e-6)
    return shares


def _vectors(readings: Sequence[Terms], device: Device) -> NDArray[np.float32]:
    outputs = run_on_each(NETWORK, [reading.rows for reading in readings], device)
    return np.array([vector for (vector,) in outputs])
