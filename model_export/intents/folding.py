"""Trains the first stage, which sees one statement at a time."""

from collections.abc import Iterator, Sequence
from itertools import count
from math import ceil
from pathlib import Path
from random import Random

import numpy as np
import torch
from torch import Tensor, nn

from cleave.models.batches import Rows
from model_export.corpus import store
from model_export.fitting import as_tensor, fit
from model_export.intents import separation
from model_export.intents.network import Folder

_METHODS_PER_BATCH = 192
_DRAWS = 3
_BOUNDARY = 5.0
"""The squared distance at which two statements are as likely near as far."""


def train_folder(data: Path, epochs: float) -> Folder:
    methods = store.read_part(data, "plain", "training")
    print(f"{sum(map(len, methods)):,} statements of {len(methods):,} methods", flush=True)
    held_out = separation.sample(store.read_part(data, "plain", "validation"), 5_000)
    folder = Folder(data)
    steps = ceil(epochs * len(methods) / _METHODS_PER_BATCH)
    fit(folder, _losses(folder, methods), steps, 5e-3, lambda: _report(folder, held_out))
    return folder


def _losses(folder: Folder, methods: list[Rows]) -> Iterator[Tensor]:
    """Logistic in the distance. Unlike the paper's triplet loss, it suits one threshold."""
    random = np.random.default_rng(0)
    for epoch in count():
        Random(epoch).shuffle(methods)
        for start in range(0, len(methods) - _METHODS_PER_BATCH, _METHODS_PER_BATCH):
            batch = methods[start : start + _METHODS_PER_BATCH]
            points = _points(folder, batch)
            draws = [separation.triplets(list(map(len, batch)), random) for _ in range(_DRAWS)]
            partners = as_tensor(np.array(draws))
            others = nn.functional.embedding(partners, points)
            odds = (others - points).square().sum(-1) - _BOUNDARY
            yield nn.functional.softplus(odds * torch.tensor([[1.0], [-1.0]])).mean()


def _points(folder: Folder, methods: Sequence[Rows]) -> Tensor:
    return folder.place(folder(as_tensor(np.concatenate(methods))))


def _report(folder: Folder, methods: list[Rows]) -> str:
    points = _points(folder, methods).numpy()
    partners = separation.triplets(list(map(len, methods)), np.random.default_rng(0))
    near, far = (separation.distances(points, own) for own in partners)
    return f"separation {separation.accuracy(near, far, separation.best_threshold(near, far)):.4f}"
