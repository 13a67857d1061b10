"""How often search says that nothing matches well, where something does and where nothing does.

    python -m benchmarks.search_cutoff CLONES benchmarks/search-queries.csv

A query without a repository is about nothing that any of them does.
"""

import argparse
import csv
from collections import defaultdict
from collections.abc import Sequence
from pathlib import Path
from random import Random

from cleave.java.model import JavaFile
from cleave.java.outline import parse
from cleave.models.search import judged
from cleave.models.search.features import Terms, read_query
from cleave.workspace.search import entries_of
from model_export.repositories import Repository, find_repositories
from model_export.search.examples import documented

_FILES = 300
_SMALL_PROJECT = 100


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("queries", type=Path)
    arguments = parser.parse_args()
    queries = defaultdict(list)
    for row in csv.DictReader(arguments.queries.read_text("utf-8").splitlines()):
        queries[row["repository"]].append(row["query"])
    unrelated, clones = queries.pop(""), find_repositories(arguments.clones)
    answered: dict[str, list[bool]] = defaultdict(list)
    for name, own in queries.items():
        files = _sample(clones[name])
        methods = [entry.terms for file in files for entry in entries_of(file, "")]
        examples = [example for file in files for example in documented(file.methods)]
        sentences, described = zip(*examples, strict=True)
        answered["In other words than the code's"] += _answered(own, methods)
        answered["A Javadoc's first sentence"] += _answered(sentences, described)
        answered["Unrelated"] += _answered(unrelated, methods)
        answered["Unrelated, among 100 methods"] += _answered(unrelated, methods[:_SMALL_PROJECT])
    for kind, answers in answered.items():
        print(f"| {kind} | {len(answers):,} | {answers.count(False) / len(answers):.1%} |")


def _sample(repository: Repository) -> list[JavaFile]:
    blobs = [blob for path, blob in sorted(repository.java_files().items()) if "/test/" not in path]
    Random(0).shuffle(blobs)
    return [parse(text) for text in repository.read(blobs[:_FILES])]


def _answered(queries: Sequence[str], methods: Sequence[Terms]) -> list[bool]:
    return judged([read_query(query) for query in queries], methods)[1]


if __name__ == "__main__":
    main()
