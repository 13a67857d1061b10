"""How the shipped network is trained: first on inlined cases, then on real ones."""

import random
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
import torch

from cleave.models.pointer import vocabulary
from model_export.pointer.hosts import Hosts
from model_export.pointer.network import WORD_WIDTH, PointerNetwork, Shape
from model_export.pointer.training import Schedule, train
from model_export.pointer.vocabulary import distilled


class Recipe(NamedTuple):
    """The defaults make the shipped network."""

    shape: Shape = Shape()
    teacher: bool = True
    inlined: Schedule | None = Schedule(epochs=2, rate=3e-3)
    real: Schedule | None = Schedule(epochs=3, rate=1.5e-3, word_dropout=0.5, tunes_words=False)
    """The real cases are few enough to be memorised by their words."""


def trained(recipe: Recipe, hosts: Hosts, data: Path) -> PointerNetwork:
    """Each stage is kept in `data/networks`, and taken from there by a later run."""
    random.seed(0)
    np.random.seed(0)
    torch.manual_seed(0)
    (data / "networks").mkdir(exist_ok=True)
    vectors = _teacher_vectors(data / "networks" / "words.npy")
    network = PointerNetwork(vectors if recipe.teacher else torch.randn_like(vectors), recipe.shape)
    network.to("cuda" if torch.cuda.is_available() else "cpu")
    stages = [
        (recipe._replace(real=None), recipe.inlined, hosts.inlined),
        (recipe, recipe.real, hosts.real),
    ]
    for so_far, schedule, examples in stages:
        path = data / "networks" / f"{crc32(repr(so_far).encode()):08x}.pt"
        if schedule and path.exists():
            network.load_state_dict(torch.load(path, network.words.device))
        elif schedule:
            train(network, examples, schedule)
            torch.save(network.state_dict(), path.with_suffix(".partial"))
            path.with_suffix(".partial").replace(path)
    return network


def _teacher_vectors(path: Path) -> torch.Tensor:
    if not path.exists():
        np.save(path, distilled(vocabulary.words(), WORD_WIDTH))
    return torch.from_numpy(np.load(path))
