"""Tells from a file's syntax which Java release it needs at least."""

from functools import cache

from tree_sitter import Node, Query, QueryCursor

from cleave.java.grammar import JAVA

_SYNTAX = """
    (module_declaration) @9
    (interface_body (method_declaration (modifiers "private"))) @9
    (local_variable_declaration type: (type_identifier) @10 (#eq? @10 "var"))
    (switch_rule) @14
    (multiline_string_fragment) @15
    (record_declaration) @16
    (instanceof_expression name: (identifier)) @16
    (modifiers "sealed") @17
    (pattern) @21
    (record_pattern) @21
"""
_OLDEST = 8


def needed_by(root: Node) -> int:
    return max(map(int, QueryCursor(_query()).captures(root)), default=_OLDEST)


@cache
def _query() -> Query:
    return Query(JAVA, _SYNTAX)
