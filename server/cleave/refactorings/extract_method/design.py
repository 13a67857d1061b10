"""The decisions that a new method and its calls share."""

from dataclasses import dataclass

from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.body import Statement, Variable
from cleave.java.style import Layout
from cleave.refactorings.extract_method.signature import Signature


@dataclass(frozen=True, slots=True)
class Design:
    name: str
    modifiers: str
    signature: Signature
    layout: Layout
    record: str
    """The name of the record that holds several outputs."""
    annotation: str = ""

    def declared(self, variable: Variable, final: bool = False) -> str:
        return f"{'final ' * final}{self.signature.type_of(variable)} {variable.name}"


def parameters_of(span: Span) -> list[Variable]:
    """The inputs, except those that only a guard's jump reads, since that stays in the caller."""
    if span.shape != "guard":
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
