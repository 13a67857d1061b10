"""`python -m model_export.classes`: mines moves, trains the two networks, and exports them."""

import argparse
import csv
import gzip
import io
from functools import partial
from pathlib import Path
from zlib import crc32

import torch

from cleave.models.classes import BONDER, SCORER
from model_export.classes.examples import Example, shard
from model_export.classes.merging import merged
from model_export.classes.moves import EXTRACTED, Move, mine, move_in
from model_export.classes.network import Bonder, Scorer
from model_export.classes.training import choice_of, export, train_bonder, train_scorer
from model_export.files import write_whole
from model_export.mining.positions import Row, files_of, read_index
from model_export.repositories import Repository, find_repositories
from model_export.split import part_of

INDEX = Path(__file__).with_name("moves.csv.gz")
_MERGES_PER_REPOSITORY = 20
_KINDS = {"moved": EXTRACTED, "inherited": ("superclass", "subclass")}


def main() -> None:
    parser = argparse.ArgumentParser("python -m model_export.classes", description=__doc__)
    parser.add_argument("clones", type=Path, help="a folder of git clones")
    parser.add_argument("data", type=Path, help="the folder for shards; those there are kept")
    parser.add_argument("--mine", action="store_true", help="add the clones that the index lacks")
    options = parser.parse_args()
    clones = {n: r for n, r in find_repositories(options.clones).items() if part_of(n) != "test"}
    index = read_index(INDEX)
    for name in sorted(clones.keys() - index.keys()) if options.mine else ():
        index[name] = list(mine(clones[name]))
        write_index(index)
    examples: dict[tuple[str, str], list[Example]] = {}
    for name in sorted(clones.keys() & index.keys()):
        for kind, found in _examples(clones[name], index[name], options.data / "classes").items():
            examples.setdefault((_part_of(name), kind), []).extend(found)
    if not {("training", "moved"), ("validation", "moved")} <= examples.keys():
        parser.error(f"{options.clones} lacks training or validation clones with known moves")
    _train(
        {k: examples["training", k] for k in (*_KINDS, "merged")}, examples["validation", "moved"]
    )


def _part_of(repository: str) -> str:
    """The validation repositories alone have too few moves, so a ninth of the others join them."""
    return "validation" if crc32(repository.encode()) % 9 == 0 else part_of(repository)


def write_index(index: dict[str, list[Row]]) -> None:
    rows, text = [row for name in sorted(index) for row in index[name]], io.StringIO()
    writer = csv.DictWriter(text, list(rows[0]), lineterminator="\n")
    writer.writeheader()
    writer.writerows(rows)
    write_whole(INDEX, gzip.compress(text.getvalue().encode("utf-8", "replace"), mtime=0))


def _examples(repository: Repository, rows: list[Row], data: Path) -> dict[str, list[Example]]:
    def moves(kinds: tuple[str, ...]) -> list[Move]:
        chosen = [row for row in rows if row["kind"] in kinds]
        return list(map(move_in, files_of(repository, chosen), chosen))

    file = f"{repository.name.replace('/', '+')}.pickle"
    found = {name: shard(data / name / file, partial(moves, _KINDS[name])) for name in _KINDS}
    made = partial(merged, repository, _MERGES_PER_REPOSITORY)
    return {**found, "merged": shard(data / "merged" / file, made)}


def _train(examples: dict[str, list[Example]], held: list[Example]) -> None:
    torch.manual_seed(0)
    real, first = examples["moved"], held[0].features
    bonder = Bonder(first.methods.shape[1], first.pairs.shape[2])
    train_bonder(bonder, [each for kind in examples.values() for each in kind], 3, 6e-3, held)
    train_bonder(bonder, real, 3, 3e-3, held)
    choices, held_choices = ([choice_of(bonder, each) for each in part] for part in (real, held))
    scorer = Scorer(choices[0].numbers.shape[1])
    train_scorer(scorer, choices, 6, 4e-3, held_choices)
    export(bonder, scorer, held[0], BONDER.path, SCORER.path)


if __name__ == "__main__":
    main()
