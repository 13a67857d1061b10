"""Turns what a user selected into a span, or refuses it with the reason."""

from cleave.analysis.early_exits import literal_of, value_of
from cleave.analysis.flow import flows
from cleave.analysis.spans.expressions import judge_expression
from cleave.analysis.spans.model import Span
from cleave.analysis.spans.obstacles import Obstacle
from cleave.analysis.spans.runs import Run
from cleave.analysis.spans.verdicts import judge, judge_condition, judge_lookup
from cleave.java import lexer
from cleave.java.body import Statement
from cleave.java.model import JavaFile, Method, TooComplexError
from cleave.java.syntax import Constant, Lambda
from cleave.refusals import Code, RefusalError

_NOT_WHOLE = Obstacle("it does not cover whole statements of one block, or one expression")
_BETWEEN_EXPRESSIONS = frozenset({"&&", "||", "+", "?", ":", ",", ";", "=", "->"})


def span_of_lines(file: JavaFile, first_line: int, last_line: int) -> Span:
    """Raises `RefusalError`."""
    return span_between(file, file.source.line_start(first_line), file.source.line_end(last_line))


def span_between(file: JavaFile, start: int, end: int) -> Span:
    """Blanks and comments at either end do not matter. Raises `RefusalError`."""
    method = next((m for m in reversed(file.methods) if m.start < start and end < m.end), None)
    if method is None:
        raise RefusalError("not-statements", _outside_methods(file))
    start, end = _outside_comments(method, start, end)
    try:
        verdict = _verdict(file, method, start, end)
    except TooComplexError as limit:
        raise RefusalError("too-large", f"{method.name} is too large: {limit}") from None
    if isinstance(verdict, Obstacle):
        code: Code = "not-statements" if verdict is _NOT_WHOLE else "cannot-move"
        raise RefusalError(code, verdict.explain(method))
    if is_a_lone_jump(verdict):
        raise RefusalError("cannot-move", "it is only a jump, which would have to stay")
    verdict.selected = range(start, max(end, verdict.end))
    return verdict


def is_a_lone_jump(span: Span) -> bool:
    """Tells `break;` and `return x;` from a jump that computes its value, which can move."""
    statement, *others = span.statements
    if others or [jump.statement for jump in span.jumps] != [statement]:
        return False
    value = value_of(span.method, statement)
    return value is None or isinstance(value, Constant) or bool(literal_of(span.method, statement))


def _outside_comments(method: Method, start: int, end: int) -> tuple[int, int]:
    """A comment that is only partly selected is not selected."""
    one_per_byte = method.source.data[method.start : method.end].decode("latin-1")
    for first, last in lexer.comment_spans(one_per_byte):
        first, last = first + method.start, last + method.start
        start = last if first < start < last else start
        end = first if first < end < last else end
    return start, end


def _outside_methods(file: JavaFile) -> str:
    reason = "it does not lie inside one method"
    if not file.problems:
        return reason
    line, problem = file.problems[0]
    return f"{reason} that could be read (line {line}: {problem})"


def _verdict(file: JavaFile, method: Method, start: int, end: int) -> Span | Obstacle:
    if verdict := _of_statements(file, method, start, end):
        return verdict
    tokens = list(method.syntax.tokens(range(start, end)))
    if (
        not tokens
        or _has_code(file, start, tokens[0].start)
        or _has_code(file, tokens[-1].end, end)
    ):
        return _NOT_WHOLE
    following = next(method.syntax.tokens(range(tokens[-1].end, method.end)), tokens[-1])
    if following.kind == ";" and (verdict := _of_statements(file, method, start, following.end)):
        return verdict
    code = method.syntax.at(tokens[0].start, tokens[-1].end)
    if code.kind == "block" and isinstance(code.parent, Lambda) and code.start == tokens[0].start:
        is_whole = code.end == tokens[-1].end
        verdict = _of_statements(file, method, code.start + 1, code.end - 1) if is_whole else None
        return verdict or _NOT_WHOLE
    # A line of a long expression also holds the sign that joins it to the next or the last.
    tokens = tokens[: len(tokens) - (tokens[-1].kind in _BETWEEN_EXPRESSIONS)]
    for own in (tokens, tokens[1:] if tokens and tokens[0].kind in _BETWEEN_EXPRESSIONS else []):
        if own and (verdict := judge_expression(method, own[0].start, own[-1].end)):
            return verdict
    return _NOT_WHOLE


def _of_statements(file: JavaFile, method: Method, start: int, end: int) -> Span | Obstacle | None:
    def is_all(first: Statement, last: Statement) -> bool:
        inside = start <= first.start and last.end <= end
        return inside and not (
            _has_code(file, start, first.start) or _has_code(file, last.end, end)
        )

    for flow in flows(method):
        statements = flow.block.statements
        touched = [i for i, s in enumerate(statements) if s.start < end and start < s.end]
        if not touched:
            continue
        first, last = touched[0], touched[-1]
        if is_all(statements[first], statements[last]):
            run = Run.of(method, flow, first, last)
            verdict = judge(run)
            return verdict if isinstance(verdict, Span) else judge_lookup(run) or verdict
        if (condition := statements[first].condition) and is_all(condition, condition):
            return judge_condition(method, flow, first)
    return None


def _has_code(file: JavaFile, start: int, end: int) -> bool:
    return any(token != ";" for token in lexer.tokens(file.source.slice(start, end)))
