"""Boolean expressions that can be negated and joined exactly, and written with the right brackets.

Operands keep their order, so each is evaluated just when it was before, and a pattern's bindings
stay in scope wherever they were.
"""

from __future__ import annotations

from collections.abc import Iterable
from typing import NamedTuple, TypeAlias

from cleave.java.declared_types import is_integral, is_length
from cleave.java.model import Method
from cleave.java.snippets import Snippet, copied, joined
from cleave.java.syntax import Binary, Syntax, Unary

_OPPOSITE = {"==": "!=", "!=": "==", "<": ">=", ">=": "<", ">": "<=", "<=": ">"}
_DUAL = {"&&": "||", "||": "&&"}
_LOOSER_THAN_AND = frozenset({"ternary_expression", "assignment_expression"})
_LOOSER_THAN_NOT = _LOOSER_THAN_AND | {"binary_expression", "instanceof_expression"}


class Term(NamedTuple):
    """An operand that is no `&&` or `||`."""

    code: Syntax
    """With any brackets that it had."""
    is_negated: bool = False


class Junction(NamedTuple):
    operator: str
    operands: tuple[Condition, ...]


Condition: TypeAlias = Term | Junction


def condition_of(expression: Syntax) -> Condition:
    bare = expression.unwrapped
    if isinstance(bare, Binary) and bare.operator in _DUAL:
        return junction(bare.operator, map(condition_of, bare.children))
    return Term(expression)


def junction(operator: str, operands: Iterable[Condition]) -> Junction:
    flat: list[Condition] = []
    for each in operands:
        flat += (
            each.operands if isinstance(each, Junction) and each.operator == operator else [each]
        )
    return Junction(operator, tuple(flat))


def negated(condition: Condition) -> Condition:
    if isinstance(condition, Junction):
        return junction(_DUAL[condition.operator], map(negated, condition.operands))
    code = condition.code.unwrapped
    if not condition.is_negated and isinstance(code, Unary):
        return condition_of(code.operand)
    return Term(condition.code, not condition.is_negated)


def terms(condition: Condition) -> list[Term]:
    if isinstance(condition, Term):
        return [condition]
    return [term for operand in condition.operands for term in terms(operand)]


def depth(condition: Condition) -> int:
    """Counts the levels of `&&` and `||`."""
    return 0 if isinstance(condition, Term) else 1 + max(map(depth, condition.operands))


def reads_plainly(condition: Condition, method: Method) -> bool:
    """Tells whether it can be written without the likes of `!(a < b)` and `!(a ? b : c)`."""
    return all(
        code.kind not in _LOOSER_THAN_NOT
        or code.kind == "instanceof_expression"
        or _has_opposite(code, method)
        for code in (term.code.unwrapped for term in terms(condition) if term.is_negated)
    )


def written(condition: Condition, method: Method, padding: str = "") -> list[Snippet]:
    """Writes each of its outermost operands, so that lines can be broken between them."""
    if isinstance(condition, Term):
        return [_term(condition._replace(code=condition.code.unwrapped), method, padding)]
    return [_operand(operand, method, padding) for operand in condition.operands]


def _operand(condition: Condition, method: Method, padding: str) -> Snippet:
    if isinstance(condition, Junction):
        # `&&` within `||` needs no brackets, but few readers like to be asked to know that.
        operands = written(condition, method, padding)
        return _bracketed(joined(f" {condition.operator} ", operands), padding)
    term = _term(condition, method, padding)
    is_loose = condition.code.kind in _LOOSER_THAN_AND and not condition.is_negated
    return _bracketed(term, padding) if is_loose else term


def _term(term: Term, method: Method, padding: str) -> Snippet:
    if not term.is_negated:
        return copied(term.code)
    code = term.code.unwrapped
    if isinstance(code, Binary) and _has_opposite(code, method):
        left, right = code.children
        is_empty = (code.operator, right.text) == (">", "0") and is_length(left, method)
        operator = "==" if is_empty else _OPPOSITE[code.operator]
        opposite = copied(left) + f" {operator} " + copied(right)
        return opposite if code == term.code else _bracketed(opposite, padding)
    operand = copied(code)
    return "!" + (_bracketed(operand, padding) if code.kind in _LOOSER_THAN_NOT else operand)


def _has_opposite(code: Syntax, method: Method) -> bool:
    """NaN is neither less than a number nor at least that number, but it does differ from it."""
    if not isinstance(code, Binary) or code.operator not in _OPPOSITE:
        return False
    return code.operator in ("==", "!=") or all(is_integral(o, method) for o in code.operands)


def _bracketed(code: Snippet, padding: str) -> Snippet:
    return f"({padding}" + code + f"{padding})"
