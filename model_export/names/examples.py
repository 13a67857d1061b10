"""Passages with the names that developers gave them."""

import re
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from cleave.analysis.flow import flows
from cleave.analysis.routines import is_test
from cleave.analysis.spans.model import Span
from cleave.analysis.spans.selection import span_of_lines
from cleave.java.model import JavaFile, Method
from cleave.java.words import subtokens
from cleave.models.names.passages import (
    Passage,
    Stretch,
    comment_above,
    passage_between,
    passage_of_span,
    passage_of_stretches,
)
from cleave.models.search.features import summary_of
from cleave.refusals import RefusalError

_CALLED = re.compile(r"(?<![\w.$])(?:this\.)?([a-z_]\w*)\(")
_RECEIVER = re.compile(r"(\w+) = \Z")
_JAVADOC_CHANCE = 0.15
_LONGEST_BODY = 60


class Example(NamedTuple):
    passage: Passage
    name: str


def extracted(file: JavaFile, first_line: int, last_line: int) -> Passage | None:
    place = located(file, first_line, last_line)
    if isinstance(place, Span):
        return passage_of_span(place)
    return passage_of_stretches(*place) if place else None


def located(
    file: JavaFile, first_line: int, last_line: int
) -> Span | tuple[Method, list[Stretch]] | None:
    """Lines that Cleave would refuse to extract are taken as an intent."""
    try:
        return span_of_lines(file, first_line, last_line)
    except RefusalError:
        method = file.method_on(first_line)
    for flow in flows(method) if method else ():
        inside = [s for s in flow.block.statements if first_line <= s.first_line <= last_line]
        if method and inside:
            return method, [tuple(inside)]
    return None


def whole_methods(methods: Sequence[Method], random: Random) -> Iterator[Example]:
    """Each method as the passage that it would be in a caller; without one it has no host."""
    callers = {
        name: method
        for method in methods
        for name in _CALLED.findall(method.text)
        if name != method.name
    }
    for method in filter(_was_named_freely, methods):
        passage = _as_passage(method, callers.get(method.name))
        if passage and not passage.comment and random.random() < _JAVADOC_CHANCE:
            passage = passage._replace(comment=summary_of(method))
        if passage:
            yield Example(passage, method.name)


def _was_named_freely(method: Method) -> bool:
    """An override's name is prescribed, and an overload's or a recursion's stands in its code."""
    prescribed = "@Override" in method.preamble.annotations or method.name == "main"
    return (
        method.kind == "method"
        and not (prescribed or is_test(method))
        and bool(subtokens(method.name) and method.body.block.statements)
        and method.last_line - method.first_line <= _LONGEST_BODY
        and method.text.count(f"{method.name}(") == 1
    )


def _as_passage(method: Method, caller: Method | None) -> Passage | None:
    statements = method.body.block.statements
    first, last = statements[0], statements[-1]
    passage = passage_between(method, first.start, last.end)._replace(
        host="", surroundings="", inputs=tuple(parameter.name for parameter in method.parameters)
    )
    receiver = ""
    if caller:
        passage, receiver = _in_caller(passage, caller, method.name)
    if len(statements) == 1 and not first.blocks:
        return _as_condition(passage) if method.result_type == "boolean" else None
    if method.result_type == "void":
        return passage
    return _with_result(passage._replace(result_type=method.result_type), method, receiver)


def _in_caller(passage: Passage, caller: Method, name: str) -> tuple[Passage, str]:
    """Also gives the variable that receives the result."""
    before, _, after = caller.text.partition(f"{name}(")
    comment = passage.comment or comment_above(caller, caller.first_line + before.count("\n"))
    surroundings = before.rpartition("\n")[0] + after.partition("\n")[2]
    receiver = _RECEIVER.search(before[-60:])
    placed = passage._replace(
        host=caller.name if caller.kind == "method" else "",
        surroundings=surroundings.replace(name, "")[:3000],
        comment=comment,
    )
    return placed, receiver[1] if receiver else ""


def _as_condition(passage: Passage) -> Passage | None:
    code = passage.code.removeprefix("return").strip(" ;")
    if "&&" not in code and "||" not in code:
        return None
    return passage._replace(code=code, outcome="condition", result_type="boolean")


def _with_result(passage: Passage, method: Method, receiver: str) -> Passage:
    """Before an extraction, a last `return` was an assignment or was not there."""
    code, _, result = passage.code.rpartition("return ")
    if method.body.block.statements[-1].kind == "return_statement" and "return " not in code:
        if any(variable.name == result[:-1] for variable in method.body.variables):
            return passage._replace(code=code, outcome="value", results=(result[:-1],))
        if receiver:
            code += f"{method.result_type} {receiver} = {result}"
            return passage._replace(code=code, outcome="value", results=(receiver,))
    return passage._replace(outcome="return")
