"""Checks that a new method is static, or is not, just as the code in it and around it needs."""

from cleave.java.edits import Edit, apply
from cleave.java.model import Method
from cleave.java.syntax import Call, Lambda, MethodReference, Name, TypeBody
from cleave.refactorings.changes import FileChange
from cleave.refactorings.verification.trial import Trial
from cleave.refusals import RefusalError

_HOLD_THEIR_OBJECT = ("object_creation_expression", "class_declaration")


class NeedsThisError(RefusalError):
    """A new static method uses its object."""


def check_static(change: FileChange, method: Method) -> None:
    """Finds what Eclipse's compiler lets a static method do, and javac or the program does not."""
    if not method.is_static:
        return
    if name := _captured_name(method):
        reason = f"a static method cannot use {name} of the method around its class"
        raise NeedsThisError("would-not-compile", reason)
    if _declares_a_class(method) and not any(host.is_static for host in change.hosts):
        raise NeedsThisError("would-change-meaning", "a class in it would lose its outer object")


def check_capture_of_this(trial: Trial, method: Method) -> None:
    """A lambda that calls an instance method holds on to its object, and serializes it too.

    That is no change only if the method's code cannot do without the object.
    """
    change = trial.file
    if method.is_static or _declares_a_class(method) or not _is_called_by_a_lambda(change, method):
        return
    keyword = next(t for t in method.syntax.tokens() if t.kind in ("private", "default"))
    static = Edit(keyword.start, keyword.end, "static".ljust(len(keyword.text)))
    diagnostics = trial.among_new_files().compile(apply(change.after.source, [static]))
    if not any(each.needs_this and method.start <= each.start < method.end for each in diagnostics):
        raise RefusalError(
            "would-change-meaning", "its lambda would come to hold on to the enclosing object"
        )


def _captured_name(method: Method) -> str:
    """One that may mean a variable, type parameter or class of a method around its class."""
    around = list(method.syntax.ancestors())
    local = [body for body in around if isinstance(body, TypeBody) and body.is_local]
    if not local:
        return ""
    outer = next(
        n
        for n in around[around.index(local[-1]) + 1 :]
        if isinstance(n.parent, TypeBody) or n == around[-1]
    )
    earlier = outer.find(Name, range(outer.start, local[0].owner.start))
    declared = {name.text for name in earlier if name.role != "method" and name.is_declaration}
    names = [name for name in method.syntax.find(Name) if name.text in declared]
    own = {name.text for name in names if name.is_declaration}
    return next(
        (n.text for n in names if n.text not in own and n.role != "method" and not n.is_qualified),
        "",
    )


def _declares_a_class(method: Method) -> bool:
    return any(body.owner.kind in _HOLD_THEIR_OBJECT for body in method.syntax.find(TypeBody))


def _is_called_by_a_lambda(change: FileChange, method: Method) -> bool:
    for name in change.after.syntax.names(method.name):
        is_new = any(name.start in at for at in change.written.values())
        if is_new and isinstance(name.parent, MethodReference):
            return True
        if is_new and isinstance(name.parent, Call) and isinstance(name.enclosing_function, Lambda):
            return True
    return False
