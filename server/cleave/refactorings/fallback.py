"""Builds a change with the compiler's types, or without those that are nowhere to be found."""

from collections.abc import Callable
from dataclasses import replace

from cleave.java.model import JavaFile
from cleave.jdt.diagnostics import undecided
from cleave.refactorings.changes import Change
from cleave.refactorings.context import Context
from cleave.refactorings.verification import Verified, verify, verify_untyped
from cleave.refusals import RefusalError


def with_or_without_types(
    build: Callable[[Context], Verified], file: JavaFile, code: range, context: Context
) -> Verified:
    """`code` is what the compiler would have to understand. Raises `RefusalError`."""
    compiler = context.compiler
    host = next(each for each in file.methods if each.start <= code.start < each.end)
    doubt = compiler.doubt_about(file, host)
    if not compiler.has_all_there_is:
        if doubt:
            raise undecided(f"what {doubt} is")
        return build(context)
    diagnostics = context.document.compile(file.source.text)
    # Where nothing is missing, an undefined method or variable is a mistake.
    if not doubt and compiler.project.is_whole and not any(d.lacks_a_type for d in diagnostics):
        return build(context)
    if not doubt and not any(each.is_unresolved and each.start in code for each in diagnostics):
        try:
            return build(context)
        except RefusalError as refusal:
            if refusal.code != "unresolved-type":
                raise
    return build(replace(context, lacks_types=True))


def verified(change: Change, context: Context) -> Verified:
    """Raises `RefusalError`."""
    return (verify_untyped if context.lacks_types else verify)(change, context.compiler)
