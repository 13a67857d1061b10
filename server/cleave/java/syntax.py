"""A lazy, typed, read-only view of a file's syntax tree.

Ask it whatever a method's `Body` does not tell: `method.syntax.at(start, end).find(Call)`.
A kind of node has a class here once something needs its parts; the others are plain `Syntax`.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import ClassVar, Literal, TypeVar

from tree_sitter import Node

from cleave.java.declarations import LOMBOKS_VAL, declared_type, keywords, members, preamble
from cleave.java.grammar import COMMENTS, SUPERTYPES, TYPE_BODIES, part, parts
from cleave.java.positions import Source, encode

S = TypeVar("S", bound="Syntax")

_CLASSES: dict[str, type[Syntax]] = {}


def view(node: Node, source: Source) -> Syntax:
    return _CLASSES.get(node.type, Syntax)(node, source)


class Syntax:
    __slots__ = ("_node", "_source")
    KINDS: ClassVar[tuple[str, ...]] = ()

    def __init_subclass__(cls) -> None:
        _CLASSES.update(dict.fromkeys(vars(cls).get("KINDS", ()), cls))

    def __init__(self, node: Node, source: Source) -> None:
        self._node = node
        self._source = source

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Syntax) and self._node == other._node

    def __hash__(self) -> int:
        return self._node.id

    def __repr__(self) -> str:
        return f"{self.kind}({self.text!r})"

    @property
    def kind(self) -> str:
        """The grammar's name for it, such as `if_statement`."""
        return self._node.type

    @property
    def start(self) -> int:
        return self._node.start_byte

    @property
    def end(self) -> int:
        return self._node.end_byte

    @property
    def last_line(self) -> int:
        return self._node.end_point.row + 1

    @property
    def text(self) -> str:
        return self._source.slice(self.start, self.end)

    @property
    def parent(self) -> Syntax | None:
        return self._optional(self._node.parent)

    @property
    def children(self) -> list[Syntax]:
        """Without punctuation, keywords and comments."""
        return [view(child, self._source) for child in parts(self._node)]

    @property
    def has_error(self) -> bool:
        return self._node.has_error

    @property
    def is_closed(self) -> bool:
        """Its last token was written, not made up by the parser."""
        return not self._node.children[-1].is_missing

    @property
    def unwrapped(self) -> Syntax:
        """Without the parentheses around it."""
        return self.children[0].unwrapped if self.kind == "parenthesized_expression" else self

    @property
    def heading_comments(self) -> tuple[str, ...]:
        """Those directly above it, and those within its header."""
        return preamble(self._source, self._node).comments

    def field(self, name: str) -> Syntax | None:
        """The child that the grammar gives that name."""
        return self._optional(self._node.child_by_field_name(name))

    def fields(self, name: str) -> list[Syntax]:
        """The children that the grammar gives that name."""
        found = self._node.children_by_field_name(name)
        return [view(child, self._source) for child in found if child.is_named]

    def at(self, start: int, end: int) -> Syntax:
        """The innermost node that holds those offsets."""
        return view(
            self._node.named_descendant_for_byte_range(start, end) or self._node, self._source
        )

    def ancestors(self) -> Iterator[Syntax]:
        """Innermost first."""
        node = self._node
        while parent := node.parent:
            yield view(node := parent, self._source)

    @property
    def enclosing_function(self) -> Lambda | TypeBody | None:
        """The innermost lambda or type body around it, which no jump leaves."""
        return next(
            (each for each in self.ancestors() if isinstance(each, Lambda | TypeBody)), None
        )

    def find(self, wanted: type[S], within: range | None = None) -> Iterator[S]:
        """Itself and its descendants of that class, in source order; or only those in a range."""
        for node in self._nodes(within, named=True):
            found = _CLASSES.get(node.type, Syntax)
            if issubclass(found, wanted):
                yield found(node, self._source)

    def names(self, text: str) -> Iterator[Name]:
        """The names in it that are spelled so. It is much quicker than `find`."""
        return (name for name in self.find_by(text, Name) if name.text == text)

    def find_by(self, word: str, wanted: type[S]) -> Iterator[S]:
        """The nodes of that class which have the word as their own, not in a child."""
        data, written = self._source.data, encode(word)
        start = data.find(written, self.start, self.end)
        while start >= 0:
            end = start + len(written)
            if isinstance(found := self.at(start, end), wanted):
                yield found
            start = data.find(written, end, self.end)

    def tokens(self, within: range | None = None) -> Iterator[Syntax]:
        """Keywords and punctuation too, but no comments. A literal is one token."""
        for node in self._nodes(within, named=False):
            if (not node.child_count or node.type in _ATOMS) and node.type not in COMMENTS:
                yield view(node, self._source)

    def comments(self, within: range | None = None) -> list[Syntax]:
        nodes = self._nodes(within, named=True)
        return [view(node, self._source) for node in nodes if node.type in COMMENTS]

    def _nodes(self, within: range | None, named: bool) -> Iterator[Node]:
        start, end = (self.start, self.end) if within is None else (within.start, within.stop)
        pending = [self._node]
        while pending:
            node = pending.pop()
            if node.start_byte >= end or node.end_byte <= start:
                continue
            if start <= node.start_byte and node.end_byte <= end:
                yield node
            if node.type not in _ATOMS:
                pending += reversed(node.named_children if named else node.children)

    def _part(self, name: str) -> Syntax:
        return view(part(self._node, name), self._source)

    def _optional(self, node: Node | None) -> Syntax | None:
        return view(node, self._source) if node else None


_ATOMS = frozenset({"string_literal"})


class Name(Syntax):
    """One identifier, wherever it stands."""

    KINDS = ("identifier", "type_identifier")

    @property
    def role(self) -> Literal["variable", "method", "type", "label"]:
        """A package counts as a type. So does, to the grammar, no qualifier of a call or field."""
        parent = self.parent
        assert parent is not None
        if parent.kind in _LABELLED:
            return "label"
        if self.kind == "type_identifier" or parent.kind == "scoped_identifier":
            return "type"
        if isinstance(parent, MethodReference):
            return "method" if self == parent.name else "variable"
        if parent.kind == "element_value_pair":
            return "method" if self == parent.field("key") else "variable"
        return _ROLES.get(parent.kind, "variable") if self == parent.field("name") else "variable"

    @property
    def is_declaration(self) -> bool:
        parent = self.parent
        assert parent is not None
        if parent.kind in _DECLARES_ITS_IDENTIFIER:
            return self.kind == "identifier"
        if parent.kind in ("type_parameter", "scoped_identifier"):
            return parent.kind == "type_parameter"
        if isinstance(parent, Lambda):
            return self == parent.field("parameters")
        return self == parent.field("name") and not isinstance(parent, Call | Annotation)

    @property
    def is_qualified(self) -> bool:
        """It follows a `.` or `::`, so no declaration nearby can take it over."""
        before = self._node.prev_sibling
        while before and (before.is_extra or before.type == "type_arguments"):
            before = before.prev_sibling
        return before is not None and before.type in (".", "::")


_LABELLED = frozenset({"labeled_statement", "break_statement", "continue_statement"})
_DECLARES_ITS_IDENTIFIER = frozenset(
    {"inferred_parameters", "type_pattern", "record_pattern_component"}
)
_TYPE_DECLARATIONS = tuple(
    f"{kind}_declaration" for kind in ("class", "interface", "enum", "record", "annotation_type")
)
_ROLES: dict[str, Literal["variable", "method", "type"]] = {
    **dict.fromkeys(("method_invocation", "method_declaration"), "method"),
    **dict.fromkeys(("annotation", "marker_annotation", *_TYPE_DECLARATIONS), "type"),
    **dict.fromkeys(("constructor_declaration", "compact_constructor_declaration"), "type"),
}


class Constant(Syntax):
    """A literal, other than a class literal."""

    KINDS = (
        *("true", "false", "null_literal", "string_literal", "character_literal"),
        *(f"{base}_integer_literal" for base in ("decimal", "hex", "octal", "binary")),
        *(f"{base}_floating_point_literal" for base in ("decimal", "hex")),
    )


class Call(Syntax):
    KINDS = ("method_invocation",)

    @property
    def receiver(self) -> Syntax | None:
        return self.field("object")

    @property
    def name(self) -> Syntax:
        return self._part("name")

    @property
    def arguments(self) -> list[Syntax]:
        return self._part("arguments").children


class MethodReference(Syntax):
    KINDS = ("method_reference",)

    @property
    def name(self) -> Syntax:
        """It may be the keyword `new`."""
        return view(self._node.children[-1], self._source)


class Creation(Syntax):
    """`new` of an object, not of an array."""

    KINDS = ("object_creation_expression",)

    @property
    def type(self) -> Syntax:
        return self._part("type")

    @property
    def type_name(self) -> Syntax:
        """`Entry` of `new Map.Entry<K, V>()`."""
        named = self.type.children[0] if self.type.kind == "generic_type" else self.type
        return named.children[-1] if named.children else named

    @property
    def arguments(self) -> list[Syntax]:
        return self._part("arguments").children

    @property
    def is_anonymous(self) -> bool:
        return self.children[-1].kind == "class_body"


class Lambda(Syntax):
    KINDS = ("lambda_expression",)

    @property
    def body(self) -> Syntax:
        return self._part("body")


class Assignment(Syntax):
    KINDS = ("assignment_expression",)

    @property
    def target(self) -> Syntax:
        return self._part("left").unwrapped

    @property
    def operator(self) -> str:
        return self._part("operator").kind

    @property
    def value(self) -> Syntax:
        return self._part("right")


class Binary(Syntax):
    KINDS = ("binary_expression",)

    @property
    def operator(self) -> str:
        return self._part("operator").kind

    @property
    def operands(self) -> tuple[Syntax, Syntax]:
        return self._part("left").unwrapped, self._part("right").unwrapped


class Unary(Syntax):
    """`!`, `-`, `+` or `~`."""

    KINDS = ("unary_expression",)

    @property
    def operator(self) -> str:
        return self._part("operator").kind

    @property
    def operand(self) -> Syntax:
        return self._part("operand").unwrapped


class Leave(Syntax):
    """A `return`, `yield` or `throw` statement."""

    KINDS = ("return_statement", "yield_statement", "throw_statement")

    @property
    def value(self) -> Syntax | None:
        return next((child.unwrapped for child in self.children), None)


class Catch(Syntax):
    KINDS = ("catch_clause",)

    @property
    def types(self) -> list[Syntax]:
        return next(c for c in self.children[0].children if c.kind == "catch_type").children

    @property
    def name(self) -> Syntax:
        return self.children[0]._part("name")


class Declaration(Syntax):
    """Of anything that can have modifiers."""

    KINDS: ClassVar[tuple[str, ...]] = (
        *("method_declaration", "constructor_declaration", "compact_constructor_declaration"),
        *("formal_parameter", "spread_parameter", "catch_formal_parameter", "resource"),
        *("enhanced_for_statement", "enum_constant"),
    )

    @property
    def keywords(self) -> frozenset[str]:
        """Its modifiers other than annotations."""
        return keywords(self._node)

    @property
    def annotations(self) -> list[Annotation]:
        listed = (child for child in self.children[:1] if child.kind == "modifiers")
        return [a for modifiers in listed for a in modifiers.children if isinstance(a, Annotation)]


class TypeDefinition(Declaration):
    """Of a class, interface, enum or record that has a name."""

    KINDS = _TYPE_DECLARATIONS

    @property
    def name(self) -> Syntax:
        return self._part("name")

    @property
    def body(self) -> TypeBody:
        return TypeBody(part(self._node, "body"), self._source)


class TypeBody(Syntax):
    KINDS = TYPE_BODIES

    @property
    def owner(self) -> Syntax:
        """A `TypeDefinition`, a `Creation` or an enum's constant."""
        return self.parent or self

    @property
    def members(self) -> list[Syntax]:
        return [view(node, self._source) for node in members(self._node) if not node.is_extra]

    def members_with(self, keyword: str) -> list[Syntax]:
        """The members that have that modifier."""
        data, word = self._source.data, keyword.encode()
        likely = (m for m in members(self._node) if data.find(word, m.start_byte, m.end_byte) >= 0)
        return [view(node, self._source) for node in likely if keyword in keywords(node)]

    @property
    def supertypes(self) -> list[Syntax]:
        """Those that are written."""
        if isinstance(owner := self.owner, Creation):
            return [owner.type]
        clauses = [child.children[0] for child in owner.children if child.kind in SUPERTYPES]
        return [t for c in clauses for t in (c.children if c.kind == "type_list" else [c])]

    @property
    def is_local(self) -> bool:
        """It stands in a statement or an expression."""
        holder = self.owner.parent
        return holder is not None and holder.kind not in _HOLD_MEMBERS


_HOLD_MEMBERS = frozenset({"program", "enum_body_declarations", *TYPE_BODIES})


class VariableDeclaration(Declaration):
    """Of local variables or fields."""

    KINDS = ("local_variable_declaration", "field_declaration", "constant_declaration")

    @property
    def declarators(self) -> list[Declarator]:
        return [child for child in self.children if isinstance(child, Declarator)]

    @property
    def is_final(self) -> bool:
        is_val = self._part("type").text in LOMBOKS_VAL
        return is_val or self.kind == "constant_declaration" or "final" in self.keywords

    @property
    def may_be_final(self) -> bool:
        """Lombok can make a field final without a word on it."""
        owner = self.parent.parent if self.parent else None
        annotations = owner.annotations if isinstance(owner, TypeDefinition) else []
        return self.is_final or any(
            a.simple_name in ("Value", "FieldDefaults") for a in annotations
        )


class Declarator(Syntax):
    KINDS = ("variable_declarator",)

    @property
    def name(self) -> Syntax:
        return self._part("name")

    @property
    def value(self) -> Syntax | None:
        return self.field("value")

    @property
    def type(self) -> str:
        """As declared, with array brackets; empty where the compiler infers it."""
        return declared_type(self._source, self._node.parent or self._node, self._node)


class Annotation(Syntax):
    KINDS = ("annotation", "marker_annotation")

    @property
    def simple_name(self) -> str:
        name = self._part("name")
        return (name.field("name") or name).text

    @property
    def strings(self) -> list[str]:
        """The string literals among its arguments, without their quotes."""
        return [c.text[1:-1] for c in self.find(Constant) if c.kind == "string_literal"]


class Import(Syntax):
    KINDS = ("import_declaration",)

    @property
    def name(self) -> str:
        """Such as `java.util.List` or `java.util.*`."""
        names = [name.text for name in self.find(Name)]
        return ".".join(names + ["*"] * (self.children[-1].kind == "asterisk"))

    @property
    def is_static(self) -> bool:
        return self._node.children[1].type == "static"
