"""Why Cleave will not make a change: a code for programs, and a clause for people."""

from typing import Literal

Code = Literal[
    "unreadable",
    "unwritable",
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

    def __init__(self, code: Code, message: str, nearest: tuple[int, int] | None = None) -> None:
        super().__init__(code, message)
        self.nearest = nearest
        """The first and last line of what could be asked for instead."""
        self.code = code
        self.message = message

    def __str__(self) -> str:
        return self.message
