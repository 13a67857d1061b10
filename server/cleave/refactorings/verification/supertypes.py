"""Checks that the compiler knows all that a new method's class inherits, and so any clash."""

from cleave.java.edits import Edit, apply
from cleave.java.model import Method, TypeDeclaration
from cleave.java.positions import encode
from cleave.java.syntax import Creation, TypeBody
from cleave.jdt.diagnostics import MARK, Diagnostic, Problem, refuse_errors_in
from cleave.project.hierarchy import erased
from cleave.refactorings.verification.trial import Trial
from cleave.refusals import RefusalError

_NOT_ABOUT_SUPERTYPES = (
    Problem.MISNAMED_FILE,
    Problem.UNIMPLEMENTED_METHOD,
    Problem.UNIMPLEMENTED_HIDDEN_METHOD,
    Problem.UNIMPLEMENTED_OVER_CONCRETE_METHOD,
)


def check_supertypes(trial: Trial, added: list[Method], errors: list[Diagnostic]) -> None:
    """`errors` are those of the change's result. Raises `RefusalError`."""
    for method in added:
        if method.owner.name:
            refuse_unknown_supertypes(method.owner, errors)
        elif method.owner.outer:
            has_namesake(trial, method)  # An overload is fine, but not an unknown supertype.


def refuse_unknown_supertypes(owner: TypeDeclaration, diagnostics: list[Diagnostic]) -> None:
    """Goes by the errors in the class's header. Raises `RefusalError`."""
    errors = [d for d in diagnostics if d.is_error and d.problem not in _NOT_ABOUT_SUPERTYPES]
    within = [error for error in errors if owner.inherits and error.start in owner.header]
    if within and any(error.is_unresolved for error in errors):
        raise _might_clash(within[0])
    refuse_errors_in(within, owner.header)


def has_namesake(trial: Trial, method: Method) -> bool:
    """Tells whether its class has another method of that name, its own or inherited.

    Raises `RefusalError` if the compiler cannot know.
    """
    body = next((each for each in method.syntax.ancestors() if isinstance(each, TypeBody)), None)
    # Only of a named class does the compiler tell that a supertype's own are missing.
    base = _base(body.owner, trial) if body and isinstance(body.owner, Creation) else ""
    heirs = (
        f"abstract class {MARK}1 extends {base} {{}} abstract class {MARK}2 implements {base} {{}}"
    )
    head = f"{heirs * bool(base)} private void {MARK}() {{ this."
    question = Edit(method.start, method.end, f"{head}{method.name}(); }}")
    answers = trial.among_new_files().compile(apply(trial.file.after.source, [question]))
    call = method.start + len(encode(head))
    is_constant = body is not None and body.owner.kind == "enum_constant"
    for owner in filter(None, (method.owner, method.owner.outer if is_constant else None)):
        refuse_unknown_supertypes(owner, answers)
    for each in answers:
        if each.lacks_a_type and method.start <= each.start < call:
            raise _might_clash(each)
    problems = [each.problem for each in answers if each.is_error and each.start == call]
    if not problems and body and body.is_local and any(each.lacks_a_type for each in answers):
        reason = "missing types keep the compiler from looking into its class"
        raise RefusalError("unresolved-type", reason)
    return problems != [Problem.UNDEFINED_METHOD]


def _base(creation: Creation, trial: Trial) -> str:
    """That of `outer.new Inner() {}` may have no name here, and so passes for missing."""
    is_qualified = creation.children[0] != creation.type
    return "" if is_qualified and trial.compiler.project.is_whole else erased(creation.type)


def _might_clash(error: Diagnostic) -> RefusalError:
    reason = f"a new method might clash with one that its class inherits ({error.message})"
    return RefusalError("unresolved-type", reason)
