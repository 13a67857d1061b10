"""Trains the two networks, one after the other."""

from collections.abc import Iterator, Sequence
from itertools import islice
from pathlib import Path
from random import Random
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from cleave.models.classes import ALIKE, jaccard, ranking_of
from cleave.models.classes.features import Table
from cleave.models.classes.groups import Bonds, Groups, candidates, described
from model_export import fitting
from model_export.attention import HIDDEN
from model_export.classes.examples import Example
from model_export.classes.network import Bonder, Scorer
from model_export.fitting import fit, similar_batches, stacked

_METHODS_PER_BATCH = 320
_CLASSES_PER_BATCH = 24
_SHARPNESS = 8
"""A group counts as right by this power of its likeness to the real move."""


def train_bonder(
    bonder: Bonder, examples: Sequence[Example], passes: float, rate: float, held: Sequence[Example]
) -> None:
    lengths = [len(each.moved) for each in examples]
    batches = similar_batches(lengths, _METHODS_PER_BATCH)
    losses = (_bonding_loss(bonder, [examples[i] for i in batch]).sum() for batch in batches)

    def report() -> str:
        leaving, following = torch.stack([_bonding_loss(bonder, [each]) for each in held]).mean(0)
        return f"validation: leaving {leaving:.3f}, following {following:.3f}"

    fit(bonder, losses, int(passes * sum(lengths) / _METHODS_PER_BATCH) + 1, rate, report)


def bonder_inputs(examples: Sequence[Example]) -> dict[str, Tensor]:
    methods = stacked([each.features.methods for each in examples])
    length = methods.shape[1]
    pairs = torch.zeros(len(examples), length, length, examples[0].features.pairs.shape[2])
    for place, (features, moved) in zip(pairs, examples, strict=True):
        place[: len(moved), : len(moved)] = torch.from_numpy(features.pairs)
    names = stacked([each.features.names for each in examples])
    return {"methods": methods, "names": names, "pairs": pairs.flatten(1, 2)}


def _bonding_loss(bonder: Bonder, examples: Sequence[Example]) -> Tensor:
    """Each move counts once, and a large one's many pairs for little more than a small one's."""
    leaving, following = bonder(**bonder_inputs(examples))
    moved = stacked([each.moved for each in examples]).float()
    present = stacked([np.ones_like(each.moved) for each in examples]).float()
    sizes = moved.sum(1, keepdim=True)
    others = present[:, None] * (1 - torch.eye(moved.shape[1]))
    wanted = moved[:, None].expand_as(following)
    errors = binary_cross_entropy_with_logits(following, wanted, others, reduction="none")
    rows = torch.stack([-leaving, errors.sum(2) / sizes.sqrt() / 2])
    return (rows * moved / sizes).sum(2).mean(1)


class Choice(NamedTuple):
    """The groups that the server would score for one example."""

    groups: Groups
    numbers: Table
    likeness: Table
    """Of each, to the real move."""


@torch.no_grad()
def choice_of(bonder: Bonder, example: Example) -> Choice:
    count = len(example.moved)
    leaving, following = bonder(**bonder_inputs([example]))
    bonds = Bonds(leaving[0, :count].numpy(), following[0, :count, :count].numpy())
    groups = candidates(example.features, bonds)
    numbers = described(groups, example.features, bonds)
    return Choice(groups, numbers, jaccard(groups, example.moved[None])[:, 0])


def train_scorer(
    scorer: Scorer, choices: Sequence[Choice], passes: float, rate: float, held: Sequence[Choice]
) -> None:
    winnable = [each for each in choices if each.likeness.max() >= ALIKE]
    steps = int(passes * len(winnable) / _CLASSES_PER_BATCH) + 1
    fit(scorer, _scoring_losses(scorer, winnable), steps, rate, lambda: recalls(scorer, held))


def _scoring_losses(scorer: Scorer, choices: list[Choice]) -> Iterator[Tensor]:
    random = Random(0)
    while True:
        batch = random.sample(choices, min(_CLASSES_PER_BATCH, len(choices)))
        logits = scorer(torch.from_numpy(np.concatenate([each.numbers for each in batch])))
        pieces = list(logits.split([len(each.groups) for each in batch]))
        chances = torch.nn.utils.rnn.pad_sequence(pieces, True, HIDDEN).log_softmax(1)
        likeness = stacked([each.likeness for each in batch])[:, : chances.shape[1]]
        wanted = likeness**_SHARPNESS
        yield -(chances * wanted / wanted.sum(1, keepdim=True)).sum(1).mean().float()


@torch.no_grad()
def recalls(scorer: Scorer, choices: Sequence[Choice]) -> str:
    ranks = []
    for groups, numbers, likeness in choices:
        logits = scorer(torch.from_numpy(numbers)).numpy()
        ranking = ranking_of(groups, logits, is_given=False)
        right = {group.tobytes() for group in groups[likeness >= ALIKE]}
        hits = [ranking.groups[index].tobytes() in right for index, _ in islice(ranking.best(), 5)]
        ranks.append([*hits, True].index(True) + 1 if any(hits) else np.inf)
    return "validation: " + " ".join(f"@{k} {np.mean(np.array(ranks) <= k):.3f}" for k in (1, 3, 5))


def export(bonder: Bonder, scorer: Scorer, example: Example, bonds: Path, groups: Path) -> None:
    numbers = torch.from_numpy(choice_of(bonder, example).numbers)
    fitting.export(bonder, bonder_inputs([example]), Bonds._fields, bonds)
    fitting.export(scorer, {"groups": numbers[None]}, ["logits"], groups)
