"""The call that takes a span's place."""

from cleave.analysis.spans.expressions import with_parentheses
from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.body import Statement, Variable
from cleave.java.edits import Edit
from cleave.java.style import indent_at
from cleave.java.syntax import Leave, Syntax
from cleave.refactorings.changes import Move
from cleave.refactorings.extract_method import annotations
from cleave.refactorings.extract_method.design import Design, parameters_of, repeated_jump
from cleave.refactorings.extract_method.extent import extent_of, with_comments
from cleave.refactorings.extract_method.lambdas import lambda_of, method_reference
from cleave.refactorings.extract_method.tidying import Tidying, tidying

_FLOW_KINDS = ("then", "else", "loop")


def caller(span: Span, design: Design) -> tuple[list[Edit], list[Move]]:
    """Replaces the span by the call, and by what of the span stays with the caller."""
    function = lambda_of(span, design)
    if function and (reference := method_reference(function, span, design)):
        return [Edit(function.start, function.end, reference)], []
    if function or span.is_expression:
        return [_in_place(span, design, function.body if function else None)], []
    tidied = tidying(span, design.accumulates)
    staying = list(span.kept)
    if design.is_polished and (end := _end_of_return(span, design, tidied)):
        indent = indent_at(span.method.source, span.start)
        edit = _replacement(span, design, _call(span, design, indent, "return ", ";"), end, True)
    else:
        repeated = span.jumps if span.repeats_a_jump else []
        staying += [jump.statement for jump in repeated if jump.exit == span.leaves_by]
        lines = [f"{design.declared(v)};" for v in span.method.body.among(span.redeclared)]
        lines += _statements(span, design, indent_at(span.method.source, span.start), tidied)
        is_simple = span.shape in ("plain", "returning") and len(lines) == 1
        edit = _replacement(span, design, lines, extent_of(span).stop, is_simple)
    return [*tidied.edits, edit], [Move((range(each.start, each.end),), edit) for each in staying]


def _in_place(span: Span, design: Design, lambda_body: Syntax | None) -> Edit:
    """A call needs none of the parentheses that the expression had."""
    source, start, end = span.method.source, span.start, span.end
    if lambda_body or (span.syntax.start, span.syntax.end) == (start, end):
        outer = lambda_body or with_parentheses(span.syntax)
        start, end = outer.start, outer.end
    before = source.slice(source.line_start(source.line_at(start)), start)
    lines = _call(span, design, " " * len(before.expandtabs(4)), " " * before[-1:].isalpha(), "")
    return Edit(start, end, design.layout.lines(indent_at(source, start), lines))


def _end_of_return(span: Span, design: Design, tidied: Tidying) -> int | None:
    """Tells up to where `return f();` can stand for the call and the `return` that follows it."""
    flow, end = span.flow, extent_of(span).stop
    if span.in_lambda or span.redeclared:
        return None
    following = flow.block.statements[span.last + 1 :]
    if following:
        last = following[0]
        is_free = span.selected is None and not span.method.source.slice(end, last.start).strip()
        has_comment = span.method.syntax.comments(range(last.start, last.end))
        is_same = _returns_result(span, last, tidied) or _returns_verdict(span, last, design)
        return last.end if is_free and is_same and not has_comment else None
    if flow.block.kind == "then" and flow.owner and flow.parent and len(flow.owner.blocks) == 1:
        outer = flow.parent.block.statements
        following = outer[outer.index(flow.owner) + 1 :]
    return end if following and _returns_verdict(span, following[0], design) else None


def _returns_result(span: Span, statement: Statement, tidied: Tidying) -> bool:
    if span.shape != "plain" or not span.outputs or span.exits:
        return False
    result = span.results[0]
    is_own = (span.declares(result) or result in tidied.moved) and "@" not in result.modifiers
    is_last_use = not span.flow.later[span.last + 2].mentions & result.bit
    return is_own and is_last_use and _returned(span, statement) == result.name


def _returns_verdict(span: Span, statement: Statement, design: Design) -> bool:
    """As in `if (!f()) return false; return true;`."""
    if span.shape != "guard":
        return False
    jump = next(jump.statement for jump in span.jumps if jump.exit == span.leaves_by)
    values = ("true", "false") if design.leaves_on_true else ("false", "true")
    return (_returned(span, jump), _returned(span, statement)) == values


def _returned(span: Span, statement: Statement) -> str:
    code = span.method.syntax_of(statement)
    is_return = isinstance(code, Leave) and code.kind == "return_statement"
    return code.value.text if is_return and isinstance(code, Leave) and code.value else ""


def _replacement(span: Span, design: Design, lines: list[str], end: int, is_simple: bool) -> Edit:
    """`is_simple` lines are one statement, which can stand without braces."""
    source, extent = span.method.source, range(extent_of(span).start, end)
    indent = indent_at(source, span.start)
    kept = (with_comments(span, declaration) for declaration in span.kept)
    lines = [*(source.slice(each.start, each.stop) for each in kept), *lines]
    block = span.flow.block
    if not block.bare or (is_simple and block.kind != "else-if" and extent.start == span.start):
        start, gap = _without_padding(span, extent.start, design.layout.newline + indent)
        return Edit(start, extent.stop, gap + design.layout.lines(indent, lines))
    return _braced(span, design, extent, lines)


def _without_padding(span: Span, start: int, new_line: str) -> tuple[int, str]:
    """A block that holds only the call needs no blank line at its top."""
    source, block = span.method.source, span.flow.block
    above = source.slice(block.start, start)
    is_whole = span.selected is None and len(span.statements) == len(block.statements)
    if (
        is_whole
        and above.strip() == "{"
        and source.line_at(start) > source.line_at(block.start) + 1
    ):
        return block.start + 1, new_line
    return start, ""


def _statements(span: Span, design: Design, indent: str, tidied: Tidying) -> list[str]:
    def target(variable: Variable) -> str:
        is_new = span.declares(variable) or variable in tidied.moved
        writes = (at for at, written in span.method.body.assignments if written is variable)
        is_final = design.customs.has_final_locals and all(at < span.end for at in writes)
        final = ["final"] * (is_final or "final" in variable.modifiers.split())
        modifiers = [*annotations.of_output(span, variable), *final]
        return design.declared(variable, modifiers) if is_new else variable.name

    if span.shape == "returning":
        return _call(span, design, indent, f"{span.jumps[0].exit.kind} ", ";")
    if span.shape == "guard":
        return _guard(span, design, indent)
    if span.shape == "record":
        holder = _holder(span, design.record)
        final = "final " * design.customs.has_final_locals
        call = _call(span, design, indent, f"{final}{design.record} {holder} = ", ";")
        return [*call, *(f"{target(v)} = {holder}.{v.name}();" for v in span.results)]
    operator = "+=" if design.accumulates and span.results[0] not in tidied.moved else "="
    assigned = "".join(f"{target(variable)} {operator} " for variable in span.results)
    call = _call(span, design, indent, assigned, ";")
    if span.shape == "lookup":
        padding = design.customs.condition_padding
        return [
            *call,
            *_jump_if(span, design, f"if ({padding}{span.results[0].name} == null{padding})"),
        ]
    return [*call, repeated_jump(span)] if span.shape == "leaving" else call


def _call(span: Span, design: Design, indent: str, before: str, after: str) -> list[str]:
    arguments = [variable.name for variable in parameters_of(span, design)]
    padding = design.customs.call_padding
    return design.layout.filled(indent, before + design.name, arguments, [after], padding)


def _guard(span: Span, design: Design, indent: str) -> list[str]:
    padding = design.customs.condition_padding
    test, end = f"if ({padding}{'' if design.leaves_on_true else '!'}", f"{padding})"
    *lines, last = _call(span, design, indent + "  " * _prefers_braces(span), test, end)
    return [*lines, *_jump_if(span, design, last)]


def _jump_if(span: Span, design: Design, head: str) -> list[str]:
    if _prefers_braces(span):
        return design.layout.braced(head, [repeated_jump(span)])
    return [head, design.layout.step + repeated_jump(span)]


def _prefers_braces(span: Span) -> bool:
    blocks = [b for s in span.method.body.statements() for b in s.blocks if b.kind in _FLOW_KINDS]
    short = [
        block for block in blocks if len(block.statements) == 1 and not block.statements[0].blocks
    ]
    return 2 * sum(block.bare for block in short) <= len(short)


def _holder(span: Span, record: str) -> str:
    taken = set(span.method.tokens)
    names = (record[0].lower() + record[1:], "result", "outcome", f"the{record}")
    return next(
        (name for name in names if name not in taken and lexer.is_identifier(name)), names[-1]
    )


def _braced(span: Span, design: Design, extent: range, lines: list[str]) -> Edit:
    """A body without braces holds one statement, and an `if` there would take a later `else`."""
    source, layout = span.method.source, design.layout
    header_end = len(source.data[: extent.start].rstrip())
    header = source.slice(source.line_start(source.line_at(header_end)), header_end)
    if "//" in header:
        text = layout.lines(indent_at(source, extent.start), layout.braced("", lines))
        return Edit(extent.start, extent.stop, text.lstrip())
    assert span.flow.owner is not None
    is_rule = span.flow.block.kind == "case"
    indent = indent_at(source, header_end if is_rule else span.flow.owner.start)
    return Edit(header_end, extent.stop, layout.lines(indent, layout.braced("", lines)))
