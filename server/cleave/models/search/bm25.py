"""Okapi BM25, which finds the rare words that no trained vocabulary holds."""

from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import NDArray

_SATURATION = 1.2
_LENGTH_WEIGHT = 0.75


def bm25(
    queries: Sequence[Sequence[str]], documents: Sequence[Mapping[str, float]]
) -> NDArray[np.float32]:
    """A score for each query and document. A document gives the count of each of its words."""
    columns = {word: i for i, word in enumerate(dict.fromkeys(w for q in queries for w in q))}
    counts = np.zeros((len(documents), len(columns)), np.float32)
    for row, document in zip(counts, documents, strict=True):
        for word in columns.keys() & document.keys():
            row[columns[word]] = document[word]
    lengths = np.array([sum(document.values()) for document in documents], np.float32)
    damping = 1 - _LENGTH_WEIGHT + _LENGTH_WEIGHT * lengths / max(lengths.mean(), 1)
    holders = (counts > 0).sum(0)
    rarity = np.log1p((len(documents) - holders + 0.5) / (holders + 0.5))
    weights = rarity * counts * (_SATURATION + 1) / (counts + _SATURATION * damping[:, None])
    asked = [sorted({columns[word] for word in query}) for query in queries]
    return np.array([weights[:, own].sum(1) for own in asked], np.float32)
