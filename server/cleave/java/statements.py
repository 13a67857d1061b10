"""Walks statements into `Statement`s and `Block`s, leaving each kind's rules to its handler."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Mapping
from typing import TypeAlias

from tree_sitter import Node

from cleave.java.body import Block, Statement, Variable
from cleave.java.effects import NOTHING, THROW, Effect, Exit
from cleave.java.expressions import Expressions, Nested
from cleave.java.grammar import parts
from cleave.java.walk import Walk

Handler: TypeAlias = Callable[["Statements", Node], Effect]


class Statements:
    def __init__(self, walk: Walk, handlers: Mapping[str, Handler], nested: Nested) -> None:
        self.walk = walk
        self.handlers = handlers
        self.expressions = Expressions(walk, nested)
        self.targets: dict[str, Exit] = {}
        """Where `break`, `continue`, `yield`, `break label` and `continue label` go from here."""
        self.yield_type = ""
        self.embedded: list[Block] = []
        """The blocks of switch expressions in the current statement."""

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
                statements.append(self._statement(node))
                effect = effect.then(statements[-1].effect)
        block = Block(kind, start, end, statements, effect)
        self.walk.statement.blocks.append(block)
        return block

    def _statement(self, node: Node) -> Statement:
        walk = self.walk
        parent, outer_embedded = walk.statement, self.embedded
        first_line, last_line = node.start_point.row + 1, node.end_point.row + 1
        statement = walk.statement = Statement(
            node.type, node.start_byte, node.end_byte, first_line, last_line, len(walk.variables)
        )
        self.embedded = []
        statement.effect = self.handlers[statement.kind](self, node)
        statement.early_writes = _early_writes(statement, node)
        for block in self.embedded:
            # What follows inside an expression is not tracked, so all of it may still run.
            rest = Effect(statement.mentions, dict.fromkeys(statement.effect.exits, 0))
            ends = [way for way in block.sequels if way.kind == "yield"]
            block.sequels = {**block.sequels, **dict.fromkeys([*ends, THROW], rest)}
        walk.statement, self.embedded = parent, outer_embedded
        parent.mentions |= statement.mentions
        parent.writes |= statement.writes
        parent.tied |= statement.tied
        parent.anchor = parent.anchor or statement.anchor
        return statement


def _early_writes(statement: Statement, node: Node) -> int:
    if not statement.writes:
        return 0
    if statement.kind == "expression_statement":
        expression = parts(node)[0]
        if expression.type in ("assignment_expression", "update_expression"):
            # The walk left here what had been written before its last write to a variable.
            is_variable = parts(expression)[0].type == "identifier"
            return statement.early_writes if is_variable else statement.writes
    if statement.kind not in ("if_statement", "block"):
        return statement.writes
    early = statement.early_writes
    for block in statement.blocks:
        for inner in block.statements:
            early |= inner.early_writes if inner is block.statements[-1] else inner.writes
    return early
