"""Turns the compiler's errors in a user's code into refusals."""

import re
from collections.abc import Iterable

from cleave.jdt.document import Diagnostic
from cleave.spans.model import RefusalError

_UNRESOLVED = re.compile(r"cannot be resolved|is undefined|missing type|is inconsistent")


class UnresolvedError(RefusalError):
    """A fuller class path would help."""


def refuse_errors_in(diagnostics: Iterable[Diagnostic], offsets: range) -> None:
    """For errors that were there before any edit."""
    messages = [d.message for d in diagnostics if d.is_error and d.start in offsets]
    if unresolved := next(filter(_UNRESOLVED.search, messages), None):
        raise UnresolvedError(
            f"it depends on something that the compiler cannot find ({unresolved})"
        )
    if messages:
        raise RefusalError(f"the code does not compile as it is ({messages[0]})")
