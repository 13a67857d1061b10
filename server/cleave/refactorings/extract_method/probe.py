"""Prepares a span so that JDT's Extract Method can handle it. The result is never shown or run.

JDT overlooks some reads, such as that of `o` in `o instanceof T t`, so throwaway statements
repeat them. It declines early exits and several outputs, so those are disguised.
"""

from typing import NamedTuple

from cleave.analysis.flow import Flow
from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.body import Jump, Variable
from cleave.java.edits import Edit, apply, moved
from cleave.java.positions import Source, encode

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
    reads = array_of([SELECTED, *(variable.name for variable in span.parameters)])
    if span.shape == "predicate":
        return placed(source, span, "", f"{reads} != null && ({span.text})", "")
    kept = " ".join(source.slice(statement.start, statement.end) for statement in span.kept)
    edits = [Edit(statement.start, statement.end, "") for statement in span.kept]
    edits += [edit for jump in span.jumps for edit in _disguised(jump, span)]
    edits += _masked_assignments(span)
    selection = f"{evaluating(reads)} {apply(source, edits, span.start, span.end)}"
    if span.shape == "record":
        return placed(source, span, kept, f"{{ {selection} }}", "")
    results = [variable.name for variable in span.results if span.shape == "plain"]
    return placed(source, span, kept, selection, evaluating(array_of(results)) if results else "")


def beside(source: Source, span: Span, expression: str, is_after: bool) -> Probe:
    """Selects an expression that is evaluated just before or after the untouched span."""
    if span.shape == "predicate":
        return placed(source, span, "", f"{expression} != null", f"&& ({span.text})")
    if is_after and span.shape in ("returning", "leaving"):  # where nothing could be reached
        last = span.statements[-1]
        before, after = source.slice(span.start, last.start), source.slice(last.start, span.end)
    else:
        before, after = (span.text, "") if is_after else ("", span.text)
    return placed(source, span, before, evaluating(expression), after)


def placed(source: Source, span: Span, before: str, selection: str, after: str) -> Probe:
    if span.flow.block.bare and span.shape != "predicate":
        before, after = f"{{{before}", f"{after}}}"
    host, header = span.method, []
    if host.kind == "compact-constructor":  # where JDT takes the parameters for final fields
        parameters = ", ".join(f"{p.type} {p.name}" for p in host.parameters)
        header.append(Edit(host.name_end, host.name_end, f"({parameters})"))
    start = moved(span.start, header) + len(encode(before)) + 1
    text = apply(source, [*header, Edit(span.start, span.end, f"{before} {selection} {after}")])
    return Probe(text, start, start + len(encode(selection)))


def evaluating(expression: str) -> str:
    return f"{{ java.lang.Object {MARK} = {expression}; }}"


def array_of(elements: list[str]) -> str:
    return f"new java.lang.Object[] {{{', '.join(elements)}}}"


def _disguised(jump: Jump, span: Span) -> list[Edit]:
    statement = jump.statement
    if span.shape != "returning":
        return [Edit(statement.start, statement.end, _LEAVE)]
    if not jump.type:  # a lambda's result, whose type only JDT can tell
        return []
    declaration = f"{{ {jump.type} {MARK}{statement.start} ="
    keyword = Edit(statement.start, statement.start + len(jump.exit.kind), declaration)
    return [keyword, Edit(statement.end, statement.end, f" {_LEAVE} }}")]


def _masked_assignments(span: Span) -> list[Edit]:
    """Assigning to an array's element instead leaves JDT no output to worry about."""
    leaves_method = span.shape == "leaving" and span.jumps[0].exit.kind == "return-void"
    masks_all = leaves_method or span.shape in ("returning", "record")
    return [
        Edit(start, start + len(encode(v.name)), f"(new {v.type or 'Object'}[] {{{v.name}}})[0]")
        for start, v in span.method.body.assignments
        if span.start <= start < span.end
        and not span.declares(v)
        and (masks_all or _ends_with_its_round(v, span))
    ]


def _ends_with_its_round(variable: Variable, span: Span) -> bool:
    """JDT takes a loop's own variables to live on into its next round."""
    flow: Flow | None = span.flow
    while flow and flow.block.kind != "loop":
        flow = flow.parent
    if flow is None or flow.owner is None:
        return False
    is_for_each = flow.owner.kind == "enhanced_for_statement"
    is_own = variable.start > (flow.owner.start if is_for_each else flow.block.start)
    rest = span.method.source.slice(span.end, flow.block.end)
    return is_own and variable.name not in lexer.tokens(rest)
