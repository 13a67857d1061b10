"""The new method's `throws` clause, starting from the one that JDT wrote."""

import re
from collections.abc import Iterator

from cleave.analysis.spans.model import Span
from cleave.java.edits import Edit, apply
from cleave.java.model import Method
from cleave.java.syntax import Catch, Leave, Syntax
from cleave.jdt.diagnostics import MARK
from cleave.jdt.document import Document

_REDUNDANT = re.compile(r"The exception (\S+) is already caught by the alternative")
_WIDEST = frozenset({"Exception", "Throwable"})


def throws_of(document: Document, made: Method, span: Span) -> tuple[str, ...]:
    return _without_needless(document, made, _with_precise_rethrows(list(made.throws), span))


def rethrows(span: Span) -> bool:
    """Only then can the new method's `throws` be wider than what the span threw."""
    thrown = set(_thrown(span.method.syntax, range(span.start, span.end)))
    return any(v.kind == "caught" and v.name in thrown for v in span.method.body.variables)


def _thrown(code: Syntax, within: range | None = None) -> Iterator[str]:
    for leave in code.find(Leave, within):
        if leave.kind == "throw_statement" and leave.value:
            yield leave.value.text


def _with_precise_rethrows(thrown: list[str], span: Span) -> list[str]:
    """JDT takes a rethrow to throw the type of its variable, which may be too wide."""
    host = span.method
    too_wide = _WIDEST.intersection(thrown).difference(host.throws)
    narrower: list[str] | None = None
    for clause in host.syntax.find(Catch, range(span.start, span.end)) if too_wide else ():
        types = [type_.text for type_ in clause.types]
        if clause.name.text not in _thrown(clause):
            continue
        if len(types) > 1:
            narrower = [*(narrower or ()), *types]
        elif types[0] in too_wide:
            narrower = [*(narrower or ()), *(() if span.in_lambda else host.throws)]
    if narrower is None:
        return thrown
    return list(dict.fromkeys([*(type_ for type_ in thrown if type_ not in too_wide), *narrower]))


def _without_needless(document: Document, made: Method, thrown: list[str]) -> tuple[str, ...]:
    """JDT also lists errors, and exceptions that others cover. A multi-catch tells which."""
    thrown = [type_ for type_ in thrown if type_ != "Error"]
    if len(thrown) < 2 and not any(type_.endswith("Error") for type_ in thrown):
        return tuple(thrown)
    body = f"{{ try {{}} catch ({' | '.join(['java.lang.Error', *thrown])} {MARK}) {{}} }}"
    diagnostics = document.compile(apply(made.source, [Edit(made.code_start, made.end, body)]))
    within = range(made.code_start, made.code_start + len(body))
    found = (_REDUNDANT.match(each.message) for each in diagnostics if each.start in within)
    covered = {match[1].rpartition(".")[2] for match in found if match}
    return tuple(type_ for type_ in thrown if type_.rpartition(".")[2] not in covered)
