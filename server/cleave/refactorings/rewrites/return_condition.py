"""Returns a condition instead of testing it in order to return `true` or `false`.

    if (items.isEmpty()) {               return !items.isEmpty();
        return false;
    }
    return true;

The second `return` may also stand in an `else`.
"""

from collections.abc import Sequence

from cleave.java.body import Statement
from cleave.java.conditions import Condition, Junction, negated
from cleave.java.syntax import Binary, Unary
from cleave.refactorings.rewrites.sites import Replacement, Site, returned
from cleave.refactorings.rewrites.writing import carried, is_wieldy, wrapped


def return_condition(site: Site) -> Replacement | None:
    if not site.is_if or site.is_else_if or not (first := _returned(site, site.then.statements)):
        return None
    if site.continues_a_series:
        return None
    last = site if site.otherwise else site.next
    others = site.otherwise.statements if site.otherwise else site.following
    if last is None or {first, _returned(site, others)} != {"true", "false"}:
        return None
    condition = site.condition if first == "true" else negated(site.condition)
    # Any other result could now be a null `Boolean`, where unboxing it used to throw.
    unboxes = site.method.result_type == "boolean" and not site.block.in_lambda
    if not unboxes and not _is_primitive(condition):
        return None
    if first == "true":
        code = "return " + carried(site, site.test.unwrapped.start, site.test.unwrapped.end) + ";"
    elif is_wieldy(site, condition) and not site.is_commented:
        code = wrapped(site, "return ", condition, ";")
    else:
        return None
    return Replacement("Return the condition of the if on {lines}", last.end, code)


def _returned(site: Site, statements: Sequence[Statement]) -> str:
    """Gives `true` or `false` if they only return that."""
    if len(statements) != 1 or statements[0].kind != "return_statement":
        return ""
    value = returned(site.method.syntax_of(statements[0]))
    return value.kind if value and value.kind in ("true", "false") else ""


def _is_primitive(condition: Condition) -> bool:
    if isinstance(condition, Junction) or condition.is_negated:
        return True
    code = condition.code.unwrapped
    return isinstance(code, Binary | Unary) or code.kind == "instanceof_expression"
