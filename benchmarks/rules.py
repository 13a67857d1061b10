"""How often the default rules fire in the reserved repositories, and how they agree with MLCQ.

python -m benchmarks.rules CLONES CSV [MLCQ] [--show N]
"""

import argparse
from pathlib import Path
from random import Random

import numpy as np

from cleave.rules.catalog import RULES, Thresholds
from cleave.rules.intents import Structure, named_intents
from cleave.rules.tangled_method import tangled_finding
from model_export.mining.positions import read_index
from model_export.repositories import find_repositories
from model_export.rules.mlcq import f1, read_mlcq
from model_export.rules.survey import Survey, survey_of

_FILES = 400


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("clones", "index"):
        parser.add_argument(name, type=Path)
    parser.add_argument("mlcq", type=Path, nargs="?")
    parser.add_argument("--show", type=int, default=0, help="print this many random warnings")
    arguments = parser.parse_args()
    repositories = find_repositories(arguments.clones)
    surveys = {name: survey_of(repositories[name], _FILES) for name in read_index(arguments.index)}
    _print_rates(surveys)
    if arguments.mlcq:
        _print_agreement(arguments.mlcq)
    tangled = [
        structure
        for survey in surveys.values()
        for method, structure in survey.structures.items()
        if "tangled-method" in survey.rules(method, Thresholds())
    ]
    for structure in Random(0).sample(tangled, arguments.show):
        print_warning(structure)


def _print_rates(surveys: dict[str, Survey]) -> None:
    rules = [*sorted(RULES), None]
    flags = {
        name: np.array([survey.flags(Thresholds(), rule) for rule in rules])
        for name, survey in surveys.items()
    }
    flags["All"] = np.concatenate(list(flags.values()), 1)
    print(f"| Project | Methods | {' | '.join(rule or 'Any' for rule in rules)} |")
    for name, own in flags.items():
        print(f"| {name} | {own.shape[1]:,} | {' | '.join(f'{r:.1%}' for r in own.mean(1))} |")


def _print_agreement(mlcq: Path) -> None:
    reviews = read_mlcq(mlcq, "test")
    survey = Survey([review.method for review in reviews])
    long = [m is not None and m.last_line - m.first_line + 1 >= 29 for m, _ in reviews]
    print(f"MLCQ F1, any finding: {f1(reviews, survey.flags(Thresholds()).tolist()):.3f}")
    print(f"MLCQ F1, 29 lines or more: {f1(reviews, long):.3f}")


def print_warning(structure: Structure) -> None:
    method = structure.method
    print(f"\n{tangled_finding(method, named_intents([structure])[0]).message}")
    for line in range(method.first_line, method.last_line + 1):
        print(line, method.source.line(line))


if __name__ == "__main__":
    main()
