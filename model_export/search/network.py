"""One encoder for queries and methods: sums of word vectors, weighted by word and role."""

from pathlib import Path

import torch
from torch import Tensor, nn

from cleave.models.search import features as f
from model_export.fitting import WordVectors

_WIDTH, _HEADS = 192, 4


class Searcher(nn.Module):
    def __init__(self, data: Path) -> None:
        super().__init__()
        self.words = WordVectors(data, _WIDTH)
        self.roles = nn.Embedding(f.ROLES, _HEADS)
        nn.init.zeros_(self.roles.weight)
        self.importance = nn.Linear(_WIDTH, _HEADS)
        self.refine = nn.Sequential(
            nn.Linear(_HEADS * _WIDTH, 256), nn.ReLU(), nn.Dropout(0.1), nn.Linear(256, _WIDTH)
        )

    def forward(self, rows: Tensor) -> Tensor:
        """A vector of length 1 for each table."""
        vectors, present = self.words(rows[..., f.WORD]), rows[..., f.ROLE, None] > 0
        weights = torch.sigmoid(self.importance(vectors) + 4 * self.roles(rows[..., f.ROLE]))
        if self.training:
            present = present & (torch.rand(present.shape) > 0.1)
        sums = nn.functional.normalize((weights * present).transpose(1, 2) @ vectors, dim=2)
        return nn.functional.normalize(sums[:, 0] + self.refine(4 * sums.flatten(1)) / 8)
