"""The new method."""

from cleave.analysis.spans.duplicates import renamings
from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.body import Jump, Variable
from cleave.java.edits import Edit, apply
from cleave.java.effects import NORMAL
from cleave.java.model import JavaFile, Method
from cleave.java.positions import encode
from cleave.java.style import after_comments, indent_at, reindented
from cleave.java.syntax import TypeBody
from cleave.refactorings.changes import Move
from cleave.refactorings.extract_method import annotations
from cleave.refactorings.extract_method.design import Design, parameters_of
from cleave.refactorings.extract_method.extent import extent_of, removal
from cleave.refactorings.extract_method.tidying import first_assignment


def callee(file: JavaFile, spans: list[Span], design: Design) -> tuple[list[Edit], list[Move]]:
    """Inserts it after the first span's method. The other spans are duplicates."""
    span, layout = spans[0], design.layout
    indent = indent_at(file.source, span.method.start)
    body, gap = _body(span, design, indent + layout.step), 2 * layout.newline + indent
    header = [*_suppression(design), *_header(span, design, indent, body)]
    members = [layout.lines(indent, [*header, layout.step + body, "}"])]
    if span.shape == "record":
        components = [design.declared(v, annotations.nullable(span, v)) for v in span.results]
        # Eclipse's compiler takes a member of an anonymous class for a local one.
        head = f"{'private ' * (not _is_in_a_method(span.method))}record {design.record}"
        record = [*_suppression(design), *layout.filled(indent, head, components, [" {}"])]
        members.append(layout.lines(indent, record))
    offset, edits = _place_after(file, span.method)
    insertion = Edit(offset, offset, "".join(gap + member for member in members))
    skipped = len(encode(gap + layout.lines(indent, header)))
    moves = [Move(_unchanged(each), insertion, skipped, renamings(each, span)) for each in spans]
    return [*edits, insertion], moves


def _place_after(file: JavaFile, host: Method) -> tuple[int, list[Edit]]:
    """Overloads stay together, and a comment stays on its line. The edits make room."""
    if host.syntax.kind == "enum_constant" and (constants := host.syntax.parent):
        *_, last, _ = constants.tokens()
        has_members = constants.children[-1].kind == "enum_body_declarations"
        semicolon = [] if has_members else [Edit(last.end, last.end, ";")]
        return after_comments(file.source, last.end), semicolon
    siblings = [m for m in file.methods if m.owner is host.owner and m.start > host.start]
    end = host.end
    for sibling in siblings:
        if sibling.name != host.name or lexer.tokens(file.source.slice(end, sibling.start)):
            break
        end = sibling.end
    return after_comments(file.source, end), []


def _unchanged(span: Span) -> tuple[range, ...]:
    """The stretches of a span that move as they are: not its jumps, nor what stays behind."""
    if span.shape == "predicate":
        return (range(span.start, span.end),)
    gaps = [(each.start, each.end) for each in span.kept]
    gaps += [(each.start, each.start) for each in span.statements]
    for jump in span.jumps:
        start, end = jump.statement.start, jump.statement.end
        gaps.append((start, start + len(jump.exit.kind) if span.shape == "returning" else end))
    stretches, start = [], span.start
    for gap_start, gap_end in sorted([*gaps, (span.end, span.end)]):
        stretches.append(range(start, gap_start))
        start = gap_end
    return tuple(filter(None, stretches))


def _is_in_a_method(host: Method) -> bool:
    return any(isinstance(each, TypeBody) and each.is_local for each in host.syntax.ancestors())


def _suppression(design: Design) -> list[str]:
    keys = ", ".join(sorted(design.suppressions))
    if len(design.suppressions) > 1:
        keys = f"{{{keys}}}"
    return [f"@SuppressWarnings({keys})"] if keys else []


def _header(span: Span, design: Design, indent: str, body: str) -> list[str]:
    signature, layout = design.signature, design.layout
    parameters = [_parameter(variable, span, design) for variable in parameters_of(span)]
    result = signature.result or design.record
    generics = _type_parameters(span.method, design, [result, *parameters, *signature.throws, body])
    words = [design.modifiers, generics, *annotations.of_result(span), result, design.name]
    head = " ".join(filter(None, words))
    tail = ["", *([f"throws {', '.join(signature.throws)}"] if signature.throws else [])]
    if not layout.method_brace_below:
        return layout.filled(indent, head, parameters, [*tail[:-1], f"{tail[-1]} {{"])
    return [*layout.filled(indent, head, parameters, tail), "{"]


def _parameter(variable: Variable, span: Span, design: Design) -> str:
    written = variable.modifiers.split()
    is_assigned = any(statement.writes & variable.bit for statement in span.statements)
    has_final_parameters = any("final" in p.modifiers.split() for p in span.method.parameters)
    final = ["final"] if has_final_parameters and "final" in written and not is_assigned else []
    return design.declared(variable, [*annotations.of_parameter(span, variable), *final])


def _type_parameters(host: Method, design: Design, code: list[str]) -> str:
    """Those that the code needs, directly or through a bound, and would not see otherwise."""
    loses_this = "static" in design.modifiers.split() and not host.is_static
    unseen = (*(host.owner.visible_type_parameters if loses_this else ()), *host.type_parameters)
    by_name = {lexer.type_parameter_name(parameter): parameter for parameter in unseen}
    used = set(lexer.tokens(" ".join(code))) if by_name else set()
    needed: list[str] = []
    for _ in by_name:
        needed = [parameter for name, parameter in by_name.items() if name in used]
        used.update(lexer.tokens(" ".join(needed)))
    return f"<{', '.join(needed)}>" if needed else ""


def _body(span: Span, design: Design, indent: str) -> str:
    source, extent = span.method.source, extent_of(span)
    edits = [removal(source, declaration) for declaration in span.kept]
    edits += [_rewritten(jump, span, design) for jump in span.jumps]
    declarations = []
    for variable in span.method.body.among(span.scratch):
        if assignment := first_assignment(span, variable):
            type_ = design.signature.type_of(variable)
            edits.append(Edit(assignment.start, assignment.start, f"{type_} "))
        else:
            declarations.append(f"{design.declared(variable)};")
    moved = apply(source, edits, extent.start, extent.stop).rstrip(" \t\r\n")
    moved = reindented(moved, indent_at(source, span.start), indent)
    if span.shape == "predicate":
        return f"return {moved};"
    return design.layout.lines(indent, [*declarations, moved, *_ending(span, design)])


def _rewritten(jump: Jump, span: Span, design: Design) -> Edit:
    statement = jump.statement
    if span.shape == "returning":
        return Edit(statement.start, statement.start + len(jump.exit.kind), "return")
    if span.shape == "guard":
        says_true = (jump.exit == span.leaves_by) == design.leaves_on_true
        return Edit(statement.start, statement.end, f"return {str(says_true).lower()};")
    if span.outputs:
        return Edit(statement.start, statement.end, f"return {span.results[0].name};")
    if statement is span.statements[-1] and span.first < span.last:
        return removal(span.method.source, statement)
    return Edit(statement.start, statement.end, "return;")


def _ending(span: Span, design: Design) -> list[str]:
    names = ", ".join(variable.name for variable in span.results)
    if span.shape == "guard":
        return ["return false;" if design.leaves_on_true else "return true;"]
    if span.shape == "record":
        return [f"return new {design.record}({names});"]
    return [f"return {names};"] if names and NORMAL in span.statements[-1].effect.exits else []
