"""Reads why code leaves early: because it gives up, or because its work is done."""

import re
from collections.abc import Sequence

from cleave.java.body import Statement
from cleave.java.model import Method

_JUMPS = ("return_statement", "continue_statement", "break_statement", "throw_statement")
_REPORT = re.compile(
    r"(?i)(?:\w+\.)?_?(?:\w*log\w*|out|err|debug|trace|warn\w*|\w*error\w*)\s*[.(]"
)


def only_leaves(method: Method, statements: Sequence[Statement]) -> bool:
    """They end in a jump, and do nothing before it but report."""
    return (
        bool(statements)
        and statements[-1].kind in _JUMPS
        and all(_only_reports(method, statement) for statement in statements[:-1])
    )


def only_asks(method: Method, statement: Statement) -> bool:
    """At most it reports, sets local variables, or leaves."""
    if statement.blocks:
        return all(only_asks(method, s) for block in statement.blocks for s in block.statements)
    changes_state = statement.kind == "expression_statement" and not statement.writes
    return not changes_state or _only_reports(method, statement)


def returned(method: Method, statement: Statement) -> str:
    """The text of a jump's value."""
    return method.source.slice(statement.start, statement.end).partition(" ")[2].strip(" ;()")


def _only_reports(method: Method, statement: Statement) -> bool:
    if statement.blocks:
        return all(_only_reports(method, s) for block in statement.blocks for s in block.statements)
    return _REPORT.match(method.source.slice(statement.start, statement.end)) is not None
