"""Reads why code leaves early: because it gives up, or because its work is done."""

from collections.abc import Sequence

from cleave.java.body import Statement
from cleave.java.model import Method
from cleave.java.syntax import Call, Leave, Name, Syntax, Unary
from cleave.java.words import subtokens

FAILURES = frozenset({"false", "null", "-1"})

_JUMPS = ("return_statement", "continue_statement", "break_statement", "throw_statement")
_REPORTING = frozenset(
    """log logger logging logs err error errors warn warning warnings debug trace fail failure
    failures report reporter""".split()  # noqa: SIM905
)


def only_leaves(method: Method, statements: Sequence[Statement]) -> bool:
    """Tells whether they end in a jump, and do nothing before it but report."""
    return (
        bool(statements)
        and statements[-1].kind in _JUMPS
        and all(only_reports(method, statement) for statement in statements[:-1])
    )


def only_asks(method: Method, statement: Statement) -> bool:
    """Tells whether at most it reports, sets local variables, or leaves."""
    if statement.blocks:
        return all(only_asks(method, s) for block in statement.blocks for s in block.statements)
    changes_state = statement.kind == "expression_statement" and not statement.writes
    return not changes_state or only_reports(method, statement)


def only_reports(method: Method, statement: Statement) -> bool:
    """Tells whether it logs, prints or notes a failure, by the words in what it calls."""
    if statement.blocks:
        return all(only_reports(method, s) for block in statement.blocks for s in block.statements)
    if statement.kind != "expression_statement":
        return False
    names = _called_names(method.syntax_of(statement).children[0])
    return "out" in names or any(not _REPORTING.isdisjoint(subtokens(name)) for name in names)


def value_of(method: Method, jump: Statement) -> Syntax | None:
    """Gives what a jump returns, yields or throws."""
    syntax = method.syntax_of(jump)
    return syntax.value if isinstance(syntax, Leave) else None


def literal_of(method: Method, jump: Statement) -> str:
    """Gives a jump's value if that is one word or number, such as `null` or `-1`."""
    value = value_of(method, jump)
    if isinstance(value, Unary):
        return value.operator + value.operand.text
    return value.text if value and not value.children else ""


def _called_names(call: Syntax) -> list[str]:
    """`println`, `err` and `System` of `System.err.println(x)`."""
    names = []
    link: Syntax | None = call if isinstance(call, Call) else None
    while link:
        name = link if isinstance(link, Name) else link.field("name") or link.field("field")
        names += [name.text] if name else []
        link = link.field("object")
    return names
