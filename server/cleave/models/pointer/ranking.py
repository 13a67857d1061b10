"""Turns the chances of a method's spans into a short list of alternatives that really differ."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

# As a share of the lines of both. The first three are what users see unless they ask for more.
_MOST_OVERLAP = (0.8, 0.8, 0.8, 0.9)
_NEIGHBOUR_WEIGHT = 0.9
_LED_RANKS = 3
CONSIDERED = 40


class Pick(NamedTuple):
    choice: int
    chance: float
    """That the developer's span is this one, give or take the tolerance."""


def tolerance(host_lines: int) -> int:
    """Two spans count as the same if their ends differ by this many lines in all."""
    return host_lines * 3 // 100


def picks(
    lines: NDArray[np.integer],
    chances: NDArray[np.float32],
    host_lines: int,
    top: int,
    leaders: Sequence[int] = (),
) -> list[Pick]:
    """Best first. A span with no chance is never picked, and a longer list only adds to the end.

    The first three are taken from `leaders`, as long as those last.
    """
    likely = np.argsort(-chances, kind="stable")[:CONSIDERED]
    # Sets, since numpy's own set functions import `numpy.ma`, which slows the start.
    if others := sorted(set(leaders).difference(likely.tolist())):
        likely = np.append(likely, others)
    leads = np.fromiter(map(set(leaders).__contains__, likely.tolist()), bool)
    left = chances[likely]
    first, last = lines[likely].astype(np.int32).T
    distance = abs(first - first[:, None]) + abs(last - last[:, None])
    shared = np.minimum(last, last[:, None]) - np.maximum(first, first[:, None]) + 1
    same = distance <= tolerance(host_lines)
    overlap = np.where(same, 1, shared / np.maximum(shared + distance, 1))
    closest = np.where(left > 0, 0.0, 1.0)
    found: list[Pick] = []
    for rank in range(top):
        differs = closest <= _MOST_OVERLAP[min(rank, len(_MOST_OVERLAP) - 1)]
        if not differs.any():
            break
        if rank < _LED_RANKS and (led := differs & leads).any():
            differs = led
        around = same @ left
        best = np.where(differs, left + _NEIGHBOUR_WEIGHT * (around - left), -1).argmax()
        chance = min(float(around[best]), found[-1].chance if found else 1)
        found.append(Pick(int(likely[best]), chance))
        left = left * ~same[best]
        closest = np.maximum(closest, overlap[best])
    return found
