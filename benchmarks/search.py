"""MRR of search among 1,000 methods of the reserved repositories, with their Javadoc removed.

python -m benchmarks.search DATA CSV
"""

import argparse
from pathlib import Path

from cleave.models.search import relevance, similarities, word_matches
from cleave.models.search.features import read_query
from model_export.corpus import store
from model_export.mining.positions import read_index
from model_export.search.examples import Example
from model_export.search.scoring import mean_reciprocal_rank, pools


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="what model_export.corpus.harvest wrote")
    parser.add_argument("index", type=Path, help="names the repositories")
    arguments = parser.parse_args()
    projects = [store.read(arguments.data, "documented", n) for n in read_index(arguments.index)]
    print("| Rivals | Queries | BM25 | Network | Both, as shipped |")
    _report("of all projects", pools([example for own in projects for example in own]))
    _report("of the same project", [pool for own in projects for pool in pools(own)])


def _report(rivals: str, found: list[list[Example]]) -> None:
    sides = [([read_query(e.query) for e in pool], [e.method for e in pool]) for pool in found]
    figures = [
        f"{mean_reciprocal_rank([scorer(*side) for side in sides]):.3f}"
        for scorer in (word_matches, similarities, relevance)
    ]
    print(f"| {rivals} | {sum(map(len, found)):,} | {' | '.join(figures)} |")


if __name__ == "__main__":
    main()
