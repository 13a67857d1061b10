"""Trains the second stage, on real method boundaries, woven methods and real decisions to split."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score
from torch import Tensor, nn

from cleave.models.batches import Rows
from cleave.models.intents import APART
from cleave.models.intents.features import END, fold
from model_export.corpus import store
from model_export.fitting import as_tensor, fast, fit, similar_batches, stacked
from model_export.intents.examples import FOREIGN, OWN, Example, from_cases
from model_export.intents.network import Context, Folder
from model_export.mining.cases import read_shard, shards
from model_export.split import Part, part_of

_ALIEN = 6.0
"""The distance beyond which two statements probably come from unrelated methods."""
_SHARPNESS = 2.0
_CASES_PER_REPOSITORY = 800
_ROWS_PER_BATCH = 2_500
_STATEMENTS = range(5, 129)
_SPLIT_WEIGHT = 0.5


class Lesson(NamedTuple):
    rows: Rows
    origins: NDArray[np.int8]
    split: int = 0
    """1 if developers split the method, -1 if it is the control of one, else 0."""


class Course:
    """The lessons of one part of the repositories, with the first stage's reading of each."""

    def __init__(self, lessons: list[Lesson], folder: Folder) -> None:
        self.lessons = [lesson for lesson in lessons if len(lesson.rows) in _STATEMENTS]
        self.lengths = [len(lesson.rows) for lesson in self.lessons]
        rows = as_tensor(np.concatenate([lesson.rows for lesson in self.lessons]))
        with torch.no_grad():
            folded = torch.cat([folder(piece).half() for piece in torch.split(rows, 4_096)]).numpy()
        self.folded = np.split(folded, np.cumsum(self.lengths)[:-1])

    def loss(self, context: Context, batch: list[int]) -> tuple[Tensor, Tensor, Tensor]:
        """Also gives the distances and the log-odds of a split."""
        lessons = [self.lessons[index] for index in batch]
        rows = stacked([lesson.rows for lesson in lessons]).long()
        with fast():
            vectors, odds = context(stacked([self.folded[i] for i in batch]).float(), rows)
        distances = torch.cdist(vectors, vectors, compute_mode="use_mm_for_euclid_dist")
        origins = stacked([lesson.origins for lesson in lessons])
        splits = torch.tensor([float(lesson.split) for lesson in lessons])
        judging = (nn.functional.softplus(-splits * odds) * splits.abs()).mean()
        placing = _placing_loss(distances, origins, rows[..., END] > 0)
        return placing + _SPLIT_WEIGHT * judging, distances, odds


def lessons_of(data: Path, mined: Path, inlined: Path, part: Part) -> list[Lesson]:
    real = {example.rows.tobytes(): example for example in _examples(mined, part)}
    lessons = [Lesson(*example) for example in _examples(inlined, part)]
    for pair in store.read_part(data, "pairs", part):
        split, unsplit = (fold(method).rows for method in pair.methods())
        known = real.pop(split.tobytes(), None)
        lessons += [Lesson(*known, 1) if known else _plain(split, 1), _plain(unsplit, -1)]
    for example, control in store.read_part(data, "woven", part):
        lessons += [Lesson(*example), _plain(control, 0)]
    return lessons + [Lesson(*example) for example in real.values()]


def train_context(taught: Course, held_out: Course, steps: int) -> Context:
    print(f"{sum(taught.lengths):,} statements of {len(taught.lengths):,} methods", flush=True)
    context = Context()
    batches = similar_batches(taught.lengths, _ROWS_PER_BATCH)
    losses = (taught.loss(context, batch)[0] for batch in batches)
    fit(context, losses, steps, 4e-3, lambda: _report(context, held_out))
    return context


def _examples(folder: Path, part: Part) -> Iterator[Example]:
    for repository, shard in shards(folder).items():
        if part_of(repository) == part:
            yield from from_cases(read_shard(shard)[:_CASES_PER_REPOSITORY])


def _plain(rows: Rows, split: int) -> Lesson:
    return Lesson(rows, np.full(len(rows), OWN, np.int8), split)


def _placing_loss(distances: Tensor, origins: Tensor, present: Tensor) -> Tensor:
    """Statements of one small method belong close, those of two apart, and foreign ones further.

    Nothing is known of two statements that both stayed in the host, except that neither is alien.
    """
    pairs = present[:, None] & present[..., None] & ~torch.eye(origins.shape[1], dtype=torch.bool)
    same = origins[:, None] == origins[..., None]
    foreign = (origins == FOREIGN)[:, None] ^ (origins == FOREIGN)[..., None]
    together = pairs & same & (origins > OWN)[:, None]
    apart = pairs & ~same & ~foreign
    related = pairs & ~foreign
    softplus = nn.functional.softplus
    near, alien = (_SHARPNESS * (distances - limit) for limit in (APART, _ALIEN))
    return _mean_per_method(
        [
            (softplus(near), together),
            (softplus(-near), apart),
            (softplus(alien) / 2, related),
            (softplus(-alien) / 2, pairs & foreign),
        ]
    )


def _mean_per_method(terms: Iterable[tuple[Tensor, Tensor]]) -> Tensor:
    means = [(loss * kept).sum((1, 2)) / kept.sum((1, 2)).clamp(min=1) for loss, kept in terms]
    return torch.stack(means).sum(0).mean()


def _report(context: Context, held_out: Course) -> str:
    order = np.argsort(held_out.lengths).tolist()
    losses, odds = [], []
    for start in range(0, len(order), 64):
        loss, _, own = held_out.loss(context, order[start : start + 64])
        losses.append(loss.item())
        odds += own.tolist()
    splits = np.array([held_out.lessons[index].split for index in order])
    auc = roc_auc_score(splits[splits != 0], np.array(odds)[splits != 0])
    return f"held out {np.mean(losses):.4f}, split AUC {auc:.4f}"
