"""The new method's `throws` clause, starting from the one that JDT wrote."""

import re

from cleave.analysis.spans.model import Span
from cleave.java.model import Method
from cleave.jdt.document import Document
from cleave.refactorings.extract_method.probe import MARK

_REDUNDANT = re.compile(r"The exception (\S+) is already caught by the alternative")
_UNCHECKED = re.compile(
    r"(?:Assertion|Internal|OutOfMemory|Linkage|NoClassDefFound|NoSuchMethod|NoSuchField|IO"
    r"|IllegalAccess|ExceptionInInitializer|UnsatisfiedLink|ServiceConfiguration|Unknown)?Error"
)
_RETHROWING_CATCH = re.compile(
    r"\bcatch\s*\(\s*(?:final\s+)?([\w$.|\s]+?)\s+([\w$]+)\s*\)(?=.*?\bthrow\s+\2\s*;)", re.DOTALL
)
_WIDEST = frozenset({"Exception", "Throwable"})


def throws_of(document: Document, made: Method, span: Span) -> tuple[str, ...]:
    thrown = [type_ for type_ in made.throws if not _UNCHECKED.fullmatch(type_)]
    return _without_subclasses(document, made, _with_precise_rethrows(thrown, span))


def _with_precise_rethrows(thrown: list[str], span: Span) -> list[str]:
    """JDT takes a rethrow to throw the type of its variable, which may be too wide."""
    host = span.method
    too_wide = _WIDEST.intersection(thrown).difference(host.throws)
    narrower: list[str] | None = None
    for types, _ in _RETHROWING_CATCH.findall(span.text) if too_wide else ():
        if "|" in types:
            narrower = [*(narrower or ()), *(type_.strip() for type_ in types.split("|"))]
        elif types in too_wide:
            narrower = [*(narrower or ()), *(() if span.flow.in_lambda else host.throws)]
    if narrower is None:
        return thrown
    return list(dict.fromkeys([*(type_ for type_ in thrown if type_ not in too_wide), *narrower]))


def _without_subclasses(document: Document, made: Method, thrown: list[str]) -> tuple[str, ...]:
    """JDT also lists exceptions that others cover. A multi-catch of them all tells which."""
    if len(thrown) < 2:
        return tuple(thrown)
    source, body = made.source, f"{{ try {{}} catch ({' | '.join(thrown)} {MARK}) {{}} }}"
    document.show(
        source.slice(0, made.code_start) + body + source.slice(made.end, len(source.data))
    )
    within = range(made.code_start, made.code_start + len(body))
    found = (_REDUNDANT.match(d.message) for d in document.diagnostics() if d.start in within)
    covered = {match[1].rpartition(".")[2] for match in found if match}
    return tuple(type_ for type_ in thrown if type_.rpartition(".")[2] not in covered)
