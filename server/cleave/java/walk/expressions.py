"""Walks expressions in the order of evaluation, following the reads and writes of variables."""

from __future__ import annotations

from collections.abc import Callable, Iterable
from typing import NamedTuple, Protocol

from tree_sitter import Node

from cleave.java import grammar
from cleave.java.body import Variable
from cleave.java.effects import ALL, FALSE, NORMAL, TRUE, Effect, Variables
from cleave.java.grammar import part, parts, unwrapped
from cleave.java.scopes import PRIMITIVES
from cleave.java.walk import constants
from cleave.java.walk.state import Walk, type_key


class Nested(Protocol):
    """Walks the expressions that hold statements."""

    def switch_expression(self, node: Node, assigned: Variables) -> Effect: ...
    def lambda_expression(self, node: Node) -> None: ...
    def type_body(self, node: Node) -> None: ...


class Condition(NamedTuple):
    effect: Effect
    """It leaves by `TRUE` and `FALSE`."""
    if_true: list[Variable]
    """The pattern bindings that come into scope where it holds (JLS 6.3.1)."""
    if_false: list[Variable]


class Outcome(NamedTuple):
    assigned_if_true: Variables
    assigned_if_false: Variables
    if_true: list[Variable]
    if_false: list[Variable]

    def negated(self) -> Outcome:
        return Outcome(self.assigned_if_false, self.assigned_if_true, self.if_false, self.if_true)


class Expressions:
    def __init__(self, walk: Walk, nested: Nested) -> None:
        self.walk = walk
        self.nested = nested
        self.assigned: Variables = 0
        self.exposed: Variables = 0

    def effect(self, *nodes: Node, assigned: Variables = 0) -> Effect:
        self.assigned, self.exposed = assigned, 0
        self.visit_all(nodes)
        return Effect(self.exposed, {NORMAL: self.assigned})

    def condition(self, node: Node) -> Condition:
        self.assigned = self.exposed = 0
        outcome = self._test(node, [])
        exits = {TRUE: outcome.assigned_if_true, FALSE: outcome.assigned_if_false}
        return Condition(Effect(self.exposed, exits), outcome.if_true, outcome.if_false)

    def visit_all(self, nodes: Iterable[Node]) -> None:
        syntax = self.walk.statement.syntax
        for node in nodes:
            kind = node.type
            syntax.append(kind)
            if handler := _HANDLERS.get(kind):
                handler(self, node)
            elif node.named_child_count:
                self.visit_all(node.named_children)

    def local_types_in(self, node: Node) -> Variables:
        """Visits the node, and tells which local types it depends on."""
        statement = self.walk.statement
        before, statement.tied = statement.tied, 0
        self.visit_all((node,))
        found, statement.tied = statement.tied, statement.tied | before
        return found & self.walk.local_types

    def pattern(self, node: Node) -> list[Variable]:
        """The variables that a pattern binds."""
        children = [child for child in parts(node) if child.type != "modifiers"]
        if node.type in ("type_pattern", "record_pattern_component") and len(children) == 2:
            return [self._binding(*children)]
        if node.type == "record_pattern":
            self._type_name(_leftmost(children[0]))
            children = children[1:]
        return [variable for child in children for variable in self.pattern(child)]

    def _binding(self, type_: Node, name: Node) -> Variable:
        walk = self.walk
        needs = self.local_types_in(type_)
        written = walk.text(type_)
        variable = walk.create(
            walk.text(name), name.start_byte, "binding", "" if written == "var" else written
        )
        variable.needs = needs
        walk.bindings[variable.name] = walk.bindings.get(variable.name, 0) | variable.bit
        self.assigned |= variable.bit
        return variable

    def _name(self, node: Node) -> None:
        walk = self.walk
        variable = walk.names.get(walk.text(node))
        if variable is None:
            self._type_name(node)
            if walk.bindings:
                walk.statement.tied |= walk.bindings.get(walk.text(node), 0)
            return
        statement = walk.statement
        statement.mentions |= variable.bit
        statement.tied |= variable.needs
        self.exposed |= variable.bit & ~self.assigned
        if variable.kind == "constant" and constants.needs_constant(walk, walk.view(node)):
            statement.tied |= variable.bit

    def _type_name(self, node: Node) -> None:
        walk = self.walk
        if walk.local_types and (local := walk.names.get(type_key(walk.text(node)))):
            walk.statement.tied |= local.bit

    def _cast(self, node: Node) -> None:
        # The grammar reads `(a) - b` as a cast, although only a primitive type can cast `-b`.
        type_, value = part(node, "type"), part(node, "value")
        if type_.type == "type_identifier" and self.walk.data[value.start_byte] in b"+-":
            self._name(type_)
        elif type_.type == "scoped_type_identifier" and self.walk.data[value.start_byte] in b"+-":
            self._name(_leftmost(type_))
        self.visit_all(node.named_children)

    def _first_part(self, node: Node) -> None:
        """Of `a.b` and `a::b`, only `a` can be a variable."""
        self.visit_all(node.named_children[:1])

    def _method_reference(self, node: Node) -> None:
        qualifier, *rest = node.named_children
        if qualifier.type in ("type_identifier", "scoped_type_identifier"):
            self._name(_leftmost(qualifier))
        self.visit_all([qualifier, *(child for child in rest if child.type == "type_arguments")])

    def _after_name(self, node: Node) -> None:
        self.visit_all(node.named_children[1:])

    def _call(self, node: Node) -> None:
        name = part(node, "name")
        self.visit_all([child for child in node.named_children if child != name])
        walk = self.walk
        called = walk.text(name)
        if called in ("this", "super") and not walk.function:
            walk.prologue_end = node.end_byte
        elif called == "gc":
            walk.calls_collector = True

    def _assignment(self, node: Node) -> None:
        target, value = unwrapped(part(node, "left")), part(node, "right")
        plain = part(node, "operator").type == "=" and target.type == "identifier"
        self.visit_all((value,) if plain else (target, value))
        self._write(node, target)

    def _update(self, node: Node) -> None:
        target = unwrapped(parts(node)[0])
        self.visit_all((target,))
        self._write(node, target)

    def _write(self, node: Node, target: Node) -> None:
        walk, statement = self.walk, self.walk.statement
        if target.type == "field_access" and unwrapped(part(target, "object")).type == "this":
            self._write_field(walk.text(part(target, "field")))
        elif target.type == "identifier":
            name = walk.text(target)
            variable = walk.names.get(name)
            # Captured variables are never assigned, so there the name means an inherited field.
            if variable is None or not variable.bit >> walk.own_variables:
                statement.tied |= 0 if variable else walk.bindings.get(name, 0)
                self._write_field(name)
                return
            statement.mentions |= variable.bit
            statement.tied |= variable.needs
            walk.last_write, walk.written_before_last = node, statement.writes
            walk.assignments.append((target.start_byte, variable))
            if variable.type not in PRIMITIVES:
                walk.writes.append((statement, variable))
                if _assigns_null(node):
                    walk.clearings.append((statement, variable))
            statement.writes |= variable.bit
            self.assigned |= variable.bit

    def _write_field(self, name: str) -> None:
        method = self.walk.method
        if method.kind != "method" and not self.walk.function and name in method.owner.final_fields:
            self.walk.statement.anchor = f"assigns the final field {name}"

    def _binary(self, node: Node) -> None:
        if part(node, "operator").type in ("&&", "||"):
            self._tested(node)
        else:
            self.visit_all(node.named_children)

    def _tested(self, node: Node) -> None:
        self.walk.statement.syntax.pop()
        outcome = self._test(node, [])
        self.assigned = outcome.assigned_if_true & outcome.assigned_if_false

    def _test(self, node: Node, operators: list[str]) -> Outcome:
        """`operators` collects the `&&` and `||` of one run, which parentheses do not end."""
        node = unwrapped(node)
        kind = node.type
        operator = node.child_by_field_name("operator")
        symbol = operator.type if operator else ""
        if kind not in _CONDITIONAL and symbol not in ("&&", "||", "!"):
            self.visit_all((node,))
            return Outcome(self.assigned, self.assigned, [], [])
        self.walk.statement.syntax.append(kind)
        if symbol == "!":
            return self._test(part(node, "operand"), []).negated()
        if operator:
            return self._logical(node, operator, operators)
        if kind == "instanceof_expression":
            return self._instanceof(node)
        if kind == "ternary_expression":
            return self._ternary(node)
        always = Outcome(self.assigned, ALL, [], [])
        return always if kind == "true" else always.negated()

    def _logical(self, node: Node, operator: Node, operators: list[str]) -> Outcome:
        def as_conjunction(outcome: Outcome) -> Outcome:
            return outcome if operator.type == "&&" else outcome.negated()

        left = as_conjunction(self._test(part(node, "left"), operators))
        repeated = operators[-1:] == [operator.type]
        self.walk.branch("logical-repeat" if repeated else "logical", operator)
        operators.append(operator.type)
        right = as_conjunction(
            self._test_given(part(node, "right"), left.assigned_if_true, left.if_true, operators)
        )
        assigned_if_false = left.assigned_if_false & right.assigned_if_false
        return as_conjunction(
            Outcome(right.assigned_if_true, assigned_if_false, left.if_true + right.if_true, [])
        )

    def _ternary(self, node: Node) -> Outcome:
        self.walk.branch("ternary", node)
        self.walk.nesting += 1
        test = self._test(part(node, "condition"), [])
        one = self._test_given(part(node, "consequence"), test.assigned_if_true, test.if_true, [])
        two = self._test_given(part(node, "alternative"), test.assigned_if_false, test.if_false, [])
        self.walk.nesting -= 1
        if_true = one.assigned_if_true & two.assigned_if_true
        return Outcome(if_true, one.assigned_if_false & two.assigned_if_false, [], [])

    def _test_given(
        self, node: Node, assigned: Variables, bindings: list[Variable], operators: list[str]
    ) -> Outcome:
        scope = self.walk.open_scope()
        self.walk.enter(bindings)
        self.assigned = assigned
        outcome = self._test(node, operators)
        self.walk.close_scope(scope)
        return outcome

    def _instanceof(self, node: Node) -> Outcome:
        self.visit_all((part(node, "left"),))
        if name := node.child_by_field_name("name"):
            bindings = [self._binding(part(node, "right"), name)]
        elif pattern := node.child_by_field_name("pattern"):
            bindings = self.pattern(pattern)
        else:
            bindings = []
            self.visit_all((part(node, "right"),))
        return Outcome(self.assigned, self.assigned, bindings, [])

    def _switch(self, node: Node) -> None:
        assigned, exposed = self.assigned, self.exposed
        effect = self.nested.switch_expression(node, assigned)
        self.exposed = exposed | effect.exposed & ~assigned
        self.assigned = assigned | effect.exits.get(NORMAL, ALL)

    def _function(self, node: Node) -> None:
        """A lambda or class reads what it captures when it is created, and assigns nothing."""
        walk, statement = self.walk, self.walk.statement
        assigned, exposed, mentions = self.assigned, self.exposed, statement.mentions
        outer = walk.function, walk.own_variables, walk.nesting
        walk.function, walk.own_variables = node.start_byte, len(walk.variables)
        walk.nesting += 1
        statement.mentions = 0
        if node.type == "lambda_expression":
            self.nested.lambda_expression(node)
        else:
            self.nested.type_body(node)
        captured = statement.mentions & ((1 << walk.own_variables) - 1)
        walk.function, walk.own_variables, walk.nesting = outer
        statement.mentions |= mentions
        self.assigned, self.exposed = assigned, exposed | captured & ~assigned

    def _comment(self, node: Node) -> None:
        self.walk.statement.syntax.pop()

    def _leaf(self, node: Node) -> None:
        """A literal's parts say nothing of variables."""


def _leftmost(node: Node) -> Node:
    while node.named_child_count:
        node = node.named_children[0]
    return node


def _assigns_null(node: Node) -> bool:
    while node.type in ("assignment_expression", "cast_expression", "parenthesized_expression"):
        node = parts(node)[-1]
    return node.type == "null_literal"


_CONDITIONAL = frozenset({"instanceof_expression", "ternary_expression", "true", "false"})
_HANDLERS: dict[str, Callable[[Expressions, Node], None]] = {
    "identifier": Expressions._name,
    "type_identifier": Expressions._type_name,
    "cast_expression": Expressions._cast,
    "field_access": Expressions._first_part,
    "method_reference": Expressions._method_reference,
    "method_invocation": Expressions._call,
    "assignment_expression": Expressions._assignment,
    "update_expression": Expressions._update,
    "binary_expression": Expressions._binary,
    "ternary_expression": Expressions._tested,
    "instanceof_expression": Expressions._tested,
    "switch_expression": Expressions._switch,
    "lambda_expression": Expressions._function,
    **dict.fromkeys(grammar.TYPE_BODIES, Expressions._function),
    "annotation": Expressions._after_name,
    "element_value_pair": Expressions._after_name,
    "marker_annotation": Expressions._leaf,
    "string_literal": Expressions._leaf,
    "line_comment": Expressions._comment,
    "block_comment": Expressions._comment,
}
