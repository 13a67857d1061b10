"""Has JDT's Extract Method work on a span, to learn from the result, which is never shown or run.

JDT overlooks some reads, such as that of `o` in `o instanceof T t`, so throwaway statements
repeat them. It declines early exits and several outputs, so those are disguised.
"""

import re
from collections import Counter
from typing import NamedTuple

from cleave.analysis.flow import Flow
from cleave.analysis.spans.accumulators import uses
from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.body import Jump, Variable
from cleave.java.edits import Edit, apply
from cleave.java.model import JavaFile, Method
from cleave.java.outline import parse
from cleave.java.positions import Source, encode
from cleave.java.syntax import Name, TypeBody
from cleave.jdt.diagnostics import MARK, refuse_errors_in
from cleave.jdt.document import Document
from cleave.refusals import RefusalError

SELECTED = f'"{MARK}selected"'
"""It stands only in the selection, and so shows where that went."""
# JDT writes a wildcard where a type belongs. That is not Java, so it is mended before parsing.
_HEADER_WITH_WILDCARD = re.compile(r"\b(?:private|default|static)\b[^{};=]*\?[^{};=]*\{")
_WILDCARD_OR_BRACKET = re.compile(r"[<>]|\? extends |\?(?: super (?:<[^()]*>|[\w$.\[\]])+)?")
_LEAVE = "throw new java.lang.IllegalStateException();"


class Probe(NamedTuple):
    text: str
    start: int
    end: int
    """What to select."""


class Extracted(NamedTuple):
    file: JavaFile
    method: Method


def extracted(document: Document, source: Source, span: Span, asked: Probe) -> Extracted:
    """Has JDT LS extract the probe, and finds the method that it made. Raises `RefusalError`."""
    text = document.extracted(*asked) or ""
    file = parse(_HEADER_WITH_WILDCARD.sub(lambda header: with_bounds(header[0]), text))
    made = [method for method in file.methods if SELECTED in method.text]
    if SELECTED not in asked.text:
        made = _added(file, parse(asked.text))
    if made:
        return Extracted(file, made[-1])  # of nested methods, the innermost
    refuse_errors_in(document.compile(source.text), range(span.method.start, span.end))
    raise RefusalError("engine-declined", "JDT LS declines to extract it")


def _added(after: JavaFile, before: JavaFile) -> list[Method]:
    names = Counter(m.name for m in after.methods) - Counter(m.name for m in before.methods)
    added = [m for m in after.methods if m.name in names and m.text not in before.source.text]
    return added if len(added) == 1 else []


def with_bounds(types: str) -> str:
    """Puts its upper bound in place of each wildcard that stands for a whole type."""
    depth = 0

    def replacement(found: re.Match[str]) -> str:
        nonlocal depth
        depth += (found[0] == "<") - (found[0] == ">")
        if depth or found[0] == ">":
            return found[0]
        return "" if found[0] == "? extends " else "Object"

    return _WILDCARD_OR_BRACKET.sub(replacement, types)


def probe(source: Source, span: Span, result: str) -> Probe:
    """`source` is the span's file, or a text with the same offsets. `result` may be unknown."""
    reads = array_of([SELECTED, *(variable.name for variable in span.parameters)])
    if span.shape == "predicate":
        return placed(source, span, "", f"{reads} != null && ({span.text})", "")
    if span.shape == "expression":
        is_whole = span.syntax.start == span.start
        return placed(source, span, "" if is_whole else "(", span.text, "" if is_whole else ")")
    kept = " ".join(source.slice(statement.start, statement.end) for statement in span.kept)
    edits = [Edit(statement.start, statement.end, "") for statement in span.kept]
    edits += [edit for jump in span.jumps for edit in _disguised(jump, span, result)]
    edits += _masked_assignments(span)
    selection = f"{evaluating(reads)} {apply(source, edits, span.start, span.end)}"
    if span.shape == "record":
        return placed(source, span, kept, f"{{ {selection} }}", "")
    results = [variable.name for variable in span.results if span.shape in ("plain", "lookup")]
    return placed(source, span, kept, selection, evaluating(array_of(results)) if results else "")


def beside(source: Source, span: Span, expression: str, is_after: bool) -> Probe:
    """Selects an expression that is evaluated just before or after the untouched span."""
    if span.shape == "predicate":
        return placed(source, span, "", f"{expression} != null", f"&& ({span.text})")
    if span.shape == "expression":
        return _within(source, span, expression)
    if is_after and span.shape in ("returning", "leaving"):  # where nothing could be reached
        last = span.statements[-1]
        before, after = source.slice(span.start, last.start), source.slice(last.start, span.end)
    else:
        before, after = (span.text, "") if is_after else ("", span.text)
    return placed(source, span, before, evaluating(expression), after)


def _within(source: Source, span: Span, expression: str) -> Probe:
    """Not all expressions can be an operand, but a variable that they read can."""
    within = range(span.start, span.end)
    variables = sorted(span.parameters, key=lambda variable: bool(variable.type))
    names = (name for variable in variables for name in uses(span.method, within, variable))
    reads = [name for name in names if not name.is_declaration and not _is_deferred(name, span)]
    start, end = (reads[0].start, reads[0].end) if reads else (span.start, span.end)
    read = source.slice(start, end)
    before, after = source.slice(span.start, start), source.slice(end, span.end)
    return placed(
        source, span, f"{before} (", f"{expression} != null", f"? {read} : {read}) {after}"
    )


def _is_deferred(name: Name, span: Span) -> bool:
    """In a class of the span's own, a name may mean something else."""
    return any(isinstance(each, TypeBody) and each.start > span.start for each in name.ancestors())


def placed(source: Source, span: Span, before: str, selection: str, after: str) -> Probe:
    if span.flow.block.bare and not span.is_expression:
        before, after = f"{{{before}", f"{after}}}"
    host, edit = span.method, Edit(span.start, span.end, f"{before} {selection} {after}")
    start, header = span.start + len(encode(before)) + 1, []
    if host.kind == "compact-constructor":  # where JDT takes the parameters for final fields
        parameters = ", ".join(f"{p.type} {p.name}" for p in host.parameters)
        header.append(Edit(host.name_end, host.name_end, f"({parameters})"))
        start += len(encode(header[0].text))
    elif host.syntax.kind == "enum_constant" and (constants := host.syntax.parent):
        # JDT declines a constant's arguments, but not the same ones in a constructor.
        head, end = f"; {host.owner.name}(boolean[][][][] {MARK}) {{ this", constants.end - 1
        arguments = apply(source, [edit], host.code_start, host.end)
        edit = Edit(end, end, f"{head}{arguments}; }}")
        start += end + len(encode(head)) - host.code_start
    return Probe(apply(source, [*header, edit]), start, start + len(encode(selection)))


def evaluating(expression: str) -> str:
    return f"{{ java.lang.Object {MARK} = {expression}; }}"


def array_of(elements: list[str]) -> str:
    return f"new java.lang.Object[] {{{', '.join(elements)}}}"


def _disguised(jump: Jump, span: Span, result: str) -> list[Edit]:
    statement = jump.statement
    if span.shape != "returning":
        return [Edit(statement.start, statement.end, _LEAVE)]
    if not result:  # a lambda's result, whose type only JDT can tell
        return []
    declaration = f"{{ {result} {MARK}{statement.start} ="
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
