"""Which comments go with a span, and how to take out a statement."""

import re

from cleave.analysis.spans.model import Span
from cleave.java.body import Statement
from cleave.java.edits import Edit
from cleave.java.positions import Source

_TRAILING_COMMENT = re.compile(rb"[ \t]*(?://[^\r\n]*|/\*(?:(?!\*/)[^\r\n])*\*/(?=[ \t]*[\r\n]))")
_COMMENT_LINES = re.compile(
    rb"[\r\n][ \t]*((?:(?://[^\r\n]*+|/\*(?:(?!\*/).)*+\*/)[ \t]*+(?:\r\n?|\n)[ \t]*)+)\Z",
    re.DOTALL,
)


def extent_of(span: Span) -> range:
    """The bytes that move."""
    if span.shape == "predicate":
        return range(span.start, span.end)
    data = span.method.source.data
    if span.selected is None:
        trailing = _TRAILING_COMMENT.match(data, span.end)
        return range(_start_with_heading(span), trailing.end() if trailing else span.end)
    start = span.start - len(data[span.selected.start : span.start].lstrip(b" \t\f\r\n;"))
    return range(start, span.end + len(data[span.end : span.selected.stop].rstrip()))


def _start_with_heading(span: Span) -> int:
    """A comment above a span describes the call, unless it heads only one of several steps."""
    data, block = span.method.source.data, span.flow.block
    ends = [block.start, *(statement.end for statement in block.statements)]
    headings = [
        _COMMENT_LINES.search(data, ends[index], block.statements[index].start)
        for index in range(span.first, span.last + 1)
    ]
    return headings[0].start(1) if headings[0] and any(headings[1:]) else span.start


def removal(source: Source, statement: Statement) -> Edit:
    """Takes the line end before it too, unless a comment follows on its line."""
    if _TRAILING_COMMENT.match(source.data, statement.end) or not is_alone(source, statement):
        blanks = re.match(rb"[ \t]*", source.data[statement.end : statement.end + 200])
        return Edit(statement.start, statement.end + (blanks.end() if blanks else 0), "")
    return Edit(source.line_end(statement.first_line - 1), statement.end, "")


def is_alone(source: Source, statement: Statement) -> bool:
    """Nothing else stands on its lines."""
    before = source.data[source.line_start(statement.first_line) : statement.start]
    return not (before + source.data[statement.end : source.line_end(statement.last_line)]).strip()
