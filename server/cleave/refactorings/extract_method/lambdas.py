"""Shortens a lambda whose whole body becomes one call."""

from itertools import takewhile

from cleave.analysis.spans.expressions import with_parentheses
from cleave.analysis.spans.model import Span
from cleave.java.syntax import Lambda, Name
from cleave.refactorings.extract_method.design import Design, parameters_of
from cleave.refactorings.extract_method.extent import extent_of

_TARGETS = ("argument_list", "variable_declarator", "assignment_expression", "cast_expression")


def lambda_of(span: Span, design: Design) -> Lambda | None:
    """Finds the lambda whose body the span is, if that may be reworded."""
    method, block = span.method, span.flow.block
    if not design.is_polished:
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
    if not is_whole or not isinstance(function, Lambda):
        return None
    return None if selects_unseen(function, span) else function


def selects_unseen(function: Lambda, span: Span) -> bool:
    """Tells whether its form may select an overload where the verifier cannot see which.

    The compiler does not tell which constructor `this(…)`, `super(…)` or an enum constant calls,
    and it differs from javac about a lambda that another lambda returns.
    """
    outer = function.enclosing_function
    if span.is_constructor_argument or not isinstance(outer, Lambda):
        return span.is_constructor_argument
    between = takewhile(lambda each: each != outer, function.ancestors())
    has_own_target = any(each.kind in _TARGETS for each in between)
    return not has_own_target and any(each.kind == "argument_list" for each in outer.ancestors())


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
