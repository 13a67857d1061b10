"""Sums up one expression of a method as if it were a statement, during a walk made for that."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from tree_sitter import Node

from cleave.java.grammar import unwrapped
from cleave.java.walk import constants
from cleave.java.walk.expressions import Expressions, Outcome


class FocusedExpressions(Expressions):
    """The focus is one expression, or some neighbours in a chain of `&&` or `||`."""

    _is_inside = False

    def visit_all(self, nodes: Iterable[Node]) -> None:
        for node in nodes:
            with self._watching(node):
                super().visit_all((node,))

    def _test(self, node: Node, operators: list[str]) -> Outcome:
        with self._watching(unwrapped(node)):
            return super()._test(node, operators)

    @contextmanager
    def _watching(self, node: Node) -> Iterator[None]:
        walk, own = self.walk, self.walk.statement
        is_part = walk.focus.start <= node.start_byte and node.end_byte <= walk.focus.stop
        if self._is_inside or not is_part:
            yield
            return
        summary = walk.focused = walk.focused or walk.summary("expression", node)
        before = own.mentions, own.writes, own.tied, own.anchor
        own.mentions, own.writes, own.tied, own.anchor = 0, 0, 0, ""
        self._is_inside = True
        yield
        self._is_inside = False
        summary.next_variable = len(walk.variables)
        summary.mentions |= own.mentions
        summary.writes |= own.writes
        summary.tied |= own.tied
        summary.anchor = summary.anchor or own.anchor or self._constancy_in_use(node)
        own.mentions, own.writes, own.tied, own.anchor = before

    def _constancy_in_use(self, node: Node) -> str:
        walk, code = self.walk, self.walk.view(node)
        is_whole = range(code.start, code.end) == walk.focus
        # One operand among others is constant only if they all are, and then so is their parent.
        subject = code if is_whole else code.parent or code
        is_needed = constants.constancy(walk, subject) and constants.needs_constant(walk, code)
        return "is a constant, and would mean something else as a call" if is_needed else ""
