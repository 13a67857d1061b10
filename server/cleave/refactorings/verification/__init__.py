"""Holds any change to its promise: it compiles, and all code means what it meant."""

from typing import NewType

from cleave.jdt.compiler import Compiler
from cleave.refactorings.changes import Change
from cleave.refactorings.verification.comparisons import check_comparisons
from cleave.refactorings.verification.compiling import check_compiles
from cleave.refactorings.verification.meaning import check_meaning
from cleave.refactorings.verification.relocation import check_relocation
from cleave.refactorings.verification.text import check_text
from cleave.refactorings.verification.trial import Trial
from cleave.refactorings.verification.untyped import check_untyped

Verified = NewType("Verified", Change)
"""Only this module makes one, so no refactoring can hand over an unchecked change."""


def verify(change: Change, compiler: Compiler) -> Verified:
    """Raises `RefusalError`."""
    if change.files[-1].relocates:
        check_relocation(compiler, *change.files)
        return Verified(change)
    moved_tokens = [check_text(file) for file in change.files]
    for file, tokens in zip(change.files, moved_tokens, strict=True):
        trial = Trial(compiler, change, file)
        check_compiles(trial)
        check_meaning(trial, tokens)
        check_comparisons(trial, tokens)
    return Verified(change)


def verify_untyped(change: Change, compiler: Compiler) -> Verified:
    """Checks a change of one file whose types are partly missing. Raises `RefusalError`."""
    [file] = change.files
    tokens, trial = check_text(file), Trial(compiler, change, file)
    check_untyped(trial, tokens)
    check_comparisons(trial, tokens)
    return Verified(change)
