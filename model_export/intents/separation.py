"""Fold2Vec's task: tell a statement's near neighbours from statements further off."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from cleave.models.batches import Rows

WINDOW = 2
"""Statements are near if at most one stands between them."""

Indexes = NDArray[np.int64]


def sample(methods: Sequence[Rows], count: int) -> list[Rows]:
    """Methods so long that each statement has a far one in its own method."""
    long_enough = [rows for rows in methods if len(rows) > 2 * WINDOW + 1]
    return Random(0).sample(long_enough, min(count, len(long_enough)))


def triplets(lengths: Sequence[int], random: np.random.Generator) -> tuple[Indexes, Indexes]:
    """A near and a far partner for each statement of methods laid end to end.

    Half the far ones are from the statement's own method, if it has one that far.
    """
    sizes = np.repeat(lengths, lengths)
    starts = np.repeat(np.cumsum(lengths) - lengths, lengths)
    own = np.arange(len(sizes)) - starts
    low, high = np.maximum(own - WINDOW, 0), np.minimum(own + WINDOW, sizes - 1)
    near = random.integers(low, high)
    near += near >= own
    window = high - low + 1
    far = random.integers(0, np.maximum(sizes - window, 1))
    far += window * (far >= low)
    foreign = random.integers(0, len(sizes) - sizes)
    foreign += sizes * (foreign >= starts)
    at_home = (random.random(len(sizes)) < 0.5) & (sizes > window)
    return starts + near, np.where(at_home, starts + far, foreign)


def distances(points: NDArray[np.float32], partners: Indexes) -> NDArray[np.float32]:
    found: NDArray[np.float32] = np.linalg.norm(points - points[partners], axis=1)
    return found


def best_threshold(near: NDArray[np.float32], far: NDArray[np.float32]) -> float:
    candidates = np.quantile(np.concatenate([near, far]), np.linspace(0.2, 0.8, 121))
    return float(max(candidates, key=lambda threshold: accuracy(near, far, threshold)))


def accuracy(near: NDArray[np.float32], far: NDArray[np.float32], threshold: float) -> float:
    return float((near <= threshold).mean() + (far > threshold).mean()) / 2
