"""Trains the naming model, on developers' names and then on labelled cuts, and exports it.

The lessons and the first stage are kept in DATA and used again.

python -m model_export.names CLONES DATA INDEX
"""

import argparse
import gc
from collections import Counter
from collections.abc import Iterator
from math import ceil
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor

from cleave.models import lexicon, names
from cleave.models.names.features import FIRST
from model_export.corpus import store
from model_export.fitting import as_tensor, export, fast, fit, similar_batches, stacked
from model_export.mining.positions import read_index
from model_export.names.lessons import LABELS, Lesson, collect
from model_export.names.network import END, STEPS, Namer
from model_export.names.scoring import subtoken_f1
from model_export.repositories import find_repositories
from model_export.split import part_of

_COMMON_WORDS = 700
_ROWS_PER_BATCH = 5_000
_SHARE_OF_LABELLED_STEPS = 0.08
"""Two epochs. With more it learns the labels by heart."""
_SHARE_OF_REMINDERS = 0.15


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("data", type=Path)
    parser.add_argument("index", type=Path, help="the positions of real extractions")
    parser.add_argument("--steps", type=int, default=14_000, help="of the first stage")
    arguments = parser.parse_args()
    data, extractions, labels = arguments.data, read_index(arguments.index), read_index(LABELS)
    gc.set_threshold(200_000, 50, 100)
    torch.manual_seed(0)
    for name, repository in find_repositories(arguments.clones).items():
        if part_of(name) != "test":
            collect(repository, extractions.get(name, []), labels.get(name, []), data)
    real = store.read_part(data, "extracted", "training")
    held_out = store.read_part(data, "extracted", "validation")
    labelled = store.read_part(data, "labelled", "training")
    first_stage = data / "names.pt"
    if not first_stage.exists():
        whole = store.read_part(data, "passages", "training")
        namer = Namer(data, common_words(whole + 3 * real + 5 * labelled))
        train(namer, whole + real, held_out, arguments.steps, 3e-3)
        torch.save(namer.state_dict(), first_stage)
    state = torch.load(first_stage)
    namer = Namer(data, state["common"][1:].tolist())
    namer.load_state_dict(state)
    # Labelled cuts teach the cuts that plans make, and names that say more than a verb and a type.
    reminders = Random(1).sample(real, min(len(real), int(_SHARE_OF_REMINDERS * len(labelled))))
    steps = ceil(_SHARE_OF_LABELLED_STEPS * arguments.steps)
    train(namer, labelled + reminders, held_out, steps, 1.5e-3)
    export(namer, {"rows": _rows(held_out[:3])}, ("names", "log_probabilities"), names.NETWORK.path)


def train(
    namer: Namer, taught: list[Lesson], held_out: list[Lesson], steps: int, rate: float
) -> None:
    print(f"{len(taught):,} names", flush=True)
    fit(
        namer, losses(namer, taught), steps, rate, lambda: report(namer, held_out), namer.matrices()
    )


def common_words(taught: list[Lesson]) -> list[int]:
    """Those that names most often have and their passages lack."""
    missing = Counter(w for reading, name in taught for w in name if w not in reading.words)
    known = set(lexicon.words())
    words = [word for word, _ in missing.most_common() if word in known and len(word) > 1]
    return list(map(lexicon.number_of, words[:_COMMON_WORDS]))


def losses(namer: Namer, taught: list[Lesson]) -> Iterator[Tensor]:
    targets = np.array(list(map(spelt, taught)))
    for batch in similar_batches([len(lesson.reading.words) for lesson in taught], _ROWS_PER_BATCH):
        with fast():
            loss = namer.loss(_rows([taught[index] for index in batch]), as_tensor(targets[batch]))
        yield loss


def spelt(lesson: Lesson) -> list[tuple[int, int]]:
    """Each word of its name as its number and its first row, or 0; then the end, and -1 to pad."""
    reading, name = lesson
    rows = dict(zip(reading.words, reading.rows[:, FIRST].tolist(), strict=True))
    words = [(lexicon.number_of(word), rows.get(word, 0)) for word in name]
    return [*words, (END, 0), *[(-1, 0)] * STEPS][:STEPS]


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


if __name__ == "__main__":
    main()
