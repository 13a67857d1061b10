"""Mean reciprocal rank among 1,000 methods, as CodeSearchNet measures it."""

from collections.abc import Sequence
from random import Random

import numpy as np
from numpy.typing import NDArray

from model_export.search.examples import Example

POOL = 1_000


def pools(examples: Sequence[Example]) -> list[list[Example]]:
    """Random ones. A query is kept once, since several methods cannot all come first for it."""
    distinct = list({example.query: example for example in examples}.values())
    Random(0).shuffle(distinct)
    return [distinct[start : start + POOL] for start in range(0, len(distinct) - POOL + 1, POOL)]


def mean_reciprocal_rank(scores: Sequence[NDArray[np.float32]]) -> float:
    """In each matrix, query `i` asks for method `i`. A tie counts against it."""
    return float(np.mean([1 / (own >= own.diagonal()[:, None]).sum(1) for own in scores]))
