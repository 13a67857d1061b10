"""Walks statements into `Statement`s and `Block`s, leaving each kind's rules to its handler."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple, TypeAlias

from tree_sitter import Node

from cleave.java.body import Block, Statement, Variable
from cleave.java.effects import NOTHING, THROW, Effect, Exit, Variables
from cleave.java.grammar import parts
from cleave.java.model import TooComplexError
from cleave.java.walk.expressions import Expressions, Nested
from cleave.java.walk.focus import FocusedExpressions
from cleave.java.walk.state import Walk

MAX_STATEMENTS = 10_000
_GUARDING = frozenset({"try_statement", "try_with_resources_statement", "synchronized_statement"})

Handler: TypeAlias = Callable[["Statements", Node], Effect]


class Embedded(NamedTuple):
    """A block of a switch expression."""

    block: Block
    result: Exit
    outer: Variables


class Statements:
    def __init__(self, walk: Walk, handlers: Mapping[str, Handler], nested: Nested) -> None:
        self.walk = walk
        self.handlers = handlers
        self.expressions = (FocusedExpressions if walk.focus else Expressions)(walk, nested)
        self.targets: dict[str, Exit] = {}
        """Where `break`, `continue`, `yield`, `break label` and `continue label` go from here."""
        self.yield_type = ""
        self.embedded: list[Embedded] = []
        """Those of the current statement."""

    @contextmanager
    def targeting(self, targets: Mapping[str, Exit]) -> Iterator[None]:
        outer, self.targets = self.targets, {**self.targets, **targets}
        yield
        self.targets = outer

    def block(self, kind: str, node: Node, bindings: Iterable[Variable] = ()) -> Block:
        """Adds the body of the current statement, braced or not, in a scope of its own."""
        scope = self.walk.open_scope()
        entered = self.walk.enter(bindings)
        bare = node.type not in ("block", "constructor_body")
        block = self.sequence(kind, [node] if bare else parts(node), node.start_byte, node.end_byte)
        block.bare, block.entry = bare, entered
        self.walk.close_scope(scope)
        return block

    def nested_block(self, kind: str, node: Node, bindings: Iterable[Variable] = ()) -> Block:
        """A block that counts as one level of nesting."""
        self.walk.nesting += 1
        block = self.block(kind, node, bindings)
        self.walk.nesting -= 1
        return block

    def sequence(self, kind: str, nodes: list[Node], start: int, end: int) -> Block:
        statements = []
        effect = NOTHING
        for node in nodes:
            if node.is_named:  # an empty statement is only a semicolon
                statements.append(self.statement(node, self.handlers[node.type]))
                effect = effect.then(statements[-1].effect)
        block = Block(kind, start, end, statements, effect, self.walk.nesting)
        block.in_lambda = bool(self.walk.function)
        self.walk.statement.blocks.append(block)
        return block

    def statement(self, node: Node, handler: Handler) -> Statement:
        walk = self.walk
        walk.statement_count += 1
        if walk.statement_count > MAX_STATEMENTS:
            raise TooComplexError(f"it has more than the limit of {MAX_STATEMENTS:,} statements")
        parent, outer_embedded = walk.statement, self.embedded
        statement = walk.statement = walk.summary(node.type, node)
        self.embedded = []
        outer_guard = walk.guarded_from
        if statement.kind in _GUARDING:
            walk.guarded_from = statement.start
        statement.effect = handler(self, node)
        walk.guarded_from, statement.next_variable = outer_guard, len(walk.variables)
        if statement.writes:
            statement.early_writes = _early_writes(statement, node, walk)
        for block, result, outer in self.embedded:
            # What follows inside an expression is not tracked, so all of it may still run.
            rest = Effect(statement.mentions & outer, dict.fromkeys(statement.effect.exits, 0))
            sequels = {way: sequel.then(rest, result) for way, sequel in block.sequels.items()}
            block.sequels = {**sequels, THROW: rest} if statement.kind in _GUARDING else sequels
        walk.statement, self.embedded = parent, outer_embedded
        parent.mentions |= statement.mentions
        parent.writes |= statement.writes
        parent.tied |= statement.tied
        parent.anchor = parent.anchor or statement.anchor
        return statement


def _early_writes(statement: Statement, node: Node, walk: Walk) -> Variables:
    if statement.kind == "expression_statement" and parts(node)[0] == walk.last_write:
        return walk.written_before_last
    if statement.kind not in ("if_statement", "block"):
        return statement.writes
    early = statement.condition.writes if statement.condition else 0
    for block in statement.blocks:
        for inner in block.statements:
            early |= inner.early_writes if inner is block.statements[-1] else inner.writes
    return early
