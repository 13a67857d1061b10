"""Collects the examples of the intent, naming and search models. An interrupted run resumes.

python -m model_export.corpus.harvest CLONES DATA --benchmarks CSV... --mlcq JSONL
"""

import argparse
import gc
from collections.abc import Iterator
from pathlib import Path
from random import Random

from cleave.java.model import Method, TooComplexError
from cleave.java.outline import parse
from cleave.models.batches import Rows
from cleave.models.intents.features import fold
from model_export.corpus import store
from model_export.corpus.sources import sample_files
from model_export.intents.examples import (
    FEWEST_STATEMENTS,
    Example,
    example_of,
    size_of,
    woven_pairs,
)
from model_export.mining.cases import fingerprint
from model_export.mining.positions import files_of, read_index
from model_export.names.examples import whole_methods
from model_export.names.lessons import lessons
from model_export.repositories import Repository, find_repositories
from model_export.rules.mlcq import read_mlcq
from model_export.search.examples import documented
from model_export.split import part_of

_FILES, _TEST_FILES = 6_000, 200
_WOVEN = 250
"""The most from one repository."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("--benchmarks", type=Path, nargs="+", required=True)
    parser.add_argument("--mlcq", type=Path, required=True)
    arguments = parser.parse_args()
    gc.set_threshold(200_000, 50, 100)
    repositories = find_repositories(arguments.clones)
    seen = set(_benchmark_methods(arguments.benchmarks, arguments.mlcq, repositories))
    # A method that several repositories hold counts for the first alone, so tests go first.
    order = ["test", "validation", "training"]
    for name in sorted(repositories, key=lambda name: order.index(part_of(name))):
        if not store.path_of(arguments.data, "fingerprints", name).exists():
            _Harvest(repositories[name], seen).save(arguments.data)
            print(name, flush=True)
        seen.update(store.read(arguments.data, "fingerprints", name))


class _Harvest:
    def __init__(self, repository: Repository, seen: set[bytes]) -> None:
        self.name = repository.name
        self.random = Random(self.name)
        self.seen, self.own = seen, set[bytes]()
        self.files = [
            list(filter(self._is_new, parse(text).methods))
            for _, text in sample_files(repository, _FILES, _TEST_FILES)
        ]
        self.methods = [method for file in self.files for method in file]

    def save(self, data: Path) -> None:
        name, random = self.name, self.random
        sizable = [method for method in self.methods if size_of(method) >= FEWEST_STATEMENTS]
        store.write(data, "plain", name, (fold(method).rows for method in sizable))
        store.write(data, "woven", name, self._woven())
        named = (example for file in self.files for example in whole_methods(file, random))
        store.write(data, "passages", name, lessons(named))
        store.write(data, "documented", name, documented(self.methods))
        store.write(data, "fingerprints", name, self.own)

    def _is_new(self, method: Method) -> bool:
        key = fingerprint(method.text)
        if key in self.seen or key in self.own:
            return False
        self.own.add(key)
        try:
            return bool(method.body.block.statements)
        except TooComplexError:
            return False

    def _woven(self) -> Iterator[tuple[Example, Rows]]:
        for woven, origins, plain in woven_pairs(self.methods, _WOVEN, self.random):
            if example := example_of(woven, origins):
                yield example, fold(plain).rows


def _benchmark_methods(
    tables: list[Path], mlcq: Path, repositories: dict[str, Repository]
) -> Iterator[bytes]:
    for table in tables:
        for name, rows in read_index(table).items():
            for row, text in zip(rows, files_of(repositories[name], rows), strict=True):
                if method := parse(text).method_on(int(row["span_first"])):
                    yield fingerprint(method.text)
    yield from (fingerprint(method.text) for method, _ in read_mlcq(mlcq, "test") if method)


if __name__ == "__main__":
    main()
