"""What the compiler says about a text, and the refusals that its errors lead to."""

import re
from collections.abc import Iterable
from enum import IntEnum
from typing import NamedTuple

from cleave.refusals import RefusalError

MARK = "cleave$"
"""Begins every name that Cleave makes up for the compiler's eyes only."""


class Problem(IntEnum):
    """The numbers of Eclipse's `IProblem`, without the bits that tell their category."""

    INTERNAL = 0
    UNDEFINED_TYPE = 2
    INVISIBLE_TYPE = 3
    TYPE_MISMATCH = 17
    INVISIBLE_FIELD = 71
    STATIC_FIELD_OF_OBJECT = 76
    UNDEFINED_METHOD = 100
    INVISIBLE_METHOD = 101
    AMBIGUOUS_METHOD = 102
    STATIC_METHOD_OF_OBJECT = 117
    MISNAMED_FILE = 325
    UNUSED_IMPORT = 388
    UNIMPLEMENTED_METHOD = 400
    UNIMPLEMENTED_HIDDEN_METHOD = 411
    UNIMPLEMENTED_OVER_CONCRETE_METHOD = 418
    NULL_VARIABLE = 451
    NEEDLESS_CONSTRUCTOR_TYPE_ARGUMENTS = 660
    COVERED_ALTERNATIVE = 873


_NUMBER = 0x1FFFFF
_MISSING_TYPES = frozenset({2, 50, 120, 129, 271, 324, 327, 347, 390, 1462, 2103})
_MISSING_MEMBERS = frozenset({70, 83, 100, 130, 140, 143, 160, 611, 1269})
_NEEDS_THIS = frozenset({20, 21, 22, 28, 74, 200, 201, 1755, 2032})
_LINTS = {
    "unchecked": {530, 531, 532, 536, 545, 559, 569, 570, 574, 585, 806},
    "rawtypes": {572},
    "removal": {*range(1400, 1405), *range(1410, 1415), 1427, 1428, 1431, 1432},
    "deprecation": {5, 73, 103, 133, 412, *range(1405, 1410), 1425, 1426, 1429, 1430},
}
LINTS = frozenset(_LINTS)
"""The kinds of warning that this compiler gives where javac does."""
_MISUSED = re.compile(r"convert from (.*) to boolean\[\]\[\]\[\]\[\]")


class Diagnostic(NamedTuple):
    start: int
    message: str
    is_error: bool
    code: int

    @property
    def problem(self) -> int:
        """To be compared with a `Problem`."""
        return self.code & _NUMBER

    @property
    def needs_this(self) -> bool:
        """Static code uses something that belongs to an object."""
        # A captured variable stops the compiler with an internal error, which has no number.
        is_captured = self.problem == Problem.INTERNAL and self.message.startswith("Missing code")
        return self.problem in _NEEDS_THIS or is_captured

    @property
    def lacks_a_type(self) -> bool:
        return self.is_error and self.problem in _MISSING_TYPES

    @property
    def is_unresolved(self) -> bool:
        """It is about a type that is missing, or a member that such a type might bring."""
        return self.lacks_a_type or (self.is_error and self.problem in _MISSING_MEMBERS)

    @property
    def revealed(self) -> str:
        """The type of the value, if it is about a `misuse`."""
        found = self.problem == Problem.TYPE_MISMATCH and _MISUSED.search(self.message)
        return found[1] if found else ""

    @property
    def lint(self) -> str:
        """The key that silences it in `@SuppressWarnings`, if it is one of `LINTS`."""
        keys = (key for key, problems in _LINTS.items() if self.problem in problems)
        return "" if self.is_error else next(keys, "")


def misuse(expression: str) -> str:
    """Writes an error, in whose message the compiler reveals the expression's exact type."""
    return f"new boolean[][][][][] {{{expression}}}"


def undecided(what: str) -> RefusalError:
    return RefusalError("unresolved-type", f"only the missing types can tell {what}")


def refuse_errors_in(diagnostics: Iterable[Diagnostic], offsets: range) -> None:
    """Raises `RefusalError` for errors that were there before any edit."""
    errors = [diagnostic for diagnostic in diagnostics if diagnostic.is_error]
    within = [error for error in errors if error.start in offsets]
    if not within:
        return
    # An unknown type elsewhere also causes errors that do not mention it.
    if any(error.is_unresolved for error in errors):
        seen = next((error for error in within if error.is_unresolved), within[0]).message
        raise RefusalError(
            "unresolved-type", f"it depends on code that the compiler cannot resolve ({seen})"
        )
    raise RefusalError(
        "already-broken", f"the code does not compile as it is ({within[0].message})"
    )
