"""Finds the parts of a file that can go without disturbing its syntax."""

from tree_sitter import Node

from cleave.java.declarations import FIELDS
from cleave.java.grammar import syntax_tree

_WHOLE = frozenset({"import_declaration", "annotation", "marker_annotation", "static_initializer"})


def removable_around(data: bytes, offsets: list[int]) -> set[range]:
    """The import, annotation, initializer, field or field's value that holds each offset."""
    root = syntax_tree(data)
    found = (_removable(root.descendant_for_byte_range(offset, offset + 1)) for offset in offsets)
    return {piece for piece in found if piece}


def broken_bodies(data: bytes) -> list[range]:
    """The bodies, with their braces, of the methods that hold a syntax error."""
    found, pending = [], [syntax_tree(data)]
    while pending:
        node = pending.pop()
        body = node.child_by_field_name("body") if node.type == "method_declaration" else None
        if body is None:
            pending += [child for child in node.children if child.has_error]
        elif body.has_error and not body.children[-1].is_missing:
            found.append(range(body.start_byte, body.end_byte))
    return found


def _removable(node: Node | None) -> range | None:
    while node and (parent := node.parent):
        is_member = (
            parent.type.endswith(("_body", "_body_declarations")) and "constr" not in parent.type
        )
        if node.type in _WHOLE or (is_member and node.type in (*FIELDS, "block")):
            return range(node.start_byte, node.end_byte)
        is_value = (
            node == parent.child_by_field_name("value") and parent.type == "variable_declarator"
        )
        if is_value and parent.parent and parent.parent.type == "field_declaration":
            equals = next(child for child in parent.children if child.type == "=")
            return range(equals.start_byte, node.end_byte)
        if node.type in ("method_declaration", "constructor_declaration"):
            return None
        node = parent
    return None
