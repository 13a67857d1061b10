"""A file's named classes, their members, and which members each one uses. All is read lazily."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator
from functools import cached_property
from typing import Literal, NamedTuple

from tree_sitter import Node

from cleave.java import declarations
from cleave.java.declarations import FIELDS, text
from cleave.java.grammar import part, parts
from cleave.java.mentions import Mention, Mentions, Surroundings, looks_like_a_type, mentions
from cleave.java.model import JavaFile
from cleave.java.syntax import Annotation, Declaration, Syntax, TypeDefinition, view

MemberKind = Literal["field", "method", "constructor", "initializer", "type"]

_KINDS: dict[str, MemberKind] = {
    "method_declaration": "method",
    **dict.fromkeys(("constructor_declaration", "compact_constructor_declaration"), "constructor"),
    **dict.fromkeys(("static_initializer", "block"), "initializer"),
    **dict.fromkeys((*FIELDS, "enum_constant", "formal_parameter"), "field"),
    **dict.fromkeys(TypeDefinition.KINDS, "type"),
}


def classes_of(file: JavaFile) -> list[JavaClass]:
    """Lists its classes, interfaces, enums and records in source order, but for local ones."""
    owners = (body.owner for body in file.scopes.type_bodies if not body.is_local)
    return [JavaClass(file, owner) for owner in owners if isinstance(owner, TypeDefinition)]


def class_at(file: JavaFile, offset: int) -> JavaClass | None:
    """Finds the innermost of those that holds the offset."""
    found = reversed(classes_of(file))
    return next((each for each in found if each.syntax.start <= offset <= each.syntax.end), None)


class Use(NamedTuple):
    """A place where one member names another of its class, or itself."""

    member: Member
    mention: Mention
    is_certain: bool
    """False where the mention is not, or where overloads that take as many arguments compete."""


class JavaClass:
    def __init__(self, file: JavaFile, syntax: TypeDefinition) -> None:
        self.file = file
        self.syntax = syntax
        self.name = syntax.name.text
        self.kind = syntax.kind.removesuffix("_declaration")
        """`class`, `interface`, `enum`, `record` or `annotation_type`."""
        node = syntax._node
        self.first_line = node.start_point.row + 1
        self.last_line = node.end_point.row + 1
        self.name_line = part(node, "name").start_point.row + 1

    def __repr__(self) -> str:
        return f"JavaClass({self.name})"

    @cached_property
    def qualified_name(self) -> str:
        """With the names of the classes around it."""
        around = [
            each.name.text for each in self.syntax.ancestors() if isinstance(each, TypeDefinition)
        ]
        return ".".join([*reversed(around), self.name])

    @property
    def name_start(self) -> int:
        return self.syntax.name.start

    @cached_property
    def members(self) -> tuple[Member, ...]:
        """In source order, without those that do not parse. `int a, b;` declares two."""
        node = self.syntax._node
        components = node.child_by_field_name("parameters")
        declared = [*(parts(components) if components else ()), *self._declarations]
        named = (
            (each, declarator)
            for each in declared
            if each.type in _KINDS and not each.has_error
            for declarator in each.children_by_field_name("declarator") or [each]
        )
        return tuple(Member(self, index, *nodes) for index, nodes in enumerate(named))

    @cached_property
    def methods(self) -> tuple[Member, ...]:
        return tuple(member for member in self.members if member.kind == "method")

    @cached_property
    def fields(self) -> tuple[Member, ...]:
        return tuple(member for member in self.members if member.kind == "field")

    def member_at(self, offset: int) -> Member | None:
        holders = [m for m in self.members if m.syntax.start <= offset <= m.syntax.end]
        return next((m for m in holders[::-1] if m.name_start <= offset), next(iter(holders), None))

    def named(self, name: str) -> list[Member]:
        return self._by_name.get(name, [])

    def users_of(self, member: Member) -> list[Member]:
        """Finds the other members whose code names it. The first call reads the whole class."""
        return self._users.get(member, [])

    @cached_property
    def _declarations(self) -> list[Node]:
        return declarations.members(part(self.syntax._node, "body"))

    @cached_property
    def _surroundings(self) -> Surroundings:
        return Surroundings(self.name, {field.name: field.type for field in self.fields})

    @cached_property
    def _by_name(self) -> dict[str, list[Member]]:
        found = defaultdict(list)
        for member in self.members:
            if member.kind not in ("constructor", "initializer"):
                found[member.name].append(member)
        return found

    @cached_property
    def _users(self) -> dict[Member, list[Member]]:
        found = defaultdict(list)
        for user in self.members:
            for used in user.used:
                found[used].append(user)
        return found


class Member:
    """Members are equal only to themselves, so take all from one `JavaClass`."""

    def __init__(self, owner: JavaClass, index: int, node: Node, declarator: Node) -> None:
        self.owner = owner
        self.index = index
        """Its place in `owner.members`."""
        self.kind = _KINDS[node.type]
        self._node, self._declarator, self._source = node, declarator, owner.file.source
        name = declarator.child_by_field_name("name")
        self.name = text(self._source, name)
        """Empty for an initializer."""
        self.start = node.start_byte
        self.name_start = (name or node).start_byte
        self.line = (name or node).start_point.row + 1
        """That of its name."""
        self.first_line = node.start_point.row + 1
        """Annotations are part of a member; its Javadoc is not."""
        self.last_line = node.end_point.row + 1

    def __repr__(self) -> str:
        return f"{self.kind} {self.name}"

    def __hash__(self) -> int:
        return self.index  # Sets of members then have the same order in every run.

    @cached_property
    def syntax(self) -> Syntax:
        """Its whole declaration, which fields may share."""
        return view(self._node, self._source)

    @cached_property
    def declarator(self) -> Syntax:
        """Of a field, its own part of the declaration; of any other member, all of it."""
        return view(self._declarator, self._source)

    @cached_property
    def keywords(self) -> frozenset[str]:
        """Its modifiers other than annotations, and those that a constant implies."""
        if self._node.type in ("static_initializer", "enum_constant", "constant_declaration"):
            return frozenset({"static", "final"})
        if self._node.type == "formal_parameter":
            return frozenset({"private", "final"})
        return declarations.keywords(self._node)

    @property
    def is_static(self) -> bool:
        return "static" in self.keywords

    @property
    def is_private(self) -> bool:
        return "private" in self.keywords

    @property
    def is_final(self) -> bool:
        return "final" in self.keywords

    @cached_property
    def annotations(self) -> list[Annotation]:
        return self.syntax.annotations if isinstance(self.syntax, Declaration) else []

    @cached_property
    def type(self) -> str:
        """A field's type or a method's result, as written."""
        return declarations.declared_type(self._source, self._node, self._declarator)

    @cached_property
    def parameters(self) -> tuple[declarations.Parameter, ...]:
        listed = self._node.child_by_field_name("parameters")
        return tuple(declarations.parameters(self._source, listed))

    @property
    def body(self) -> Syntax | None:
        """Of a field, its initial value."""
        return self.declarator.field("body") or self.declarator.field("value")

    @cached_property
    def mentions(self) -> Mentions:
        """Fields that share a declaration share what its type and annotations mention."""
        code = [self._node]
        if self._declarator is not self._node:
            listed = declarations.modifiers(self._node), part(self._node, "type"), self._declarator
            code = list(filter(None, listed))
        return mentions(self._source, code, self.owner._surroundings)

    @property
    def uses(self) -> list[Use]:
        """Every place where it may name a member of its class, in source order."""
        return self._resolved[0]

    @property
    def outside(self) -> list[Mention]:
        """What it names besides: inherited, enclosing and imported members, types and packages."""
        return self._resolved[1]

    @cached_property
    def used(self) -> frozenset[Member]:
        """The other members that it uses; a guess that follows another object's dot is none."""
        return self._used("read", "write", "update", "call", "reference", "type")

    @property
    def reads(self) -> frozenset[Member]:
        return frozenset(each for each in self._used("read", "update") if each.kind == "field")

    @cached_property
    def writes(self) -> frozenset[Member]:
        """The fields that it assigns."""
        return self._used("write", "update")

    @cached_property
    def calls(self) -> frozenset[Member]:
        """The methods that it calls or refers to."""
        return self._used("call", "reference")

    @cached_property
    def types(self) -> frozenset[str]:
        """The simple names of other files' types."""
        return frozenset(
            each.name
            for each in self.outside
            if each.via == "plain" and each.action in ("type", "read")
            if looks_like_a_type(each.name) and each.name != self.owner.name
        )

    def _used(self, *actions: str) -> frozenset[Member]:
        return frozenset(
            member
            for member, mention, _ in self.uses
            if mention.action in actions and member is not self
            if mention.is_certain or mention.via != "other"
        )

    @cached_property
    def _resolved(self) -> tuple[list[Use], list[Mention]]:
        uses: list[Use] = []
        outside = []
        for mention in self.mentions.names:
            if meant := list(self._meant_by(mention)):
                is_certain = mention.is_certain and len(meant) == 1
                uses += (Use(member, mention, is_certain) for member in meant)
            elif mention.is_certain:
                outside.append(mention)
        return uses, outside

    def _meant_by(self, mention: Mention) -> Iterator[Member]:
        named = self.owner.named(mention.name) if mention.via != "super" else []
        if not named:
            return
        if mention.action in ("call", "reference"):
            methods = (member for member in named if member.kind == "method")
            yield from (method for method in methods if method.takes(mention.arguments))
            return
        fields = [m for m in named if m.kind == "field" and mention.action != "type"]
        yield from fields or (m for m in named if m.kind == "type")

    def takes(self, arguments: int) -> bool:
        listed = [p.type for p in parts(part(self._node, "parameters"))]
        count = listed.count("formal_parameter")
        return arguments in (-1, count) or ("spread_parameter" in listed and arguments > count)
