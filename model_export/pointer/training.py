"""Fits the network: cross-entropy over each host's choices."""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor

from cleave.models.pointer.features import Features, joined
from cleave.models.pointer.scores import softmax
from model_export.fitting import fit
from model_export.pointer.dataset import Example
from model_export.pointer.network import PointerNetwork

_HOSTS_PER_BATCH = 64
# A few huge hosts would otherwise take most of the time.
_MOST_RIVALS = 160


class Schedule(NamedTuple):
    epochs: int
    rate: float
    word_dropout: float = 0.1
    tunes_words: bool = True


def train(network: PointerNetwork, examples: Sequence[Example], schedule: Schedule) -> None:
    usable = [example for example in examples if example.targets and len(example.lines) > 1]
    starts = range(0, len(usable), _HOSTS_PER_BATCH)

    def losses() -> Iterator[Tensor]:
        while True:
            random.shuffle(usable)
            yield from (_loss(network, usable[i : i + _HOSTS_PER_BATCH]) for i in starts)

    network.dropout.p = schedule.word_dropout
    network.words.requires_grad_(schedule.tunes_words)
    linear = (each for each in network.modules() if isinstance(each, torch.nn.Linear))
    matrices = [each.weight for each in linear if each.out_features > 1]
    fit(network, losses(), schedule.epochs * len(starts), schedule.rate, matrices=matrices)


def predict(network: PointerNetwork, examples: Sequence[Example]) -> list[NDArray[np.float32]]:
    """The probability of each choice of each host."""
    network.eval()
    batches = (
        examples[i : i + _HOSTS_PER_BATCH] for i in range(0, len(examples), _HOSTS_PER_BATCH)
    )
    with torch.no_grad():
        return [
            softmax(scores.cpu().numpy())
            for batch in batches
            for scores in _scores(network, [e.features for e in batch]).split_with_sizes(
                [len(e.lines) for e in batch]
            )
        ]


def tensors(features: Features, device: torch.device) -> tuple[Tensor, ...]:
    return tuple(torch.from_numpy(array).to(device) for array in features)


def _loss(network: PointerNetwork, batch: Sequence[Example]) -> Tensor:
    sampled = [_sampled(example) for example in batch]
    scores = _scores(network, [features for features, _ in sampled])
    sizes = torch.tensor([len(features.bounds) for features, _ in sampled], device=scores.device)
    present = torch.arange(int(sizes.max()), device=scores.device) < sizes[:, None]
    table = scores.new_full(present.shape, -1e9).masked_scatter(present, scores)
    hosts = [host for host, (_, targets) in enumerate(sampled) for _ in targets]
    columns = [target for _, targets in sampled for target in targets]
    return -table.log_softmax(1)[hosts, columns].mean()


def _sampled(example: Example) -> tuple[Features, list[int]]:
    """The targets and some of their rivals."""
    features, count = example.features, len(example.lines)
    if count <= _MOST_RIVALS:
        return features, example.targets
    order = np.random.rand(count)
    order[example.targets] = -1
    kept = order.argsort()[:_MOST_RIVALS]
    thinned = features._replace(
        bounds=features.bounds[kept], span_counts=features.span_counts[kept]
    )
    return thinned, list(range(len(example.targets)))


def _scores(network: PointerNetwork, methods: list[Features]) -> Tensor:
    scores: Tensor = network(*tensors(joined(methods), network.words.device))
    return scores
