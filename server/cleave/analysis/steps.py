"""Cuts a method into steps: the statements that a reader sees side by side."""

from typing import NamedTuple

from cleave.java.body import Block, Statement
from cleave.java.model import Method

_MOST = 0.6


class Step(NamedTuple):
    statement: Statement
    block: Block

    @property
    def cleans_up(self) -> bool:
        """Handling the failure of a job, or tidying up after it, is no second job."""
        return self.block.kind in ("catch", "finally")


def steps_of(method: Method) -> list[Step]:
    """The method's own statements, in source order.

    A loop, `try` or `if` that holds most of the method only frames the work, so its statements
    stand in its place.
    """
    body = method.body.block
    steps = [Step(statement, body) for statement in body.statements]
    most = _MOST * sum(_lines(step) for step in steps)
    while steps:
        frame = max(steps, key=_lines)
        if _lines(frame) <= most or not frame.statement.blocks:
            break
        place = steps.index(frame)
        steps[place : place + 1] = [
            Step(inner, block) for block in frame.statement.blocks for inner in block.statements
        ]
    return steps


def _lines(step: Step) -> int:
    return step.statement.last_line - step.statement.first_line + 1
