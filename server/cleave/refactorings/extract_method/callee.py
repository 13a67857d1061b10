"""The new method: its place and its header."""

from cleave.analysis.spans.duplicates import renamings
from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.body import Variable
from cleave.java.edits import Edit
from cleave.java.model import JavaFile, Method
from cleave.java.positions import encode
from cleave.java.snippets import Snippet
from cleave.java.style import after_comments, indent_at
from cleave.java.syntax import TypeBody
from cleave.refactorings.changes import Move
from cleave.refactorings.extract_method import annotations
from cleave.refactorings.extract_method.body import body_of
from cleave.refactorings.extract_method.design import Design, parameters_of


def callee(file: JavaFile, spans: list[Span], design: Design) -> tuple[list[Edit], list[Move]]:
    """Inserts it after the first span's method. The other spans are duplicates."""
    span, layout = spans[0], design.layout
    indent = indent_at(file.source, span.method.start)
    bodies = [body_of(each, design, indent + layout.step) for each in spans]
    body, gap = bodies[0], 2 * layout.newline + indent
    header = [*_suppression(design), *_header(span, design, indent, body)]
    members = [layout.lines(indent, [*header, layout.step + body.text, "}"])]
    if span.shape == "record":
        components = [design.declared(v, annotations.nullable(span, v)) for v in span.results]
        # Eclipse's compiler takes a member of an anonymous class for a local one.
        head = f"{'private ' * (not _is_in_a_method(span.method))}record {design.record}"
        lines = layout.filled(indent, head, components, [" {}"], design.customs.declaration_padding)
        members.append(layout.lines(indent, [*_suppression(design), *lines]))
    offset, edits = _place_after(file, span.method)
    insertion = Edit(offset, offset, "".join(gap + member for member in members))
    skipped = len(encode(gap + layout.lines(indent, header)))
    moves = [
        Move(own.kept, insertion, skipped, renamings(each, span))
        for each, own in zip(spans, bodies, strict=True)
    ]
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


def _is_in_a_method(host: Method) -> bool:
    return any(isinstance(each, TypeBody) and each.is_local for each in host.syntax.ancestors())


def _suppression(design: Design) -> list[str]:
    keys = ", ".join(sorted(design.suppressions))
    if len(design.suppressions) > 1:
        keys = f"{{{keys}}}"
    padding = design.customs.call_padding
    return [f"@SuppressWarnings({padding}{keys}{padding})"] if keys else []


def _header(span: Span, design: Design, indent: str, body: Snippet) -> list[str]:
    signature, layout = design.signature, design.layout
    parameters = [_parameter(each, span, design, body) for each in parameters_of(span, design)]
    result = signature.result or design.record
    code = [result, *parameters, *signature.throws, body.text]
    generics = _type_parameters(span.method, design, code)
    words = [design.modifiers, generics, *annotations.of_result(span), result, design.name]
    head = " ".join(filter(None, words))
    tail = ["", *([f"throws {', '.join(signature.throws)}"] if signature.throws else [])]
    padding = design.customs.declaration_padding
    if not layout.method_brace_below:
        return layout.filled(indent, head, parameters, [*tail[:-1], f"{tail[-1]} {{"], padding)
    return [*layout.filled(indent, head, parameters, tail, padding), "{"]


def _parameter(variable: Variable, span: Span, design: Design, body: Snippet) -> str:
    writes = (at for at, written in span.method.body.assignments if written is variable)
    is_assigned = any(at in stretch for at in writes for stretch in body.kept)
    final = ["final"] * (design.customs.has_final_parameters and not is_assigned)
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
