"""Holds any change to its promise: it compiles, and all code means what it meant."""

from typing import NewType

from cleave.jdt.compiler import Compiler
from cleave.refactorings.changes import Change
from cleave.refactorings.verification.comparisons import check_comparisons
from cleave.refactorings.verification.compiling import check_compiles
from cleave.refactorings.verification.meaning import check_meaning
from cleave.refactorings.verification.text import check_text
from cleave.refactorings.verification.trial import Trial

Verified = NewType("Verified", Change)
"""Only `verify` makes one, so no refactoring can hand over an unchecked change."""


def verify(change: Change, compiler: Compiler) -> Verified:
    """Raises `RefusalError`."""
    moved_tokens = [check_text(file) for file in change.files]
    for file, tokens in zip(change.files, moved_tokens, strict=True):
        trial = Trial(compiler, change, file)
        check_compiles(trial)
        check_meaning(trial, tokens)
        check_comparisons(trial, tokens)
    return Verified(change)
