"""Turns the compiler's errors in a user's code into refusals."""

import re
from collections.abc import Iterable

from cleave.jdt.document import Diagnostic
from cleave.refusals import RefusalError

_UNRESOLVED = re.compile(r"cannot be resolved|is undefined|missing type|is inconsistent")


def refuse_errors_in(diagnostics: Iterable[Diagnostic], offsets: range) -> None:
    """For errors that were there before any edit."""
    errors = [diagnostic for diagnostic in diagnostics if diagnostic.is_error]
    within = [error for error in errors if error.start in offsets]
    if not within:
        return
    # An unknown type elsewhere also causes errors that do not mention it.
    if cause := next(
        (e.message for e in (*within, *errors) if _UNRESOLVED.search(e.message)), None
    ):
        seen = cause if any(cause == error.message for error in within) else within[0].message
        raise RefusalError(
            "unresolved-type", f"it depends on code that the compiler cannot resolve ({seen})"
        )
    raise RefusalError(
        "already-broken", f"the code does not compile as it is ({within[0].message})"
    )
