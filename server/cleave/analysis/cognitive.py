"""Cognitive complexity, as sonar-java counts it, and where each point of it comes from."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from cleave.java import lexer
from cleave.java.body import Branch
from cleave.java.model import Method

NESTED = frozenset({"if", "ternary", "switch", "loop", "catch"})
_FLAT = frozenset({"else-if", "else", "labeled-jump", "logical"})
# These may match too much, in a comment say, but never too little. A leading `\b` would triple
# their time.
_MAY_NEST = re.compile(
    r"""if\s*[(/](?<!else\ if\ \() | for\s*[(/] | while\s*[(/] | switch\s*[(/] | catch\s*[(/]
    | -> | \?(?![>,]|\ extends\ ) | class[\s/] | record[\s/] | enum[\s/] | interface[\s/]
    | new\b(?!(?:[^;{"'/]|"[^"\\\n]*"){0,200}+;)  # unless the statement ends before any brace
    """,
    re.VERBOSE,
)
_MAY_ADD_ONE = re.compile(r"else\b|break\b(?!;)|continue\b(?!;)|&&|\|\|")


class Increment(NamedTuple):
    line: int
    kind: str
    """As in `Branch`."""
    points: int
    """One, and one more for each level of nesting where that counts."""


def cognitive_complexity(method: Method) -> int:
    return cost(method.body.branches)


def increments(method: Method) -> list[Increment]:
    found = (Increment(branch.line, branch.kind, cost([branch])) for branch in method.body.branches)
    return [increment for increment in found if increment.points]


def cost(branches: Iterable[Branch], unnested_by: int = 0) -> int:
    """What the branches add, once moved out of that many levels of nesting."""
    return sum(
        1 + branch.nesting - unnested_by if branch.kind in NESTED else branch.kind in _FLAT
        for branch in branches
    )


def cognitive_bound(method: Method) -> int:
    """Never less than the complexity, and found without walking the body."""
    text = lexer.unescaped(method.text)
    nesting = len(_MAY_NEST.findall(text))
    nesting += text.count("enum")  # whose constants may have bodies, one level deeper
    return nesting * (nesting + 1) // 2 + len(_MAY_ADD_ONE.findall(text))
