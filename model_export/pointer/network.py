"""The pointer network: it encodes a method's statements, then points at a first and a last one.

The two pointers are chosen together, by one softmax over the pairs that can be extracted. The
encoder passes messages along the statement tree in place of running an LSTM over lines: that needs
no padding and no loop over time, and a sibling is one step away however much is nested between.
"""

from dataclasses import dataclass

import torch
from torch import Tensor, nn
from torch.nn.functional import embedding, embedding_bag, relu

from cleave.models.pointer import span_counts, statement_counts
from cleave.models.pointer.outline import BAG_WORDS, BLOCK_KINDS, KEY_WORDS, STATEMENT_KINDS

WORD_WIDTH = 32
_ADDITIVE = len(statement_counts.ADDITIVE)


@dataclass(frozen=True)
class Shape:
    width: int = 64
    layers: int = 3
    span_width: int = 128


class PointerNetwork(nn.Module):
    def __init__(self, word_vectors: Tensor, shape: Shape) -> None:
        super().__init__()
        width, span_width = shape.width, shape.span_width
        self.words = nn.Parameter(word_vectors.clone())
        self.kinds = nn.Parameter(torch.randn(len(STATEMENT_KINDS), width) * 0.3)
        self.blocks = nn.Parameter(torch.randn(len(BLOCK_KINDS), width) * 0.3)
        self.read_words = nn.Linear((KEY_WORDS + 1) * WORD_WIDTH, width)
        self.read_counts = nn.Linear(len(statement_counts.COLUMNS) + _ADDITIVE, width)
        self.layers = nn.ModuleList(_TreeLayer(width) for _ in range(shape.layers))
        self.norm = nn.LayerNorm(width)
        self.as_first = nn.Linear(3 * width, span_width)
        self.as_last = nn.Linear(2 * width, span_width)
        self.as_inside = nn.Linear(width, span_width)
        self.read_span = nn.Linear(len(span_counts.COLUMNS) + 2 * _ADDITIVE, span_width)
        self.score = nn.Sequential(
            nn.ReLU(),
            nn.Linear(span_width, span_width // 2),
            nn.ReLU(),
            nn.Linear(span_width // 2, 1),
        )
        self.dropout = nn.Dropout()

    def forward(
        self, symbols: Tensor, counts: Tensor, links: Tensor, bounds: Tensor, span_counts: Tensor
    ) -> Tensor:
        """A score for each span; the arguments are the fields of `Features`."""
        counts, links = counts.float(), links.long()
        previous, following, parent, end = links.unbind(1)
        first, last, signature = bounds.long().unbind(1)
        totals = _running_sum(counts[:, :_ADDITIVE])
        nested = _rows(totals, end) - totals[:-1]

        state = self._read(symbols.long(), torch.cat([counts, nested], 1))
        for layer in self.layers:
            state = layer(state, links, nested[:, :1])
        state = self.norm(state)

        stop = _rows(end, last)
        sums = _rows(totals, stop) - _rows(totals, first)
        shares = sums / (_rows(nested, signature) + 1)
        described = torch.cat([_squashed(span_counts.float()), _squashed(sums), 2 * shares], 1)
        # Projecting per statement and gathering per span is far cheaper than the reverse.
        starts = self.as_first(torch.cat([state, _rows(state, previous), _rows(state, parent)], 1))
        ends = self.as_last(torch.cat([state, _rows(state, following)], 1))
        inside = _between(self.as_inside(state), first, stop, self.training) / sums[:, :1]
        span = _rows(starts, first) + _rows(ends, last) + inside + self.read_span(described)
        scores: Tensor = self.score(span)
        return scores[:, 0]

    def _read(self, symbols: Tensor, counts: Tensor) -> Tensor:
        keys, bag = symbols[:, 2:].split_with_sizes([KEY_WORDS, BAG_WORDS], 1)
        if self.training:  # The same sum, without a vector per word in memory.
            summed = embedding_bag(bag, self.words, mode="sum", padding_idx=0)
        else:
            summed = (embedding(bag, self.words) * (bag > 0)[:, :, None]).sum(1)
        words = torch.cat([embedding(keys, self.words).flatten(1), summed / 3], 1)
        kinds = _rows(self.kinds, symbols[:, 0]) + _rows(self.blocks, symbols[:, 1])
        state: Tensor = self.read_words(self.dropout(words)) + self.read_counts(_squashed(counts))
        return state + kinds


class _TreeLayer(nn.Module):
    """Each statement hears from its two neighbours, its parent, and all that is nested in it."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.norm = nn.LayerNorm(width)
        self.mix = nn.Linear(5 * width, 2 * width)
        self.out = nn.Linear(2 * width, width)

    def forward(self, state: Tensor, links: Tensor, sizes: Tensor) -> Tensor:
        own = self.norm(state)
        neighbours = _rows(own, links[:, :3].flatten()).reshape(-1, 3 * self.out.out_features)
        totals = _running_sum(own if self.training else own.double())
        nested = (_rows(totals, links[:, 3]) - totals[:-1]).float() / sizes
        heard: Tensor = self.out(relu(self.mix(torch.cat([own, neighbours, nested], 1))))
        return state + heard


def _between(values: Tensor, start: Tensor, stop: Tensor, training: bool) -> Tensor:
    """Sums of ranges of rows. Doubles keep a method's scores independent of its batch."""
    totals = _running_sum(values if training else values.double())
    return (_rows(totals, stop) - _rows(totals, start)).float()


def _running_sum(values: Tensor) -> Tensor:
    return torch.cat([torch.zeros_like(values[:1]), values.cumsum(0)])


def _rows(table: Tensor, numbers: Tensor) -> Tensor:
    return table.index_select(0, numbers)


def _squashed(counts: Tensor) -> Tensor:
    return (counts + 1).log()
