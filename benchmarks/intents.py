"""The statement encoder's three tasks on the reserved repositories, each beside a baseline.

python -m benchmarks.intents CLONES DATA CSV
"""

import argparse
from collections.abc import Callable, Sequence
from pathlib import Path
from random import Random

import numpy as np
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score

from cleave.analysis.metrics import code_lines
from cleave.java.outline import parse
from cleave.models.batches import Rows, run_on_each
from cleave.models.intents import NETWORK
from cleave.models.intents.calibration import Evidence, tangle_score
from cleave.rules.intents import structures_of
from model_export.corpus import store
from model_export.corpus.sources import sample_files
from model_export.intents import separation
from model_export.intents.examples import woven_pairs
from model_export.intents.pairs import pairs_of
from model_export.mining.positions import indexed, read_index
from model_export.repositories import Repository, find_repositories
from model_export.rules.evidence import weigh

_METHODS = 8_000
_FILES, _WOVEN = 300, 150
_IN_CONTEXT, _ALONE = 0, 2
"""Outputs of the network."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("clones", "data", "index"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    clones, index = find_repositories(arguments.clones), read_index(arguments.index)
    _separation(arguments.data, list(index))
    _woven([clones[name] for name in index])
    pairs = [
        pair
        for name, rows in index.items()
        for pair in pairs_of(clones[name], list(indexed(clones[name], rows)))
    ]
    evidence, split = weigh(pairs)
    signs = dict(zip(Evidence._fields, zip(*evidence, strict=True), strict=True))
    scores = {"tangle score": list(map(tangle_score, evidence)), **signs}
    for name, own in scores.items():
        print(
            f"Split against unsplit ({len(pairs)} pairs), {name}: {roc_auc_score(split, own):.3f}"
        )


def _separation(data: Path, names: list[str]) -> None:
    """Each threshold comes from the validation repositories."""
    tested = [rows for name in names for rows in store.read(data, "plain", name)]
    tuning, test = (
        _distances(separation.sample(methods, _METHODS))
        for methods in (store.read_part(data, "plain", "validation"), tested)
    )
    for label, output in (("alone", _ALONE), ("in context", _IN_CONTEXT)):
        threshold = separation.best_threshold(*tuning(output))
        near, far = test(output)
        print(f"Separation, {label}: {separation.accuracy(near, far, threshold):.3f}")


def _distances(methods: list[Rows]) -> Callable[[int], list[NDArray[np.float32]]]:
    """To near and to far statements, by either of the network's vectors."""
    outputs = run_on_each(NETWORK, methods, "cpu")
    partners = separation.triplets(list(map(len, methods)), np.random.default_rng(0))

    def by(output: int) -> list[NDArray[np.float32]]:
        own = [found[output][: len(rows)] for found, rows in zip(outputs, methods, strict=True)]
        return [separation.distances(np.concatenate(own), side) for side in partners]

    return by


def _woven(repositories: Sequence[Repository]) -> None:
    methods = []
    for repository in repositories:
        own = [m for _, text in sample_files(repository, _FILES, 0) for m in parse(text).methods]
        for pair in woven_pairs(own, _WOVEN, Random(0)):
            methods += [pair.woven, pair.plain]
    is_woven = np.tile([True, False], len(methods) // 2)
    scores = {
        "IC": [structure.complexity for structure in structures_of(methods)],
        "lines": [code_lines(method.text) for method in methods],
    }
    for name, values in scores.items():
        auc = roc_auc_score(is_woven, values)
        print(f"Woven against plain ({len(methods) // 2} pairs), {name}: {auc:.3f}")


if __name__ == "__main__":
    main()
