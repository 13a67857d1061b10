"""The new method's `throws` clause, starting from the one that JDT wrote."""

from collections.abc import Collection, Iterable, Iterator
from itertools import permutations

from cleave.analysis.spans.model import Span
from cleave.java.edits import Edit, apply
from cleave.java.model import Method
from cleave.java.positions import decode, encode
from cleave.java.syntax import Catch, Leave, Syntax
from cleave.jdt.diagnostics import MARK, Problem
from cleave.jdt.document import Document

ERROR = "java.lang.Error"
_WIDEST = frozenset({"Exception", "Throwable"})


def throws_of(document: Document, made: Method, span: Span) -> tuple[str, ...]:
    return _without_needless(document, made, _with_precise_rethrows(list(made.throws), span))


def rethrows(span: Span) -> bool:
    """Only then can the new method's `throws` be wider than what the span threw."""
    thrown = set(thrown_values(span.method.syntax, range(span.start, span.end)))
    return any(v.kind == "caught" and v.name in thrown for v in span.method.body.variables)


def thrown_values(code: Syntax, within: range | None = None) -> Iterator[str]:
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
        if clause.name.text not in thrown_values(clause):
            continue
        if len(types) > 1:
            narrower = [*(narrower or ()), *types]
        elif types[0] in too_wide:
            narrower = [*(narrower or ()), *(() if span.in_lambda else host.throws)]
    if narrower is None:
        return thrown
    return list(dict.fromkeys([*(type_ for type_ in thrown if type_ not in too_wide), *narrower]))


def _without_needless(document: Document, made: Method, thrown: list[str]) -> tuple[str, ...]:
    """JDT also lists errors, and exceptions that others cover."""
    thrown = [type_ for type_ in thrown if type_ != "Error"]
    if len(thrown) < 2 and not any(type_.endswith("Error") for type_ in thrown):
        return tuple(thrown)
    return uncovered(thrown, subtypes_among(document, made, [*thrown, ERROR]), [ERROR])


def subtypes_among(document: Document, host: Method, types: list[str]) -> set[tuple[str, str]]:
    """Finds each exception and one that covers it, as far as the compiler knows them.

    It objects to the narrower one in a multi-catch.
    """
    text, asked = b"{", {}
    for pair in permutations(dict.fromkeys(types), 2):
        text += b"try {} catch ("
        for type_, other, rest in ((*pair, "|"), (*pair[::-1], f" {MARK}) {{}}")):
            asked[host.code_start + len(text)] = type_, other
            text += encode(type_ + rest)
    body = Edit(host.code_start, host.end, decode(text + b"}"))
    return {
        asked[each.start]
        for each in document.compile(apply(host.source, [body]))
        if each.problem == Problem.COVERED_ALTERNATIVE and each.start in asked
    }


def uncovered(
    thrown: Iterable[str], subtypes: set[tuple[str, str]], needless: Collection[str]
) -> tuple[str, ...]:
    """Drops each exception that a needless one covers, or another that stays."""
    kept = [type_ for type_ in dict.fromkeys(thrown) if type_ not in needless]
    for type_ in kept[:]:
        if any((type_, other) in subtypes for other in (*needless, *kept)):
            kept.remove(type_)
    return tuple(kept)
