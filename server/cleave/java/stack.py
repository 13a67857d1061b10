"""Finds the code that can tell which method it is in, and so cannot move to another."""

from collections.abc import Iterator
from typing import NamedTuple

from cleave.java.syntax import (
    Call,
    Catch,
    Creation,
    Declarator,
    Lambda,
    MethodReference,
    Name,
    Syntax,
    TypeBody,
)

_READERS = ("getAllStackTraces", "getClassContext", "dumpStack", "fillInStackTrace")
_ENCLOSING = ("getEnclosingMethod", "getEnclosingConstructor")
_OF_A_FRAME = frozenset({"getMethodName", "getLineNumber", "toStackTraceElement"})
_MEMBERS = frozenset({"method_declaration", "constructor_declaration"})


class StackUse(NamedTuple):
    offset: int
    through: str
    """The name by which it gets at the stack."""


def stack_uses(root: Syntax) -> list[StackUse]:
    """Lists them in source order, with the uses of methods and variables that lead to one."""
    found = list(_direct_uses(root))
    followed = set[tuple[str, str]]()
    for use in found:
        for role, text in set(_carriers(use)) - followed:
            followed.add((role, text))
            found += (name for name in root.names(text) if name.role == role and _is_use(name))
    # Moving a call keeps its class, so only this call itself can tell, and not its callers.
    found += _calls(root, "getCallerClass")
    return sorted(StackUse(use.start, use.text) for use in found)


def _direct_uses(root: Syntax) -> Iterator[Syntax]:
    yield from (use for use in root.names("StackWalker") if not _is_imported(use))
    yield from _calls(root, *_READERS)
    yield from filter(_may_walk_the_stack, _calls(root, "walk", "forEach"))
    if traced := _calls(root, "getStackTrace"):
        yield from (use for use in traced if not _is_asked_of_a_given_exception(use))
        yield from _traced_exceptions(root, {_member_around(use) for use in traced})
    for use in _calls(root, *_ENCLOSING):
        yield from _local_classes(_member_around(use) or root)


def _calls(root: Syntax, *methods: str) -> list[Name]:
    names = (name for method in methods for name in root.names(method))
    return [name for name in names if name.role == "method" and not name.is_declaration]


def _carriers(use: Syntax) -> Iterator[tuple[str, str]]:
    """The role and name of each method, type and variable whose users run into it."""
    is_deferred = isinstance(use.parent, MethodReference)
    for holder in use.ancestors():
        is_deferred |= isinstance(holder, Lambda | TypeBody)
        for declared in (holder, *(c for c in holder.children if isinstance(c, Declarator))):
            name = declared.field("name")
            if not isinstance(name, Name) or not name.is_declaration:
                continue
            is_variable = name.role == "variable" and (is_deferred or use.text == "StackWalker")
            if is_variable or holder.kind in _MEMBERS:
                yield name.role, name.text
        if is_deferred and holder.kind == "assignment_expression":
            yield "variable", list(holder.children[0].tokens())[-1].text
        if isinstance(holder, TypeBody) and not holder.is_local:
            break


def _is_use(name: Name) -> bool:
    """A constructor runs only where an object is created."""
    if name.role != "type":
        return not name.is_declaration
    return any(isinstance(user, Creation) and user.type_name == name for user in name.ancestors())


def _may_walk_the_stack(name: Name) -> bool:
    """For a walker that another file declares."""
    call = name.parent
    if not isinstance(call, Call) or call.receiver is None or len(call.arguments) != 1:
        return False
    if "walker" in call.receiver.text.lower():
        return True
    if name.text == "walk":
        return call.receiver.text.rpartition(".")[2] != "Files"
    return any(word.text in _OF_A_FRAME for word in call.arguments[0].find(Name))


def _is_asked_of_a_given_exception(name: Name) -> bool:
    """Its trace is that of the place where it was made."""
    call = name.parent
    if not isinstance(call, Call) or call.receiver is None:
        return False
    for holder in call.ancestors():
        if isinstance(holder, Catch) and holder.name.text == call.receiver.text:
            return True
        listed = holder.field("parameters") if holder.kind in _MEMBERS else None
        for parameter in listed.children if listed else ():
            type_, declared = parameter.field("type"), parameter.field("name")
            if type_ and declared and declared.text == call.receiver.text:
                return _names_an_exception(type_)
    return False


def _traced_exceptions(root: Syntax, readers: set[Syntax | None]) -> Iterator[Syntax]:
    """An exception records the stack as it is made. A thrown one counts if a reader catches it."""
    for creation in root.find_by("new", Creation):
        is_thrown = creation.parent is not None and creation.parent.kind == "throw_statement"
        is_read = not is_thrown or (_member_around(creation) in readers and _is_tried(creation))
        if is_read and _names_an_exception(creation.type_name):
            yield creation.type_name


def _is_tried(code: Syntax) -> bool:
    return any(
        holder.kind == "block" and holder.parent and holder.parent.kind.startswith("try")
        for holder in code.ancestors()
    )


def _local_classes(member: Syntax) -> Iterator[Syntax]:
    for body in member.find(TypeBody):
        if body.is_local:
            owner = body.owner
            yield owner.type_name if isinstance(owner, Creation) else owner.field("name") or body


def _member_around(use: Syntax) -> Syntax | None:
    """The outermost method or constructor."""
    return next((h for h in reversed(list(use.ancestors())) if h.kind in _MEMBERS), None)


def _names_an_exception(type_: Syntax) -> bool:
    return type_.text.endswith(("Throwable", "Exception", "Error"))


def _is_imported(name: Name) -> bool:
    return any(holder.kind == "import_declaration" for holder in name.ancestors())
