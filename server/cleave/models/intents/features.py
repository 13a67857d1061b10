"""Folds each statement, without those nested in it, into one row of numbers."""

import re
from bisect import bisect_left
from collections.abc import Sequence
from functools import cache, lru_cache
from itertools import chain
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from cleave.java import lexer
from cleave.java.body import Block, Statement
from cleave.java.model import Method
from cleave.java.words import subtokens
from cleave.models import lexicon

MOST_STATEMENTS = 256
"""A longer method is sampled evenly, because attention costs the square of its length."""

# The columns of a row. Fold2Vec reads the first two groups; the rest is the statement's context.
WORDS = slice(0, 12)
SYNTAX = slice(12, 20)
NAMES = slice(20, 28)
"""Numbered per method: its variables from 1, other identifiers from `VARIABLES`."""
WRITTEN = 28
BLOCK = 29
END = 30
"""The row after those of its nested statements."""
BLOCK_KIND = 31
GAP = 32
DEPTH = 33
LINES = 34
WIDTH = 35

SYMBOLS = 256
"""Node types and block kinds are hashed to this many numbers."""
VARIABLES = 48
ALL_NAMES = 160
LEVELS = 8
"""Gaps, depths and sizes stay below this."""

_IDENTIFIER = re.compile(r"[A-Za-z_$][\w$]*")
_LONGEST_TEXT = 400
_PADDING = [0] * WIDTH
_NO_GAP, _BLANK, _COMMENT, _OPENING = 0, 1, 2, 3


class Folded(NamedTuple):
    statements: list[Statement]
    """In source order."""
    rows: NDArray[np.int16]


class _Place(NamedTuple):
    statement: Statement
    block: Block
    position: int
    depth: int


def fold(method: Method) -> Folded:
    """Raises `TooComplexError`."""
    places = _places(method)
    places = places[:: (len(places) - 1) // MOST_STATEMENTS + 1 or 1]
    statements = [place.statement for place in places]
    starts = [statement.start for statement in statements]
    names, blocks = _Names(method), dict[Block, int]()
    cells: list[int] = []
    for place in places:
        statement = place.statement
        text = method.own_text(statement)[:_LONGEST_TEXT]
        identifiers = dict.fromkeys(_IDENTIFIER.findall(text))
        cells += _fitted([*dict.fromkeys(chain(*map(_words, identifiers)))], WORDS)
        cells += _symbols(statement.kind, *statement.syntax[:7])
        cells += _fitted(sorted(filter(None, map(names.__getitem__, identifiers))), NAMES)
        cells += (
            names[_written(method, statement)],
            blocks.setdefault(place.block, len(blocks)),
            bisect_left(starts, statement.end),
            _symbol(place.block.kind),
            _gap(method, place),
            min(place.depth, LEVELS - 1),
            min((statement.last_line - statement.first_line).bit_length(), LEVELS - 1),
        )
    return Folded(statements, np.array(cells, np.int16).reshape(-1, WIDTH))


def fold_words(words: Sequence[str]) -> list[int]:
    """Makes the row of a lone call."""
    row = _fitted(list(map(lexicon.number_of, words[: WORDS.stop])), WORDS)
    row += _symbols("expression_statement", "method_invocation") + _PADDING[SYNTAX.stop :]
    row[END] = 1
    return row


class _Names(dict[str, int]):
    """Numbers identifiers as they come. A method with too many reuses numbers."""

    def __init__(self, method: Method) -> None:
        variables = dict.fromkeys(variable.name for variable in method.body.variables)
        super().__init__((name, 1 + i % (VARIABLES - 1)) for i, name in enumerate(variables))

    def __missing__(self, name: str) -> int:
        if not name or name in lexer.KEYWORDS:
            return 0
        return self.setdefault(name, VARIABLES + len(self) % (ALL_NAMES - VARIABLES))


def _places(method: Method) -> list[_Place]:
    places, pending = [], [(method.body.block, 0)]
    for block, depth in pending:
        for position, statement in enumerate(block.statements):
            places.append(_Place(statement, block, position, depth))
            if statement.blocks:
                pending += [(b, depth + (b.kind != "else-if")) for b in statement.blocks]
    return sorted(places, key=lambda place: place.statement.start)


def _written(method: Method, statement: Statement) -> str:
    """The variable that the statement itself assigns; of several, the first."""
    if statement.kind.endswith("for_statement") or not statement.blocks:
        declared = statement.first_variable < statement.next_variable
        if declared:
            return method.body.variables[statement.first_variable].name
        if statement.writes:
            return method.body.among(statement.writes)[0].name
    return ""


def _gap(method: Method, place: _Place) -> int:
    """What its author put above it: developers set their paragraphs apart."""
    source, statement = method.source, place.statement
    if not place.position:
        above = source.data[place.block.start : statement.start]
        return _OPENING + (_COMMENT if b"/" in above else _NO_GAP)
    line = place.block.statements[place.position - 1].last_line + 1
    if line >= statement.first_line:
        return _NO_GAP
    return _COMMENT if b"/" in source.data[source.line_start(line) : statement.start] else _BLANK


def _fitted(numbers: list[int], columns: slice) -> list[int]:
    return (numbers + _PADDING)[: columns.stop - columns.start]


@lru_cache(maxsize=20_000)
def _words(identifier: str) -> tuple[int, ...]:
    return tuple(map(lexicon.number_of, subtokens(identifier)))


@lru_cache(maxsize=5_000)
def _symbols(*kinds: str) -> list[int]:
    return _fitted(list(map(_symbol, kinds)), SYNTAX)


@cache
def _symbol(kind: str) -> int:
    return 1 + crc32(kind.encode()) % (SYMBOLS - 1)
