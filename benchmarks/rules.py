"""How often the default rules fire in the reserved repositories, and how they agree with MLCQ.

python -m benchmarks.rules CLONES CSV [MLCQ] [--files N] [--sheets FOLDER]
"""

import argparse
from collections.abc import Iterable
from pathlib import Path
from random import Random

import numpy as np

from cleave.java.positions import encode
from cleave.rules.catalog import METHOD_RULES, Thresholds
from cleave.rules.intents import Structure, named_intents
from cleave.rules.tangled_method import tangled_finding
from model_export.mining.positions import read_index
from model_export.repositories import find_repositories
from model_export.rules.mlcq import f1, read_mlcq
from model_export.rules.survey import Survey, survey_of

_WARNINGS, _WARNINGS_PER_SHEET = 50, 25
_RUBRIC = """\
You are a strict senior reviewer of the project that each method belongs to. A tool gave the warning
above it, and no other. Read the method whole. Answer `act` if the warning would lead you to split
the method, or to ask its author to, and otherwise `ignore`. Write one line for each warning into a
verdict file, such as `0 ignore # a remark`.
"""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("clones", "index"):
        parser.add_argument(name, type=Path)
    parser.add_argument("mlcq", type=Path, nargs="?")
    parser.add_argument("--files", type=int, default=1800, help="the most from one repository")
    parser.add_argument("--sheets", type=Path, help="a new folder, for warnings to be reviewed")
    arguments = parser.parse_args()
    repositories = find_repositories(arguments.clones)
    surveys = {
        name: survey_of(repositories[name], arguments.files) for name in read_index(arguments.index)
    }
    _print_rates(surveys)
    if arguments.mlcq:
        _print_agreement(arguments.mlcq)
    if arguments.sheets:
        _write_sheets(surveys.values(), arguments.sheets)


def _print_rates(surveys: dict[str, Survey]) -> None:
    rules = [*sorted(rule.id for rule in METHOD_RULES), None]
    flags = {
        name: np.array([survey.flags(Thresholds(), rule) for rule in rules])
        for name, survey in surveys.items()
    }
    flags["All"] = np.concatenate(list(flags.values()), 1)
    print(f"| Project | Methods | {' | '.join(rule or 'Any' for rule in rules)} |")
    for name, own in flags.items():
        print(f"| {name} | {own.shape[1]:,} | {' | '.join(f'{r:.2%}' for r in own.mean(1))} |")


def _print_agreement(mlcq: Path) -> None:
    reviews = read_mlcq(mlcq, "test")
    survey = Survey([review.method for review in reviews])
    long = [m is not None and m.last_line - m.first_line + 1 >= 29 for m, _ in reviews]
    print(f"MLCQ F1, any finding: {f1(reviews, survey.flags(Thresholds()).tolist()):.3f}")
    print(f"MLCQ F1, 29 lines or more: {f1(reviews, long):.3f}")


def _write_sheets(surveys: Iterable[Survey], folder: Path) -> None:
    """Of random warnings on methods that no other rule flags."""
    alone = [
        structure
        for survey in surveys
        for method, structure in survey.structures.items()
        if survey.rules(method, Thresholds()) == ["tangled-method"]
    ]
    print(f"{len(alone)} methods are flagged by tangled-method alone")
    drawn = Random(0).sample(alone, min(_WARNINGS, len(alone)))
    pages = [_page(number, structure) for number, structure in enumerate(drawn, 1)]
    folder.mkdir(parents=True)
    for number, first in enumerate(range(0, len(pages), _WARNINGS_PER_SHEET), 1):
        text = "\n".join([_RUBRIC, *pages[first : first + _WARNINGS_PER_SHEET]])
        (folder / f"sheet-{number}.txt").write_bytes(encode(text))


def _page(number: int, structure: Structure) -> str:
    method = structure.method
    warning = tangled_finding(method, named_intents([structure])[0]).message
    lines = range(method.first_line, method.last_line + 1)
    code = (f"{line} {method.source.line(line)}" for line in lines)
    return "\n".join([f"=== Warning {number}, in {method.owner.name}: {warning}", *code, ""])


if __name__ == "__main__":
    main()
