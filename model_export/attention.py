"""A transformer layer whose attention takes a bias, for padding and for known relations."""

from torch import Tensor, nn

HIDDEN = -1e4
"""The bias that hides a position."""


class Layer(nn.Module):
    def __init__(self, width: int, heads: int) -> None:
        super().__init__()
        self.heads = heads
        self.project = nn.Sequential(nn.LayerNorm(width), nn.Linear(width, 3 * width))
        self.merge = nn.Linear(width, width)
        self.refine = nn.Sequential(
            nn.LayerNorm(width), nn.Linear(width, 2 * width), nn.ReLU(), nn.Linear(2 * width, width)
        )
        self.head_width = width // heads

    def forward(self, states: Tensor, bias: Tensor) -> Tensor:
        """`bias` broadcasts to batch × heads × length × length."""
        shape = (states.shape[0], -1, 3, self.heads, self.head_width)
        query, key, value = self.project(states).reshape(shape).permute(2, 0, 3, 1, 4).unbind()
        scores = query * self.head_width**-0.5 @ key.transpose(2, 3) + bias.to(query.dtype)
        states = states + self.merge((scores.softmax(-1) @ value).transpose(1, 2).flatten(2))
        refined: Tensor = states + self.refine(states)
        return refined
