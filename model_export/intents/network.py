"""Fold2Vec's statement encoder, and a second stage that reads each statement in its method."""

from pathlib import Path

import torch
from torch import Tensor, nn

from cleave.models.intents import features as f
from model_export.attention import HIDDEN, Layer
from model_export.fitting import WordVectors

_WORDS, _SYNTAX, _UNITS = 64, 16, 24
FOLDED = _WORDS + _UNITS
_WIDTH, _HEADS, _LAYERS, _VECTOR = 64, 4, 3, 24
_REACH = 8
_RELATIONS = 8


class Folder(nn.Module):
    """One statement by itself: attention reads its words, and a BiLSTM its node types."""

    def __init__(self, data: Path) -> None:
        super().__init__()
        self.words = WordVectors(data, _WORDS)
        self.attention = nn.Linear(_WORDS, 1)
        self.places = nn.Parameter(torch.zeros(f.WORDS.stop))
        self.types = nn.Embedding(f.SYMBOLS, _SYNTAX)
        self.syntax = nn.LSTM(_SYNTAX, _UNITS, batch_first=True, bidirectional=True)
        self.norms = nn.ModuleList([nn.LayerNorm(_WORDS), nn.LayerNorm(_UNITS)])
        self.mix = nn.Sequential(nn.Linear(FOLDED, 128), nn.ReLU(), nn.Linear(128, _WORDS))

    def forward(self, rows: Tensor) -> Tensor:
        """Takes statements × columns."""
        words = rows[:, f.WORDS]
        vectors = self.words(words)
        scores = self.attention(vectors).transpose(1, 2) + self.places
        weights = (scores + HIDDEN * (words == 0)[:, None]).softmax(-1)
        topic = self.norms[0]((weights @ vectors)[:, 0])
        return torch.cat([topic, self.norms[1](self._shapes(rows[:, f.SYNTAX]))], 1)

    def place(self, folded: Tensor) -> Tensor:
        """The statement's point in the space where near statements lie close."""
        point: Tensor = (folded[:, :_WORDS] + self.mix(folded)) / 4
        return point

    def _shapes(self, types: Tensor) -> Tensor:
        if not self.training:
            return self._read(types)
        # A few sequences make up most statements, so each is read once.
        keys = (types << 8 * torch.arange(types.shape[1])).sum(1)
        distinct, places = torch.unique(keys, return_inverse=True)
        return self._read(distinct[:, None] >> 8 * torch.arange(types.shape[1]) & 255)[places]

    def _read(self, types: Tensor) -> Tensor:
        ends: Tensor = self.syntax(self.types(types))[1][0].sum(0)
        return ends


class Context(nn.Module):
    """Attention among a method's statements, guided by nesting, paragraphs and data flow."""

    def __init__(self) -> None:
        super().__init__()
        self.folded = nn.Sequential(nn.Dropout(0.1), nn.Linear(FOLDED, _WIDTH))
        self.kinds = nn.Embedding(f.SYMBOLS, _WIDTH)
        self.layout = nn.Embedding(3 * f.LEVELS, _WIDTH)
        self.flow = nn.Linear(2 * _RELATIONS + 4, _WIDTH)
        self.relations = nn.Linear(_RELATIONS, _LAYERS * _HEADS, bias=False)
        self.offsets = nn.Embedding(2 * _REACH + 1, _LAYERS * _HEADS)
        self.layers = nn.ModuleList(Layer(_WIDTH, _HEADS) for _ in range(_LAYERS))
        self.norm = nn.LayerNorm(_WIDTH)
        self.vector = nn.Linear(_WIDTH, _VECTOR)
        self.stride = nn.Linear(_WIDTH, _VECTOR)
        self.split = nn.Sequential(nn.Linear(2 * _WIDTH, 32), nn.ReLU(), nn.Linear(32, 1))
        for table in (self.kinds, self.layout):
            nn.init.normal_(table.weight, std=0.3)
        nn.init.normal_(self.relations.weight)

    def forward(self, folded: Tensor, rows: Tensor) -> tuple[Tensor, Tensor]:
        """A vector for each statement, and the log-odds that developers split such a method."""
        present = (rows[..., f.END] > 0).float()
        relations, crossings = _relations(rows, present)
        index = torch.arange(rows.shape[1])
        before = (index[:, None] > index).float()
        earlier = (relations * before).sum(3)
        totals = torch.cat([earlier, relations.sum(3) - earlier, crossings], 1).transpose(1, 2)
        layout = rows[..., f.GAP : f.LINES + 1] + f.LEVELS * torch.arange(3)
        states = self.folded(folded) + self.flow(totals.log1p())
        states = states + self.layout(layout).sum(2) + self.kinds(rows[..., f.BLOCK_KIND])

        offsets = self.offsets((index[:, None] - index).clamp(-_REACH, _REACH) + _REACH)
        bias = (2 * self.relations.weight @ relations.flatten(2)).reshape(
            rows.shape[0], _LAYERS * _HEADS, rows.shape[1], -1
        )
        bias = bias + offsets.permute(2, 0, 1) + HIDDEN * (1 - present)[:, None, None]
        for layer, own in zip(self.layers, bias.split(_HEADS, 1), strict=True):
            states = layer(states, own)
        states = self.norm(states).float() * present[..., None]
        return self._vectors(states, present), self._split(states, present)

    def _vectors(self, states: Tensor, present: Tensor) -> Tensor:
        """A change of subject moves all later statements along, which a sum of strides can say."""
        strides = (self.stride(states).float() * present[..., None]).cumsum(1)
        vectors: Tensor = self.vector(states).float() / 2 + strides / 16
        return vectors

    def _split(self, states: Tensor, present: Tensor) -> Tensor:
        mean = states.sum(1) / present.sum(1, keepdim=True).clamp(min=1)
        peaks = states.amax(1).relu()  # Padding is zero, and must make no difference.
        odds: Tensor = self.split(torch.cat([mean, peaks], 1))[:, 0].float()
        return odds


class Encoder(nn.Module):
    """What ships: both stages in one graph."""

    def __init__(self, folder: Folder, context: Context) -> None:
        super().__init__()
        self.folder, self.context = folder, context

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor, Tensor]:
        folded, shape = self.folder(rows.flatten(0, 1)), (rows.shape[0], rows.shape[1], -1)
        vectors, split = self.context(folded.reshape(shape), rows)
        return vectors, split, self.folder.place(folded).reshape(shape)


def _relations(rows: Tensor, present: Tensor) -> tuple[Tensor, Tensor]:
    """Batch × relation × statement × statement, and what flows past the start of each statement."""
    blank = torch.zeros(rows.shape[0], rows.shape[1], f.ALL_NAMES)
    uses = blank.scatter(2, rows[..., f.NAMES], torch.ones_like(rows[..., f.NAMES]).float())
    variables, others = uses[..., 1 : f.VARIABLES], uses[..., f.VARIABLES :]
    writes = (rows[..., f.WRITTEN, None] == torch.arange(1, f.VARIABLES)).float()
    feeds = writes @ variables.transpose(1, 2)
    index = torch.arange(rows.shape[1])
    holds = ((index[:, None] < index) & (index < rows[..., f.END, None])).float()
    blocks = rows[..., f.BLOCK]
    paragraphs = ((rows[..., f.GAP] == 1) | (rows[..., f.GAP] == 2)).float().cumsum(1)
    relations = [
        _shared(variables),
        _shared(others),
        feeds,
        feeds.transpose(1, 2),
        holds,
        holds.transpose(1, 2),
        (blocks[..., None] == blocks[:, None]).float(),
        (paragraphs[..., None] == paragraphs[:, None]).float(),
    ]
    others_present = (index[:, None] != index).float() * present[:, None, None]

    so_far = variables.cumsum(1) - variables
    seen, needed = so_far.clamp(max=1), (variables.sum(1, keepdim=True) - so_far).clamp(max=1)
    last_uses = variables * (so_far + 1 == variables.sum(1, keepdim=True)).float()
    crossings = [seen * needed, variables * seen, variables * (1 - seen), last_uses]
    return torch.stack(relations, 1) * others_present, torch.stack(crossings, 1).sum(3)


def _shared(uses: Tensor) -> Tensor:
    """A name that few statements use ties them more tightly."""
    return (uses / uses.sum(1, keepdim=True).clamp(min=1).sqrt()) @ uses.transpose(1, 2)
