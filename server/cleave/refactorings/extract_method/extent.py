"""Which comments go with a span, and how to take out a statement."""

from cleave.analysis.spans.model import Span
from cleave.java.body import Statement
from cleave.java.edits import Edit
from cleave.java.model import Method
from cleave.java.positions import Source
from cleave.java.style import after_comments


def extent_of(span: Span) -> range:
    """The bytes that move."""
    if span.shape == "predicate":
        return range(span.start, span.end)
    data = span.method.source.data
    if span.selected is None:
        return range(_start_with_heading(span), _end_with_comment(span.method, span.end))
    start = span.start - len(data[span.selected.start : span.start].lstrip(b" \t\f\r\n;"))
    return range(start, span.end + len(data[span.end : span.selected.stop].rstrip()))


def removal(source: Source, statement: Statement) -> Edit:
    """Takes the line end before it too, unless something else stands on its lines."""
    if is_alone(source, statement):
        return Edit(source.line_end(statement.first_line - 1), statement.end, "")
    rest = source.data[statement.end : source.line_end(statement.last_line)]
    return Edit(statement.start, statement.end + len(rest) - len(rest.lstrip(b" \t")), "")


def is_alone(source: Source, statement: Statement) -> bool:
    """Nothing else stands on its lines."""
    before = source.data[source.line_start(statement.first_line) : statement.start]
    return not (before + source.data[statement.end : source.line_end(statement.last_line)]).strip()


def _end_with_comment(method: Method, end: int) -> int:
    rest = range(end, after_comments(method.source, end))
    return max((comment.end for comment in method.syntax.comments(rest)), default=end)


def _start_with_heading(span: Span) -> int:
    """A comment above a span describes the call, unless it heads only one of several steps."""
    block = span.flow.block
    ends = [block.start, *(statement.end for statement in block.statements)]
    first, *others = (
        _heading(span.method, range(ends[index], block.statements[index].start))
        for index in range(span.first, span.last + 1)
    )
    return first if first and any(others) else span.start


def _heading(method: Method, gap: range) -> int | None:
    """Where the comments start that have the lines directly above the gap's end to themselves."""
    source, start = method.source, None
    for comment in reversed(method.syntax.comments(gap)):
        before = source.data[source.line_start(source.line_at(comment.start)) : comment.start]
        if before.strip() or source.line_at(comment.end) + 1 != source.line_at(start or gap.stop):
            break
        start = comment.start
    return start
