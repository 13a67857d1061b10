"""The two models of Barzilay's thesis (2023), as baselines.

Both read a sentence-transformer's embedding of each line, and regress the first and last line
under an L1 loss. Sizes and rates are the thesis's.
"""

import random
from collections.abc import Iterator, Sequence
from typing import NamedTuple

import torch
from sentence_transformers import SentenceTransformer
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from model_export.fitting import fast, fit
from model_export.pointer.vocabulary import TEACHER

_HIDDEN, _BATCH, _RATE, _BETA = 32, 32, 2.3e-3, 10
_EPOCHS = 8
_MOST_TOKENS = 48


class Sample(NamedTuple):
    lines: Tensor
    """An embedding per line."""
    span: tuple[int, int]
    """Counted from 0."""


class SimpleRnn(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.encoder = nn.LSTM(width, _HIDDEN, batch_first=True)
        self.ends = nn.Linear(_HIDDEN, 2)

    def forward(self, lines: Tensor, lengths: Tensor) -> Tensor:
        states, _ = self.encoder(lines)
        ends: Tensor = self.ends(states[torch.arange(len(lines)), lengths - 1])
        return ends


class LstmPointer(nn.Module):
    """An LSTM decoder points twice, through additive attention and soft-argmax."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.encoder = nn.LSTM(width, _HIDDEN, batch_first=True)
        self.decoder = nn.LSTMCell(_HIDDEN, _HIDDEN)
        self.key, self.query = nn.Linear(_HIDDEN, _HIDDEN), nn.Linear(_HIDDEN, _HIDDEN)
        self.energy = nn.Linear(_HIDDEN, 1)

    def forward(self, lines: Tensor, lengths: Tensor) -> Tensor:
        states, _ = self.encoder(lines)
        places = torch.arange(lines.shape[1])
        hidden = states[torch.arange(len(lines)), lengths - 1]
        cell = pointed = torch.zeros_like(hidden)
        keys, ends = self.key(states), []
        for _ in range(2):
            hidden, cell = self.decoder(pointed, (hidden, cell))
            scores = self.energy(torch.tanh(keys + self.query(hidden)[:, None]))[:, :, 0]
            attention = (_BETA * scores).masked_fill(places >= lengths[:, None], -1e9).softmax(1)
            pointed = (attention[:, :, None] * states).sum(1)
            ends.append(attention @ places.float())
        return torch.stack(ends, 1)


def embedded(methods: Sequence[list[str]]) -> list[Tensor]:
    """Each distinct line is encoded once."""
    numbers: dict[str, int] = {}
    rows = [[numbers.setdefault(line.strip(), len(numbers)) for line in m] for m in methods]
    encoder = SentenceTransformer(TEACHER)
    encoder.max_seq_length = _MOST_TOKENS
    with fast():
        table = encoder.encode(list(numbers), batch_size=128, convert_to_tensor=True)
    # Unit vectors have tiny components, which an LSTM's first weights would barely notice.
    scaled = table.float().cpu() * table.shape[1] ** 0.5 / 4
    return [scaled[each] for each in rows]


def train_on(network: nn.Module, samples: Sequence[Sample]) -> None:
    by_length = sorted(samples, key=lambda sample: len(sample.lines))
    batches = [by_length[start : start + _BATCH] for start in range(0, len(samples), _BATCH)]

    def losses() -> Iterator[Tensor]:
        while True:
            for batch in random.sample(batches, len(batches)):
                spans = torch.tensor([sample.span for sample in batch])
                yield (pointed_at(network, [sample.lines for sample in batch]) - spans).abs().mean()

    fit(network, losses(), _EPOCHS * len(batches), _RATE)


def pointed_at(network: nn.Module, methods: list[Tensor]) -> Tensor:
    lengths = torch.tensor([len(lines) for lines in methods])
    ends: Tensor = network(pad_sequence(methods, batch_first=True), lengths)
    return ends
