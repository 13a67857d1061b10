"""The new method's body: the span's own text, with its jumps and its result reworded."""

from cleave.analysis.spans.model import Span
from cleave.java import conditions
from cleave.java.body import Jump, Statement, Variable
from cleave.java.edits import Edit, apply
from cleave.java.snippets import Snippet, copied, joined
from cleave.java.style import columns, indent_at, reindented
from cleave.refactorings.extract_method.design import Design
from cleave.refactorings.extract_method.extent import extent_of, removal, with_comments
from cleave.refactorings.extract_method.returns import Returns, as_written, early_returns
from cleave.refactorings.extract_method.tidying import first_assignment
from cleave.refactorings.rewrites.habits import habits_of


def body_of(span: Span, design: Design, indent: str) -> Snippet:
    """Writes it without its braces. All lines but the first are indented."""
    source, extent = span.method.source, extent_of(span)
    if span.is_expression:
        moved = reindented(span.text, indent_at(source, span.start), indent)
        keyword = "" if design.signature.result == "void" else "return "
        return Snippet(f"{keyword}{moved};", (extent,))
    returns = early_returns(span, design.accumulates) if design.is_polished else as_written(span)
    verdict = _last_test(span, design, indent) if design.is_polished else None
    last = span.statements[-1]
    jumps = [j for j in span.jumps if not (verdict and j.statement.start > last.start)]
    declarations, edits = _declarations(span, design, returns)
    edits += [removal(source, with_comments(span, declaration)) for declaration in span.kept]
    edits += [_jump(j, span, design, returns) for j in jumps if j.statement not in returns.dropped]
    edits += [*returns.edits, *([Edit(last.start, last.end, verdict.text)] if verdict else [])]
    moved = apply(source, edits, extent.start, extent.stop).rstrip(" \t\r\n")
    moved = reindented(moved, indent_at(source, span.start), indent)
    ending = [] if verdict else _ending(span, design, returns)
    kept = (*_untouched(span, edits), *(verdict.kept if verdict else ()))
    return Snippet(design.layout.lines(indent, [*declarations, moved, *ending]), kept)


def _untouched(span: Span, edits: list[Edit]) -> list[range]:
    """A duplicate lacks the edits that declare variables, so each statement starts a stretch."""
    gaps = [(edit.start, edit.end) for edit in edits]
    gaps += [(each.start, each.start) for each in span.statements]
    stretches, start = [], span.start
    for gap_start, gap_end in sorted([*gaps, (span.end, span.end)]):
        stretches.append(range(start, gap_start))
        start = max(start, gap_end)
    return [stretch for stretch in stretches if stretch]


def _declarations(span: Span, design: Design, returns: Returns) -> tuple[list[str], list[Edit]]:
    """Declares the caller's variables that it only works with: on top, or as it assigns them."""
    lines, edits = [], []
    if design.accumulates and returns.needs_variable:
        lines.append(f"{design.declared(span.results[0])} = 0;")
    needless = 0 if returns.needs_variable else span.outputs
    for variable in span.method.body.among(span.scratch & ~needless):
        if assignment := first_assignment(span, variable):
            is_final = design.customs.has_final_locals and _is_assigned_once(span, variable)
            type_ = "final " * is_final + design.signature.type_of(variable)
            edits.append(Edit(assignment.start, assignment.start, f"{type_} "))
        else:
            lines.append(f"{design.declared(variable)};")
    return lines, edits


def _is_assigned_once(span: Span, variable: Variable) -> bool:
    """With a constant value it would become a constant, which changes types and identities."""
    writes = (at for at, written in span.method.body.assignments if written is variable)
    is_once = sum(span.start <= at < span.end for at in writes) == 1
    assignment = first_assignment(span, variable)
    computes = {"method_invocation", "object_creation_expression"}
    return is_once and assignment is not None and not computes.isdisjoint(assignment.syntax)


def _jump(jump: Jump, span: Span, design: Design, returns: Returns) -> Edit:
    statement = jump.statement
    if span.shape == "returning":
        return Edit(statement.start, statement.start + len(jump.exit.kind), "return")
    if span.shape == "guard":
        says_true = (jump.exit == span.leaves_by) == design.leaves_on_true
        return Edit(statement.start, statement.end, f"return {str(says_true).lower()};")
    if span.shape == "lookup":
        return Edit(statement.start, statement.end, "return null;")
    if span.outputs:
        return Edit(statement.start, statement.end, f"return {returns.otherwise};")
    if statement is span.statements[-1] and span.first < span.last:
        return removal(span.method.source, statement)
    return Edit(statement.start, statement.end, "return;")


def _ending(span: Span, design: Design, returns: Returns) -> list[str]:
    if span.shape == "guard":
        return ["return false;" if design.leaves_on_true else "return true;"]
    if span.shape == "record":
        padding = design.customs.call_padding
        return [f"return new {design.record}({padding}{returns.otherwise}{padding});"]
    return [f"return {returns.otherwise};"] if span.outputs and returns.completes else []


def _last_test(span: Span, design: Design, indent: str) -> Snippet | None:
    """Writes `return !c;` for a guard's last `if (c) return false;` and what would follow it."""
    method, last, layout = span.method, span.statements[-1], design.layout
    if span.shape != "guard" or not last.condition or not _only_leaves(span, last):
        return None
    test = method.syntax_of(last.condition)
    if design.leaves_on_true:
        return "return " + copied(test.unwrapped) + ";"
    opposite = conditions.negated(conditions.condition_of(test))
    operands = conditions.written(opposite, method, design.customs.condition_padding)
    operator = opposite.operator if isinstance(opposite, conditions.Junction) else ""
    line = "return " + joined(f" {operator} ", operands) + ";"
    if columns(indent + line.text) <= layout.width:
        return line
    below = layout.newline + indent_at(method.source, last.start) + 2 * layout.step
    is_last = habits_of(method.source.whole).ends_lines_with_operators
    gap = f" {operator}{below}" if is_last else f"{below}{operator} "
    return "return " + joined(gap, operands) + ";"


def _only_leaves(span: Span, test: Statement) -> bool:
    """Tells whether an `if` holds nothing but the jump that the caller repeats."""
    jumps = [jump for jump in span.jumps if jump.statement.start > test.start]
    if len(jumps) != 1 or jumps[0].exit != span.leaves_by:
        return False
    branches = [block.statements for block in test.blocks if block.kind != "lambda"]
    return branches == [[jumps[0].statement]] and not span.method.syntax_of(test).comments()
