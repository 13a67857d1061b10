"""What the compiler says about a text, and the refusals that its errors lead to."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from cleave.refusals import RefusalError

MARK = "cleave$"
"""Begins every name that Cleave makes up for the compiler's eyes only."""

_UNRESOLVED = re.compile(r"cannot be resolved|is undefined|missing type|is inconsistent")
# The numbers are those of Eclipse's `IProblem`.
_NEEDS_THIS = frozenset({33554506, 536871112, 603979977, 16777237, 16777238, 16777239, 16778971})
_OF_A_MISSING_OBJECT = (
    "No enclosing instance",
    "Cannot instantiate local class",
    "Missing code implementation",  # for a captured variable
)
_UNDEFINED_METHOD = 67108964
_LINTS = {
    "Type safety": "unchecked",
    "is a raw type": "rawtypes",
    "marked for removal": "removal",
    "deprecated": "deprecation",
}
LINTS = frozenset(_LINTS.values())
"""The kinds of warning that this compiler gives where javac does."""


class Diagnostic(NamedTuple):
    start: int
    message: str
    is_error: bool
    code: int

    @property
    def needs_this(self) -> bool:
        """Static code uses something that belongs to an object."""
        return self.code in _NEEDS_THIS or self.message.startswith(_OF_A_MISSING_OBJECT)

    @property
    def is_undefined_method(self) -> bool:
        return self.code == _UNDEFINED_METHOD

    @property
    def lint(self) -> str:
        """The key that silences it in `@SuppressWarnings`, if it is one of `LINTS`."""
        keys = (key for words, key in _LINTS.items() if words in self.message)
        return "" if self.is_error else next(keys, "")


def refuse_errors_in(diagnostics: Iterable[Diagnostic], offsets: range) -> None:
    """Raises `RefusalError` for errors that were there before any edit."""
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
