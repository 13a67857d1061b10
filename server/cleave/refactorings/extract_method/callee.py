"""The new method."""

from cleave.analysis.spans.model import Span
from cleave.analysis.spans.polarity import leaves_on_true
from cleave.java import lexer
from cleave.java.body import Jump, Variable
from cleave.java.edits import Edit, apply
from cleave.java.effects import NORMAL
from cleave.java.model import JavaFile, Method
from cleave.java.style import indent_at, reindented
from cleave.refactorings.extract_method.design import Design, parameters_of
from cleave.refactorings.extract_method.extent import extent_of, removal
from cleave.refactorings.extract_method.tidying import first_assignment


def callee(file: JavaFile, span: Span, design: Design) -> Edit:
    """Inserts it after the span's method."""
    layout, source = design.layout, file.source
    indent = indent_at(source, span.method.start)
    body = _body(span, design, indent + layout.step)
    lines = [
        *filter(None, [design.annotation]),
        *_header(span, design, indent, body),
        layout.step + body,
        "}",
    ]
    members = [layout.lines(indent, lines)]
    if span.shape == "record":
        components = [design.declared(variable) for variable in span.results]
        head = f"private record {design.record}"
        members.append(layout.lines(indent, layout.filled(indent, head, components, [" {}"])))
    offset = _place_after(file, span.method)
    return Edit(offset, offset, "".join(2 * layout.newline + indent + member for member in members))


def _place_after(file: JavaFile, host: Method) -> int:
    """Overloads stay together, and a comment stays on its line."""
    siblings = [m for m in file.methods if m.owner is host.owner and m.start > host.start]
    end = host.end
    for sibling in siblings:
        if sibling.name != host.name or lexer.tokens(file.source.slice(end, sibling.start)):
            break
        end = sibling.end
    line_end = file.source.line_end(file.source.line_at(end))
    rest = file.source.slice(end, line_end)
    return end if lexer.tokens(rest) else line_end


def _header(span: Span, design: Design, indent: str, body: str) -> list[str]:
    signature, layout = design.signature, design.layout
    parameters = [_parameter(variable, span, design) for variable in parameters_of(span)]
    result = signature.result or design.record
    generics = _type_parameters(span.method, design, [result, *parameters, *signature.throws, body])
    head = " ".join(filter(None, [design.modifiers, generics, result, design.name]))
    tail = ["", *([f"throws {', '.join(signature.throws)}"] if signature.throws else [])]
    if not layout.method_brace_below:
        return layout.filled(indent, head, parameters, [*tail[:-1], f"{tail[-1]} {{"])
    return [*layout.filled(indent, head, parameters, tail), "{"]


def _parameter(variable: Variable, span: Span, design: Design) -> str:
    """Its modifiers come along, but of annotations only one that cannot add behaviour."""
    written = variable.modifiers.split()
    is_assigned = any(statement.writes & variable.bit for statement in span.statements)
    has_final_parameters = any("final" in p.modifiers.split() for p in span.method.parameters)
    final = ["final"] if has_final_parameters and "final" in written and not is_assigned else []
    nullable = ["@Nullable"] if "@Nullable" in written else []
    return " ".join([*nullable, *final, design.declared(variable)])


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
    edits += [_rewritten(jump, span) for jump in span.jumps]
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


def _rewritten(jump: Jump, span: Span) -> Edit:
    statement = jump.statement
    if span.shape == "returning":
        return Edit(statement.start, statement.start + len(jump.exit.kind), "return")
    if span.shape == "guard":
        says_true = (jump.exit == span.leaves_by) == leaves_on_true(span)
        return Edit(statement.start, statement.end, f"return {str(says_true).lower()};")
    if span.outputs:
        return Edit(statement.start, statement.end, f"return {span.results[0].name};")
    if statement is span.statements[-1] and span.first < span.last:
        return removal(span.method.source, statement)
    return Edit(statement.start, statement.end, "return;")


def _ending(span: Span, design: Design) -> list[str]:
    names = ", ".join(variable.name for variable in span.results)
    if span.shape == "guard":
        return ["return false;" if leaves_on_true(span) else "return true;"]
    if span.shape == "record":
        return [f"return new {design.record}({names});"]
    return [f"return {names};"] if names and NORMAL in span.statements[-1].effect.exits else []
