"""Lists the names in one member of a class that none of the member's own declarations explains."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from itertools import starmap
from operator import attrgetter
from typing import Literal, NamedTuple

from tree_sitter import Node

from cleave.java.declarations import members, text
from cleave.java.grammar import TYPE_BODIES, parts, unwrapped
from cleave.java.positions import Source, decode

Action = Literal["read", "write", "update", "call", "reference", "type"]
"""An update, such as `+=`, reads and writes. A reference is `x::method`."""
Via = Literal["plain", "this", "type", "super", "other"]
"""What stands before the dot: nothing; `this` or `Own.this`; the class's own name; `super`; or an
expression that may be another object of the class."""

_SCOPES = (
    *("block", "constructor_body", "switch_block", "for_statement", "catch_clause"),
    *("method_declaration", "constructor_declaration", "record_declaration"),
)
_NAMED = (
    *("class_declaration", "interface_declaration", "enum_declaration"),
    *("annotation_type_declaration", "annotation_type_element_declaration"),
    "compact_constructor_declaration",
)
_DECISIONS = (
    *("if_statement", "ternary_expression", "guard", "while_statement", "do_statement"),
    *("for_statement", "enhanced_for_statement", "catch_clause"),
)


class Mention(NamedTuple):
    name: str
    start: int
    end: int
    action: Action
    via: Via
    qualifier_start: int
    """Where `this.name` and the like start; of a plain name, its own start."""
    arguments: int
    """How many a call passes; otherwise -1."""
    is_nested: bool
    """It stands in a class that the member declares, which may inherit the name."""
    is_certain: bool
    """False if a pattern's binding, an enum's constant or another type's member may be meant."""


class Mentions(NamedTuple):
    names: list[Mention]
    """In source order, without members of what is known to be another type."""
    this: list[int]
    """Where the class's own object stands by itself, as in `register(this)`."""
    decisions: int
    """As cyclomatic complexity counts them, those of its anonymous classes included."""
    words: list[str]
    """Every identifier, declared or used, qualified or not."""


class _Local(NamedTuple):
    scope: range
    type: Node | None
    is_certain: bool = True


class Surroundings(NamedTuple):
    class_name: str
    field_types: Mapping[str, str]


def mentions(source: Source, code: list[Node], around: Surroundings) -> Mentions:
    """Takes a member, or the parts of one, without a syntax error."""
    return _Walk(source, around).read(code)


class _Walk:
    """One pass notes each declaration with its scope, and each name; then they are matched."""

    def __init__(self, source: Source, around: Surroundings) -> None:
        self.source = source
        self.class_name, self.field_types = around
        self.scopes: list[range] = []
        self.bodies: list[range] = []
        self.variables = defaultdict[str, list[_Local]](list)
        self.methods = defaultdict[str, list[range]](list)
        self.explained: set[int] = set()
        """The starts of the names, and of each `this`, whose parents have dealt with them."""
        self.assigned: dict[int, Action] = {}
        self.labels: set[int] = set()
        self.found: list[tuple[Node, Action, Node | None, int]] = []
        self.this: list[int] = []
        self.decisions = 0

    def read(self, code: list[Node]) -> Mentions:
        data, words = self.source.data, []
        pending = code[::-1]
        while pending:
            node = pending.pop()
            kind = node.type
            if kind == "identifier" or kind == "type_identifier":
                start = node.start_byte
                words.append(decode(data[start : node.end_byte]))
                if start not in self.explained:
                    self.found.append((node, "read" if kind == "identifier" else "type", None, -1))
                continue
            for visit in _VISITS.get(kind, ()):
                visit(self, node)
            pending += node.named_children[::-1]
        names = filter(None, starmap(self._mention, self.found))
        return Mentions(sorted(names, key=attrgetter("start")), self.this, self.decisions, words)

    def _mention(
        self, node: Node, action: Action, qualifier: Node | None, arguments: int
    ) -> Mention | None:
        start, name = node.start_byte, text(self.source, node)
        is_nested = self._is_nested(start)
        via: Via | None = "plain"
        is_certain = start not in self.labels
        if qualifier:
            via, is_certain = self._via(qualifier, is_nested)
        elif action == "read" and (local := self._local(name, start)):
            via, is_certain = None if local.is_certain else via, False
        elif action == "call" and is_nested and any(start in b for b in self.methods.get(name, ())):
            via = None
        if via is None:
            return None
        action, first = self.assigned.get(start, action), (qualifier or node).start_byte
        end = node.end_byte
        return Mention(name, start, end, action, via, first, arguments, is_nested, is_certain)

    def _via(self, qualifier: Node, is_nested: bool) -> tuple[Via | None, bool]:
        """Gives None for what cannot be this class or an object of it."""
        qualifier = unwrapped(qualifier)
        kind = qualifier.type
        if kind in ("this", "super"):
            return None if is_nested else "this" if kind == "this" else "super", True
        if kind in ("cast_expression", "object_creation_expression"):
            return self._via_type(text(self.source, qualifier.child_by_field_name("type")))
        if kind not in ("identifier", "type_identifier"):
            return ("this", True) if self._is_outer_this(qualifier) else ("other", False)
        name = text(self.source, qualifier)
        if local := self._local(name, qualifier.start_byte):
            return self._via_type(text(self.source, local.type))
        if name in self.field_types:
            return self._via_type(self.field_types[name])
        if name == self.class_name:
            return "type", True
        return None if looks_like_a_type(name) else "other", False

    def _via_type(self, type_: str) -> tuple[Via | None, bool]:
        written = type_.partition("<")[0].rpartition(".")[2]
        if written in ("", "var", "val"):
            return "other", False
        return "other" if written == self.class_name else None, True

    def _local(self, name: str, offset: int) -> _Local | None:
        found = [local for local in self.variables.get(name, ()) if offset in local.scope]
        if len(found) < 2:
            return found[0] if found else None
        return max(found, key=lambda local: (local.is_certain, local.scope.start))

    def _is_nested(self, offset: int) -> bool:
        return any(offset in body for body in self.bodies) if self.bodies else False

    def _is_outer_this(self, node: Node) -> bool:
        if node.type != "field_access" or node.children[-1].type != "this":
            return False
        return text(self.source, node.children[0]).rpartition(".")[2] == self.class_name

    def _scope_around(self, node: Node) -> range:
        while self.scopes and self.scopes[-1].stop <= node.start_byte:
            self.scopes.pop()
        return self.scopes[-1] if self.scopes else range(0)

    def _declare(self, name: Node, local: _Local) -> None:
        if name.start_byte not in self.explained:
            self.explained.add(name.start_byte)
            self.variables[text(self.source, name)].append(local)

    def _declare_from_here(self, name: Node, type_: Node | None, is_certain: bool = True) -> None:
        scope = range(name.start_byte, self._scope_around(name).stop)
        self._declare(name, _Local(scope, type_, is_certain))

    def open_scope(self, node: Node) -> None:
        self._scope_around(node)
        self.scopes.append(_extent(node))

    def decision(self, _: Node) -> None:
        self.decisions += 1

    def operation(self, node: Node) -> None:
        operator = node.child_by_field_name("operator")
        self.decisions += operator is not None and operator.type in ("&&", "||")

    def case(self, node: Node) -> None:
        constants = parts(node)
        self.decisions += bool(constants)
        self.labels.update(each.start_byte for each in constants if each.type == "identifier")

    def named(self, node: Node) -> None:
        if name := node.child_by_field_name("name") or node.child_by_field_name("key"):
            self.explained.add(name.start_byte)

    def labelled(self, node: Node) -> None:
        self.explained.update(n.start_byte for n in parts(node)[:1] if n.type == "identifier")

    def annotation(self, node: Node) -> None:
        self.as_type(node.child_by_field_name("name") or node)

    def record_pattern(self, node: Node) -> None:
        self.as_type(parts(node)[0])

    def as_type(self, name: Node) -> None:
        while name.type == "scoped_identifier":
            self.explained.add(name.children[-1].start_byte)
            name = name.children[0]
        if name.type == "identifier":
            self.explained.add(name.start_byte)
            self.found.append((name, "type", None, -1))

    def type_body(self, node: Node) -> None:
        extent = _extent(node)
        self.bodies.append(extent)
        self.open_scope(node)
        for member in members(node):
            name = member.child_by_field_name("name")
            if name and member.type == "method_declaration":
                self.methods[text(self.source, name)].append(extent)
            elif name and member.type == "enum_constant":
                self._declare(name, _Local(extent, None))
            for declarator in member.children_by_field_name("declarator"):
                type_ = member.child_by_field_name("type")
                self._declare(declarator.children[0], _Local(extent, type_))

    def variables_of(self, node: Node) -> None:
        for declarator in node.children_by_field_name("declarator"):
            self._declare_from_here(declarator.children[0], node.child_by_field_name("type"))

    def declarator(self, node: Node) -> None:
        """Of the member itself, or of a variable-arity parameter."""
        self._declare_from_here(node.children[0], None)

    def parameter(self, node: Node) -> None:
        if name := node.child_by_field_name("name"):
            self._declare_from_here(name, node.child_by_field_name("type") or node)

    def lambda_(self, node: Node) -> None:
        listed = node.children[0]
        for name in (listed, *listed.named_children):
            if name.type == "identifier":
                self._declare_from_here(name, None)

    def enhanced_for(self, node: Node) -> None:
        if name := node.child_by_field_name("name"):
            scope = _extent(node.child_by_field_name("body") or node)
            self._declare(name, _Local(scope, node.child_by_field_name("type")))

    def resources(self, node: Node) -> None:
        end = (node.child_by_field_name("body") or node).end_byte
        for resource in parts(node.child_by_field_name("resources") or node):
            if name := resource.child_by_field_name("name"):
                scope = range(name.start_byte, end)
                self._declare(name, _Local(scope, resource.child_by_field_name("type")))

    def binding(self, node: Node) -> None:
        """Its scope depends on the flow, so only its outer limit is known."""
        *before, name = parts(node)
        if before and name.type == "identifier":
            self._declare_from_here(name, before[-1], is_certain=False)

    def assignment(self, node: Node) -> None:
        target = unwrapped(parts(node)[0])
        target = target.children[-1] if target.type == "field_access" else target
        operator = node.child_by_field_name("operator")
        if target.type == "identifier":
            is_plain = operator is not None and operator.type == "="
            self.assigned[target.start_byte] = "write" if is_plain else "update"

    def call(self, node: Node) -> None:
        name, arguments = node.child_by_field_name("name"), node.child_by_field_name("arguments")
        if name and arguments:
            self._member(name, "call", node.child_by_field_name("object"), len(parts(arguments)))

    def field_access(self, node: Node) -> None:
        qualifier, name = node.children[0], node.children[-1]
        if name.type != "this":
            self._member(name, "read", qualifier, -1)
            return
        if node.start_byte not in self.explained and self._is_outer_this(node):
            self.this.append(node.start_byte)
        self.explained.update((node.start_byte, name.start_byte))

    def method_reference(self, node: Node) -> None:
        if (name := node.children[-1]).type == "identifier":
            self._member(name, "reference", node.children[0], -1)

    def _member(self, name: Node, action: Action, qualifier: Node | None, arguments: int) -> None:
        self.explained.add(name.start_byte)
        if qualifier and (qualifier.type == "this" or self._is_outer_this(qualifier)):
            self.explained.add(qualifier.start_byte)
        self.found.append((name, action, qualifier, arguments))

    def constructor_call(self, node: Node) -> None:
        self.explained.add((node.child_by_field_name("constructor") or node).start_byte)

    def this_(self, node: Node) -> None:
        if node.start_byte not in self.explained and not self._is_nested(node.start_byte):
            self.this.append(node.start_byte)


def looks_like_a_type(name: str) -> bool:
    """Before a dot, only its spelling tells a type from a variable of another file."""
    return name[0].isupper() and not name.isupper()


def _extent(node: Node) -> range:
    return range(node.start_byte, node.end_byte)


_VISITS = defaultdict[str, list[Callable[[_Walk, Node], None]]](list)
for _kinds, _visit in [
    ((*_SCOPES, "lambda_expression"), _Walk.open_scope),
    (_DECISIONS, _Walk.decision),
    (("binary_expression",), _Walk.operation),
    (("switch_label",), _Walk.case),
    ((*_NAMED, *_SCOPES[-3:], "element_value_pair"), _Walk.named),
    (("labeled_statement", "break_statement", "continue_statement"), _Walk.labelled),
    (("annotation", "marker_annotation"), _Walk.annotation),
    (("record_pattern",), _Walk.record_pattern),
    (TYPE_BODIES, _Walk.type_body),
    (("local_variable_declaration",), _Walk.variables_of),
    (("variable_declarator",), _Walk.declarator),
    (("formal_parameter", "catch_formal_parameter"), _Walk.parameter),
    (("lambda_expression",), _Walk.lambda_),
    (("enhanced_for_statement",), _Walk.enhanced_for),
    (("try_with_resources_statement",), _Walk.resources),
    (("instanceof_expression", "type_pattern", "record_pattern_component"), _Walk.binding),
    (("assignment_expression", "update_expression"), _Walk.assignment),
    (("method_invocation",), _Walk.call),
    (("field_access",), _Walk.field_access),
    (("method_reference",), _Walk.method_reference),
    (("explicit_constructor_invocation",), _Walk.constructor_call),
    (("this",), _Walk.this_),
]:
    for _kind in _kinds:
        _VISITS[_kind].append(_visit)
