"""All of a method's metrics at once."""

import re
from collections import Counter
from dataclasses import dataclass
from types import SimpleNamespace

from radon.metrics import halstead_visitor_report, mi_compute

from cleave.analysis.cognitive import cognitive_complexity
from cleave.java import lexer
from cleave.java.model import Method

_DECISIONS = frozenset(
    {"if", "else-if", "ternary", "case", "guard", "loop", "catch", "logical", "logical-repeat"}
)
_CODE_LINE = re.compile(r"\S[^\r\n]*")
_OPERAND = re.compile(r"""[\w$"'\x80-\U0010ffff]|\.\d""")
_OPERATOR_WORDS = lexer.KEYWORDS - {"true", "false", "null", "this"}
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
        maintainability_index=mi_compute(halstead.volume, cyclomatic, lines, 0),
    )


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
