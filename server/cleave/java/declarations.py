"""Reads the parts that declarations share: types, parameters, modifiers and fields."""

from collections.abc import Callable, Iterator
from functools import partial
from typing import NamedTuple

from tree_sitter import Node

from cleave.java.grammar import COMMENTS, part, parts
from cleave.java.positions import Source, decode

LOMBOKS_VAL = ("val", "lombok.val")
FIELDS = frozenset({"field_declaration", "constant_declaration", "local_variable_declaration"})


class Parameter(NamedTuple):
    name: str
    type: str
    """A variable-arity parameter has its array type."""
    start: int
    modifiers: str = ""


class Preamble(NamedTuple):
    """What stands before a declaration's type or name."""

    comments: tuple[str, ...]
    """Those directly above it, Javadoc included, and those within its header."""
    annotations: tuple[str, ...]
    """Each as written, with its arguments."""
    modifiers: frozenset[str]


class Header(NamedTuple):
    """What a method declares besides its name."""

    read_preamble: Callable[[], Preamble]
    """It takes longer than all the rest, and few ask for it."""
    type_parameters: tuple[str, ...]
    """Each as written, with its bounds."""
    result_type: str
    parameters: tuple[Parameter, ...]
    throws: tuple[str, ...]


class MemberNames(NamedTuple):
    fields: frozenset[str]
    final_fields: frozenset[str]
    signatures: tuple[tuple[str, int], ...]


def text(source: Source, node: Node | None) -> str:
    return decode(source.data[node.start_byte : node.end_byte]) if node else ""


def declared_type(source: Source, declaration: Node, declarator: Node) -> str:
    """The type with any brackets that follow the name; empty where it is inferred."""
    written = text(source, declaration.child_by_field_name("type"))
    if written in ("var", "lombok.var", *LOMBOKS_VAL):
        return ""
    return written + text(source, declarator.child_by_field_name("dimensions"))


def modifiers(declaration: Node) -> Node | None:
    first = declaration.child(0) if declaration.child_count else None
    return first if first and first.type == "modifiers" else None


def keywords(declaration: Node) -> frozenset[str]:
    listed = modifiers(declaration)
    return frozenset(c.type for c in listed.children if not c.is_named) if listed else frozenset()


def members(type_body: Node) -> list[Node]:
    found = type_body.named_children
    if found and found[-1].type == "enum_body_declarations":
        return found[:-1] + found[-1].named_children
    return found


def header(source: Source, method: Node) -> Header:
    declares_parameters = method
    if method.type == "compact_constructor_declaration" and method.parent and method.parent.parent:
        declares_parameters = method.parent.parent
    thrown = [t for child in method.named_children if child.type == "throws" for t in parts(child)]
    has_result = method.type == "method_declaration"
    return Header(
        read_preamble=partial(preamble, source, method),
        type_parameters=type_parameters(source, method),
        result_type=declared_type(source, method, method) if has_result else "void",
        parameters=tuple(parameters(source, declares_parameters.child_by_field_name("parameters"))),
        throws=tuple(text(source, t) for t in thrown),
    )


def parameters(source: Source, listed: Node | None) -> Iterator[Parameter]:
    for node in listed.named_children if listed else ():
        if node.type == "formal_parameter":
            name = part(node, "name")
            type_, written = declared_type(source, node, node), text(source, modifiers(node))
            yield Parameter(text(source, name), type_, name.start_byte, written)
        elif node.type == "spread_parameter":
            element = next(child for child in parts(node) if child.type != "modifiers")
            name = part(parts(node)[-1], "name")
            yield Parameter(text(source, name), text(source, element) + "[]", name.start_byte)
        elif node.type == "identifier":
            yield Parameter(text(source, node), "", node.start_byte)


def type_parameters(source: Source, declaration: Node) -> tuple[str, ...]:
    listed = declaration.child_by_field_name("type_parameters")
    return tuple(text(source, parameter) for parameter in parts(listed)) if listed else ()


def preamble(source: Source, declaration: Node) -> Preamble:
    listed = modifiers(declaration)
    named = listed.named_children if listed else []
    within = [node for node in (*named, *declaration.named_children) if node.type in COMMENTS]
    comments = [*_comments_above(source, declaration), *within, *_comment_after_brace(declaration)]
    is_static_block = declaration.type == "static_initializer"
    return Preamble(
        comments=tuple(text(source, comment) for comment in comments),
        annotations=tuple(text(source, node) for node in named if node.type not in COMMENTS),
        modifiers=frozenset({"static"}) if is_static_block else keywords(declaration),
    )


def member_names(source: Source, type_body: Node) -> MemberNames:
    components = (type_body.parent or type_body).child_by_field_name("parameters")
    final_fields = {component.name for component in parameters(source, components)}
    fields, signatures = set(final_fields), []
    for member in members(type_body):
        if member.has_error:
            continue
        if member.type == "method_declaration":
            count = len(parts(part(member, "parameters")))
            signatures.append((text(source, part(member, "name")), count))
        elif names := field_names(source, member):
            fields.update(names)
            if "final" in keywords(member):
                final_fields.update(names)
    return MemberNames(frozenset(fields), frozenset(final_fields), tuple(signatures))


def field_names(source: Source, member: Node) -> list[str]:
    if member.type == "enum_constant":
        return [text(source, part(member, "name"))]
    if member.type in FIELDS:
        return [text(source, part(d, "name")) for d in member.children_by_field_name("declarator")]
    return []


def _comments_above(source: Source, declaration: Node) -> list[Node]:
    """Stops at a comment that trails other code, since it speaks of that code."""
    found = []
    node = declaration.prev_sibling
    while node and node.type in COMMENTS:
        if source.data[node.start_byte - node.start_point.column : node.start_byte].strip(
            b" \t\f\xef\xbb\xbf"
        ):
            break
        found.append(node)
        node = node.prev_sibling
    return found[::-1]


def _comment_after_brace(declaration: Node) -> list[Node]:
    body = declaration.child_by_field_name("body")
    first = body.child(1) if body and body.child_count > 1 else None
    if body and first and first.type in COMMENTS and first.start_point.row == body.start_point.row:
        return [first]
    return []
