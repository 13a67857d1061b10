"""Trains the naming model, on whole methods and then on real extractions, and exports it.

python -m model_export.names DATA MINED
"""

import argparse
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from cleave.java.outline import parse
from cleave.models import lexicon, names
from cleave.models.names.features import Reading, read
from cleave.models.words import subtokens
from model_export.corpus import store
from model_export.fitting import as_tensor, export, fast, fit, similar_batches, stacked
from model_export.mining.cases import read_shard, shards
from model_export.names.examples import Example, extracted
from model_export.names.network import END, LONGEST_NAME, Namer
from model_export.names.scoring import subtoken_f1
from model_export.split import Part, part_of

_COMMON_WORDS = 500
_ROWS_PER_BATCH = 5_000
_PADDING, _OUT_OF_REACH = -1, -2


class Lesson(NamedTuple):
    reading: Reading
    name: list[str]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path)
    parser.add_argument("mined", type=Path)
    parser.add_argument("--steps", type=int, default=14_000)
    arguments = parser.parse_args()
    torch.manual_seed(0)
    whole = lessons(store.read_part(arguments.data, "passages", "training"))
    real = lessons(real_examples(arguments.mined, "training"))
    held_out = lessons(real_examples(arguments.mined, "validation"))
    print(f"{len(whole):,} whole methods and {len(real):,} extractions", flush=True)
    namer = Namer(arguments.data, common_words(whole + 3 * real))
    # Whole methods teach the language; the last steps weigh real extractions most.
    finishing = 2 * real + Random(0).sample(whole, len(real))
    for taught, steps, rate in (
        (whole + real, arguments.steps, 3e-3),
        (finishing, arguments.steps // 14, 5e-4),
    ):
        fit(namer, losses(namer, taught), steps, rate, lambda: report(namer, held_out))
    torch.save(namer.state_dict(), arguments.data / "names.pt")
    export(namer, {"rows": _rows(held_out[:3])}, ("names", "log_probabilities"), names.NETWORK.path)


def real_examples(mined: Path, part: Part) -> Iterator[Example]:
    for repository, shard in shards(mined).items():
        for case in read_shard(shard) if part_of(repository) == part else ():
            if passage := extracted(parse(case.host), *case.span):
                yield Example(passage._replace(owner=PurePosixPath(case.path).stem), case.name)


def lessons(examples: Iterable[Example]) -> list[Lesson]:
    found = (Lesson(read(passage), subtokens(name)) for passage, name in examples)
    return [lesson for lesson in found if lesson.name]


def common_words(taught: list[Lesson]) -> list[int]:
    """Those that names most often have and their passages lack."""
    missing = Counter(w for reading, name in taught for w in name if w not in reading.words)
    known = set(lexicon.words())
    words = [word for word, _ in missing.most_common() if word in known and len(word) > 1]
    return list(map(lexicon.number_of, words[:_COMMON_WORDS]))


def losses(namer: Namer, taught: list[Lesson]) -> Iterator[Tensor]:
    common = {lexicon.words()[number]: i for i, number in enumerate(namer.common.tolist())}
    targets = np.array([_target(lesson, common) for lesson in taught])
    for batch in similar_batches([len(lesson.reading.words) for lesson in taught], _ROWS_PER_BATCH):
        with fast():
            loss = namer.loss(_rows([taught[index] for index in batch]), as_tensor(targets[batch]))
        yield loss


def report(namer: Namer, held_out: list[Lesson]) -> str:
    pairs = []
    for start in range(0, len(held_out), 128):
        batch = held_out[start : start + 128]
        beams, totals = namer(_rows(batch))
        for lesson, *outputs in zip(batch, beams.numpy(), totals.numpy(), strict=True):
            pairs.append((names.proposals_of(lesson.reading, *outputs)[0].words, lesson.name))
    return f"F1 {subtoken_f1(pairs):.4f}"


def _rows(batch: list[Lesson]) -> Tensor:
    return stacked([lesson.reading.rows for lesson in batch]).long()


def _target(lesson: Lesson, common: dict[str, int]) -> list[int]:
    words = lesson.reading.words
    choices = [
        common.get(word) or (len(common) + words.index(word) if word in words else _OUT_OF_REACH)
        for word in lesson.name
    ]
    return [*choices, END, *[_PADDING] * LONGEST_NAME][: LONGEST_NAME + 1]


if __name__ == "__main__":
    main()
