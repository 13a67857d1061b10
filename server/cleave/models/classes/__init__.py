"""Ranks the groups of a class's methods by the chance that developers would move them out."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import NamedTuple

import numpy as np

from cleave.models.classes.features import Features, Table
from cleave.models.classes.groups import Bonds, Groups, candidates, described
from cleave.models.runtime import Arrays, Device, Network

BONDER = Network(Path(__file__).with_name("bonds.onnx"))
SCORER = Network(Path(__file__).with_name("groups.onnx"))
MOST_METHODS = 400
"""Time and memory grow with the square of their number."""
ALIKE = 0.6
"""From this Jaccard index on, two groups count as the same move."""

_CONSIDERED = 150


class Ranking(NamedTuple):
    """The likeliest groups of one class, likeliest first."""

    groups: Groups
    chances: Table
    """That a move out of the class is of just this group."""

    def best(self) -> Iterator[tuple[int, float]]:
        """Yields groups that differ, each with the chance that a move is much like it and like no
        earlier one."""
        likeness = jaccard(self.groups, self.groups)
        alike, worth, left = likeness >= ALIKE, _worth(likeness), self.chances.copy()
        while left.any():
            index = int(np.where(left > 0, worth @ left + left, -1).argmax())
            yield index, float(alike[index] @ left)
            left[alike[index]] = 0

    def judge(self, groups: Groups) -> list[tuple[int, float]]:
        """Orders other groups, each with the chance that a move is much like it."""
        likeness = jaccard(groups, self.groups)
        chances = (likeness >= ALIKE) @ self.chances
        order = np.argsort(-_worth(likeness) @ self.chances, kind="stable")
        return [(int(index), float(chances[index])) for index in order]


def _worth(likeness: Table) -> Table:
    """Of the groups that cover much the same, the one at their centre is the best guess."""
    return np.where(likeness >= ALIKE, 1 + likeness, 0)


def bonds_of(features: Features, device: Device = "auto") -> Bonds:
    pairs = features.pairs.reshape(1, -1, features.pairs.shape[2])
    inputs: Arrays = {
        "methods": features.methods[None],
        "names": features.names[None],
        "pairs": pairs,
    }
    return Bonds(*(output[0] for output in BONDER.run(inputs, device)))


def rank(
    features: Features, bonds: Bonds, given: Sequence[int] = (), device: Device = "auto"
) -> Ranking:
    """Ranks all groups, or those that hold the given methods."""
    groups = candidates(features, bonds, given)
    groups = groups[groups[:, list(given)].all(1)]
    if not len(groups):
        return Ranking(groups, np.zeros(0, np.float32))
    [logits] = SCORER.run({"groups": described(groups, features, bonds)[None]}, device)
    return ranking_of(groups, logits[0], bool(given))


def ranking_of(groups: Groups, logits: Table, is_given: bool) -> Ranking:
    """The larger a group, the less likely it is that just the given method was picked from it."""
    weights = np.exp(logits - logits.max()) / (groups.sum(1) if is_given else 1)
    order = np.argsort(-weights, kind="stable")[:_CONSIDERED]
    return Ranking(groups[order], (weights[order] / weights.sum()).astype(np.float32))


def jaccard(first: Groups, second: Groups) -> Table:
    shared = first.astype(np.float32) @ second.T.astype(np.float32)
    index: Table = shared / (first.sum(1)[:, None] + second.sum(1) - shared)
    return index
