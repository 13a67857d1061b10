"""Retrains every model from clones, and replaces the shipped weights. An interrupted run resumes.

python -m model_export CLONES DATA --tests CSV... --mlcq JSONL
"""

import argparse
import shlex
import subprocess
import sys
from collections.abc import Iterator
from math import ceil
from pathlib import Path

from model_export.mining.positions import read_index
from model_export.repositories import Repository, find_repositories
from model_export.split import part_of

Step = tuple[object, ...]
"""A module of this package, and its arguments."""
_VERDICTS = [Path(__file__).with_name(model) / "verdicts.csv" for model in ("reviews", "ranker")]


def main() -> None:
    parser = _parser()
    options = parser.parse_args()
    if not options.clones.is_dir() or options.effort <= 0:
        parser.error("CLONES must be a folder, and --effort above 0")
    for path in filter(None, (*options.tests, options.mlcq, options.only, options.index)):
        if not path.is_file():
            parser.error(f"{path} is not a file")
    found = find_repositories(options.clones)
    if missing := _named_in([*options.tests, *_VERDICTS]) - found.keys():
        parser.error(f"{options.clones} lacks clones of {', '.join(sorted(missing))}")
    if {"training", "validation"} - set(map(part_of, _link_corpus(found, options))):
        parser.error(f"{options.clones} needs a clone for training and one for validation")
    for module, *arguments in _steps(options):
        done = options.data / "done" / str(module)
        if not done.exists():
            command = ["-m", f"model_export.{module}", *map(str, arguments)]
            print("python", shlex.join(command), flush=True)
            if subprocess.run([sys.executable, *command]).returncode:
                sys.exit(f"model_export.{module} failed; the same command goes on from there")
            done.parent.mkdir(exist_ok=True)
            done.touch()


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m model_export", description=__doc__)
    add = parser.add_argument
    add(
        "clones",
        type=Path,
        help="a folder of git clones, those that the tests and verdicts name included",
    )
    add("data", type=Path, help="the folder for all that is made on the way")
    add("--tests", type=Path, nargs="+", required=True, metavar="CSV", help="never trained on")
    add("--mlcq", type=Path, required=True, metavar="JSONL", help="MLCQ's long-method reviews")
    add("--only", type=Path, metavar="FILE", help="the repositories to learn from, one a line")
    add("--index", type=Path, metavar="CSV", help="take positions from here in place of mining")
    add("--effort", type=float, default=1, help="scales the longer trainings; 0.01 is a trial")
    return parser


def _named_in(indexes: list[Path]) -> set[str]:
    return {name for index in indexes for name in read_index(index)}


def _link_corpus(found: dict[str, Repository], options: argparse.Namespace) -> list[str]:
    """Most steps read every clone that they are given, so they get a folder of the chosen ones."""
    wanted = options.only.read_text().split() if options.only else found
    tested = _named_in(options.tests)
    names = [n for n in found if n in tested or (n in wanted and part_of(n) != "test")]
    (options.data / "corpus").mkdir(parents=True, exist_ok=True)
    for name in names:
        link = options.data / "corpus" / name.replace("/", "+")
        link.unlink(missing_ok=True)
        link.symlink_to(found[name].git_dir.resolve(), target_is_directory=True)
    return names


def _steps(options: argparse.Namespace) -> Iterator[Step]:
    """Each comes after those whose weights it uses."""
    data, effort, tests, mlcq = options.data, options.effort, options.tests, options.mlcq
    corpus, index = data / "corpus", data / "extractions.csv.gz"
    given = ("--index", options.index) if options.index else ()
    yield "mining", corpus, data, "--write-index", index, *given
    yield "pointer", corpus, data, "--tests", *tests
    yield "corpus.lexicon", corpus, data
    yield "corpus.harvest", corpus, data, "--benchmarks", *tests, "--mlcq", mlcq
    schedule = ("--epochs", 2 * effort, "--steps", ceil(7_000 * effort))
    yield "intents", corpus, data, data / "mined", data / "inlined", *schedule
    yield "names", corpus, data, index, "--steps", ceil(14_000 * effort)
    yield "search", data
    yield "classes", corpus, data
    yield "reviews", options.clones
    yield "ranker", options.clones
    yield "rules", options.clones, data, mlcq


if __name__ == "__main__":
    main()
