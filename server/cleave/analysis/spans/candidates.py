"""Lists the spans of a method that are worth weighing as suggestions."""

import re
from collections.abc import Iterator

from cleave.analysis.flow import Flow, flows
from cleave.analysis.spans.model import Span
from cleave.analysis.spans.runs import Run
from cleave.analysis.spans.verdicts import judge, judge_condition
from cleave.java.body import Statement
from cleave.java.model import Method
from cleave.java.positions import Source

LONGEST_RUN = 50
"""In sibling statements. It keeps the number of spans linear in a method's length."""

_NO_MORE_CODE = re.compile(rb"(?:[ \t\f;]|/\*(?:(?!\*/)[^\r\n])*\*/)*(?://|/\*|[\r\n]|\Z)")


def candidates(method: Method, fewest_lines: int = 1) -> list[Span]:
    """The extractable runs of whole lines, block by block. Raises `TooComplexError`."""
    return [span for flow in flows(method) for span in _in_block(method, flow, fewest_lines)]


def conditions(method: Method) -> list[Span]:
    """The conditions of `if` statements that can become predicates."""
    verdicts = (
        judge_condition(method, flow, index)
        for flow in flows(method)
        for index, statement in enumerate(flow.block.statements)
        if statement.condition and statement.start >= method.body.prologue_end
    )
    return [verdict for verdict in verdicts if isinstance(verdict, Span)]


def _in_block(method: Method, flow: Flow, fewest_lines: int) -> Iterator[Span]:
    statements = flow.block.statements
    ends_line = [_ends_line(method.source, statement) for statement in statements]
    for first, statement in enumerate(statements):
        if statement.start < method.body.prologue_end or not _starts_line(method.source, statement):
            continue
        earliest_end = statement.first_line + fewest_lines - 1
        if statements[-1].last_line < earliest_end:
            break
        run = Run(method, flow, first)
        for last in range(first, min(first + LONGEST_RUN, len(statements))):
            run.extend()
            if not ends_line[last] or statements[last].last_line < earliest_end:
                continue
            verdict = judge(run)
            if isinstance(verdict, Span):
                if not (verdict.exits and (_repeats_another(verdict) or _is_doubtful(verdict))):
                    yield verdict
            elif verdict.lasting:
                break


def _repeats_another(span: Span) -> bool:
    """A last `break;` stays in the caller, so the span without it gives the same result."""
    return span.shape == "leaving" and len(span.jumps) == 1 and not span.statements[-1].blocks


def _is_doubtful(span: Span) -> bool:
    """Only the compiler can tell whether what it yields has one type, so that is not offered."""
    yields = span.leaves_by is not None and span.leaves_by.kind == "yield"
    return yields and span.shape == "returning" and not span.result_type


def _starts_line(source: Source, statement: Statement) -> bool:
    return not source.data[source.line_start(statement.first_line) : statement.start].strip()


def _ends_line(source: Source, statement: Statement) -> bool:
    return _NO_MORE_CODE.match(source.data, statement.end) is not None
