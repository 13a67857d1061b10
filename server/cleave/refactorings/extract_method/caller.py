"""The call that takes a span's place."""

from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.body import Variable
from cleave.java.edits import Edit
from cleave.java.style import indent_at
from cleave.refactorings.changes import Move
from cleave.refactorings.extract_method import annotations
from cleave.refactorings.extract_method.design import Design, parameters_of, repeated_jump, text_of
from cleave.refactorings.extract_method.extent import extent_of
from cleave.refactorings.extract_method.tidying import Tidying, tidying

_FLOW_KINDS = ("then", "else", "loop")


def caller(span: Span, design: Design) -> tuple[list[Edit], list[Move]]:
    """Replaces the span by the call, and by what of the span stays with the caller."""
    edits = _edits(span, design)
    repeated = span.jumps if span.shape in ("guard", "leaving") else []
    staying = [*span.kept, *(jump.statement for jump in repeated if jump.exit == span.leaves_by)]
    return edits, [Move((range(each.start, each.end),), edits[-1]) for each in staying]


def _edits(span: Span, design: Design) -> list[Edit]:
    """The last edit holds the call."""
    source, layout, extent = span.method.source, design.layout, extent_of(span)
    indent = indent_at(source, span.start)
    if span.shape == "predicate":
        before = source.slice(source.line_start(span.first_line), span.start)
        lines = _call(span, design, " " * len(before.expandtabs(4)), "", "")
        return [Edit(span.start, span.end, layout.lines(indent, lines))]
    tidied = tidying(span)
    lines = [text_of(span, declaration) for declaration in span.kept]
    lines += [f"{design.declared(v)};" for v in span.method.body.among(span.redeclared)]
    lines += _statements(span, design, indent, tidied)
    block = span.flow.block
    is_one_statement = span.shape in ("plain", "returning") and len(lines) == 1
    if not block.bare or (
        is_one_statement and block.kind != "else-if" and extent.start == span.start
    ):
        return [*tidied.edits, Edit(extent.start, extent.stop, layout.lines(indent, lines))]
    return [*tidied.edits, _braced(span, design, extent, lines)]


def _statements(span: Span, design: Design, indent: str, tidied: Tidying) -> list[str]:
    def target(variable: Variable) -> str:
        is_new = span.declares(variable) or variable in tidied.moved
        final = ["final"] * ("final" in variable.modifiers.split())
        modifiers = [*annotations.of_output(span, variable), *final]
        return design.declared(variable, modifiers) if is_new else variable.name

    if span.shape == "returning":
        return _call(span, design, indent, f"{span.jumps[0].exit.kind} ", ";")
    if span.shape == "guard":
        return _guard(span, design, indent)
    if span.shape == "record":
        holder = _holder(span, design.record)
        call = _call(span, design, indent, f"{design.record} {holder} = ", ";")
        return [*call, *(f"{target(v)} = {holder}.{v.name}();" for v in span.results)]
    call = _call(span, design, indent, "".join(f"{target(v)} = " for v in span.results), ";")
    return [*call, repeated_jump(span)] if span.shape == "leaving" else call


def _call(span: Span, design: Design, indent: str, before: str, after: str) -> list[str]:
    arguments = [variable.name for variable in parameters_of(span)]
    return design.layout.filled(indent, before + design.name, arguments, [after])


def _guard(span: Span, design: Design, indent: str) -> list[str]:
    padding = design.layout.padding
    test, end = f"if ({padding}{'' if design.leaves_on_true else '!'}", f"{padding})"
    if not _prefers_braces(span):
        return [*_call(span, design, indent, test, end), design.layout.step + repeated_jump(span)]
    *lines, last = _call(span, design, indent + "  ", test, end)
    return [*lines, *design.layout.braced(last, [repeated_jump(span)])]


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
