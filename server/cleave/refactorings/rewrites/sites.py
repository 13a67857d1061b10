"""A statement with its surroundings: what a rewrite asks before it decides."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from operator import eq
from typing import NamedTuple

from cleave.java import lexer
from cleave.java.body import Block, Statement
from cleave.java.conditions import Condition, condition_of
from cleave.java.effects import NORMAL
from cleave.java.model import Method
from cleave.java.positions import Source
from cleave.java.snippets import Snippet
from cleave.java.style import Layout, after_comments, indent_at
from cleave.java.syntax import Leave, Syntax
from cleave.refactorings.rewrites.habits import Habits

_DEEPEST = 20
"""Each level would measure all the levels in it once more."""


class Replacement(NamedTuple):
    """New code for all from the start of a site to `end`."""

    wording: str
    end: int
    code: Snippet
    is_debatable: bool = False


def sites_in(method: Method, layout: Layout, habits: Habits) -> Iterator[Site]:
    """Yields, in source order, the choices that begin a line in braces, and their `else if`s.

    Elsewhere a rewrite would have no room for more statements, or could capture an `else`.
    """
    blocks = [method.body.block, *(b for s in method.body.statements() for b in s.blocks)]
    source = method.source
    heads = (
        Site(method, layout, habits, block, index, statement.start)
        for block in blocks
        if not block.bare and block.nesting <= _DEEPEST
        for index, statement in enumerate(block.statements)
        if _is_choice(statement)
        and not source.data[source.line_start(statement.first_line) : statement.start].strip()
    )
    yield from sorted((arm for head in heads for arm in head.arms), key=lambda site: site.start)


def _is_choice(statement: Statement) -> bool:
    is_ladder = statement.kind == "return_statement" and "ternary_expression" in statement.syntax
    return is_ladder or statement.kind == "if_statement"


@dataclass(eq=False)
class Site:
    method: Method
    layout: Layout
    habits: Habits
    block: Block
    index: int
    chain_start: int
    """That of the first `if`, if this is an `else if`; else its own."""
    earlier_arm: Site | None = None

    def __post_init__(self) -> None:
        self.statement = self.block.statements[self.index]
        self.is_if = self.statement.kind == "if_statement"
        last = self.statement.blocks[-1] if self.is_if else None
        self.otherwise = last if last and last.kind in ("else", "else-if") else None

    @property
    def source(self) -> Source:
        return self.method.source

    @property
    def start(self) -> int:
        return self.statement.start

    @property
    def end(self) -> int:
        """With the comments that follow on its line."""
        return after_comments(self.source, self.statement.end)

    @property
    def indent(self) -> str:
        return indent_at(self.source, self.chain_start)

    @cached_property
    def syntax(self) -> Syntax:
        return self.method.syntax_of(self.statement)

    @property
    def following(self) -> list[Statement]:
        return self.block.statements[self.index + 1 :]

    @property
    def next(self) -> Site | None:
        has_next = self.index + 1 < len(self.block.statements)
        return self.at(self.block, self.index + 1) if has_next else None

    @property
    def previous(self) -> Site | None:
        """The statement before it, or for an `else if` the arm before it."""
        return self.at(self.block, self.index - 1) if self.index else self.earlier_arm

    def at(self, block: Block, index: int = 0) -> Site:
        start = block.statements[index].start
        return Site(self.method, self.layout, self.habits, block, index, start)

    @property
    def is_else_if(self) -> bool:
        return self.block.kind == "else-if"

    @property
    def test(self) -> Syntax:
        """An `if`'s condition, without the brackets of the `if`."""
        return self.syntax.children[0].children[0]

    @cached_property
    def condition(self) -> Condition:
        return condition_of(self.test)

    @property
    def then(self) -> Block:
        return next(block for block in self.statement.blocks if block.kind == "then")

    @property
    def arms(self) -> Iterator[Site]:
        """Itself, and each `else if` that follows."""
        arm = self
        yield arm
        while (otherwise := arm.otherwise) and otherwise.kind == "else-if":
            yield (arm := replace(arm, block=otherwise, index=0, earlier_arm=arm))

    @property
    def lone_if(self) -> Site | None:
        """The `if` without an `else` that is all of this one's body."""
        inner = self.at(self.then) if len(self.then.statements) == 1 else None
        is_lone = inner and inner.is_if and not inner.otherwise and inner.then.statements
        return inner if is_lone else None

    @property
    def continues_a_series(self) -> bool:
        """The `if` before it asks much the same of something else, so the two should look alike."""
        previous = self.previous
        if not previous or not previous.is_if or leaves(previous.then) != leaves(self.then):
            return False
        one, other = (lexer.tokens(each.test.text) for each in (previous, self))
        return len(one) == len(other) > 2 and 2 * sum(map(eq, one, other)) > len(one)

    @property
    def is_commented(self) -> bool:
        """A comment on a line of its own stands before it."""
        before = self.block.statements[self.index - 1].end if self.index else self.block.start
        if self.index:
            before = after_comments(self.source, before)
        return bool(lexer.comments(self.source.slice(before, self.start)))

    def bindings(self, start: int, end: int) -> list[str]:
        """Gives the names that the patterns between those offsets declare."""
        own = self.method.body.variables
        return [v.name for v in own if v.kind == "binding" and start <= v.start < end]

    def may_unwrap(self, block: Block) -> bool:
        """Tells whether later code is safe from the names that would reach it without the braces.

        Those are the block's own, and any that a pattern in this statement binds.
        """
        variables, names = self.method.body.variables, self.bindings(self.start, self.statement.end)
        for statement in block.statements:
            if statement.kind.endswith("_declaration"):
                declared = variables[statement.first_variable : statement.next_variable]
                names += [variable.name for variable in declared]
        # The cases of a switch share one scope.
        holders = (a for a in self.syntax.ancestors() if a.kind != "switch_block_statement_group")
        later = self.source.slice(self.statement.end, next(holders).end) if names else ""
        return set(lexer.tokens(later)).isdisjoint(names)


def leaves(code: Block | Statement) -> bool:
    """Tells whether it never reaches its end."""
    return NORMAL not in code.effect.exits


def is_short(statements: Sequence[Statement]) -> bool:
    """Tells whether they are few and plain enough for the body of a guard clause."""
    return 0 < len(statements) <= 3 and not any(statement.blocks for statement in statements)


def returned(statement: Syntax) -> Syntax | None:
    """Gives its value, if it is a `return` with one."""
    value = statement.value if isinstance(statement, Leave) else None
    return value if statement.kind == "return_statement" else None
