"""Declarations of local variables and local types."""

from tree_sitter import Node

from cleave.java import declarations
from cleave.java.body import Variable
from cleave.java.declarations import LOMBOKS_VAL
from cleave.java.effects import NORMAL, NOTHING, Effect, assigning
from cleave.java.grammar import part, parts, unwrapped
from cleave.java.scopes import CONSTANT_TYPES
from cleave.java.walk import constants
from cleave.java.walk.statements import Statements


def variables(statements: Statements, node: Node) -> Effect:
    effect = NOTHING
    for declarator in node.children_by_field_name("declarator"):
        effect = effect.then(initialized(statements, node, declarator))
    return effect


def initialized(statements: Statements, declaration: Node, declarator: Node) -> Effect:
    walk = statements.walk
    variable = declare(statements, declaration, declarator)
    value = declarator.child_by_field_name("value")
    if value is None:
        return NOTHING
    effect = statements.expressions.effect(value)
    if not variable.type:
        variable.needs = walk.statement.tied & walk.local_types
        if _creates_anonymous_class(value):
            variable.needs |= variable.bit
            walk.local_types |= variable.bit
    is_final = "final" in variable.modifiers.split() or _is_lombok_val(statements, declaration)
    can_be_constant = is_final and variable.type in CONSTANT_TYPES
    if can_be_constant and (constancy := constants.constancy(walk, walk.view(value))):
        variable.kind, walk.constancies[variable] = "constant", constancy
    walk.statement.writes |= variable.bit
    return Effect(effect.exposed, {NORMAL: effect.exits[NORMAL] | variable.bit})


def declare(statements: Statements, declaration: Node, declarator: Node) -> Variable:
    """Brings a variable into scope."""
    walk = statements.walk
    name = part(declarator, "name")
    type_ = declarations.declared_type(walk.method.source, declaration, declarator)
    variable = walk.create(walk.text(name), name.start_byte, "local", type_)
    if modifiers := declarations.modifiers(declaration):
        variable.modifiers = walk.text(modifiers)
        statements.expressions.effect(modifiers)
        if variable.is_closed_by_lombok:
            walk.statement.anchor = f"declares {variable.name}, which Lombok closes after its block"
    variable.needs = statements.expressions.local_types_in(part(declaration, "type"))
    walk.enter((variable,))
    return variable


def local_type(statements: Statements, node: Node) -> Effect:
    walk = statements.walk
    name = part(node, "name")
    declared = walk.create(walk.text(name), name.start_byte, "type")
    walk.enter((declared,))
    walk.local_types |= declared.bit
    rest = [child for child in parts(node) if child != name and child.type != "formal_parameters"]
    return statements.expressions.effect(*rest).then(assigning(declared.bit))


def _creates_anonymous_class(value: Node) -> bool:
    value = unwrapped(value)
    return value.type == "object_creation_expression" and parts(value)[-1].type == "class_body"


def _is_lombok_val(statements: Statements, declaration: Node) -> bool:
    return statements.walk.text(part(declaration, "type")) in LOMBOKS_VAL
