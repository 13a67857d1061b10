"""Has the compiler check a draft."""

from collections import Counter
from itertools import pairwise

from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.edits import Edit, apply
from cleave.java.model import JavaFile, Method
from cleave.java.positions import Source
from cleave.java.trimming import removable_around
from cleave.jdt.document import Diagnostic, Document
from cleave.jdt.refusals import refuse_errors_in
from cleave.refactorings.extract_method.cuts import Cut
from cleave.refactorings.extract_method.draft import Draft
from cleave.refactorings.extract_method.focus import blanked, focused, overlaps
from cleave.refactorings.extract_method.probe import MARK
from cleave.refusals import RefusalError

# The compiler skips its flow analysis near other errors. Its complaint about this shows it did not.
_CANARY = f"{{ int {MARK}; {MARK}++; }}"
_TRIMMING_ROUNDS = 3
_NOT_ABOUT_SUPERTYPES = ("must be defined in its own file", "must implement the inherited abstract")


class NameClashError(RefusalError):
    """Another name may do."""


def check(document: Document, before: JavaFile, cut: Cut, draft: Draft) -> list[str]:
    """Returns the compiler's warnings about the new method. Raises `RefusalError`."""
    name, new = draft.method.name, draft.method
    canary = Edit(new.code_start + 1, new.code_start + 1, _CANARY)
    source = Source(apply(focused(draft.file, lambda method: name in method.text), [canary]))
    inside = range(new.start, new.end + len(_CANARY))
    document.show(source.text)
    diagnostics = document.diagnostics()
    uses = document.occurrences(new.name_start)

    errors = _errors(diagnostics)
    if errors:
        _compare_with_before(document, before, cut, new, errors, inside)
    calls = {call + len(_CANARY) * (call > new.start) for call in draft.calls}
    if uses - calls - {new.name_start}:
        raise NameClashError(
            "name-clash", f"a method named {name} would take over other calls of that name"
        )
    if calls - uses:
        refuse_errors_in(errors, range(new.owner.header.stop, max(calls)))
        raise NameClashError(
            "name-clash", f"the call of {name} would reach another method of that name"
        )
    if not _has_canary(diagnostics):
        _check_flow_alone(document, source, errors, inside)
    if errors and _rethrows(cut.span):
        # Such errors may have kept the compiler from checking what the caller may throw.
        host = draft.file.method_at(draft.calls[0]) or new
        refuse_errors_in(
            errors,
            range(host.start, host.end) if _has_canary(diagnostics) else range(len(source.data)),
        )
    return [d.message for d in diagnostics if not d.is_error and d.start in inside]


def _compare_with_before(
    document: Document,
    before: JavaFile,
    cut: Cut,
    new: Method,
    errors: list[Diagnostic],
    inside: range,
) -> None:
    span = cut.span
    hosts = [each.method for each in (span, *cut.duplicates)]
    document.show(
        focused(before, lambda m: new.name in m.text or any(overlaps(m, h) for h in hosts)).text
    )
    old = _errors(document.diagnostics())
    for each in (span, *cut.duplicates):
        refuse_errors_in(old, range(each.start, each.end))
    # An unknown supertype may have a method that the new one would clash with.
    supertypes = [e for e in old if not any(text in e.message for text in _NOT_ABOUT_SUPERTYPES)]
    if span.method.owner.inherits:
        refuse_errors_in(supertypes, span.method.owner.header)

    added = Counter(error.message for error in errors) - Counter(error.message for error in old)
    for error in errors:
        if error.start in inside or error.message in added:
            if error.start == new.name_start or f"{new.name}(" in error.message:
                raise NameClashError("name-clash", f"the name {new.name} clashes ({error.message})")
            # Such as the unknown type of a parameter.
            refuse_errors_in(
                [e for e in old if e.message == error.message], range(len(before.source.data))
            )
            raise RefusalError(
                "would-not-compile", f"the result would not compile ({error.message})"
            )


def _check_flow_alone(
    document: Document, source: Source, errors: list[Diagnostic], inside: range
) -> None:
    """Takes away the broken imports, annotations and fields that stop the flow analysis.

    The new method has no errors, so it uses none of them.
    """
    for _ in range(_TRIMMING_ROUNDS):
        pieces = removable_around(source.data, [error.start for error in errors])
        source = blanked(source, [piece for piece in pieces if inside.start not in piece])
        document.show(source.text)
        diagnostics = document.diagnostics()
        if _has_canary(diagnostics):
            if problem := next((e for e in _errors(diagnostics) if e.start in inside), None):
                raise RefusalError(
                    "would-not-compile", f"the result would not compile ({problem.message})"
                )
            return
        errors = _errors(diagnostics) or errors
    raise RefusalError(
        "unresolved-type",
        f"other errors keep the compiler from checking it ({errors[0].message if errors else '?'})",
    )


def _rethrows(span: Span) -> bool:
    """Only then can the new method's `throws` be wider than what the span threw."""
    tokens = lexer.tokens(span.text)
    thrown = {name for keyword, name in pairwise(tokens) if keyword == "throw"}
    return any(v.kind == "caught" and v.name in thrown for v in span.method.body.variables)


def _errors(diagnostics: list[Diagnostic]) -> list[Diagnostic]:
    return [d for d in diagnostics if d.is_error and MARK not in d.message]


def _has_canary(diagnostics: list[Diagnostic]) -> bool:
    return any(d.is_error and MARK in d.message for d in diagnostics)
