"""Checks that a change brings no error and no new kind of warning."""

from collections import Counter
from collections.abc import Collection, Iterable

from cleave.java.edits import Edit, apply, moved
from cleave.java.excerpts import blanking, removable_at
from cleave.java.model import Method
from cleave.java.outline import parse
from cleave.jdt.diagnostics import MARK, Diagnostic, Problem, refuse_errors_in
from cleave.refactorings.changes import FileChange
from cleave.refactorings.verification.objects import (
    NeedsThisError,
    check_capture_of_this,
    check_static,
)
from cleave.refactorings.verification.supertypes import check_supertypes, refuse_unknown_supertypes
from cleave.refactorings.verification.trial import Trial, as_for_javac
from cleave.refusals import RefusalError

# The compiler skips its flow analysis near other errors. Its complaint about this shows it did not.
# A real error here would keep it from generating code, where it finds further ones.
_CANARY = f"{{ int[] {MARK} = null; {MARK}[0]++; }}"
_TRIMMING_ROUNDS = 3


class NewWarningsError(RefusalError):
    """A build that treats warnings as errors would fail."""

    def __init__(self, warnings: list[Diagnostic]) -> None:
        super().__init__("would-not-compile", f"it would cause a warning ({warnings[0].message})")
        self.lints = frozenset(f'"{warning.lint}"' for warning in warnings)
        """The keys that would silence them, with their quotes."""


def check_compiles(trial: Trial) -> None:
    """Raises `RefusalError`."""
    change = trial.file
    watched = [method for method in change.added if method.kind == "method"]
    for method in watched:
        check_static(change, method)
    diagnostics, has_canaries = _compile_with_canaries(trial, watched, ())
    errors = [each for each in diagnostics if each.is_error]
    touched = [*change.written.values(), *(range(m.start, m.end) for m in change.hosts.values())]
    warnings = [d for d in diagnostics if d.lint and any(d.start in at for at in touched)]
    before = trial.diagnostics_before() if errors or warnings else []
    if errors:
        _compare_errors(change, [each for each in before if each.is_error], errors)
    for host in change.hosts.values() if change.reshaped else ():
        refuse_errors_in(errors, range(host.start, host.end))
    check_supertypes(trial, watched, errors)
    if not has_canaries:
        _check_flow_alone(trial, watched, errors)
    if change.needs_clean_hosts and errors:
        for host in change.hosts.values():
            everywhere = range(len(change.after.source.data))
            refuse_errors_in(errors, range(host.start, host.end) if has_canaries else everywhere)
    known = {each.lint for each in _within(before, change.hosts)}
    if news := [warning for warning in warnings if warning.lint not in known]:
        raise NewWarningsError(news)
    for method in watched:
        check_capture_of_this(trial, method)


def _compile_with_canaries(
    trial: Trial, watched: list[Method], blanks: Iterable[Edit]
) -> tuple[list[Diagnostic], bool]:
    """Returns the diagnostics but the canaries', at their offsets in the change's result."""
    places = [method.code_start + 1 for method in watched]
    places += [moved(start, trial.file.all_edits) for start in trial.file.reshaped]
    canaries = [Edit(place, place, _CANARY) for place in places]
    text = apply(as_for_javac(trial.file.after), [*canaries, *blanks])
    starts = [moved(canary.start, canaries, forward=True) for canary in canaries]
    without = [Edit(start, start + len(_CANARY), "") for start in starts]
    diagnostics = trial.among_new_files().compile(text)
    others = [
        d._replace(start=moved(d.start, without)) for d in diagnostics if MARK not in d.message
    ]
    heard = sum(d.problem == Problem.NULL_VARIABLE and MARK in d.message for d in diagnostics)
    return others, heard == len(places)


def _compare_errors(change: FileChange, old: list[Diagnostic], new: list[Diagnostic]) -> None:
    for edit in change.edits:
        refuse_errors_in(old, range(edit.start, edit.end))
    for host in change.hosts if change.added else ():
        refuse_unknown_supertypes(host.owner, old)

    added = Counter(error.message for error in new) - Counter(error.message for error in old)
    faults = [
        error
        for error in new
        if error.message in added or any(error.start in at for at in change.written.values())
    ]
    if needy := [error for error in _within(faults, change.added) if error.needs_this]:
        raise NeedsThisError("would-not-compile", would_not_compile(needy[0]))
    for error in faults:
        for method in change.added:
            if error.start == method.name_start or _is_about_another(error, method, change):
                raise RefusalError(
                    "name-clash", f"the name {method.name} clashes ({error.message})"
                )
        # Such as the unknown type of a parameter.
        same = [each for each in old if each.message == error.message]
        refuse_errors_in(same, range(len(change.before.source.data)))
        raise RefusalError("would-not-compile", would_not_compile(error))


def _is_about_another(error: Diagnostic, method: Method, change: FileChange) -> bool:
    """Whether a new method's name brings it into conflict with a method that was there."""
    is_new = any(error.start in at for at in change.written.values())
    is_ambiguous = error.problem == Problem.AMBIGUOUS_METHOD
    return f"{method.name}(" in error.message and (not is_new or is_ambiguous)


def _check_flow_alone(trial: Trial, watched: list[Method], errors: list[Diagnostic]) -> None:
    """Takes away the broken imports, annotations and fields that stop the flow analysis.

    The new and reshaped methods have no errors, so they use none of them.
    """
    change = trial.file
    checked = [*watched, *(change.hosts.values() if change.reshaped else ())]
    blanks: list[range] = []
    for _ in range(_TRIMMING_ROUNDS):
        blanked = parse(apply(change.after.source, _blankings(blanks)))
        pieces = filter(None, (removable_at(blanked, error.start) for error in errors))
        blanks += [
            piece
            for piece in pieces
            if not any(piece.start < m.end and m.start < piece.stop for m in _touched(change))
        ]
        diagnostics, has_canaries = _compile_with_canaries(trial, watched, _blankings(blanks))
        remaining = [each for each in diagnostics if each.is_error]
        if has_canaries:
            for error in _within(remaining, checked):
                raise RefusalError("would-not-compile", would_not_compile(error))
            return
        errors = remaining or errors
    cause = errors[0].message if errors else "?"
    raise RefusalError(
        "unresolved-type", f"other errors keep the compiler from checking it ({cause})"
    )


def _blankings(pieces: list[range]) -> list[Edit]:
    apart: list[Edit] = []
    for piece in sorted(pieces, key=lambda piece: (piece.start, -piece.stop)):
        if not apart or apart[-1].end <= piece.start:
            apart.append(blanking(piece.start, piece.stop))
    return apart


def _touched(change: FileChange) -> list[Method]:
    return [*change.hosts.values(), *change.added]


def _within(diagnostics: list[Diagnostic], methods: Collection[Method]) -> list[Diagnostic]:
    return [each for each in diagnostics if any(m.start <= each.start < m.end for m in methods)]


def would_not_compile(error: Diagnostic) -> str:
    return f"the result would not compile ({error.message})"
