"""The shapes and wordings that the equivalence benchmark counts, and can be told to aim for."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from random import Random
from typing import NamedTuple

from benchmarks.programs import values
from benchmarks.programs.statements import Construct, Writer
from cleave.analysis.flow import flows
from cleave.analysis.spans.candidates import candidates, conditions
from cleave.analysis.spans.model import Span
from cleave.analysis.spans.runs import Run
from cleave.analysis.spans.selection import is_a_lone_jump, span_between
from cleave.analysis.spans.verdicts import judge, judge_lookup
from cleave.java.model import JavaFile, Method
from cleave.java.syntax import Binary, Call, Lambda, Leave, MethodReference, Name, Syntax
from cleave.refusals import RefusalError

_EXPRESSIONS_PER_METHOD = 6
_LONGEST_RUN = 4


class Result(NamedTuple):
    """What an extraction made of a span."""

    span: Span
    method: Method
    use: Syntax
    """The first call of the method, or the reference to it."""

    @property
    def last_value(self) -> str:
        """What the method's last statement returns, if it is a `return`."""
        last = self.method.syntax_of(self.method.body.block.statements[-1])
        return last.value.text if isinstance(last, Leave) and last.value else ""

    def is_used_in(self, kind: str) -> bool:
        return self.use.parent is not None and self.use.parent.kind == kind


class Shape(NamedTuple):
    constructs: tuple[Construct, ...]
    """They make it likely."""
    suits: Callable[[Span], bool]
    """Whether a span may come out in this way."""
    shows: Callable[[Result], bool] = lambda _: True
    """Whether one that suits did."""


def shapes_of(span: Span, before: JavaFile, after: JavaFile) -> list[str]:
    """Tells which of the `SHAPES` an extraction shows."""
    known = {method.text for method in before.methods}
    names = {m.name for m in after.methods} - {m.name for m in before.methods}
    added = [m for m in after.methods if m.name in names and m.text not in known]
    uses = (name.parent for method in added[:1] for name in after.syntax.names(method.name))
    use = next((each for each in uses if isinstance(each, Call | MethodReference)), None)
    if use is None:  # The method is an overload, whose calls cannot be told by their name.
        return []
    result = Result(span, added[0], use)
    return [key for key, shape in SHAPES.items() if shape.suits(span) and shape.shows(result)]


def spans_of(file: JavaFile, method: Method, random: Random, key: str = "") -> list[Span]:
    """Lists what could be suggested, and some of what only a user would select."""
    spans = [*candidates(method), *conditions(method)] if key not in _ONLY_SELECTED else []
    if not key or key in _OF_SELECTED_RUNS:
        spans += _selected_runs(method)
    if not key or key in _OF_EXPRESSIONS:
        spans += _expressions(file, method, random, key)
    return [s for s in spans if not is_a_lone_jump(s) and (not key or SHAPES[key].suits(s))]


def _selected_runs(method: Method) -> Iterator[Span]:
    for flow in flows(method):
        count = len(flow.block.statements)
        for first in range(count):
            for last in range(first, min(first + _LONGEST_RUN, count)):
                run = Run.of(method, flow, first, last)
                verdict = judge(run)
                span = verdict if isinstance(verdict, Span) else judge_lookup(run)
                if isinstance(span, Span) and (
                    span.shape == "lookup" or _is_early(span) or _yields_into_argument(span)
                ):
                    yield span


def _expressions(file: JavaFile, method: Method, random: Random, key: str) -> Iterator[Span]:
    places = []
    for node in method.syntax.find(Syntax, range(method.code_start, method.end)):
        is_expression = node.kind.endswith(("_expression", "_invocation", "_literal", "_access"))
        is_body = isinstance(node.parent, Lambda) and not isinstance(node, Name)
        if is_expression and key != "operands" and (is_body or key != "method-reference"):
            places.append((node.start, node.end))
        if isinstance(node, Binary) and isinstance(left := node.children[0], Binary):
            is_chain = left.operator == node.operator in ("&&", "||")
            places += [(left.children[1].start, node.end)] * is_chain
    for start, end in random.sample(places, min(len(places), _EXPRESSIONS_PER_METHOD)):
        with suppress(RefusalError):
            yield span_between(file, start, end)


def _is_early(span: Span) -> bool:
    return span.start < span.method.body.prologue_end


def _yields_into_argument(span: Span) -> bool:
    return span.shape == "returning" and span.jumps[0].exit.kind == "yield" and not span.result_type


def _is_lambda_body(span: Span) -> bool:
    if span.shape == "expression":
        return isinstance(span.syntax.parent, Lambda)
    return span.flow.block.kind == "lambda" and span.statements == span.flow.block.statements


def _assigns_last(span: Span) -> bool:
    return span.outputs.bit_count() == 1 and bool(span.statements[-1].writes & span.outputs)


def _returns_early(result: Result) -> bool:
    return result.last_value != result.span.results[0].name


def _is_followed_by_return(span: Span) -> bool:
    flow = span.flow
    following = flow.block.statements[span.last + 1 :]
    if not following and flow.parent and flow.owner:
        following = [each for each in flow.parent.block.statements if each.start > flow.owner.start]
    gives = span.shape == "guard" or (span.shape == "plain" and bool(span.outputs))
    return gives and not span.in_lambda and [s.kind for s in following] == ["return_statement"]


_OF_EXPRESSIONS = ("expression", "operands", "method-reference", "before-super")
_OF_SELECTED_RUNS = ("lookup", "yield-into-argument", "before-super")
_ONLY_SELECTED = ("expression", "operands", *_OF_SELECTED_RUNS)
SHAPES = {
    "early-return": Shape((values.late_result,), _assigns_last, _returns_early),
    "sum": Shape(
        (values.counter,),
        lambda span: span.accumulates,
        lambda result: len(result.method.parameters) < len(result.span.parameters),
    ),
    "last-test": Shape(
        (values.verdict, Writer.early_exit),
        lambda span: span.shape == "guard" and span.statements[-1].kind == "if_statement",
        lambda result: result.last_value not in ("true", "false"),
    ),
    "returned-call": Shape(
        (values.verdict,),
        _is_followed_by_return,
        lambda result: result.is_used_in("return_statement"),
    ),
    "static": Shape(
        (Writer.logging,),
        lambda span: not (span.method.is_static or span.in_lambda),
        lambda result: result.method.is_static,
    ),
    "expression": Shape(
        (values.typed_expression, values.stream), lambda span: span.shape == "expression"
    ),
    "operands": Shape(
        (values.chain,), lambda span: span.shape == "expression" and span.syntax.start < span.start
    ),
    "method-reference": Shape(
        (values.stream,), _is_lambda_body, lambda result: isinstance(result.use, MethodReference)
    ),
    "short-lambda": Shape(
        (values.stream, Writer.function),
        lambda span: _is_lambda_body(span) and span.shape != "expression",
        lambda result: result.is_used_in("lambda_expression"),
    ),
    "lookup": Shape((values.lookup,), lambda span: span.shape == "lookup"),
    "yield-into-argument": Shape((values.switch_as_argument,), _yields_into_argument),
    "before-super": Shape((values.early_constructor,), _is_early),
}
