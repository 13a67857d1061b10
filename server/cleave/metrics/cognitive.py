"""Cognitive complexity, as Sonar defines it, and where each point of it comes from."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from cleave.java.body import Branch
from cleave.java.model import Method

NESTED = frozenset({"if", "ternary", "switch", "loop", "catch"})
_FLAT = frozenset({"else-if", "else", "labeled-jump", "recursion", "logical"})
_NESTING_WORD = re.compile(r"\b(?:if|for|while|switch|catch|new)\b|\?|->")
_FLAT_WORD = re.compile(r"\b(?:else|break|continue)\b|&&|\|\|")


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
    nesting = len(_NESTING_WORD.findall(method.text)) + method.text.count("class ")
    flat = len(_FLAT_WORD.findall(method.text)) + method.text.count(method.name)
    return nesting * (nesting + 1) // 2 + flat
