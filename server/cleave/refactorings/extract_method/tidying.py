"""Puts bare declarations where a developer would, unless the user chose the exact lines."""

from typing import NamedTuple

from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.body import Statement, Variable
from cleave.java.edits import Edit
from cleave.java.positions import encode
from cleave.java.syntax import Syntax, VariableDeclaration
from cleave.refactorings.extract_method.extent import heading_above, is_alone, removal


class Tidying(NamedTuple):
    edits: list[Edit]
    moved: list[Variable]
    """Outputs that the call must now declare."""


def tidying(span: Span) -> Tidying:
    tidied = Tidying([], [])
    if span.selected is not None or not span.scratch:
        return tidied
    source, body = span.method.source, span.method.body
    for statement in body.statements():
        declared = body.variables[statement.first_variable : statement.next_variable]
        if statement.kind != "local_variable_declaration" or statement.end > span.start:
            continue
        gone = [v for v in declared if v.bit & span.scratch and _is_needless(v, statement, span)]
        if gone and _is_bare(span.method.syntax_of(statement)) and is_alone(source, statement):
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


def _would_strand_a_comment(declaration: Statement, span: Span) -> bool:
    method = span.method
    is_adjacent = not method.source.slice(declaration.end, span.start).strip()
    return not is_adjacent and bool(heading_above(method, range(method.start, declaration.start)))


def _is_bare(declaration: Syntax) -> bool:
    """It gives only names: no values, brackets or comments."""
    declarators = declaration.declarators if isinstance(declaration, VariableDeclaration) else []
    return all(each.end == each.name.end for each in declarators) and not declaration.comments()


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
