"""Puts declarations where a developer would, unless the user chose the exact lines."""

from typing import NamedTuple

from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.body import Statement, Variable
from cleave.java.edits import Edit
from cleave.java.positions import encode
from cleave.java.syntax import Constant, Syntax, Unary, VariableDeclaration
from cleave.refactorings.extract_method.extent import heading_above, is_alone, removal


class Tidying(NamedTuple):
    edits: list[Edit]
    moved: list[Variable]
    """Outputs that the call must now declare."""


def tidying(span: Span, accumulates: bool) -> Tidying:
    """Takes out the declarations above the span whose variables get their values only in it."""
    tidied = Tidying([], [])
    counter = span.outputs * accumulates
    if span.selected is not None or not span.scratch | counter:
        return tidied
    source, body = span.method.source, span.method.body
    for statement in body.statements():
        declared = body.variables[statement.first_variable : statement.next_variable]
        if statement.kind != "local_variable_declaration" or statement.end > span.start:
            continue
        gone = [
            v
            for v in declared
            if v.bit & (span.scratch | counter) and _is_needless(v, statement, span)
        ]
        is_idle = gone and _is_idle(
            span.method.syntax_of(statement), any(v.bit & counter for v in gone)
        )
        if is_idle and is_alone(source, statement):
            staying = ", ".join(variable.name for variable in declared if variable not in gone)
            if not staying and _would_strand_a_comment(statement, span):
                continue
            shortened = Edit(declared[0].start, statement.end, f"{staying};")
            tidied.edits.append(shortened if staying else removal(source, statement))
            tidied.moved.extend(variable for variable in gone if variable.bit & span.outputs)
    return tidied


def first_assignment(span: Span, variable: Variable) -> Statement | None:
    """The statement that can declare a scratch variable as it assigns it."""
    first = next(statement for statement in span.statements if statement.mentions & variable.bit)
    tokens = lexer.tokens(span.method.source.slice(first.start, first.end))
    is_plain = tokens[:2] == [variable.name, "="] and tokens.count(variable.name) == 1
    return first if is_plain and span.selected is None else None


def is_literal(value: Syntax) -> bool:
    return isinstance(value.operand if isinstance(value, Unary) else value, Constant)


def _would_strand_a_comment(declaration: Statement, span: Span) -> bool:
    method = span.method
    is_adjacent = not method.source.slice(declaration.end, span.start).strip()
    return not is_adjacent and bool(heading_above(method, range(method.start, declaration.start)))


def _is_idle(declaration: Syntax, is_counter: bool) -> bool:
    """Tells whether it gives only names, or one name and a literal that the call makes needless."""
    if not isinstance(declaration, VariableDeclaration) or declaration.comments():
        return False
    first, *others = declaration.declarators
    if not (value := first.value) or others:
        return not is_counter and all(each.end == each.name.end for each in (first, *others))
    return value.text in ("0", "0L") if is_counter else is_literal(value)


def _is_needless(variable: Variable, declaration: Statement, span: Span) -> bool:
    source = span.method.source
    before = source.slice(variable.start + len(encode(variable.name)), span.start)
    if variable.name in lexer.tokens(before):
        return False
    if variable.bit & span.outputs:
        return declaration in span.flow.block.statements and "@" not in variable.modifiers
    return variable.name not in lexer.tokens(source.slice(span.end, span.method.end)) and not any(
        variable.name in lexer.tokens(source.slice(jump.statement.start, jump.statement.end))
        for jump in span.jumps
    )
