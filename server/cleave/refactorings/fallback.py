"""Builds a change with the compiler's types, or without those that are nowhere to be found."""

from collections.abc import Callable
from dataclasses import replace

from cleave.java.model import JavaFile
from cleave.refactorings.changes import Change
from cleave.refactorings.context import Context
from cleave.refactorings.verification import Verified, verify, verify_untyped
from cleave.refusals import RefusalError


def with_or_without_types(
    build: Callable[[Context], Verified], file: JavaFile, code: range, context: Context
) -> Verified:
    """`code` is what the compiler would have to understand. Raises `RefusalError`."""
    if not context.compiler.has_all_there_is:
        return build(context)
    diagnostics = context.document.compile(file.source.text)
    # Where nothing is missing, an undefined method or variable is a mistake.
    if context.compiler.project.is_whole and not any(each.lacks_a_type for each in diagnostics):
        return build(context)
    if not any(each.is_unresolved and each.start in code for each in diagnostics):
        try:
            return build(context)
        except RefusalError as refusal:
            if refusal.code != "unresolved-type":
                raise
    return build(replace(context, lacks_types=True))


def verified(change: Change, context: Context) -> Verified:
    """Raises `RefusalError`."""
    return (verify_untyped if context.lacks_types else verify)(change, context.compiler)
