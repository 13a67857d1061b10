"""Shortens a lambda whose whole body becomes one call."""

from cleave.analysis.spans.expressions import with_parentheses
from cleave.analysis.spans.model import Span
from cleave.java.syntax import Lambda, Name
from cleave.refactorings.extract_method.design import Design, parameters_of
from cleave.refactorings.extract_method.extent import extent_of


def lambda_of(span: Span, design: Design) -> Lambda | None:
    """Finds the lambda whose body the span is, if that may be reworded."""
    method, block = span.method, span.flow.block
    # The compiler does not tell which constructor such arguments select.
    if not design.is_polished or span.is_constructor_argument:
        return None
    if span.shape == "expression":
        body = with_parentheses(span.syntax)
        is_whole = (span.syntax.start, span.syntax.end) == (span.start, span.end)
    else:
        body, extent, chosen = (
            method.syntax.at(block.start, block.end),
            extent_of(span),
            span.selected,
        )
        is_whole = (
            block.kind == "lambda"
            and span.shape in ("plain", "returning")
            and span.statements == block.statements
            and (chosen is None or block.start in chosen)
            and all(comment.start in extent for comment in body.comments())
        )
    function = body.parent
    return function if is_whole and isinstance(function, Lambda) else None


def method_reference(function: Lambda, span: Span, design: Design) -> str:
    """Writes the reference that does just what the lambda will, if there is one."""
    header = range(function.start, function.body.start)
    declared = [name.start for name in function.find(Name, header) if name.is_declaration]
    # Written types fix what a generic method's call infers, where a reference only bounds it.
    if declared and any(variable.type for variable in span.parameters):
        return ""
    if declared != [variable.start for variable in parameters_of(span, design)]:
        return ""
    receiver = span.method.owner.name if "static" in design.modifiers.split() else "this"
    return f"{receiver}::{design.name}" if receiver else ""
