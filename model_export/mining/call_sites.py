"""Writes a callee's body as a developer would have had it at the place of the call."""

import re
from typing import NamedTuple

from cleave.java import lexer
from cleave.java.body import Statement
from cleave.java.model import Method

_SIMPLE_ARGUMENT = re.compile(r'[\w.]+|"[^"\n\\]*"')
_ASSIGNMENT = re.compile(r"(?P<type>[\w.<>\[\]?, ]+ )?(?P<target>[\w.]+)\s*=\s*")
_RETURNED = re.compile(r"return\b\s*(.*?)\s*;", re.DOTALL)
_ARGUMENT_PIECE = re.compile(r""""(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)+'|[^"'(){},]+|.""", re.DOTALL)
_BRANCHING = ("if_statement", "try_statement", "try_with_resources_statement")


class Inlined(NamedTuple):
    """What replaces the calling statement."""

    before: str
    span: str
    after: str


class _Call(NamedTuple):
    """A statement's text, cut around a call."""

    head: str
    arguments: list[str]
    tail: str


def inlined(host: Method, statement: Statement, callee: Method) -> Inlined | None:
    """None where the callee's returns have no natural form at this call."""
    call = _call(host.source.slice(statement.start, statement.end), callee.name)
    body = callee.body.block.statements
    if call is None or not body or len(call.arguments) != len(callee.parameters):
        return None
    names, before = {}, ""
    for parameter, argument in zip(callee.parameters, call.arguments, strict=True):
        if _SIMPLE_ARGUMENT.fullmatch(argument):
            names[parameter.name] = argument
        else:
            before += f"{parameter.type} {parameter.name} = {argument};\n"
    code = _with_returns_settled(host, statement, callee, call, names)
    if code is None:
        return None
    comments = callee.source.slice(callee.body.block.start + 1, body[0].start).strip()
    return code._replace(before=before + (comments and f"{comments}\n") + code.before)


def _with_returns_settled(
    host: Method, statement: Statement, callee: Method, call: _Call, names: dict[str, str]
) -> Inlined | None:
    body = callee.body.block.statements
    returns = [
        jump.statement
        for jump in callee.body.jumps
        if jump.exit.kind.startswith("return") and not jump.exit.target
    ]
    stands_alone = (call.head, call.tail) == ("", ";")
    ends_host = stands_alone and statement is host.body.block.statements[-1]
    if (
        (call.head.strip(), call.tail) == ("return", ";")
        or (stands_alone and not returns)
        or (ends_host and callee.result_type == "void")
    ):
        return Inlined("", _code(callee, body, names), "")
    if stands_alone or not returns:
        return None
    if returns == body[-1:]:
        return _one_result(callee, call, names)
    assignment = _ASSIGNMENT.fullmatch(call.head) if call.tail == ";" else None
    if assignment is None or _final_returns(body) != len(returns):
        return None
    target = assignment["target"]
    declaration = f"{assignment['type']}{target};\n" if assignment["type"] else ""
    return Inlined(
        declaration, re.sub(r"\breturn\b", f"{target} =", _code(callee, body, names)), ""
    )


def _one_result(callee: Method, call: _Call, names: dict[str, str]) -> Inlined | None:
    *work, last = callee.body.block.statements
    returned = _RETURNED.fullmatch(callee.source.slice(last.start, last.end))
    if returned is None or not work:
        return None
    assignment = _ASSIGNMENT.fullmatch(call.head) if call.tail == ";" else None
    result = returned[1]
    if any(v.name == result and v.kind == "local" for v in callee.body.variables):
        if assignment and assignment["type"]:
            return Inlined("", _code(callee, work, names | {result: assignment["target"]}), "")
        return Inlined("", _code(callee, work, names), f"\n{call.head}{result}{call.tail}")
    if assignment is None:
        return None
    gap = callee.source.slice(work[-1].end, last.start)
    return Inlined(
        "", f"{_code(callee, work, names)}{gap}{call.head}{_renamed(result, names)};", ""
    )


def _final_returns(statements: list[Statement]) -> int:
    """How many returns have nothing to run after them."""
    if not statements:
        return 0
    last = statements[-1]
    if last.kind in _BRANCHING:
        blocks = [block for block in last.blocks if block.kind != "lambda"]
        return sum(_final_returns(block.statements) for block in blocks)
    return int(last.kind == "return_statement")


def _code(callee: Method, statements: list[Statement], names: dict[str, str]) -> str:
    return _renamed(callee.source.slice(statements[0].start, statements[-1].end), names)


def _renamed(code: str, names: dict[str, str]) -> str:
    if all(old == new for old, new in names.items()):
        return code
    return re.sub(r"(?<![\w.])\w++(?!\()", lambda word: names.get(word[0], word[0]), code)


def _call(text: str, name: str) -> _Call | None:
    head, _, rest = lexer.without_comments(text).partition(f"{name}(")
    head = head.removesuffix("this.")
    if head.endswith(".") or head[-1:].isalnum() or "->" in head:
        return None
    arguments, depth = [""], 0
    for piece in _ARGUMENT_PIECE.finditer(rest):
        depth += (piece[0] in "({") - (piece[0] in ")}")
        if depth < 0:
            listed = [argument.strip() for argument in arguments if argument.strip()]
            return _Call(head, listed, rest[piece.end() :])
        if piece[0] == "," and not depth:
            arguments.append("")
        else:
            arguments[-1] += piece[0]
    return None
