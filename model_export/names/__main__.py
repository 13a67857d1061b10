"""Trains the naming model, on whole methods and then on spans, and exports it.

The first stage is kept in DATA and used again.

python -m model_export.names DATA MINED INLINED
"""

import argparse
import gc
from collections import Counter
from collections.abc import Iterable, Iterator
from pathlib import Path, PurePosixPath
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from cleave.java.outline import parse
from cleave.java.words import subtokens
from cleave.models import lexicon, names
from cleave.models.names.features import PassageFeatures, read
from model_export.corpus import store
from model_export.fitting import as_tensor, export, fast, fit, similar_batches, stacked
from model_export.mining.cases import read_shard, shards
from model_export.names.examples import Example, extracted
from model_export.names.network import END, LONGEST_NAME, Namer
from model_export.names.scoring import subtoken_f1
from model_export.split import Part, part_of

_COMMON_WORDS = 500
_INLINED_PER_REPOSITORY = 600
_ROWS_PER_BATCH = 5_000
_PADDING, _OUT_OF_REACH = -1, -2


class Lesson(NamedTuple):
    reading: PassageFeatures
    name: list[str]


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for folder in ("data", "mined", "inlined"):
        parser.add_argument(folder, type=Path)
    parser.add_argument("--steps", type=int, default=9_000, help="of the first stage")
    parser.add_argument("--finishing-steps", type=int, default=2_000)
    arguments = parser.parse_args()
    gc.set_threshold(200_000, 50, 100)
    torch.manual_seed(0)
    real = lessons(real_examples(arguments.mined, "training"))
    held_out = lessons(real_examples(arguments.mined, "validation"))
    first_stage = arguments.data / "names.pt"
    if not first_stage.exists():
        whole = lessons(store.read_part(arguments.data, "passages", "training"))
        namer = Namer(arguments.data, common_words(whole + 3 * real))
        _train(namer, whole + real, held_out, arguments.steps, 3e-3)
        torch.save(namer.state_dict(), first_stage)
    state = torch.load(first_stage)
    namer = Namer(arguments.data, state["common"][1:].tolist())
    namer.load_state_dict(state)
    # Whole methods teach the language; spans in their hosts teach what their surroundings tell.
    inlined = lessons(real_examples(arguments.inlined, "training", _INLINED_PER_REPOSITORY))
    _train(namer, real + inlined, held_out, arguments.finishing_steps, 1e-3)
    export(namer, {"rows": _rows(held_out[:3])}, ("names", "log_probabilities"), names.NETWORK.path)


def _train(
    namer: Namer, taught: list[Lesson], held_out: list[Lesson], steps: int, rate: float
) -> None:
    print(f"{len(taught):,} names", flush=True)
    fit(namer, losses(namer, taught), steps, rate, lambda: report(namer, held_out))


def real_examples(cases: Path, part: Part, most: int | None = None) -> Iterator[Example]:
    """`most` is for each repository."""
    for repository, shard in shards(cases).items():
        for case in read_shard(shard)[:most] if part_of(repository) == part else ():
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
