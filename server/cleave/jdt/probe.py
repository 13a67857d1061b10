"""Prepares a span so that JDT's Extract Method can handle it. The result is never shown or run.

JDT overlooks some reads, such as that of `o` in `o instanceof T t`, so throwaway statements
repeat them. It declines early exits and several outputs, so those are disguised.
"""

from typing import NamedTuple

from cleave.java.body import Jump, Variable
from cleave.java.positions import Source, encode
from cleave.jdt.edits import Edit, apply
from cleave.spans.model import Span

MARK = "cleave$"
SELECTED = '"cleave$selected"'
"""It stands only in the selection, and so shows where that went."""
_LEAVE = "throw new java.lang.IllegalStateException();"


class Probe(NamedTuple):
    text: str
    start: int
    end: int
    """What to select."""


def probe(source: Source, span: Span) -> Probe:
    """`source` is the span's file, or a text with the same offsets."""
    body = span.method.body
    inferred = [v for v in body.among(span.scratch) if not v.type]
    passed = [*span.parameters, *inferred]
    if span.shape == "predicate":
        selection = f"{_array_of(passed, SELECTED)} != null && ({span.text})"
        return _placed(source, span, "", selection, "")
    kept = " ".join(source.slice(statement.start, statement.end) for statement in span.kept)
    edits = [Edit(statement.start, statement.end, "") for statement in span.kept]
    edits += [edit for jump in span.jumps for edit in _disguised(jump, span)]
    # JDT takes a compact constructor's parameters for the final fields that they will become.
    if span.shape in ("returning", "record") or span.method.kind == "compact-constructor":
        edits += _masked_assignments(span)
    selection = f"{_reading(passed, SELECTED)} {apply(source, edits, span.start, span.end)}"
    if span.shape == "record":
        return _placed(source, span, kept, f"{{ {selection} }}", "")
    return _placed(source, span, kept, selection, _reading(span.results))


def type_probe(source: Source, span: Span, variables: list[Variable]) -> Probe:
    """Selects only reads of the variables, just after the span."""
    return _placed(source, span, span.text, _reading(variables, SELECTED), "")


def revealing(source: Source, span: Span, before: list[Variable], after: list[Variable]) -> str:
    """A text whose errors spell out the types of variables before and after the span."""

    def mismatches(variables: list[Variable]) -> str:
        return "".join(f"{{ boolean[][][][] {MARK} = {v.name}; }}" for v in variables)

    if span.shape == "predicate":
        casts = "".join(f"(new boolean[][][][][] {{{v.name}}}) != null && " for v in before)
        return _placed(source, span, casts, f"({span.text})", "").text
    return _placed(source, span, mismatches(before), span.text, mismatches(after)).text


def _placed(source: Source, span: Span, before: str, selection: str, after: str) -> Probe:
    if span.flow.block.bare and span.shape != "predicate":
        before, after = f"{{{before}", f"{after}}}"
    start = span.start + len(encode(before)) + 1
    text = apply(source, [Edit(span.start, span.end, f"{before} {selection} {after}")])
    return Probe(text, start, start + len(encode(selection)))


def _disguised(jump: Jump, span: Span) -> list[Edit]:
    statement = jump.statement
    if span.shape != "returning":
        return [Edit(statement.start, statement.end, _LEAVE)]
    if not jump.type:  # a lambda's result, whose type only JDT can tell
        return []
    keyword = Edit(
        statement.start,
        statement.start + len(jump.exit.kind),
        f"{{ {jump.type} {MARK}{statement.start} =",
    )
    return [keyword, Edit(statement.end, statement.end, f" {_LEAVE} }}")]


def _masked_assignments(span: Span) -> list[Edit]:
    """Assigning to an array's element instead leaves JDT no output to worry about."""
    return [
        Edit(start, start + len(encode(v.name)), f"(new {_element(v)}[] {{{v.name}}})[0]")
        for start, v in span.method.body.assignments
        if span.start <= start < span.end and not span.declares(v)
    ]


def _element(variable: Variable) -> str:
    return variable.type or "java.lang.Object"


def _reading(variables: list[Variable], *more: str) -> str:
    return f"{{ java.lang.Object {MARK} = {_array_of(variables, *more)}; }}"


def _array_of(variables: list[Variable], *more: str) -> str:
    elements = [*more, *(variable.name for variable in variables)]
    return f"new java.lang.Object[] {{{', '.join(elements)}}}"
