"""The decisions that a new method and its calls share."""

from collections.abc import Sequence
from dataclasses import dataclass

from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.body import Statement, Variable
from cleave.java.style import Customs, Layout
from cleave.refactorings.extract_method.signature import Signature


@dataclass(frozen=True, slots=True)
class Design:
    signature: Signature
    layout: Layout
    customs: Customs
    leaves_on_true: bool
    """For a guard: whether the caller jumps when the new method returns true."""
    suppressions: frozenset[str]
    """The keys of its `@SuppressWarnings`."""
    accumulates: bool
    """The new method counts from zero, and the caller adds its result."""
    is_polished: bool = True
    """Jumps may be reworded. That can make code unreachable, which only the compiler knows."""
    name: str = ""
    modifiers: str = ""
    record: str = ""
    """The name of the record that holds several outputs."""

    def declared(self, variable: Variable, modifiers: Sequence[str] = ()) -> str:
        return " ".join([*modifiers, self.signature.type_of(variable), variable.name])


def parameters_of(span: Span, design: Design) -> list[Variable]:
    """The inputs, except an accumulator and those that only a guard's jump in the caller reads."""
    if design.accumulates:
        return span.arguments
    if not span.is_guarded:
        return span.parameters
    names = lexer.tokens(span.text)
    for jump in span.jumps:
        for token in lexer.tokens(text_of(span, jump.statement)):
            names.remove(token)
    return [variable for variable in span.parameters if variable.name in names]


def repeated_jump(span: Span) -> str:
    """The jump that the caller makes in the span's stead."""
    return next(text_of(span, jump.statement) for jump in span.jumps if jump.exit == span.leaves_by)


def text_of(span: Span, statement: Statement) -> str:
    return span.method.source.slice(statement.start, statement.end)
