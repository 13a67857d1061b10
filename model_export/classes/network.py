"""Two small networks: one reads pairs of methods, and the other scores whole groups."""

import torch
from torch import Tensor, nn

from cleave.models.classes.features import WORD_BUCKETS
from model_export.attention import HIDDEN

_WORD, _METHOD, _PAIR, _GROUP = 8, 48, 24, 96


class Bonder(nn.Module):
    """Tells which methods would move, and which would follow each."""

    def __init__(self, method_numbers: int, pair_numbers: int) -> None:
        super().__init__()
        self.words = nn.Embedding(WORD_BUCKETS, _WORD, padding_idx=0)
        nn.init.normal_(self.words.weight, std=0.02)
        self.method = _layer(method_numbers + 2 * _WORD, _METHOD)
        self.pair = nn.Linear(pair_numbers, _PAIR)
        self.first_ends = nn.Linear(_METHOD, 2 * _PAIR)
        self.attention = nn.Linear(_PAIR, 2)
        self.update = _layer(3 * _METHOD + 2 * _PAIR, _METHOD)
        self.second = nn.Linear(_PAIR, _PAIR)
        self.paths = nn.Linear(4, _PAIR, bias=False)
        self.second_ends = nn.Linear(_METHOD, 2 * _PAIR)
        self.following = nn.Linear(_PAIR, 1)
        self.leaving = nn.Sequential(_layer(_METHOD, _PAIR), nn.Linear(_PAIR, 1))

    def forward(self, methods: Tensor, names: Tensor, pairs: Tensor) -> tuple[Tensor, Tensor]:
        """Gives the fields of `Bonds`, for a batch. The pairs come in one row after another, and a
        method of zeros is padding."""
        absent = HIDDEN * (methods.abs().sum(2) == 0)
        kept = (torch.rand(names.shape) > 0.3) if self.training else 1
        words = self.words(names * kept)
        states = self.method(torch.cat([methods, words[:, :, 0], words.sum(2)], 2))
        links = self.pair(pairs).reshape(methods.shape[0], methods.shape[1], -1, _PAIR)
        links = _joined(links, self.first_ends(states))
        weights = (2 * self.attention(links) + absent[:, None, :, None]).softmax(2).transpose(2, 3)
        near = weights.transpose(1, 2)
        heard = [(near @ states[:, None]).transpose(1, 2), weights @ links]
        states = states + self.update(torch.cat([states, *(each.flatten(2) for each in heard)], 2))
        # Two methods that are close to a third are close to each other.
        paths = torch.cat([near @ near, near @ near.transpose(2, 3)], 1).permute(0, 2, 3, 1)
        links = self.second(links) + self.paths((20 * paths).log1p())
        following = self.following(_joined(links, self.second_ends(states)))[..., 0]
        return (self.leaving(states)[..., 0] + absent).log_softmax(1), 2 * following - 2


class Scorer(nn.Module):
    """Gives each group a logit."""

    def __init__(self, numbers: int) -> None:
        super().__init__()
        self.direct = nn.Linear(numbers, 1)
        self.deep = nn.Sequential(nn.Linear(numbers, _GROUP), nn.ReLU(), nn.Linear(_GROUP, 1))

    def forward(self, groups: Tensor) -> Tensor:
        scores: Tensor = (self.direct(groups) + self.deep(groups))[..., 0]
        return scores


def _layer(inputs: int, outputs: int) -> nn.Module:
    return nn.Sequential(nn.Linear(inputs, outputs), nn.ReLU(), nn.Dropout(0.15))


def _joined(links: Tensor, ends: Tensor) -> Tensor:
    return (links + ends[:, :, None, :_PAIR] + ends[:, None, :, _PAIR:]).relu()
