"""Which extractable spans the network chooses among, in training and in use."""

from cleave.analysis.spans.candidates import candidates
from cleave.analysis.spans.model import Span
from cleave.java.model import Method

MOST_PARAMETERS = 5
_FEWEST_LINES_ALONE = 3
# Only generated tables have more, and weighing all their runs would take seconds.
_MOST_CHOICES = 5_000


def choices(method: Method) -> list[Span]:
    """Neither a single line nor the whole body. Raises `TooComplexError`."""
    top = method.body.block.statements
    whole = (top[0].first_line, top[-1].last_line) if top else None
    found = candidates(method, fewest_lines=2)
    by_lines = {(span.first_line, span.last_line): span for span in reversed(found)}
    spans = [span for lines, span in by_lines.items() if lines != whole]
    spans.reverse()
    if len(spans) > _MOST_CHOICES:
        spans.sort(key=lambda span: len(span.flow.block.statements))
    return spans[:_MOST_CHOICES]


def is_presentable(span: Span) -> bool:
    """The network also learns from spans that developers chose but Cleave would not advise."""
    statement = span.flow.block.statements[span.first]
    wrapped_line = span.first == span.last and not statement.blocks
    trivial = wrapped_line and span.last_line - span.first_line < _FEWEST_LINES_ALONE - 1
    return not trivial and span.inputs.bit_count() <= MOST_PARAMETERS
