"""Why Cleave will not make a change: a code for programs, and a clause for people."""

from typing import Literal

Code = Literal[
    "not-statements",
    "cannot-move",
    "too-large",
    "invalid-name",
    "name-clash",
    "unresolved-type",
    "unwritable-type",
    "already-broken",
    "would-not-compile",
    "would-change-meaning",
    "would-add-api",
    "engine-declined",
    "engine-failed",
    "file-changed",
    "stale-step",
    "no-good-cut",
    "declined",
]
"""Scripts rely on these, so none is renamed or removed."""


class RefusalError(Exception):
    """As a string, it is a clause that can follow "Cannot extract lines 3–9:"."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
