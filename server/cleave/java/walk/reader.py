"""Walks a method's body once, lambdas and nested classes included, into a `Body`."""

import sys

from tree_sitter import Node

from cleave.java import declarations
from cleave.java.body import JUMP_START, START, Block, Body, Variable
from cleave.java.declarations import FIELDS, Parameter
from cleave.java.effects import NOTHING, Effect, Exit, Variables
from cleave.java.grammar import part, parts
from cleave.java.model import Method, TooComplexError
from cleave.java.walk import control, locals_, switches, tries
from cleave.java.walk.state import Walk
from cleave.java.walk.statements import Handler, Statements

MAX_DEPTH = 2_000
_FRAMES_PER_LEVEL = 10

sys.setrecursionlimit(max(sys.getrecursionlimit(), MAX_DEPTH * _FRAMES_PER_LEVEL))


def read_body(code: Node, method: Method, focus: range) -> Body:
    reader = _Reader(Walk(method, focus))
    walk = reader.walk
    parameters = walk.enter(reader.parameters(method.parameters))
    try:
        block = reader.field(code) if method.kind == "field" else reader.function("method", code)
    except RecursionError:
        raise TooComplexError(f"it nests deeper than the limit of {MAX_DEPTH:,} levels") from None
    finally:
        del reader.statements  # a cycle, which would keep the syntax tree until a collection
    branches = sorted(walk.branches, key=START)
    jumps = sorted(walk.jumps, key=JUMP_START)
    # Where the collector is called, it matters what any variable holds on to.
    clearings = walk.writes if walk.calls_collector else walk.clearings
    return Body(
        block,
        walk.variables,
        parameters,
        branches,
        jumps,
        walk.assignments,
        clearings,
        walk.calls_collector,
        walk.binds_after_a_loop,
        walk.prologue_end,
        walk.focused,
    )


class _Reader:
    def __init__(self, walk: Walk) -> None:
        self.walk = walk
        self.statements = Statements(walk, _HANDLERS, self)

    def parameters(self, listed: tuple[Parameter, ...]) -> list[Variable]:
        return [self.walk.create(p.name, p.start, "parameter", p.type, p.modifiers) for p in listed]

    def function(self, kind: str, code: Node) -> Block:
        """No jump leaves a function."""
        outer, self.statements.targets = self.statements.targets, {}
        block = self.statements.block(kind, code)
        block.finish = Exit("return-void", self.walk.function)
        self.statements.targets = outer
        return block

    def field(self, code: Node) -> Block:
        """A field's value, or an enum constant's arguments, are no statement but may hold some."""
        statement = self.statements.statement(code, lambda _, node: self._field_values(node))
        statement.anchor = "is a field's declaration"
        return Block("method", code.start_byte, code.end_byte, [statement], NOTHING, nesting=0)

    def switch_expression(self, node: Node, assigned: Variables) -> Effect:
        return switches.switch_expression(self.statements, node, assigned)

    def lambda_expression(self, node: Node) -> None:
        scope = self.walk.open_scope()
        entered = self._enter_parameters(part(node, "parameters"))
        code = part(node, "body")
        if code.type == "block":
            self.function("lambda", code).entry = entered
        else:
            self.statements.expressions.effect(code, assigned=entered)
        self.walk.close_scope(scope)

    def type_body(self, node: Node) -> None:
        """Its methods get their own `Body`; here only what they capture and cost counts."""
        walk, statement = self.walk, self.walk.statement
        scope, block_count, word_count = (
            walk.open_scope(),
            len(statement.blocks),
            len(statement.syntax),
        )
        members = declarations.members(node)
        for member in members:
            for name in declarations.field_names(walk.method.source, member):
                walk.bind(name, None)
        if node.parent and node.parent.type == "record_declaration":
            self._enter_parameters(part(node.parent, "parameters"))
        for member in members:
            self._member(member)
        walk.close_scope(scope)
        del statement.blocks[block_count:], statement.syntax[word_count:]

    def _member(self, member: Node) -> None:
        if member.type in FIELDS:
            self._field_values(member)
            return
        scope = self.walk.open_scope()
        name = member.child_by_field_name("name")
        for child in [member] if member.type == "block" else parts(member):
            if child.type == "formal_parameters":
                self._enter_parameters(child)
            elif child.type in ("block", "constructor_body"):
                self.function("method", child)
            elif child != name:
                self.statements.expressions.effect(child)
        self.walk.close_scope(scope)

    def _field_values(self, declaration: Node) -> Effect:
        if declaration.type == "argument_list":
            return self.statements.expressions.effect(declaration)
        declarators = declaration.children_by_field_name("declarator")
        values = [value for d in declarators if (value := d.child_by_field_name("value"))]
        return self.statements.expressions.effect(part(declaration, "type"), *values)

    def _enter_parameters(self, node: Node) -> Variables:
        walk = self.walk
        if node.type == "identifier":
            return walk.enter([walk.create(walk.text(node), node.start_byte, "parameter")])
        parameters = self.parameters(tuple(declarations.parameters(walk.method.source, node)))
        types = [type_ for child in parts(node) if (type_ := child.child_by_field_name("type"))]
        needs = [self.statements.expressions.local_types_in(type_) for type_ in types]
        for parameter, needed in zip(parameters, needs, strict=False):
            parameter.needs = needed
        return walk.enter(parameters)


def _expression_statement(statements: Statements, node: Node) -> Effect:
    expression = parts(node)[0]
    if expression.type == "switch_expression":  # a switch statement and a stray semicolon
        return switches.switch_statement(statements, expression)
    return statements.expressions.effect(expression)


def _misplaced(statements: Statements, node: Node) -> Effect:
    """The grammar also takes imports and the like for statements."""
    statements.walk.statement.anchor = "is not valid in a method"
    return NOTHING


_HANDLERS: dict[str, Handler] = {
    "expression_statement": _expression_statement,
    "local_variable_declaration": locals_.variables,
    "if_statement": control.if_statement,
    "while_statement": control.while_statement,
    "for_statement": control.while_statement,
    "enhanced_for_statement": control.for_each_statement,
    "do_statement": control.do_statement,
    "labeled_statement": control.labeled_statement,
    "break_statement": control.break_or_continue,
    "continue_statement": control.break_or_continue,
    "return_statement": control.return_statement,
    "yield_statement": control.yield_statement,
    "block": control.block_statement,
    "synchronized_statement": control.synchronized_statement,
    "assert_statement": control.assert_statement,
    "explicit_constructor_invocation": control.constructor_call,
    "switch_expression": switches.switch_statement,
    "try_statement": tries.try_statement,
    "try_with_resources_statement": tries.try_statement,
    "throw_statement": tries.throw_statement,
    **{
        f"{kind}_declaration": locals_.local_type
        for kind in ("class", "interface", "enum", "record")
    },
    **{
        f"{kind}_declaration": _misplaced
        for kind in ("annotation_type", "import", "module", "package")
    },
}
