"""The flow rules of switch statements and switch expressions (JLS 14.11 and 15.28)."""

from typing import NamedTuple

from tree_sitter import Node

from cleave.java import declarations
from cleave.java.body import Block, Variable
from cleave.java.effects import (
    FALSE,
    NORMAL,
    NOTHING,
    TRUE,
    Effect,
    Exit,
    Variables,
    assigning,
    either,
    leaving,
)
from cleave.java.grammar import part, parts
from cleave.java.walk.statements import Embedded, Statements


class _Case(NamedTuple):
    labels: Effect
    code: Effect
    block: Block | None
    """None for the value after an arrow, which is no statement."""
    falls_through: bool


def switch_statement(statements: Statements, node: Node) -> Effect:
    stop = Exit("break", node.start_byte)
    effect, blocks = _Switch(statements, stop).read(node)
    for block in blocks:
        block.sequels = {way: sequel.catching(stop) for way, sequel in block.sequels.items()}
    return effect


def switch_expression(statements: Statements, node: Node, assigned: Variables) -> Effect:
    result = Exit("yield", node.start_byte)
    outer_variables = (1 << len(statements.walk.variables)) - 1
    outer_type, statements.yield_type = statements.yield_type, _target_type(statements, node)
    effect, blocks = _Switch(statements, result).read(node)
    statements.yield_type = outer_type
    for block in blocks:
        block.entry |= assigned
        statements.embedded.append(Embedded(block, result, outer_variables))
    return effect


def _target_type(statements: Statements, switch: Node) -> str:
    """The declared type to which each result is converted, if there is one."""
    walk, user = statements.walk, switch.parent
    if user and user.type == "return_statement" and not walk.function:
        return walk.method.result_type
    if user and user.type == "variable_declarator" and user.parent:
        return declarations.declared_type(walk.method.source, user.parent, user)
    if user and user.type == "assignment_expression" and part(user, "operator").type == "=":
        variable = walk.names.get(walk.text(part(user, "left")))
        return variable.type if variable else ""
    return ""


class _Switch:
    def __init__(self, statements: Statements, end: Exit) -> None:
        self.statements = statements
        self.walk = statements.walk
        self.end = end
        self.exhaustive = end.kind == "yield"

    def read(self, node: Node) -> tuple[Effect, list[Block]]:
        walk = self.walk
        nests = self.end.kind == "break"  # neither Sonar nor PMD counts a switch expression
        if nests:
            walk.branch("switch", node)
        walk.nesting += nests
        selector = self.statements.expressions.effect(part(node, "condition"))
        scope = walk.open_scope()
        with self.statements.targeting({self.end.kind: self.end}):
            cases = [self._case(case) for case in parts(part(node, "body"))]
        walk.close_scope(scope)
        walk.nesting -= nests

        done = following = leaving(self.end)
        choices = [] if self.exhaustive else [done]
        for labels, code, block, falls_through in reversed(cases):
            following = following if falls_through else done
            if block:
                block.entry |= selector.then(labels).exits[NORMAL]
                block.sequels = {NORMAL: following, self.end: done}
                block.finish = self.end if following is done and self.end.kind == "break" else None
            following = code.then(following)
            choices.append(labels.then(following))
        effect = selector.then(either(choices)).catching(self.end)
        return effect, [case.block for case in cases if case.block]

    def _case(self, node: Node) -> _Case:
        walk, children = self.walk, parts(node)
        scope, declared_before = walk.open_scope(), len(walk.variables)
        labels = either([self._label(child) for child in children if child.type == "switch_label"])
        code = [child for child in children if child.type != "switch_label"]
        if node.type == "switch_rule":
            case = self._rule(labels, code[0])
        else:
            start = next(child.end_byte for child in reversed(node.children) if child.type == ":")
            block = self.statements.sequence("case", code, start, node.end_byte)
            case = _Case(labels, block.effect, block, falls_through=True)
        shared = [v for v in walk.variables[declared_before:] if self._reaches_later_cases(v)]
        walk.close_scope(scope)
        walk.enter(shared)
        return case

    def _reaches_later_cases(self, variable: Variable) -> bool:
        is_local = variable.kind in ("local", "constant")
        return is_local and self.walk.names.get(variable.name) is variable

    def _rule(self, labels: Effect, code: Node) -> _Case:
        if self.end.kind == "yield" and code.type == "expression_statement":
            return _Case(labels, self.statements.expressions.effect(*parts(code)), None, False)
        block = self.statements.block("case", code)
        return _Case(labels, block.effect, block, falls_through=False)

    def _label(self, label: Node) -> Effect:
        walk, expressions = self.walk, self.statements.expressions
        if label.children[0].type == "default":
            self.exhaustive = True
        effect = NOTHING
        for item in parts(label):
            if item.type == "guard":
                walk.branch("guard", item)
                test = expressions.condition(parts(item)[0])
                walk.enter(test.if_true)
                effect = effect.then(test.effect.without(FALSE).catching(TRUE))
                continue
            walk.branch("case", item)
            # The grammar takes a record pattern without components for a call.
            if item.type in ("pattern", "null_literal", "method_invocation"):
                self.exhaustive = True
            if item.type == "pattern":
                effect = effect.then(assigning(walk.enter(expressions.pattern(item))))
            elif item.type != "identifier" or self._is_constant(item):
                effect = effect.then(expressions.effect(item))
        return effect

    def _is_constant(self, name: Node) -> bool:
        """Otherwise it names an enum constant, even where a variable has that name."""
        variable = self.walk.names.get(self.walk.text(name))
        return variable is not None and variable.kind == "constant"
