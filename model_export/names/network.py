"""A transformer reads a passage; a GRU writes its name, copying words or taking common ones."""

from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor, nn

from cleave.models import lexicon
from cleave.models.names import features as f
from model_export.attention import HIDDEN, Layer
from model_export.fitting import WordVectors

_LONGEST_NAME = 5
STEPS = _LONGEST_NAME + 1
END = 0
"""The choice that ends a name. Then come the common words, and then the passage's rows."""
_WIDTH, _HEADS, _LAYERS, _STATE = 128, 4, 3, 160
_BEAMS = 8


class Memory(NamedTuple):
    states: Tensor
    hiding: Tensor
    """A bias that hides the padding."""
    choices: Tensor
    """For each row, the one choice that stands for its word."""
    previous: Tensor
    """The choice of the word before it in its term, or -1."""
    words: Tensor
    """The lexicon's number for each choice."""


class Namer(nn.Module):
    common: Tensor
    choice_of: Tensor

    def __init__(self, data: Path, common: list[int]) -> None:
        """`common` are the numbers of the words that a name may have without copying them."""
        super().__init__()
        self.register_buffer("common", torch.tensor([0, *common]))
        choice_of = torch.zeros(lexicon.SIZE, dtype=torch.int32)
        choice_of[self.common] = torch.arange(len(self.common), dtype=torch.int32)
        self.register_buffer("choice_of", choice_of)
        self.words = WordVectors(data, _WIDTH)
        self.traits = nn.Embedding((f.WIDTH - f.ROLE) * f.LEVELS, _WIDTH)
        nn.init.normal_(self.traits.weight, std=0.3)
        self.before = nn.Linear(_WIDTH, _WIDTH, bias=False)
        self.links = nn.Parameter(torch.tensor([[4.0, 0, 0, 0], [0, 4, 0, 0]]))
        self.layers = nn.ModuleList(Layer(_WIDTH, _HEADS) for _ in range(_LAYERS))
        self.norm = nn.LayerNorm(_WIDTH)
        self.start = nn.Linear(_WIDTH, _STATE)
        self.cell = nn.GRUCell(2 * _WIDTH, _STATE)
        self.query = nn.Linear(_STATE, _WIDTH)
        self.blend = nn.Sequential(nn.Linear(_STATE + _WIDTH, _STATE), nn.GELU(), nn.Dropout(0.1))
        self.pointer = nn.Linear(_STATE, _WIDTH + 2)
        self.speaker = nn.Linear(_STATE, len(self.common))

    def matrices(self) -> list[Tensor]:
        """Those between the embeddings and the choices."""
        inner = nn.ModuleList([self.layers, self.start, self.cell, self.query, self.blend])
        return [weights for weights in inner.parameters() if weights.dim() == 2]

    def read(self, rows: Tensor) -> Memory:
        traits = rows[..., f.ROLE :] + f.LEVELS * torch.arange(f.WIDTH - f.ROLE)
        states = self.words(rows[..., f.WORD]) + self._summed(traits)
        continues = rows[..., f.PIECE] > 1
        states = states + self.before(states.roll(1, 1)) * continues[..., None]
        hiding = HIDDEN * (rows[..., f.ROLE] == 0).float()[:, None]
        terms, first = (~continues).long().cumsum(1), rows[..., f.FIRST]
        bias = hiding[:, None]
        for link, group in zip(self.links, (terms, first), strict=True):
            bias = bias + link[:, None, None] * (group[..., None] == group[:, None])[:, None]
        for layer in self.layers:
            states = layer(states, bias)

        common = self.choice_of[rows[..., f.WORD]].long()
        choices = torch.where((common > 0) | (first == 0), common, len(self.common) + first)
        previous = torch.where(continues, choices.roll(1, 1), -1)
        words = torch.cat([self.common.expand(rows.shape[0], -1), rows[..., f.WORD]], 1)
        return Memory(self.norm(states), hiding, choices, previous, words)

    def loss(self, rows: Tensor, names: Tensor) -> Tensor:
        """`names` are laid out by `spelt`. A word that is out of reach costs nothing."""
        memory, count = self.read(rows), len(self.common)
        numbers, places = names.unbind(2)
        common = self.choice_of[numbers.clamp(min=0)].long()
        wanted = torch.where((common > 0) | (places == 0), common, count + places)
        is_known = (wanted > 0) | (numbers == END)
        said = nn.functional.pad(wanted[:, :-1], (1, 0))
        state, states = self._first_state(memory)[:, 0], []
        for heard in self._hear(memory, said).unbind(1):
            state = self.cell(heard.float(), state.float())
            states.append(state)
        logs = self._scores(memory, torch.stack(states, 1), said).float().log_softmax(-1)
        copies = logs[..., count:] + HIDDEN * (memory.choices[:, None] != wanted[..., None])
        spoken = logs.gather(2, wanted[..., None]) + HIDDEN * (wanted[..., None] >= count)
        return -(torch.cat([spoken, copies], 2).logsumexp(2) * is_known).sum() / len(names)

    def forward(self, rows: Tensor) -> tuple[Tensor, Tensor]:
        """Beam search. Gives names, batch × beam × word, and their log-probabilities.

        A word is the lexicon's number, or minus the row to copy it from; 0 ends the name.
        """
        memory = self.read(rows)
        state = self._first_state(memory)
        names = torch.zeros_like(rows[:, :1, :1])
        totals = names[..., 0].float()
        for length in range(_LONGEST_NAME + 1):
            said = names[..., -1]
            state = self.cell(self._hear(memory, said).flatten(0, 1), state.flatten(0, 1))
            state = state.reshape(rows.shape[0], -1, _STATE)
            chances = self._chances(memory, state, names)
            ending = (torch.arange(chances.shape[2]) == END).float()
            if length:
                chances = torch.where((said == END)[..., None], ending, chances)
            if length in (0, _LONGEST_NAME):
                chances = chances * (ending if length else 1 - ending)
            best, index = (chances * totals.exp()[..., None]).flatten(1).topk(_BEAMS)
            beams, totals = (index // chances.shape[2])[..., None], (best + 1e-30).log()
            state = state.gather(1, beams.expand(-1, -1, _STATE))
            names = names.gather(1, beams.expand(-1, -1, length + 1))
            names = torch.cat([names, index[..., None] - beams * chances.shape[2]], 2)
        names, common = names[..., 1:], len(self.common)
        spoken = self.common[names.clamp(max=common - 1)]
        return torch.where(names < common, spoken, common - names), totals

    def _summed(self, traits: Tensor) -> Tensor:
        if not self.training:
            summed: Tensor = self.traits(traits).sum(2)
            return summed
        # The same sum, with a far cheaper gradient.
        chosen = torch.zeros(*traits.shape[:2], self.traits.num_embeddings).scatter_(2, traits, 1)
        return chosen @ self.traits.weight

    def _first_state(self, memory: Memory) -> Tensor:
        return torch.tanh(self.start(memory.states[:, :1]))

    def _hear(self, memory: Memory, said: Tensor) -> Tensor:
        """The last word, and the places where the passage has it."""
        places = ((memory.choices[:, None] == said[..., None]) & (memory.hiding == 0)).float()
        found = places / places.sum(2, keepdim=True).clamp(min=1) @ memory.states
        return torch.cat([self.words(memory.words.gather(1, said)), found], 2)

    def _scores(self, memory: Memory, state: Tensor, said: Tensor) -> Tensor:
        """For each common word, then for each row."""
        keys = memory.states.transpose(1, 2)
        attention = (self.query(state) * _WIDTH**-0.5 @ keys + memory.hiding).softmax(-1)
        blend = self.blend(torch.cat([state, attention @ memory.states], 2))
        pointer, carry_on, restart = self.pointer(blend).split([_WIDTH, 1, 1], 2)
        follows = (memory.previous[:, None] == said[..., None]).float()
        adjoins = (memory.choices.roll(1, 1)[:, None] == said[..., None]).float()
        copies = pointer * _WIDTH**-0.5 @ keys + (2 + carry_on) * follows + restart * adjoins
        return torch.cat([self.speaker(blend), copies + memory.hiding], 2)

    def _chances(self, memory: Memory, state: Tensor, names: Tensor) -> Tensor:
        """For each choice, with all its rows added up. No word is said twice."""
        chances = self._scores(memory, state, names[..., -1]).softmax(-1)
        spoken, copies = chances[..., : len(self.common)], chances[..., len(self.common) :]
        merged = torch.cat([spoken, torch.zeros_like(copies)], 2)
        merged = merged.scatter_add(2, memory.choices[:, None].expand_as(copies), copies)
        return merged.scatter(2, names, merged.gather(2, names) * (names == END))
