"""A run of sibling statements, summed up one statement at a time."""

from cleave.analysis.flow import Flow
from cleave.java.effects import NOTHING, Variables
from cleave.java.model import Method


class Run:
    def __init__(self, method: Method, flow: Flow, first: int) -> None:
        """Empty until it is extended."""
        self.method = method
        self.flow = flow
        self.first = first
        self.last = first - 1
        self.outer: Variables = (1 << flow.block.statements[first].first_variable) - 1
        """Declared before the run."""
        self.inner: Variables = 0
        """Declared in it."""
        self.start = self.end = flow.block.statements[first].start
        self.effect = NOTHING
        self.mentions = self.writes = self.early_writes = self.rewritten = self.tied = 0
        self.anchor = ""
        self.may_be_bound = bool(
            method.body.prologue_end
            or method.body.binds_after_a_loop
            or method.has_disguised_names
            or method.scopes.stack_uses
        )
        """False if no part of the method is `bound_to_its_method`, which saves asking."""

    @classmethod
    def of(cls, method: Method, flow: Flow, first: int, last: int) -> "Run":
        run = cls(method, flow, first)
        while run.last < last:
            run.extend()
        return run

    def extend(self) -> None:
        self.last += 1
        statement = self.flow.block.statements[self.last]
        self.effect = self.effect.then(statement.effect)
        self.mentions |= statement.mentions
        self.early_writes = self.writes | statement.early_writes
        self.rewritten |= self.writes & statement.writes
        self.writes |= statement.writes
        self.tied |= statement.tied
        self.anchor = self.anchor or statement.anchor
        self.inner = (1 << statement.next_variable) - 1 - self.outer
        self.end = statement.end
