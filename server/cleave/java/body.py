"""The inside of a method as plain data. Offsets count bytes from the start of the file."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Container, Iterator, Mapping
from dataclasses import dataclass, field
from operator import attrgetter
from typing import Literal, NamedTuple

from cleave.java.effects import NOTHING, Effect, Exit, Variables

VariableKind = Literal["parameter", "local", "constant", "binding", "caught", "type"]
START, JUMP_START = attrgetter("start"), attrgetter("statement.start")
"""The keys by which branches and jumps are sorted."""


@dataclass(slots=True, eq=False)
class Body:
    block: Block
    variables: list[Variable]
    """In order of declaration, parameters first."""
    parameters: Variables
    branches: list[Branch]
    jumps: list[Jump]
    """Both in source order."""
    assignments: list[tuple[int, Variable]]
    """Where a variable's name is the target of an assignment, `++` or `--`."""
    clearings: list[tuple[Statement, Variable]]
    """The assignments that may be there to let an object be collected."""
    calls_collector: bool
    binds_after_a_loop: bool
    """As `while (!(o instanceof T t))` may. For javac 17, not if the loop holds a switch."""
    prologue_end: int
    """Where the call of `this(…)` or `super(…)` ends; 0 without one."""
    focused: Statement | None
    """See `Method.summary_of`."""

    def statements(self) -> Iterator[Statement]:
        """Every statement in source order, those of lambdas too, but not of nested classes."""
        pending = self.block.statements[::-1]
        while pending:
            statement = pending.pop()
            yield statement
            for block in reversed(statement.blocks):
                pending += reversed(block.statements)

    def jumps_out_of(self, start: int, end: int, ways: Container[Exit]) -> list[Jump]:
        first = bisect_left(self.jumps, start, key=JUMP_START)
        last = bisect_left(self.jumps, end, key=JUMP_START)
        return [jump for jump in self.jumps[first:last] if jump.exit in ways]

    def branches_in(self, start: int, end: int) -> list[Branch]:
        first = bisect_left(self.branches, start, key=START)
        last = bisect_left(self.branches, end, key=START)
        return self.branches[first:last]

    def among(self, variables: Variables) -> list[Variable]:
        found = []
        while variables:
            lowest = variables & -variables
            found.append(self.variables[lowest.bit_length() - 1])
            variables ^= lowest
        return found


@dataclass(slots=True, eq=False)
class Block:
    """Sibling statements: those in braces, those of a `case`, or a lone body without braces."""

    kind: str
    """method, lambda, block, then, else, else-if, loop, case, try, catch, finally, synchronized
    or labeled."""
    start: int
    end: int
    statements: list[Statement]
    effect: Effect
    nesting: int
    """As cognitive complexity counts it."""
    in_lambda: bool = False
    """It is a lambda's body, or lies in one."""
    bare: bool = False
    """It has no braces, so it can hold only one statement."""
    entry: Variables = 0
    """Definitely assigned between the start of the owning statement and this block."""
    sequels: Mapping[Exit, Effect] = field(default_factory=dict)
    """What the owning statement does after each exit of this block; the others pass through."""
    finish: Exit | None = None
    """The jump that means the same as reaching the end, such as a loop's `continue`."""


@dataclass(slots=True, eq=False)
class Statement:
    """The sets of variables cover nested statements too."""

    kind: str
    """The grammar's name for it, such as `if_statement`."""
    start: int
    end: int
    first_line: int
    last_line: int
    first_variable: int
    """How many variables are declared before it."""
    next_variable: int = 0
    """How many are declared up to its end."""
    effect: Effect = NOTHING
    mentions: Variables = 0
    writes: Variables = 0
    early_writes: Variables = 0
    """Written with more to run in this statement, which might throw."""
    tied: Variables = 0
    """Used in a way that needs the declaration itself, not just its value: local types,
    constants in constant expressions, and rethrown exceptions."""
    anchor: str = ""
    """Why it cannot leave its method, as a phrase such as "assigns the final field x"."""
    syntax: list[str] = field(default_factory=list)
    """The node types of its expressions in source order, without nested statements."""
    blocks: list[Block] = field(default_factory=list)
    condition: Statement | None = None
    """An `if` statement's condition, summed up as if it were a statement."""


@dataclass(slots=True, eq=False)
class Variable:
    """A parameter, local variable, pattern binding or local type."""

    name: str
    bit: Variables
    kind: VariableKind
    type: str
    """As declared, with array brackets; empty where the compiler infers it."""
    start: int
    """The offset of its name in its declaration."""
    modifiers: str = ""
    needs: Variables = 0
    """The local types in its type; itself, if its type has no name."""

    @property
    def is_closed_by_lombok(self) -> bool:
        """Its block ends in a call that the source does not show."""
        return "Cleanup" in self.modifiers


class Branch(NamedTuple):
    """A point where control divides or jumps."""

    kind: str
    """if, else-if, else, ternary, switch, case, loop, catch, labeled-jump, guard,
    logical (the first of a run of like operators) or logical-repeat."""
    start: int
    line: int
    nesting: int


class Jump(NamedTuple):
    """A `return`, `break`, `continue` or `yield` statement."""

    exit: Exit
    statement: Statement
    type: str
    """The declared type that receives its value; empty if there is none or it is inferred."""
    guarded_from: int
    """Where the innermost `try` or `synchronized` around it starts; -1 without one."""
