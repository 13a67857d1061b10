"""A passage is code to be named, with what its surroundings tell about it."""

import re
from collections.abc import Sequence
from typing import Literal, NamedTuple
from unicodedata import normalize

from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.body import Statement, Variable
from cleave.java.model import Method
from cleave.java.syntax import Declarator
from cleave.models.names.siblings import Sibling, siblings_of

Stretch = tuple[Statement, ...]
"""Consecutive statements of one block."""

Outcome = Literal["nothing", "value", "return", "record", "condition"]
"""What the code gives its caller; `return` is a value that the caller returns in its turn."""

_COMMENT_LINES = 3
_NEARBY = 1_500
_BRANCH = re.compile(r"\b(?:if|case|catch)\b")
_OTHER_FRAME = re.compile(r"\b(?:for|while|switch|default)\b")
_LOOP = re.compile(r"\b(?:for|while) ?\(([^{}]*)\)\s*\{\s*\Z")
_STATEMENT = re.compile(r"[\s);{]*([^;{}]*)")
_OWN_CALL = re.compile(r"(?<![\w.$])(?:this\.)?([a-z_]\w*)\(")
_NOISE = re.compile(r"\b(?:final|this|instanceof|equals\w*|get(?=[A-Z]))|\b[A-Z]\w*\.(?=[A-Z_]+\b)")


class Passage(NamedTuple):
    host: str
    """The name of the method that holds it; empty unless that is an ordinary method."""
    owner: str
    surroundings: str
    """The rest of the host."""
    code: str
    comment: str
    """The one that introduces it."""
    outcome: Outcome
    result_type: str = ""
    results: tuple[str, ...] = ()
    """The variables that receive what it gives."""
    inputs: tuple[str, ...] = ()
    occasion: str = ""
    """The condition, `case` label or caught type of the branch that it opens."""
    loop: str = ""
    """The header of the loop whose body it opens."""
    neighbours: tuple[str, ...] = ()
    """The nearest calls of the class's own methods, before it and after."""
    sequel: str = ""
    """The next statement, or its header."""
    siblings: Sequence[Sibling] = ()


def passage_of_span(span: Span) -> Passage:
    outcome: Outcome = "value" if span.outputs else "nothing"
    if span.shape == "predicate":
        outcome = "condition"
    elif span.shape == "expression":
        outcome = "condition" if span.result_type == "boolean" else "value"
    elif span.shape == "record":
        outcome = "record"
    elif span.shape == "returning":
        outcome = "return"
    return passage_between(span.method, span.start, span.end)._replace(
        outcome=outcome,
        result_type="" if outcome == "nothing" else span.result_type,
        results=_names(span.results) or _initialized(span),
        inputs=_names(span.parameters),
    )


def passage_of_stretches(method: Method, stretches: Sequence[Stretch]) -> Passage:
    """For an intent, which need not be extractable, so its inputs and result are estimates."""
    body, first, last = method.body, stretches[0][0], stretches[-1][-1]
    mentions = writes = used_later = 0
    for statement in (statement for stretch in stretches for statement in stretch):
        mentions |= statement.mentions
        writes |= statement.writes
    for statement in body.statements():
        used_later |= statement.mentions if statement.start >= last.end else 0
    results = body.among(writes & used_later)
    code = "\n".join(method.source.slice(s[0].start, s[-1].end) for s in stretches)
    inputs = _names(body.among(mentions & (1 << first.first_variable) - 1))
    plain = passage_between(method, first.start, last.end)._replace(
        code=_composed(code), inputs=inputs
    )
    if last.kind == "return_statement" and last.syntax:
        return plain._replace(outcome="return", result_type=method.result_type)
    if len(results) == 1:
        return plain._replace(outcome="value", result_type=results[0].type, results=_names(results))
    return plain


def passage_between(method: Method, start: int, end: int) -> Passage:
    """As if the code took and gave nothing."""
    source = method.source
    before = _composed(source.slice(max(method.code_start, start - _NEARBY), start))
    after = _composed(source.slice(end, min(method.end, end + _NEARBY)))
    header = lexer.without_comments(before[-300:])
    loop = _LOOP.search(header)
    sequel = _STATEMENT.match(lexer.without_comments(after[:300]))
    return Passage(
        method.name if method.kind == "method" else "",
        method.owner.name,
        f"{_composed(source.slice(method.start, method.code_start))} {before} {after}",
        _composed(source.slice(start, end)),
        _composed(comment_above(method, source.line_at(start))),
        "nothing",
        occasion=_occasion(before),
        loop=_NOISE.sub(" ", loop[1]) if loop else "",
        neighbours=(*_own_calls(before)[-1:], *_own_calls(after)[:1]),
        sequel=_NOISE.sub(" ", sequel[1]) if sequel else "",
        siblings=siblings_of(method),
    )


def _own_calls(code: str) -> list[str]:
    return [name for name in _OWN_CALL.findall(code) if name not in lexer.KEYWORDS]


def comment_above(method: Method, line: int) -> str:
    """The first lines of the comment that ends just above the line."""
    above: list[str] = []
    for number in range(line - 1, method.first_line, -1):
        text = method.source.line(number).strip()
        if text.startswith(("//", "/*", "*")):
            above.append(text)
        elif text or above:
            break
    comment = "\n".join(above[::-1])
    # A line of a product or of switched-off code may also start with these signs.
    if not lexer.comments(comment) or comment.endswith((";", "{", "}")):
        return ""
    return " ".join(above[::-1][:_COMMENT_LINES]).replace("\N{NO-BREAK SPACE}", " ")


def _composed(text: str) -> str:
    """An accent that is stored apart from its letter would split a word."""
    return normalize("NFC", text)


def _occasion(before: str) -> str:
    header = lexer.without_comments(before[max(before.rfind(";"), before.rfind("}")) + 1 :])
    *outer, innermost = _BRANCH.split(header)
    opens = outer and innermost.rstrip().endswith(("{", ":", "->", ")"))
    return _NOISE.sub(" ", innermost) if opens and not _OTHER_FRAME.search(innermost) else ""


def _initialized(span: Span) -> tuple[str, ...]:
    """The variable that an expression is the value of."""
    user = span.syntax.parent if span.shape == "expression" else None
    return (user.name.text,) if isinstance(user, Declarator) else ()


def _names(variables: list[Variable]) -> tuple[str, ...]:
    return tuple(variable.name for variable in variables)
