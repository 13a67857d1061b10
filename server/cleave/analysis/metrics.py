"""A method's metrics, and quick bounds on them."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from math import log2
from types import SimpleNamespace
from typing import NamedTuple

from radon.metrics import halstead_visitor_report, mi_compute

from cleave.analysis.cognitive import cognitive_bound, cognitive_complexity
from cleave.java import lexer
from cleave.java.model import Method

_DECISIONS = frozenset(
    {"if", "else-if", "ternary", "case", "guard", "loop", "catch", "logical", "logical-repeat"}
)
_CODE_LINE = re.compile(r"\S[^\r\n]*")
_OPERAND = re.compile(r"""[\w$"']|[^\x00-\x7f]|\.\d""")
_OPERATOR_WORDS = lexer.KEYWORDS - {"true", "false", "null", "this"}
_UNLIMITED = 1_000_000
_CLOSERS = (")", "]", "}")


@dataclass(frozen=True, slots=True)
class Metrics:
    lines: int
    cyclomatic: int
    cognitive: int
    halstead_volume: float
    halstead_difficulty: float
    halstead_effort: float
    maintainability_index: float
    """From 0 to 100, without the formula's bonus for comments."""


class Size(NamedTuple):
    """Of a method, or the most that one may have."""

    complexity: int = _UNLIMITED
    lines: int = _UNLIMITED


def measure(method: Method) -> Metrics:
    """Raises `TooComplexError`."""
    lines = code_lines(method.text)
    cyclomatic = 1 + sum(branch.kind in _DECISIONS for branch in method.body.branches)
    halstead = halstead_visitor_report(_halstead_counts(method.tokens))
    return Metrics(
        lines=lines,
        cyclomatic=cyclomatic,
        cognitive=cognitive_complexity(method),
        halstead_volume=halstead.volume,
        halstead_difficulty=halstead.difficulty,
        halstead_effort=halstead.effort,
        maintainability_index=maintainability(halstead.volume, cyclomatic, lines),
    )


class Bounds:
    """The worst that a method's metrics can be, found from its text without walking its body."""

    def __init__(self, method: Method) -> None:
        self._method = method
        self._lines = method.last_line - method.first_line + 1
        self._is_counted = False
        self._cognitive: int | None = None

    def has_more_lines_than(self, lines: float) -> bool:
        if self._lines > lines and not self._is_counted:
            self._lines, self._is_counted = code_lines(self._method.text), True
        return self._lines > lines

    @property
    def cognitive(self) -> int:
        if self._cognitive is None:
            self._cognitive = cognitive_bound(self._method)
        return self._cognitive

    @property
    def maintainability(self) -> float:
        """A token takes a character, and a decision a point, a label or a guard."""
        text = lexer.unescaped(self._method.text)
        labels = sum(map(text.count, ("case", "when", ","))) if "case" in text else 0
        # Rounding the length up lets most short methods share an answer.
        return _lowest_index(len(text) | 63, 1 + self.cognitive + labels, self._lines)


@lru_cache(maxsize=4096)
def _lowest_index(length: int, cyclomatic: int, lines: int) -> float:
    return maintainability(length * log2(length), cyclomatic, lines)


def maintainability(volume: float, cyclomatic: float, lines: int) -> float:
    return float(mi_compute(volume, cyclomatic, lines, 0))


@lru_cache(maxsize=1)  # A method that its bounds do not clear is measured next.
def code_lines(text: str) -> int:
    """How many lines hold code."""
    return len(_CODE_LINE.findall(lexer.without_comments(text)))


def _halstead_counts(tokens: list[str]) -> SimpleNamespace:
    """Names and literals are operands. The rest are operators, a pair of brackets being one."""
    counts = Counter(tokens)
    for closer in _CLOSERS:
        del counts[closer]
    operands = [n for t, n in counts.items() if t not in _OPERATOR_WORDS and _OPERAND.match(t)]
    return SimpleNamespace(
        operands=sum(operands),
        distinct_operands=len(operands),
        operators=counts.total() - sum(operands),
        distinct_operators=len(counts) - len(operands),
    )
