"""Decides whether an expression can be extracted, and what its surroundings tell of its type."""

from collections.abc import Iterator
from itertools import takewhile

from cleave.analysis.flow import Flow, flows
from cleave.analysis.spans.model import Span
from cleave.analysis.spans.obstacles import Obstacle, cannot_give_a_value
from cleave.java.declared_types import locals_named, type_of
from cleave.java.model import Method
from cleave.java.syntax import (
    Assignment,
    Binary,
    Call,
    Constant,
    Creation,
    Declarator,
    Lambda,
    MethodReference,
    Name,
    Syntax,
    TypeBody,
    Unary,
)

_OTHER_KINDS = ("method_invocation", "method_reference", "field_access", "array_access")
CHOICES = ("ternary_expression", "switch_expression")
_TESTS = frozenset({"==", "!=", "<", ">", "<=", ">=", "&&", "||", "!"})
_OWN_THEIR_PARENTHESES = frozenset(
    {"if_statement", "while_statement", "do_statement", "switch_expression"}
    | {"synchronized_statement"}
)


def judge_expression(method: Method, start: int, end: int) -> Span | Obstacle | None:
    """Judges the code from one token to another; None if that is no expression."""
    code = method.syntax.at(start, end)
    if (code.start, code.end) == (start, end) and _is_expression(code := code.unwrapped):
        start, end = code.start, code.end
        if obstacle := _misfit(code):
            return obstacle
    elif not _are_neighbours(code, start, end):
        return None
    around = takewhile(lambda each: each.start >= method.start, code.ancestors())
    if any(isinstance(each, TypeBody) for each in around):
        return None
    summary, place = method.summary_of(range(start, end)), _place(method, start, end)
    if summary is None or place is None:
        return None
    summary.start, summary.end = start, end
    if obstacle := cannot_give_a_value(method, summary):
        return obstacle
    flow, index = place
    inputs = summary.mentions & (1 << summary.first_variable) - 1
    lines = method.source.line_at(start), method.source.line_at(end)
    span = Span(method, flow, index, index, start, end, *lines, "expression", inputs, 0, 0, 0)
    span.value_type = _evident_type(code, method)
    if not span.value_type and _needs_a_target(code):
        return Obstacle("its type is whatever its place expects, which no declaration there names")
    return span


def target_type(code: Syntax, method: Method) -> str:
    """Gives the declared type that its value is converted to, just as a `return` would."""
    code = with_parentheses(code)
    user = code.parent
    if isinstance(user, Declarator):
        return user.type
    if isinstance(user, Assignment) and user.operator == "=" and isinstance(user.target, Name):
        return type_of(user.target, method) if locals_named(user.target, method) else ""
    is_returned = user is not None and user.kind == "return_statement"
    return (
        method.result_type
        if is_returned and not isinstance(code.enclosing_function, Lambda)
        else ""
    )


def with_parentheses(code: Syntax) -> Syntax:
    """Gives it with those around it, unless they belong to a statement or hold a comment."""
    while (outer := code.parent) and outer.kind == "parenthesized_expression":
        is_needed = outer.parent is not None and outer.parent.kind in _OWN_THEIR_PARENTHESES
        if is_needed or len(outer.comments()) > len(code.comments()):
            break
        code = outer
    return code


def outcomes(code: Syntax) -> Iterator[Syntax]:
    """Yields the expressions of which a `?:` or a switch picks one; else the expression itself."""
    code = code.unwrapped
    if code.kind == "ternary_expression":
        choices = code.children[1:]
    elif code.kind == "switch_expression":
        choices = [each.children[0] for each in code.find(Syntax) if switch_of(each) == code]
    else:
        yield code
        return
    for choice in choices:
        yield from outcomes(choice)


def non_null_outcomes(code: Syntax) -> list[Syntax]:
    return [each for each in outcomes(code) if each.kind != "null_literal"]


def switch_of(statement: Syntax) -> Syntax | None:
    """Finds the switch expression to which a `yield`, or the code after an arrow, gives a value."""
    rule = statement.parent if statement.kind == "expression_statement" else None
    switches = (each for each in statement.ancestors() if each.kind == "switch_expression")
    if rule and rule.kind == "switch_rule":
        return next(switches)
    is_yield = statement.kind == "yield_statement"
    return next(filter(_gives_a_value, switches), None) if is_yield else None


def _gives_a_value(switch: Syntax) -> bool:
    user = switch.parent
    if user is None or user.kind == "expression_statement":
        rule = user.parent if user else None
        return rule is not None and rule.kind == "switch_rule"
    holds_statements = user.kind.endswith(("block", "_body", "_group", "_statement"))
    return not holds_statements or user.kind in ("return_statement", "yield_statement")


def _is_expression(code: Syntax) -> bool:
    is_word = code.kind in ("identifier", "this", "class_literal") or isinstance(code, Constant)
    return is_word or code.kind.endswith("_expression") or code.kind in _OTHER_KINDS


def _are_neighbours(chain: Syntax, start: int, end: int) -> bool:
    """Tells whether the offsets hold operands of one `&&` or `||`, which may be grouped freely."""
    if not isinstance(chain, Binary) or chain.operator not in ("&&", "||") or chain.end != end:
        return False
    link = chain.children[0]
    while isinstance(link, Binary) and link.operator == chain.operator:
        link, operand = link.children
        if operand.start == start:
            return True
    return False


def _misfit(code: Syntax) -> Obstacle | None:
    if code.kind in ("identifier", "this", "null_literal"):
        return Obstacle("it is only a name")
    outer = next(each for each in code.ancestors() if each.kind != "parenthesized_expression")
    if outer.kind == "update_expression" or (
        isinstance(outer, Assignment) and outer.target == code
    ):
        return Obstacle("it is assigned to, and a call cannot be")
    if code.kind in CHOICES and outer.kind == "argument_list" and _may_call_a_handle(outer.parent):
        return Obstacle("its type may be part of a method handle's signature")
    if _is_sum(code) and _is_sum(outer) and _has_later_effects(code):
        # Some releases of javac turn all operands into strings only after the last is evaluated.
        return Obstacle("what follows it in the sum may change what it turns into a string")
    return None


def _may_call_a_handle(code: Syntax | None) -> bool:
    return isinstance(code, Call) and code.name.text in ("invoke", "invokeExact")


def _is_sum(code: Syntax) -> bool:
    return isinstance(code, Binary) and code.operator == "+"


def _has_later_effects(operand: Syntax) -> bool:
    def continues(each: Syntax) -> bool:
        return _is_sum(each) or each.kind == "parenthesized_expression"

    *_, whole = takewhile(continues, operand.ancestors())
    later = whole.find(Syntax, range(operand.end, whole.end))
    return any(isinstance(each, Call | Creation | Assignment) for each in later)


def _place(method: Method, start: int, end: int) -> tuple[Flow, int] | None:
    """Finds the innermost statement around the offsets."""
    places = [
        (flow, index)
        for flow in flows(method)
        for index, statement in enumerate(flow.block.statements)
        if statement.start <= start and end <= statement.end
    ]
    return places[-1] if places else None


def _evident_type(code: Syntax, method: Method) -> str:
    is_test = isinstance(code, Binary | Unary) and code.operator in _TESTS
    if is_test or code.kind == "instanceof_expression":
        return "boolean"
    adapts = _needs_a_target(code) or code.kind in CHOICES
    return target_type(code, method) if adapts or isinstance(code, Creation) else ""


def _needs_a_target(code: Syntax) -> bool:
    return isinstance(code, Lambda | MethodReference)
