"""What holds around each statement of a body: which variables are live, and which assigned."""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from cleave.java.body import Block, Statement
from cleave.java.effects import ALL, NORMAL, THROW, Exit, Variables
from cleave.java.model import Method


class Uses(NamedTuple):
    mentions: Variables
    tied: Variables


_UNUSED = Uses(0, 0)


@dataclass(slots=True, eq=False)
class Flow:
    """A block in its surroundings. Index `i` of a list is the point before statement `i`; one
    more entry stands for the block's end."""

    block: Block
    parent: Flow | None
    owner: Statement | None
    depth: int
    live_at: Mapping[Exit, Variables]
    """Whose values may still be read after each way out of the block."""
    finishes: frozenset[Exit]
    """The jumps that do just what reaching the block's end does."""
    live: list[Variables]
    assigned: list[Variables]
    later: list[Uses]
    """From that point on, in this block or in later `case` groups."""

    @property
    def in_lambda(self) -> bool:
        return self.block.in_lambda

    def finishes_after(self, index: int) -> frozenset[Exit]:
        """The jumps that do just what completing statement `index` does."""
        rest = self.block.statements[index + 1 : index + 2]
        if not rest:
            return self.finishes
        if rest[0].kind in _JUMPS and not rest[0].syntax:
            return frozenset(rest[0].effect.exits) - {NORMAL}
        return frozenset()


_JUMPS = frozenset({"break_statement", "continue_statement", "return_statement"})
_ENDS_WITH_OWNER = frozenset(
    {"block", "then", "else", "else-if", "try", "catch", "synchronized", "labeled"}
)


def flows(method: Method) -> Iterator[Flow]:
    """Every block with statements, each before those nested in it."""
    body = method.body
    # A compact constructor ends by copying its parameters to the fields.
    live_at = {NORMAL: body.parameters if method.kind == "compact-constructor" else 0, THROW: 0}
    pending = [_flow(body.block, None, None, live_at, body.parameters, frozenset(), _UNUSED)]
    while pending:
        flow = pending.pop()
        yield flow
        nested = [
            inner
            for index, statement in enumerate(flow.block.statements)
            if statement.blocks
            for inner in _nested(flow, index)
        ]
        pending += reversed(nested)


def _nested(flow: Flow, index: int) -> list[Flow]:
    owner = flow.block.statements[index]
    after = {**flow.live_at, NORMAL: flow.live[index + 1]}
    finishes = flow.finishes_after(index)
    found, later = [], _UNUSED
    for block in reversed(owner.blocks):
        if not block.statements:
            continue
        if block.kind == "lambda":
            captured = (1 << block.statements[0].first_variable) - 1
            found.append(_flow(block, flow, owner, {THROW: 0}, captured, frozenset(), _UNUSED))
            continue
        live_at = after | {way: sequel.live_before(after) for way, sequel in block.sequels.items()}
        ends_with_owner = block.kind in _ENDS_WITH_OWNER or (block.kind == "case" and block.finish)
        inherited = finishes if ends_with_owner else frozenset()
        assigned = flow.assigned[index] | block.entry
        found.append(_flow(block, flow, owner, live_at, assigned, inherited, later))
        later = found[-1].later[0] if block.kind == "case" else _UNUSED
    return found[::-1]


def _flow(
    block: Block,
    parent: Flow | None,
    owner: Statement | None,
    live_at: Mapping[Exit, Variables],
    assigned_at_start: Variables,
    finishes: frozenset[Exit],
    used_after: Uses,
) -> Flow:
    assigned = [assigned_at_start]
    for statement in block.statements:
        assigned.append(assigned[-1] | statement.effect.exits.get(NORMAL, ALL))
    # Closing a resource may throw, so even at the block's end a handler may still run.
    live, later = [live_at.get(NORMAL, 0) | live_at[THROW]], [used_after]
    after = dict(live_at)
    for statement in reversed(block.statements):
        after[NORMAL] = live[-1]
        live.append(statement.effect.live_before(after))
        mentions, tied = later[-1]
        later.append(Uses(mentions | statement.mentions, tied | statement.tied))
    if block.finish:
        finishes |= {block.finish}
    depth = parent.depth + 1 if parent else 0
    return Flow(block, parent, owner, depth, live_at, finishes, live[::-1], assigned, later[::-1])
