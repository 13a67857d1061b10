"""Decides which advice survives an edit: exactly that which a fresh analysis would give again."""

import re
from collections.abc import Hashable, Sequence

from cleave.java.model import JavaFile, Method
from cleave.naming.conventions import conventions_of

_METHOD_NAME = re.compile(r"(?<![\w$])[\w$]+(?=\s*[(/])|(?<=::)[\w$]+")


def keys_of(methods: Sequence[Method]) -> dict[Method, Hashable]:
    """What each one's advice depends on in its file."""

    def key(method: Method) -> Hashable:
        owner = method.owner
        components = method.parameters if method.kind == "compact-constructor" else ()
        declared = tuple((component.name, component.type) for component in components)
        told = method.scopes.bearing_on(method.syntax)
        finals = frozenset(name for name in owner.final_fields if name in method.text)
        surroundings = owner.name, owner.kind, owner.type_parameters, finals, told
        return method.text, method.kind, declared, surroundings

    return {method: key(method) for method in methods}


def newly_taken_names(old: JavaFile, new: JavaFile) -> set[str] | None:
    """Those that no new method may have any more. None if the edit may change any advice: by
    the file's style, its Java release, or a name that has become free."""
    if not old.methods or not new.methods or old.release != new.release:
        return None
    before, after = conventions_of(old.methods[0]), conventions_of(new.methods[0])
    changed = set(old.source.text.splitlines()).symmetric_difference(new.source.text.splitlines())
    names = set(_METHOD_NAME.findall("\n".join(changed)))
    if before != after:
        return None
    was_free, is_free = set(filter(before.allows, names)), set(filter(after.allows, names))
    return was_free - is_free if is_free <= was_free else None
