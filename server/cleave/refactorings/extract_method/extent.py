"""Which comments go with a span, and where to; and how to take out a statement."""

from itertools import pairwise

from cleave.analysis.spans.model import Span
from cleave.java.body import Statement
from cleave.java.edits import Edit
from cleave.java.model import Method
from cleave.java.positions import Source
from cleave.java.style import after_comments
from cleave.java.words import subtokens
from cleave.naming.verbs import is_action

_BRANCHES = ("then", "else", "case", "catch")
_JUMPS = ("break_statement", "continue_statement", "return_statement")
_OF_A_PLACE = frozenset(
    """above below before after here now first second third next then finally lastly otherwise else
    already again still earlier later previous step""".split()  # noqa: SIM905
)
"""With one of these words a line of comment speaks of the order of things."""
_DIRECTIVES = frozenset(
    """fall falls fallthrough todo fixme xxx cleave checkstyle formatter spotless
    region endregion""".split()  # noqa: SIM905
)
_OF_A_STATEMENT = frozenset({"noinspection", "nopmd", "nosonar"})


def extent_of(span: Span) -> range:
    """Gives the bytes that move."""
    if span.is_expression:
        return range(span.start, span.end)
    data = span.method.source.data
    if span.selected is None:
        return range(_start_with_heading(span), _end_with_comment(span.method, span.end))
    first, last, block = span.selected.start, span.selected.stop, span.flow.block
    if block.kind == "lambda":  # which may be selected with its braces
        first, last = max(first, block.start + 1), min(last, block.end - 1)
    start = span.start - len(data[first : span.start].lstrip(b" \t\f\r\n;"))
    return range(start, span.end + len(data[span.end : last].rstrip()))


def with_comments(span: Span, statement: Statement) -> range:
    """Gives a statement of the span with the comments that are about it alone."""
    index = span.statements.index(statement)
    heading = _headings(span)[index]
    following = span.statements[index + 1 : index + 2]
    is_own = heading and all(_are_apart(statement, each) for each in following)
    start = heading if heading and is_own else statement.start
    return range(start, _end_with_comment(span.method, statement.end))


def removal(source: Source, statement: Statement | range) -> Edit:
    """Takes the line end before it too, unless something else stands on its lines."""
    start, end = _offsets(statement)
    if is_alone(source, statement):
        return Edit(source.line_end(source.line_at(start) - 1), end, "")
    rest = source.data[end : source.line_end(source.line_at(end))]
    return Edit(start, end + len(rest) - len(rest.lstrip(b" \t")), "")


def is_alone(source: Source, statement: Statement | range) -> bool:
    """Tells whether nothing else stands on its lines."""
    start, end = _offsets(statement)
    before = source.data[source.line_start(source.line_at(start)) : start]
    return not (before + source.data[end : source.line_end(source.line_at(end))]).strip()


def heading_above(method: Method, gap: range) -> int | None:
    """Where the comments start that have the lines directly above the gap's end to themselves."""
    source, start = method.source, None
    for comment in reversed(method.syntax.comments(gap)):
        before = source.data[source.line_start(source.line_at(comment.start)) : comment.start]
        if before.strip() or source.line_at(comment.end) + 1 != source.line_at(start or gap.stop):
            break
        start = comment.start
    return start


def _offsets(code: Statement | range) -> tuple[int, int]:
    return code.start, code.stop if isinstance(code, range) else code.end


def _end_with_comment(method: Method, end: int) -> int:
    rest = range(end, after_comments(method.source, end))
    return max((comment.end for comment in method.syntax.comments(rest)), default=end)


def _start_with_heading(span: Span) -> int:
    """A comment above a span stays if it also describes later code, or the call's place."""
    first = _headings(span)[0] or _heading_apart(span)
    if first is None:
        return span.start
    comment = span.method.source.slice(first, span.start).rstrip()
    words = subtokens(comment)
    if _heads_a_part(span) or not _OF_A_STATEMENT.isdisjoint(words):
        return first
    # One line at the start of a branch mostly says which case that is.
    opens_branch = span.first == 0 and span.flow.block.kind in _BRANCHES
    is_about_it = _describes(comment) and (
        not opens_branch or is_action(words[0]) or _is_explanation(comment)
    )
    return first if is_about_it and _ends_its_topic(span) else span.start


def _heading_apart(span: Span) -> int | None:
    """Finds the description that one blank line parts from the span."""
    source, block = span.method.source, span.flow.block
    above = span.first_line - 1
    if not span.first or source.line(above).strip():
        return None
    gap = range(block.statements[span.first - 1].end, source.line_start(above))
    start = heading_above(span.method, gap)
    return start if start and _describes(source.slice(start, gap.stop)) else None


def _is_explanation(comment: str) -> bool:
    """Several lines give reasons, which only the code itself bears out."""
    return sum(any(map(str.isalpha, line)) for line in comment.splitlines()) > 1


def _describes(comment: str) -> bool:
    """Tells prose about what code does from banners, tags, switched-off code and directives."""
    words = subtokens(comment)
    lines = [line.strip() for line in comment.splitlines()]
    is_code = any(line.endswith((";", "{", "}")) for line in lines)
    is_prose = bool(words) and not is_code and "@" not in comment
    is_numbered = lines[0].lstrip("/* (")[:1].isdigit()
    is_of_a_place = not _OF_A_PLACE.isdisjoint(words[:1] if _is_explanation(comment) else words)
    is_directive = not (_DIRECTIVES | _OF_A_STATEMENT).isdisjoint(words)
    return is_prose and not (is_numbered or is_of_a_place or is_directive)


def _heads_a_part(span: Span) -> bool:
    """Tells whether later statements, or later arms of its `if`, have headings of their own."""
    arms = span.statements[0].blocks if span.statements[0].kind == "if_statement" else []
    gaps = (range(one.end, other.start) for one, other in pairwise(arms))
    return any(_headings(span)[1:]) or any(span.method.syntax.comments(gap) for gap in gaps)


def _ends_its_topic(span: Span) -> bool:
    last, *rest = span.flow.block.statements[span.last : span.last + 2]
    if not rest or span.statements[0].blocks:
        return True
    if heading_above(span.method, range(last.end, rest[0].start)):
        return True
    is_paragraph = not any(_are_apart(*pair) for pair in pairwise(span.statements))
    only_jumps = rest[0].kind in _JUMPS and len(rest[0].syntax) <= 1
    return only_jumps or (is_paragraph and _are_apart(last, rest[0]))


def _are_apart(one: Statement, other: Statement) -> bool:
    return other.first_line > one.last_line + 1


def _headings(span: Span) -> list[int | None]:
    block = span.flow.block
    ends = [block.start, *(statement.end for statement in block.statements)]
    return [
        heading_above(span.method, range(ends[index], block.statements[index].start))
        for index in range(span.first, span.last + 1)
    ]
