"""A method as a table of statements in source order, which the span features build on.

Row 0 is the signature. It owns the top-level statements, and stands in for a missing neighbour.
Only ASCII names and line numbers are read, so encoding, indentation and line ends do not matter.
"""

import re
from collections import Counter
from itertools import chain
from typing import NamedTuple

from cleave.java import lexer
from cleave.java.body import Block, Statement
from cleave.java.model import Method
from cleave.models.pointer.vocabulary import PADDING, numbers_of

STATEMENT_KINDS = (
    *("other", "method", "constructor", "expression_statement", "local_variable_declaration"),
    *("if_statement", "for_statement", "enhanced_for_statement", "while_statement"),
    *("do_statement", "switch_expression", "try_statement", "try_with_resources_statement"),
    *("return_statement", "break_statement", "continue_statement", "throw_statement"),
    *("synchronized_statement", "block", "assert_statement", "explicit_constructor_invocation"),
)
BLOCK_KINDS = (
    *("block", "method", "lambda", "then", "else", "else-if", "loop", "case", "try", "catch"),
    *("finally", "synchronized"),
)
KEY_WORDS, BAG_WORDS = 3, 13

_STATEMENT_KIND = {kind: number for number, kind in enumerate(STATEMENT_KINDS)}
_BLOCK_KIND = {kind: number for number, kind in enumerate(BLOCK_KINDS)}
_NAME = re.compile(rb"[A-Za-z_]\w*")
_CALLED = re.compile(rb"(?<!\w)(?!(?:if|for|while|switch|catch|try)\()(\w++)\(")
_KEYWORDS = frozenset(keyword.encode() for keyword in lexer.KEYWORDS)
_NO_WORDS = (PADDING,) * BAG_WORDS


class Row(NamedTuple):
    statement: Statement
    block: Block
    position: int
    """In its block."""
    parent: int
    previous: int
    depth: int
    text: bytes
    """Without the nested blocks."""
    names: list[bytes]


class Outline:
    def __init__(self, method: Method) -> None:
        self.method = method
        block = method.body.block
        header = method.source.data[method.start : block.start]
        lines = method.first_line, method.last_line
        signature = Statement(method.kind, method.start, method.end, *lines, 0, blocks=[block])
        self.rows = [Row(signature, block, 0, 0, 0, 0, header, _NAME.findall(header))]
        self.ends = [0]
        """For each row, the row after the last one nested in it."""
        self._add(block, parent=0, depth=1)
        self.ends[0] = len(self.rows)
        self.names = [
            [name for name in dict.fromkeys(row.names) if name not in _KEYWORDS]
            for row in self.rows
        ]
        self.variables = {
            variable.name.encode("ascii", "replace") for variable in method.body.variables
        }

    def links(self) -> list[tuple[int, int, int, int]]:
        """Each row's previous sibling, next sibling, parent and end."""
        return [
            (
                row.previous,
                end if row.position + 1 < len(row.block.statements) and number else 0,
                row.parent,
                end,
            )
            for number, (row, end) in enumerate(zip(self.rows, self.ends, strict=True))
        ]

    def symbols(self) -> list[tuple[int, ...]]:
        """Each row's kind, its block's kind, its key words and its bag of words."""
        return [
            (
                _STATEMENT_KIND.get(row.statement.kind, 0),
                _BLOCK_KIND.get(row.block.kind, 0),
                *_words(row, names),
            )
            for row, names in zip(self.rows, self.names, strict=True)
        ]

    def repeats(self) -> list[tuple[int, ...]]:
        """How far each row is repeated in the method: repeated code is often what gets a name."""
        shapes = [
            (row.statement.kind, *[name for name in names if name not in self.variables][:4])
            for row, names in zip(self.rows, self.names, strict=True)
        ]
        texts = [tuple(row.names) for row in self.rows]
        pairs = [
            (shapes[row.previous], shape) for row, shape in zip(self.rows, shapes, strict=True)
        ]
        shape_count, text_count, pair_count = Counter(shapes), Counter(texts), Counter(pairs)
        earliest = dict(zip(shapes[::-1], range(len(shapes) - 1, -1, -1), strict=True))
        return [
            (
                shape_count[shape] > 1,
                text_count[text] > 1,
                pair_count[pair] > 1,
                earliest[shape] < number,
                pair[0] == shape,
            )
            for number, (shape, text, pair) in enumerate(zip(shapes, texts, pairs, strict=True))
        ]

    def _add(self, block: Block, parent: int, depth: int) -> None:
        data, previous = self.method.source.data, 0
        for position, statement in enumerate(block.statements):
            text, start = b"", statement.start
            for inner in statement.blocks:
                text, start = text + data[start : inner.start] + b" ", inner.end
            text += data[start : statement.end]
            number = len(self.rows)
            names = _NAME.findall(text)
            self.rows.append(Row(statement, block, position, parent, previous, depth, text, names))
            self.ends.append(0)
            for inner in statement.blocks:
                self._add(inner, number, depth + 1)
            self.ends[number], previous = len(self.rows), number


def _words(row: Row, names: list[bytes]) -> tuple[int, ...]:
    """The key words tell much alone: `log` or a declared type, and the verb and noun called."""
    called = _CALLED.search(row.text)
    callee = numbers_of(called[1]) if called else _NO_WORDS
    subject = numbers_of(names[0]) if names else _NO_WORDS
    bag = dict.fromkeys(chain.from_iterable(map(numbers_of, row.names[:BAG_WORDS])))
    return (subject[-1], callee[0], callee[-1], *bag, *_NO_WORDS)[: KEY_WORDS + BAG_WORDS]
