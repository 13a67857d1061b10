"""Turns moves into features, one shard for each repository and kind of move."""

import pickle
from collections.abc import Callable, Iterable
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cleave.models.classes.features import Bags, Features, features_of
from model_export.classes.moves import Move
from model_export.files import write_whole

_MOST_METHODS = 140
"""Larger classes are few, and would take most of the time."""


class Example(NamedTuple):
    features: Features
    moved: NDArray[np.bool_]


def shard(path: Path, moves: Callable[[], Iterable[Move]]) -> list[Example]:
    """Computes it unless it is there."""
    if not path.exists():
        fitting = (
            m for m in moves() if len(m.methods) > 1 and len(m.host.methods) <= _MOST_METHODS
        )
        write_whole(path, pickle.dumps(list(map(_example, fitting))))
    examples: list[Example] = pickle.loads(path.read_bytes())
    return examples


def _example(move: Move) -> Example:
    """The tables are made smaller, which numpy undoes as it computes with them."""
    whole = features_of(move.host, "cpu")
    bags = Bags(*(bag.astype(bool) for bag in whole.bags))
    compact = whole._replace(pairs=whole.pairs.astype(np.float16), bags=bags)
    return Example(compact, np.array([method in move.methods for method in move.host.methods]))
