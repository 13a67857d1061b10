"""Checks a change whose types are partly missing, so that it holds whatever they turn out to be.

The argument is in docs/safety.md. It takes for granted that the old code compiles with them.
"""

from collections.abc import Iterable, Iterator

from cleave.analysis.spans.expressions import outcomes
from cleave.java.edits import Edit, apply, moved
from cleave.java.excerpts import outermost
from cleave.java.model import Method
from cleave.java.syntax import Call, Syntax
from cleave.jdt.diagnostics import misuse, undecided
from cleave.refactorings.verification.compiling import would_not_compile
from cleave.refactorings.verification.meaning import check_variables
from cleave.refactorings.verification.skeleton import Skeleton, is_logical
from cleave.refactorings.verification.supertypes import has_namesake
from cleave.refactorings.verification.trial import Trial
from cleave.refactorings.verification.twins import Twins
from cleave.refusals import RefusalError


def check_untyped(trial: Trial, moved_tokens: list[tuple[Syntax, Syntax]]) -> None:
    """Raises `RefusalError`."""
    for method in trial.file.added:
        _check_name(trial, method)
    _check_new_operands(trial, moved_tokens)
    _check_skeletons(trial, moved_tokens)
    _check_errors(trial)


def _check_name(trial: Trial, method: Method) -> None:
    """No call in the file has that name, and no method of the class or any of its supertypes."""
    change, name = trial.file, method.name
    if "private" not in method.preamble.modifiers:
        reason = "a method that is not private might clash with one of a missing type"
        raise RefusalError("unresolved-type", reason)
    if name in change.before.method_names:
        reason = f"without all types, a second method named {name} cannot be told from the first"
        raise RefusalError("name-clash", reason)
    if has_namesake(trial, method):
        raise RefusalError("name-clash", f"its class already has a method named {name}")


def _check_new_operands(trial: Trial, moved_tokens: list[tuple[Syntax, Syntax]]) -> None:
    """javac takes a call of `<T> T get()` for a condition, but not for an operand of one."""
    change = trial.file
    old = {call.name for call in _operand_calls(change.hosts)}
    new = {call.name: call for call in _operand_calls([*change.hosts.values(), *change.added])}
    calls = {new[after] for before, after in moved_tokens if after in new and before not in old}
    if not calls:
        return
    opening, closing = misuse("\0").split("\0")
    edits = [Edit(call.start, call.start, f"({opening}") for call in calls]
    edits += [Edit(call.end, call.end, f"{closing} != null)") for call in calls]
    answers = trial.among_new_files().compile(apply(change.after.source, edits))
    tests = {each.start for each in answers if each.revealed in ("boolean", "Boolean")}
    for call in calls:
        if moved(call.start, edits) not in tests:
            raise undecided(f"whether {call.name.text} returns a boolean")


def _operand_calls(methods: Iterable[Method]) -> Iterator[Call]:
    for method in methods:
        for code in method.syntax.find(Syntax):
            if is_logical(code):
                values = (value for operand in code.children for value in outcomes(operand))
                yield from (value for value in values if isinstance(value, Call))


def _check_skeletons(trial: Trial, moved_tokens: list[tuple[Syntax, Syntax]]) -> None:
    """Without types both versions compile, and each variable that moved is the same one."""
    change, twins = trial.file, Twins(trial.file)
    methods = outermost(m for m in twins.file.methods if any(m.start in r for r in twins.regions))
    new_names = {method.name for method in change.added}
    skeleton = Skeleton(trial.among_new_files(), twins.file, methods, new_names)
    old_code = twins.regions[: len(change.hosts)]
    for error in skeleton.errors:
        if any(error.start in region for region in old_code):
            raise undecided(f"why its method compiles ({error.message})")
    for error in skeleton.errors:
        raise RefusalError("would-not-compile", would_not_compile(error))
    check_variables(skeleton, change, twins, moved_tokens)


def _check_errors(trial: Trial) -> None:
    """As far as the compiler does understand the real code, it has no new complaint."""
    answers = trial.among_new_files().compile(trial.file.after.source.text)
    errors = [each for each in answers if each.is_error and not each.lacks_a_type]
    known = {each.message for each in trial.diagnostics_before()} if errors else set()
    for error in errors:
        if error.message not in known:
            raise RefusalError("would-not-compile", would_not_compile(error))
