"""Constant expressions (JLS 15.29), which stop being constant once a part is a parameter."""

from tree_sitter import Node

from cleave.java.grammar import part, parts
from cleave.java.walk.state import Walk

_STRING_TYPES = frozenset({"String", "java.lang.String"})
CONSTANT_TYPES = _STRING_TYPES.union(
    {"boolean", "byte", "char", "double", "float", "int", "long", "short", ""}
)
_NARROW_TYPES = frozenset({"byte", "char", "short", "Byte", "Character", "Short"})
_OPERATIONS = frozenset(
    {"binary_expression", "unary_expression", "parenthesized_expression", "ternary_expression"}
)
_NEED_A_CONSTANT = frozenset(
    {"switch_label", "annotation_argument_list", "element_value_pair"}
    | {"element_value_array_initializer"}
    # A constant condition decides reachability and definite assignment.
    | {"while_statement", "do_statement", "for_statement", "if_statement", "guard"}
    # The results of a switch expression take part in numeric promotion.
    | {"expression_statement", "yield_statement"}
)


def may_be_constant(walk: Walk, node: Node) -> bool:
    """A field whose declaration is out of sight counts as a constant."""
    kind = node.type
    if kind == "identifier":
        name, owner = walk.text(node), walk.method.owner
        if variable := walk.names.get(name):
            return variable.kind == "constant"
        return name in owner.final_fields or name not in owner.fields or owner.kind == "interface"
    if kind == "field_access":
        qualifier = part(node, "object")
        is_variable = walk.names.get(walk.text(qualifier)) is not None
        return not is_variable and may_be_constant(walk, qualifier)
    if kind == "cast_expression":
        return may_be_constant(walk, part(node, "value"))
    if kind in _OPERATIONS:
        return all(may_be_constant(walk, operand) for operand in reversed(parts(node)))
    if kind.endswith("_literal"):
        return kind not in ("null_literal", "class_literal")
    return kind in ("true", "false")


def needs_constant(walk: Walk, use: Node, type_: str) -> bool:
    """Whether this use of a constant would mean something else, or fail, with a plain value."""
    node, parent = use, use.parent
    while parent and _extends_constant(walk, parent):
        if parent.type == "ternary_expression" or _joins_strings(walk, parent):
            return True
        node, parent = parent, parent.parent
    if parent is None or parent.type in _NEED_A_CONSTANT:
        return True
    if parent.type == "ternary_expression":
        # An `int` constant beside a narrower operand takes on that operand's type.
        return node != part(parent, "condition") and type_ not in _STRING_TYPES
    return _initializes_constant(walk, parent) or _is_narrowed(walk, parent, type_)


def _extends_constant(walk: Walk, node: Node) -> bool:
    operation = node.type in _OPERATIONS or node.type == "cast_expression"
    return operation and may_be_constant(walk, node)


def _joins_strings(walk: Walk, node: Node) -> bool:
    """Constant strings are joined by the compiler and interned, so `==` can tell."""
    if node.type != "binary_expression" or part(node, "operator").type != "+":
        return False
    return any(_may_be_string(walk, operand) for operand in parts(node))


def _may_be_string(walk: Walk, node: Node) -> bool:
    if node.type == "identifier":
        variable = walk.names.get(walk.text(node))
        return variable is None or not variable.type or variable.type in _STRING_TYPES
    if node.type in _OPERATIONS or node.type == "cast_expression":
        return any(_may_be_string(walk, operand) for operand in parts(node))
    return node.type in ("string_literal", "field_access")


def _initializes_constant(walk: Walk, parent: Node) -> bool:
    declaration = parent.parent if parent.type == "variable_declarator" else None
    return declaration is not None and "final" in walk.text(declaration.children[0]).split()


def _is_narrowed(walk: Walk, parent: Node, type_: str) -> bool:
    """Only a constant may be assigned to a narrower type without a cast."""
    if parent.type == "return_statement":
        target = walk.method.result_type
    elif parent.type == "assignment_expression":
        variable = walk.names.get(walk.text(part(parent, "left")).partition("[")[0])
        target = variable.type.rstrip("[]") if variable else ""
    else:
        holder: Node | None = parent
        while holder and holder.type in ("array_initializer", "variable_declarator"):
            holder = holder.parent
        declared = holder.child_by_field_name("type") if holder and holder != parent else None
        target = walk.text(declared).rstrip("[]") if declared else ""
    return target in _NARROW_TYPES and target != type_
