"""A span that can be extracted, and the refusal of one that cannot."""

from dataclasses import dataclass
from typing import Literal

from cleave.analysis.cognitive import cost
from cleave.analysis.flow import Flow
from cleave.analysis.spans.accumulators import additions
from cleave.java.body import Jump, Statement, Variable
from cleave.java.effects import Exit, Variables
from cleave.java.model import Method
from cleave.java.syntax import Lambda, Syntax

Shape = Literal[
    "plain", "returning", "leaving", "guard", "lookup", "record", "predicate", "expression"
]
"""How the call reads:

plain      `f();` or `x = f();`
returning  `return f();` or `yield f();`
leaving    `f(); break;`
guard      `if (!f()) return;` or `if (f()) return;`
lookup     `T x = f(); if (x == null) return;`
record     `Pair pair = f(); x = pair.x(); y = pair.y();`
predicate  `if (f())`, in place of a condition
expression `f()`, in place of any other
"""


@dataclass(slots=True, eq=False)
class Span:
    """Statements `first` to `last` of a block, or an expression in the one statement."""

    method: Method
    flow: Flow
    first: int
    last: int
    start: int
    end: int
    first_line: int
    last_line: int
    shape: Shape
    inputs: Variables
    outputs: Variables
    """One at most, unless the shape is `record`."""
    scratch: Variables
    """Declared before the span, which uses them without needing their values."""
    redeclared: Variables
    """Declared in the span and used again after it, without their values."""
    exits: frozenset[Exit] = frozenset()
    """Those of the jumps that leave the span."""
    leaves_by: Exit | None = None
    """The jump that the caller must still make. The others only end the span."""
    kept: tuple[Statement, ...] = ()
    """Declarations that stay in the caller."""
    selected: range | None = None
    """The offsets that the user chose. Then their comments move too, and nothing else changes."""
    value_type: str = ""
    """That of an expression, where the file tells it."""

    @property
    def statements(self) -> list[Statement]:
        return self.flow.block.statements[self.first : self.last + 1]

    @property
    def text(self) -> str:
        return self.method.source.slice(self.start, self.end)

    @property
    def parameters(self) -> list[Variable]:
        return self.method.body.among(self.inputs)

    @property
    def arguments(self) -> list[Variable]:
        """The parameters that the new method is expected to have: all but an accumulator."""
        return self.method.body.among(self.inputs & ~(self.outputs * self.accumulates))

    @property
    def accumulates(self) -> bool:
        """It only adds to its one result, so the call can read `total += f();`."""
        return bool(self.additions)

    @property
    def additions(self) -> list[Syntax]:
        if not self.outputs & self.inputs or self.shape == "record":
            return []
        return additions(self.method, range(self.start, self.end), self.results[0])

    @property
    def is_expression(self) -> bool:
        return self.shape in ("predicate", "expression")

    @property
    def is_guarded(self) -> bool:
        """The caller tests the call's result in order to make the span's jump."""
        return self.shape in ("guard", "lookup")

    @property
    def repeats_a_jump(self) -> bool:
        return self.shape in ("guard", "lookup", "leaving")

    @property
    def syntax(self) -> Syntax:
        """The innermost node that holds it."""
        return self.method.syntax.at(self.start, self.end)

    @property
    def is_constructor_argument(self) -> bool:
        """It may be passed to `this(…)`, `super(…)` or an enum's constructor."""
        is_constant = self.method.syntax.kind == "enum_constant"
        return is_constant or self.start < self.method.body.prologue_end

    @property
    def in_lambda(self) -> bool:
        around = (each for each in self.syntax.ancestors() if each.start >= self.method.start)
        return self.flow.in_lambda or any(isinstance(each, Lambda) for each in around)

    @property
    def results(self) -> list[Variable]:
        return self.method.body.among(self.outputs)

    @property
    def jumps(self) -> list[Jump]:
        return self.method.body.jumps_out_of(self.start, self.end, self.exits)

    @property
    def result_type(self) -> str:
        """As far as the file tells: empty where the compiler infers it, and for a record."""
        if self.shape in ("guard", "predicate"):
            return "boolean"
        if self.shape == "returning":
            return self.jumps[0].type
        if self.shape in ("record", "expression"):
            return self.value_type
        return self.results[0].type if self.outputs else "void"

    @property
    def gain(self) -> int:
        """By how much the method's cognitive complexity falls."""
        return cost(self.method.body.branches_in(self.start, self.end)) - self.call_cost

    @property
    def call_cost(self) -> int:
        """The cognitive complexity of what takes its place."""
        test = 1 + self.flow.block.nesting if self.is_guarded else 0
        jump = self._cost_of_repeated_jump() if self.repeats_a_jump else 0
        return test + jump + (self.flow.block.kind == "else-if" and not self.is_expression)

    @property
    def complexity(self) -> int:
        """The cognitive complexity of the new method, at most."""
        return cost(self.method.body.branches_in(self.start, self.end), self.flow.block.nesting)

    def declares(self, variable: Variable) -> bool:
        return self.start <= variable.start < self.end

    def _cost_of_repeated_jump(self) -> int:
        """Its label, or the `?:` in its value, stays in the caller."""
        jump = next(jump.statement for jump in self.jumps if jump.exit == self.leaves_by)
        return cost(self.method.body.branches_in(jump.start, jump.end))
