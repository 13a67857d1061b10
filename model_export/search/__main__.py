"""Trains the search model on Javadoc and method pairs, and exports it.

python -m model_export.search DATA
"""

import argparse
from collections.abc import Iterator
from pathlib import Path
from random import Random

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn

from cleave.models import search
from cleave.models.search.features import Terms, read_query
from model_export.corpus import store
from model_export.fitting import export, fast, fit, stacked
from model_export.search.examples import Example
from model_export.search.network import Searcher
from model_export.search.scoring import mean_reciprocal_rank, pools

_GROUP, _GROUPS = 32, 16
"""A batch holds groups from one repository each: those are the rivals that a user's query has."""
_TEMPERATURE = 0.06


class _Pool:
    def __init__(self, examples: list[Example]) -> None:
        self.queries = [read_query(example.query) for example in examples]
        self.methods = [example.method for example in examples]
        self.matches = search.word_matches(self.queries, self.methods)

    def similarities(self, searcher: Searcher) -> NDArray[np.float32]:
        found: NDArray[np.float32] = (
            searcher(_rows(self.queries)) @ searcher(_rows(self.methods)).T
        ).numpy()
        return found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("--epochs", type=float, default=4)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    data = arguments.data
    taught = [
        [
            (read_query(query), method)
            for query, method in dict(store.read(data, "documented", name)).items()
        ]
        for name in store.repositories(data, "documented", "training")
    ]
    examples = store.read_part(data, "documented", "validation")
    held_out = list(map(_Pool, pools(examples)[:6] or [examples]))
    print(f"{sum(map(len, taught)):,} pairs", flush=True)
    searcher = Searcher(data)
    steps = int(arguments.epochs * sum(map(len, taught)) / (_GROUP * _GROUPS))
    fit(searcher, _losses(searcher, taught), steps, 3e-3, lambda: _report(searcher, held_out))
    export(searcher, {"rows": _rows(held_out[0].methods[:3])}, ("vectors",), search.NETWORK.path)


def _losses(searcher: Searcher, taught: list[list[tuple[Terms, Terms]]]) -> Iterator[Tensor]:
    random = Random(0)
    while True:
        groups = []
        for pairs in taught:
            random.shuffle(pairs)
            groups += [pairs[i : i + _GROUP] for i in range(0, len(pairs) - _GROUP + 1, _GROUP)]
        random.shuffle(groups)
        for start in range(0, len(groups) - _GROUPS + 1, _GROUPS):
            batch = [pair for group in groups[start : start + _GROUPS] for pair in group]
            queries, methods = (_rows(list(side)) for side in zip(*batch, strict=True))
            with fast():
                scores = searcher(queries) @ searcher(methods).T / _TEMPERATURE
            yield nn.functional.cross_entropy(scores.float(), torch.arange(len(batch)))


def _report(searcher: Searcher, held_out: list[_Pool]) -> str:
    """MRR for several weights of BM25, to set `search.WORD_WEIGHT` by."""
    both = [(pool.similarities(searcher), pool.matches) for pool in held_out]
    return " ".join(
        f"{weight}: {mean_reciprocal_rank([own + weight * words for own, words in both]):.4f}"
        for weight in (0, 0.1, 0.2, 0.3, 0.5, 100)
    )


def _rows(readings: list[Terms]) -> Tensor:
    return stacked([reading.rows for reading in readings]).long()


if __name__ == "__main__":
    main()
