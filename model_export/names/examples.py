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
from cleave.java.positions import encode
from cleave.java.words import subtokens
from cleave.models.names.passages import (
    Passage,
    Stretch,
    comment_above,
    passage_between,
    passage_of_span,
    passage_of_stretches,
)
from cleave.models.names.siblings import siblings_of
from cleave.models.search.features import summary_of
from cleave.refusals import RefusalError

_END_OF_CALL = re.compile(rb"[;{]")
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
    for method in filter(_was_named_freely, methods):
        passage = _as_passage(method, _call_of(method, methods))
        if passage and not passage.comment and random.random() < _JAVADOC_CHANCE:
            passage = passage._replace(comment=summary_of(method))
        if passage:
            yield Example(passage, method.name)


def _call_of(callee: Method, methods: Sequence[Method]) -> tuple[Method, int] | None:
    """The first other method that calls it, and the offset of the call."""
    data, opening = callee.source.data, encode(f"{callee.name}(")
    offset = -1
    while (offset := data.find(opening, offset + 1)) >= 0:
        is_own = data[offset - 1 : offset] in b" \t(!" or data.endswith(b"this.", 0, offset)
        if is_own and offset != callee.name_start:
            for caller in reversed(methods):
                if caller.code_start < offset < caller.end and caller.name != callee.name:
                    return caller, offset
    return None


def _was_named_freely(method: Method) -> bool:
    """An override's name is prescribed, and an overload's or a recursion's stands in its code."""
    prescribed = "@Override" in method.preamble.annotations or method.name == "main"
    return (
        method.kind == "method"
        and not (prescribed or is_test(method))
        and method.last_line - method.first_line <= _LONGEST_BODY
        and method.text.count(f"{method.name}(") == 1
        and bool(subtokens(method.name) and method.body.block.statements)
    )


def _as_passage(method: Method, call: tuple[Method, int] | None) -> Passage | None:
    statements = method.body.block.statements
    first, last = statements[0], statements[-1]
    comment = comment_above(method, first.first_line)
    place, receiver = Passage("", method.owner.name, "", "", comment, "nothing"), ""
    if call:
        place, receiver = _in_caller(*call, method.name)
    passage = place._replace(
        code=method.source.slice(first.start, last.end),
        comment=comment or place.comment,
        inputs=tuple(parameter.name for parameter in method.parameters),
        siblings=[each for each in siblings_of(method) if each.name != place.host],
    )
    if len(statements) == 1 and not first.blocks:
        return _as_condition(passage) if method.result_type == "boolean" else None
    if method.result_type == "void":
        return passage
    return _with_result(passage._replace(result_type=method.result_type), method, receiver)


def _in_caller(caller: Method, offset: int, name: str) -> tuple[Passage, str]:
    """The place of the call, with no trace of the name, and the variable that gets the result."""
    source = caller.source
    line = source.line_at(offset)
    head = source.slice(source.line_start(line), offset)
    start = offset - len(encode(head.lstrip()))
    end = _END_OF_CALL.search(source.data, offset)
    place = passage_between(caller, start, end.start() + 1 if end else offset)
    receiver = _RECEIVER.search(head)
    unnamed = place._replace(
        surroundings=place.surroundings.replace(name, ""),
        neighbours=tuple(each for each in place.neighbours if each != name),
        sequel=place.sequel.replace(name, ""),
        occasion=place.occasion.replace(name, ""),
        loop=place.loop.replace(name, ""),
        comment=place.comment.replace(name, ""),
    )
    return unnamed, receiver[1] if receiver else ""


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
