"""Subtoken F1 of the first name offered for real extractions, beside a baseline that counts.

python -m benchmarks.names CLONES CSV [--show N]
"""

import argparse
from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path
from random import Random
from typing import NamedTuple

from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.outline import parse
from cleave.java.words import subtokens
from cleave.naming.intents import names_of_intents, part_from
from cleave.naming.methods import names_for
from model_export.mining.positions import files_of, read_index
from model_export.names.examples import located
from model_export.names.scoring import subtoken_f1
from model_export.repositories import find_repositories


class Outcome(NamedTuple):
    real: str
    offered: tuple[str, ...]
    shape: str
    code: str


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("index", type=Path)
    parser.add_argument("--show", type=int, default=0, help="print this many random cases")
    arguments = parser.parse_args()
    outcomes = list(_outcomes(arguments.clones, arguments.index))
    for outcome in Random(0).sample(outcomes, arguments.show):
        print(f"{outcome.real}, named {', '.join(outcome.offered)}:\n{outcome.code}\n")
    by_shape = defaultdict(list, {"all": outcomes})
    for outcome in outcomes:
        by_shape[outcome.shape].append(outcome)
    print("| Spans | Cases | First name | Best of three | Exact | Three commonest words |")
    for shape, own in by_shape.items():
        print(f"| {shape} | {len(own)} | {' | '.join(f'{f:.3f}' for f in _figures(own))} |")


def _outcomes(clones: Path, index: Path) -> Iterator[Outcome]:
    repositories = find_repositories(clones)
    for name, rows in read_index(index).items():
        for row, text in zip(rows, files_of(repositories[name], rows), strict=True):
            file, first, last = parse(text), int(row["span_first"]), int(row["span_last"])
            code = file.source.slice(file.source.line_start(first), file.source.line_end(last))
            place = located(file, first, last)
            if isinstance(place, Span):
                yield Outcome(row["name"], names_for([place])[0], place.shape, code)
            else:
                offered = [names_of_intents([part_from(*place)])[0]] if place else [""]
                yield Outcome(row["name"], tuple(offered), "not extractable", code)


def _figures(outcomes: list[Outcome]) -> tuple[float, ...]:
    real = [subtokens(outcome.real) for outcome in outcomes]
    offered = [list(map(subtokens, outcome.offered)) for outcome in outcomes]
    first = [(names[0], words) for names, words in zip(offered, real, strict=True)]
    best = [
        max(((name, words) for name in names), key=lambda pair: subtoken_f1([pair]))
        for names, words in zip(offered, real, strict=True)
    ]
    exact = sum(name == words for name, words in first) / len(first)
    counted = zip((_commonest_words(outcome.code) for outcome in outcomes), real, strict=True)
    return subtoken_f1(first), subtoken_f1(best), exact, subtoken_f1(counted)


def _commonest_words(code: str) -> list[str]:
    words = Counter(subtokens(" ".join(filter(lexer.is_identifier, lexer.tokens(code)))))
    return [word for word, _ in words.most_common(3)]


if __name__ == "__main__":
    main()
