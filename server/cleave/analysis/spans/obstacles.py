"""Why a run of statements cannot be extracted. Most are never shown, so wording comes last."""

from bisect import bisect_left
from functools import lru_cache
from typing import NamedTuple

from cleave.analysis.flow import flows
from cleave.analysis.spans.runs import Run
from cleave.java import lexer
from cleave.java.body import Statement, Variable
from cleave.java.effects import ALL, THROW, Variables
from cleave.java.model import Method


class Obstacle(NamedTuple):
    template: str
    """A clause, in which `{names}` stands for the variables."""
    variables: Variables = 0
    lasting: bool = False
    """It also stands in the way of every longer run from the same statement."""

    def explain(self, method: Method) -> str:
        variables = method.body.among(self.variables)
        if self.template == TIED_BEFORE and variables:
            return f"it uses {_tie(variables[0])}"
        if self.template == TIED_AFTER and variables:
            return f"later code uses {_tie(variables[0])}"
        return self.template.replace("{names}", listed([variable.name for variable in variables]))


TIED_BEFORE = "it depends on a declaration before it"
TIED_AFTER = "later code depends on a declaration in it"


def cannot_move(run: Run) -> Obstacle | None:
    """Tells what holds a run in its method, whatever its inputs, outputs and jumps."""
    flow = run.flow
    if run.anchor:
        return Obstacle(f"it {run.anchor}", lasting=True)
    if run.may_be_bound and (obstacle := bound_to_its_method(run.method, run.start, run.end)):
        return obstacle
    if tied := run.tied & run.outer:
        return Obstacle(TIED_BEFORE, tied, lasting=True)
    if lost := run.early_writes & run.outer & flow.live_at[THROW]:
        reason = "it assigns {names}, which is read after an exception that it may throw"
        return Obstacle(reason, lost, lasting=True)
    if run.method.body.clearings and (cleared := _cleared(run)):
        reason = "it lets go of the object in {names}, which the caller would still hold"
        return Obstacle(reason, cleared, lasting=True)
    if tied := flow.later[run.last + 1].tied & run.inner:
        return Obstacle(TIED_AFTER, tied)
    if flow.block.kind == "labeled" and flow.block.bare:
        return Obstacle("it cannot be parted from its label", lasting=True)
    return None


def cannot_give_a_value(method: Method, expression: Statement) -> Obstacle | None:
    """Tells what keeps a call from standing in for the expression that is summed up there."""
    outer = (1 << expression.first_variable) - 1
    if obstacle := bound_to_its_method(method, expression.start, expression.end):
        return obstacle
    if expression.anchor:
        return Obstacle(f"it {expression.anchor}")
    if tied := expression.tied & outer:
        return Obstacle(TIED_BEFORE, tied)
    if written := expression.writes & outer:
        return Obstacle("it assigns {names} as well as giving a result", written)
    if bound := _bindings_named_after(method, expression):
        return Obstacle("later code uses its pattern variable {names}", bound)
    return None


def _bindings_named_after(method: Method, expression: Statement) -> Variables:
    bindings = method.body.variables[expression.first_variable : expression.next_variable]
    bindings = [variable for variable in bindings if variable.kind == "binding"]
    later = set(lexer.tokens(method.source.slice(expression.end, method.end))) if bindings else ()
    return sum(variable.bit for variable in bindings if variable.name in later)


def bound_to_its_method(method: Method, start: int, end: int) -> Obstacle | None:
    """Tells what makes any code between those offsets need the very method that it is in."""
    if start < method.body.prologue_end <= end:
        return Obstacle("it holds this(…) or super(…), which only a constructor may", lasting=True)
    if method.has_disguised_names:
        reason = "its method is partly written in Unicode escapes or invisible letters"
        return Obstacle(reason, lasting=True)
    if method.body.binds_after_a_loop and any(
        branch.kind == "switch" for branch in method.body.branches_in(start, end)
    ):
        reason = "for some compilers, its switch decides the scope of a loop's pattern variable"
        return Obstacle(reason, lasting=True)
    uses = method.scopes.stack_uses
    first = bisect_left(uses, (start,)) if uses else 0
    if first == len(uses) or uses[first].offset >= end:
        return None
    reason = f"it may inspect its own place on the call stack, through {uses[first].through}"
    return Obstacle(reason, lasting=True)


def _cleared(run: Run) -> Variables:
    """The caller's variables that it assigns only to let go of what they held."""
    cleared = 0
    for offset, variable in _mere_clearings(run.method):
        cleared |= variable * (run.start <= offset < run.end)
    return cleared & run.outer


@lru_cache(maxsize=1)
def _mere_clearings(method: Method) -> list[tuple[int, Variables]]:
    live_after = {
        statement: flow.live[index + 1]
        for flow in flows(method)
        for index, statement in enumerate(flow.block.statements)
        if not statement.blocks
    }
    body = method.body
    return [
        (statement.start, variable.bit)
        for statement, variable in body.clearings
        if body.calls_collector or not live_after.get(statement, ALL) & variable.bit
    ]


def listed(words: list[str]) -> str:
    return " and ".join(filter(None, [", ".join(words[:-1]), *words[-1:]]))


def _tie(variable: Variable) -> str:
    name = variable.name
    if variable.kind == "type":
        return f"the local type {name}, which only one method can see"
    if variable.kind == "constant":
        return f"{name} as a compile-time constant, which a parameter or result cannot be"
    if variable.kind == "binding":
        return f"the name {name}, which may mean either a field or a pattern variable"
    if variable.kind == "caught":
        return f"{name} in a rethrow, which would then throw more than the method declares"
    return f"{name}, whose anonymous type cannot be written"
