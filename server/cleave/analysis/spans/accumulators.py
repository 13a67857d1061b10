"""Finds the counter that some code only adds to, so that it can count from zero instead."""

from cleave.java.body import Variable
from cleave.java.declared_types import type_of
from cleave.java.model import Method
from cleave.java.syntax import Assignment, Constant, Name, Syntax

_WRAPS_AROUND = ("int", "long")
"""Sums of these are the same in any grouping, even if they overflow."""
_FRACTIONAL = frozenset({"float", "double", "Float", "Double"})


def additions(method: Method, within: range, variable: Variable) -> list[Syntax]:
    """Gives each `n++` and `n += x` there; nothing if the variable has any other use there.

    Only the compiler can tell for sure that no `x` is a fraction, which each `+=` would round.
    """
    if variable.type not in _WRAPS_AROUND:
        return []
    found = []
    for name in uses(method, within, variable):
        if not (user := name.parent) or not _only_adds(user, name, method):
            return []
        found.append(user)
    return found


def uses(method: Method, within: range, variable: Variable) -> list[Name]:
    """Gives the names there that may mean the variable."""
    names = method.syntax.at(within.start, within.stop).names(variable.name)
    return [n for n in names if n.start in within and n.role == "variable" and not n.is_qualified]


def _only_adds(user: Syntax, name: Name, method: Method) -> bool:
    statement = user.parent
    if statement is None or statement.kind != "expression_statement":
        return False
    # After an arrow, the sum may be the value of the switch.
    is_own = any(at == name.start for at, _ in method.body.assignments)
    if not is_own or not any(each.start == statement.start for each in method.body.statements()):
        return False
    if isinstance(user, Assignment):
        is_whole = not any(_is_fractional(part, method) for part in user.value.find(Syntax))
        return user.operator == "+=" and is_whole
    return any(token.kind == "++" for token in user.tokens())


def _is_fractional(part: Syntax, method: Method) -> bool:
    if isinstance(part, Constant):
        return "floating" in part.kind
    return type_of(part, method) in _FRACTIONAL
