"""Tells from a file's syntax which Java release it needs at least."""

from collections.abc import Iterable

SYNTAX = """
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
    (underscore_pattern) @22
    (program (method_declaration)) @25
    ; A constructor call after other statements, as `grammar.py` disguises it.
    (constructor_body (expression_statement
        (method_invocation name: (identifier) @25 (#any-of? @25 "$uper" "$his"))))
"""
"""A query whose captures are named after the release that brought them."""
OLDEST = 8
MODULE_IMPORTS = 25
_UNNAMED_VARIABLES = 22


def needed_for(captures: Iterable[str]) -> int:
    """A variable called `_` proves nothing by itself, since Java 8 takes that for a name."""
    releases = set(map(int, captures))
    return max(releases) if releases - {_UNNAMED_VARIABLES} else OLDEST
