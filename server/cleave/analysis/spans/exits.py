"""Decides how the caller continues after a run, given the ways in which control leaves it."""

from typing import NamedTuple

from cleave.analysis.spans.model import Shape
from cleave.analysis.spans.obstacles import Obstacle, listed
from cleave.analysis.spans.runs import Run
from cleave.java import lexer
from cleave.java.body import Jump
from cleave.java.effects import NORMAL, Exit

_WITH_VALUE = ("return", "yield")
_LITERAL_WORDS = frozenset({"return", "yield", "true", "false", "null", "-", ";"})
_LONGEST_REPEATED_JUMP = 60


class Leaving(NamedTuple):
    shape: Shape
    exits: frozenset[Exit] = frozenset()
    by: Exit | None = None


_PLAIN = Leaving("plain")


def leaving(run: Run) -> Leaving | Obstacle:
    ways = run.effect.exits
    if NORMAL in ways and len(ways) == 1:
        return _PLAIN
    if not ways:
        return _PLAIN if _may_seem_to_complete(run) else _NEVER_COMPLETES
    exits = frozenset(ways) - {NORMAL}
    if NORMAL not in ways:
        return _always_jumping(run, exits)
    remaining = exits - run.flow.finishes_after(run.last)
    if not remaining:
        return Leaving("plain", exits)
    way, *others = remaining
    if others or (way.kind in _WITH_VALUE and not _caller_can_repeat(run, way)):
        return _early_exits(run, remaining)
    return Leaving("guard", exits, way)


_NEVER_COMPLETES = Obstacle(
    "it always throws or loops forever, which the compiler cannot tell from a call"
)


def _may_seem_to_complete(run: Run) -> bool:
    """Whether the code after a run that never completes compiles without knowing that."""
    flow, method = run.flow, run.method
    is_void = method.kind == "method" and method.result_type == "void" and not flow.in_lambda
    if is_void and Exit("return-void") in flow.finishes_after(run.last):
        return True
    owner = flow.owner
    if flow.block.kind != "then" or owner is None or owner.condition is None:
        return False
    declares_bindings = owner.first_variable != flow.block.statements[0].first_variable
    is_whole = run.first == 0 and owner.blocks[-1] is flow.block
    return is_whole and not declares_bindings and not owner.condition.writes


def _always_jumping(run: Run, exits: frozenset[Exit]) -> Leaving | Obstacle:
    way, *others = exits
    if others:
        return _early_exits(run, exits)
    return Leaving("returning" if way.kind in _WITH_VALUE else "leaving", exits, way)


def _caller_can_repeat(run: Run, way: Exit) -> bool:
    """Whether all jumps have one value, which is the same just after the run as inside it."""
    jumps = _jumps(run, frozenset({way}))
    first = jumps[0].statement
    if first.blocks or first.writes or first.end - first.start > _LONGEST_REPEATED_JUMP:
        return False
    source = run.method.source
    tokens = lexer.tokens(source.slice(first.start, first.end))
    is_literal = all(token in _LITERAL_WORDS or token[0] in "\"'0123456789" for token in tokens)
    return all(
        not (statement.mentions | statement.tied) & (run.writes | ~run.outer)
        and (is_literal or guarded_from < run.start)
        and lexer.tokens(source.slice(statement.start, statement.end)) == tokens
        for _, statement, _, guarded_from in jumps
    )


def _early_exits(run: Run, exits: frozenset[Exit]) -> Obstacle:
    jumps = [
        f"{jump.exit.kind.removesuffix('-void')} on line {jump.statement.first_line}"
        for jump in _jumps(run, exits)[:3]
    ]
    return Obstacle(f"only some of its paths leave by the {listed(jumps)}")


def _jumps(run: Run, exits: frozenset[Exit]) -> list[Jump]:
    return run.method.body.jumps_out_of(run.start, run.end, exits)
