"""Finds the declarations of types and fields, as far as one file can tell."""

from __future__ import annotations

from bisect import bisect_left
from collections.abc import Hashable, Iterator, Sequence
from functools import cached_property, lru_cache

from cleave.java.stack import StackUse, stack_uses
from cleave.java.syntax import (
    Declarator,
    Import,
    Name,
    Syntax,
    TypeBody,
    TypeDefinition,
    VariableDeclaration,
)

PRIMITIVES = frozenset({"boolean", "byte", "char", "double", "float", "int", "long", "short"})
CONSTANT_TYPES = PRIMITIVES.union({"String", "java.lang.String", ""})
"""Those that a constant can be declared with; the empty one is inferred."""

_OUT_OF_SIGHT = None


class Scopes:
    """One for each file. Where it answers None, the declaration may lie in another file."""

    def __init__(self, root: Syntax, type_bodies: Sequence[TypeBody]) -> None:
        self.root = root
        self.type_bodies = type_bodies
        self._fields: dict[TypeBody, dict[str, Syntax]] = {}
        self._types: dict[Syntax, dict[str, TypeDefinition]] = {}

    @cached_property
    def stack_uses(self) -> list[StackUse]:
        """The places that can tell which method they are in."""
        return stack_uses(self.root)

    def field(self, use: Syntax) -> Syntax | None:
        """Finds the field that `name` or `Type.name` means, given that it is no local variable.

        The answer is a `Declarator`, an enum's constant or a record's component.
        """
        if (qualifier := use.field("object")) and (member := use.field("field")):
            type_ = self.type(qualifier)
            return next(self._fields_named(member.text, type_.body), None) if type_ else None
        for body in use.ancestors():
            if isinstance(body, TypeBody):
                for found in self._fields_named(use.text, body):
                    return found
                if body.is_local:  # the name may be that of a captured variable
                    break
        return None

    def type(self, use: Syntax) -> TypeDefinition | None:
        """Finds the type that a simple or qualified name means."""
        if use.kind == "generic_type":
            return self.type(use.children[0])
        if use.kind in ("scoped_type_identifier", "field_access"):
            outer = self.type(use.children[0])
            return self._types_in(outer.body).get(use.children[-1].text) if outer else None
        name = use.text
        found = (self._types_in(holder).get(name) for holder in use.ancestors())
        return next(filter(None, found), None)

    def may_mean(self, use: Syntax, qualified: str) -> bool:
        """Tells whether the name of a type means that one, if no other file's type hides it.

        One of the same package hides what is imported on demand, and an inherited one hides all.
        """
        return self.may_spell([name.text for name in use.find(Name)], qualified)

    def may_spell(self, written: list[str], qualified: str) -> bool:
        """Does as `may_mean`, for the parts of a name."""
        if written[0] in self._type_names:
            return False
        if len(written) > 1:
            return ".".join(written) == qualified
        package, _, simple = qualified.rpartition(".")
        if named := [name for name in self._imports if name.endswith(f".{simple}")]:
            return written == [simple] and named == [qualified]
        return written == [simple] and (package == "java.lang" or f"{package}.*" in self._imports)

    def bearing_on(self, code: Syntax) -> Hashable:
        """Sums up what the rest of the file tells of some code: while it is equal, so is that."""
        fields = _fields_behind(code.text, self._field_texts)
        first, last = (bisect_left(self.stack_uses, (end,)) for end in (code.start, code.end))
        uses = ((use.offset - code.start, use.through) for use in self.stack_uses[first:last])
        return self._types_text, *fields, *uses

    def _fields_named(
        self, name: str, body: TypeBody, heirs: tuple[TypeBody, ...] = ()
    ) -> Iterator[Syntax | None]:
        """Yields the type's own field, or else what each of its supertypes may hand down."""
        if own := self._fields_in(body).get(name):
            holder = own.parent
            is_private = isinstance(holder, VariableDeclaration) and "private" in holder.keywords
            if not (heirs and is_private):
                yield own
            return
        inherited: list[Syntax | None] = []
        for written in body.supertypes:
            supertype = self.type(written)
            if supertype is None or supertype.body in heirs:
                inherited.append(_OUT_OF_SIGHT)
            else:
                inherited += self._fields_named(name, supertype.body, (*heirs, body))
        # A second field of that name would make it ambiguous, so one in sight is the one.
        yield from sorted(inherited, key=lambda found: found is _OUT_OF_SIGHT)

    def _fields_in(self, body: TypeBody) -> dict[str, Syntax]:
        if body not in self._fields:
            named = ((field.field("name"), field) for field in _fields_of(body))
            self._fields[body] = {name.text: field for name, field in named if name}
        return self._fields[body]

    def _types_in(self, holder: Syntax) -> dict[str, TypeDefinition]:
        if holder not in self._types:
            members = holder.members if isinstance(holder, TypeBody) else holder.children
            self._types[holder] = {m.name.text: m for m in members if isinstance(m, TypeDefinition)}
        return self._types[holder]

    @cached_property
    def _type_names(self) -> frozenset[str]:
        owners = (body.owner for body in self.type_bodies)
        return frozenset(owner.name.text for owner in owners if isinstance(owner, TypeDefinition))

    @cached_property
    def _field_texts(self) -> tuple[tuple[str, str], ...]:
        """Each field's name, and all that is asked of its declaration."""
        return tuple(
            (name, f"{place} {_summary(field)}")
            for body, place in self._places.items()
            for name, field in self._fields_in(body).items()
        )

    @cached_property
    def _types_text(self) -> str:
        places = self._places.items()
        named = (place for body, place in places if isinstance(body.owner, TypeDefinition))
        return "\n".join([*self._imports, *named])

    @cached_property
    def _places(self) -> dict[TypeBody, str]:
        """The name and supertypes of each type, and of those around it."""
        places: dict[TypeBody, str] = {}
        around: list[TypeBody] = []
        for body in self.type_bodies:
            while around and around[-1].end <= body.start:
                around.pop()
            names = [name.text for name in (body.owner.field("name"), *body.supertypes) if name]
            places[body] = " ".join([*names, *(places[outer] for outer in around[-1:])])
            around.append(body)
        return places

    @cached_property
    def _imports(self) -> list[str]:
        return [child.name for child in self.root.children if isinstance(child, Import)]


@lru_cache(maxsize=1024)  # An editor asks about every method after every keystroke.
def _fields_behind(text: str, fields: tuple[tuple[str, str], ...]) -> tuple[tuple[str, str], ...]:
    """Picks those that the text may name, and those that their declarations may in turn."""
    found: list[tuple[str, str]] = []
    while more := [each for each in fields if each[0] in text and each not in found]:
        found += more
        text = " ".join(told for _, told in more)
    return tuple(found)


def _summary(field: Syntax) -> str:
    holder = field.parent
    if not isinstance(field, Declarator) or not isinstance(holder, VariableDeclaration):
        return ""
    value = field.text if holder.is_final and field.type in CONSTANT_TYPES else ""
    return " ".join([*sorted(holder.keywords), field.type, value])


def _fields_of(body: TypeBody) -> Iterator[Syntax]:
    if components := body.owner.field("parameters"):
        yield from components.children
    for member in body.members:
        if isinstance(member, VariableDeclaration):
            yield from member.declarators
        elif member.kind == "enum_constant":
            yield member
