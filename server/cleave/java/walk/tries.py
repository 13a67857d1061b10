"""The flow rules of `try` and `throw` (JLS 14.18 and 14.20)."""

from tree_sitter import Node

from cleave.java import declarations
from cleave.java.body import Block
from cleave.java.effects import DEAD_END, NORMAL, NOTHING, THROW, Effect, assigning, either, leaving
from cleave.java.grammar import part, parts, unwrapped
from cleave.java.walk import locals_
from cleave.java.walk.statements import Statements

_TOO_WIDE_TO_DECLARE = frozenset({"Exception", "Throwable", ""})


def try_statement(statements: Statements, node: Node) -> Effect:
    scope = statements.walk.open_scope()
    resources = _resources(statements, node.child_by_field_name("resources"))
    body = statements.block("try", part(node, "body"))
    body.entry |= resources.exits[NORMAL]
    statements.walk.close_scope(scope)

    clauses = parts(node)
    catches = [_catch(statements, clause) for clause in clauses if clause.type == "catch_clause"]
    handlers = [assigning(block.entry).then(block.effect) for block in catches]
    guarded = either([resources.then(body.effect), *handlers])
    cleanup = NOTHING
    if clauses[-1].type == "finally_clause":
        last = statements.block("finally", parts(clauses[-1])[0])
        last.sequels = {NORMAL: Effect(0, dict.fromkeys(guarded.exits, 0))}
        cleanup = last.effect
    for block in (body, *catches):
        caught = either(handlers if block is body else ())
        sequels = {way: cleanup.then(leaving(way)) for way in block.effect.exits}
        block.sequels = {**sequels, THROW: _followed_by(cleanup, caught)}
    return _followed_by(cleanup, guarded)


def _followed_by(cleanup: Effect, guarded: Effect) -> Effect:
    """The `finally` block runs on each way out, and also when nothing was assigned yet."""
    ways_out = [
        assigning(assigned).then(cleanup).then(leaving(way))
        for way, assigned in guarded.exits.items()
    ]
    return either([Effect(guarded.exposed, {}), cleanup.without(NORMAL), *ways_out])


def _resources(statements: Statements, listed: Node | None) -> Effect:
    effect = NOTHING
    for resource in parts(listed) if listed else ():
        if resource.child_by_field_name("type"):
            effect = effect.then(locals_.initialized(statements, resource, resource))
        else:
            effect = effect.then(statements.expressions.effect(*parts(resource)))
    return effect


def _catch(statements: Statements, clause: Node) -> Block:
    walk = statements.walk
    walk.branch("catch", clause)
    parameter = parts(clause)[0]
    name = part(parameter, "name")
    types = next(child for child in parts(parameter) if child.type == "catch_type")
    written = declarations.text(walk.method.source, types)
    caught = walk.create(
        walk.text(name), name.start_byte, "caught", "" if "|" in written else written
    )
    caught.needs = statements.expressions.local_types_in(types)
    return statements.nested_block("catch", part(clause, "body"), (caught,))


def throw_statement(statements: Statements, node: Node) -> Effect:
    walk = statements.walk
    thrown = unwrapped(parts(node)[0])
    variable = walk.names.get(walk.text(thrown)) if thrown.type == "identifier" else None
    if variable and variable.kind == "caught" and variable.type in _TOO_WIDE_TO_DECLARE:
        # The compiler knows what a catch parameter can hold, but not what an argument can.
        declared = () if walk.function else walk.method.throws
        if variable.type not in declared and "Throwable" not in declared:
            walk.statement.tied |= variable.bit
    return statements.expressions.effect(thrown).then(DEAD_END)
