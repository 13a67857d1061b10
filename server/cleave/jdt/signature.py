"""Has JDT LS extract a span, and takes from its work what only a compiler can know."""

import re
from dataclasses import dataclass

from cleave.java.body import Variable
from cleave.java.model import JavaFile, Method
from cleave.java.outline import parse
from cleave.java.positions import Source
from cleave.jdt.document import Document
from cleave.jdt.focus import focused, overlaps
from cleave.jdt.probe import MARK, SELECTED, Probe, probe, revealing, type_probe
from cleave.jdt.refusals import UnresolvedError, refuse_errors_in
from cleave.spans.model import RefusalError, Span

_IMPORT = re.compile(r"\bimport\s+([\w$.]+)\s*;")
_REVEALED = re.compile(r"Type mismatch: cannot convert from (.*) to boolean\[\]\[\]\[\]\[\]")
_REDUNDANT = re.compile(r"The exception (\S+) is already caught by the alternative")
_UNCHECKED = re.compile(
    r"(?:Assertion|Internal|OutOfMemory|Linkage|NoClassDefFound|NoSuchMethod|NoSuchField|IO"
    r"|IllegalAccess|ExceptionInInitializer|UnsatisfiedLink|ServiceConfiguration|Unknown)?Error"
)
_RETHROW = re.compile(r"\b(Throwable|Exception) (\w+)\)(?=.*?\bthrow \2;)", re.DOTALL)
# Lombok's agent makes JDT's refactoring fail on any class that uses it.
_SNEAKY_THROWS = re.compile(r"@(?:lombok\.)?SneakyThrows\b(?:\s*\([^()]*\))?")


@dataclass(frozen=True, slots=True)
class Signature:
    inferred: dict[Variable, str]
    """The types of the variables that were declared without one."""
    result: str
    """Empty for a record."""
    throws: tuple[str, ...]
    imports: frozenset[str]
    """Qualified names that those types may need."""

    def type_of(self, variable: Variable) -> str:
        return variable.type or self.inferred[variable]


def signature_of(document: Document, file: JavaFile, span: Span) -> Signature:
    """Raises `RefusalError`, also where JDT's analysis contradicts Cleave's."""
    source = focused(file, lambda method: overlaps(method, span.method))
    source = Source(_SNEAKY_THROWS.sub(lambda found: " " * len(found[0]), source.text))
    body = span.method.body
    untyped = [v for v in body.among(_involved(span)) if not v.type]
    inner = [variable for variable in untyped if span.declares(variable)]
    if untyped or not (span.result_type or span.shape == "record"):
        _require_plain_types(document, source, span, untyped)

    cut, text = _extracted(document, source, span, probe(source, span))
    _compare(cut, span)
    types = {parameter.name: parameter.type for parameter in cut.parameters}
    imports = set(_IMPORT.findall(text))
    throws = _without_subclasses(document, cut, _thrown(cut, span))
    if inner:
        reads, text = _extracted(document, source, span, type_probe(source, span, inner))
        types |= {parameter.name: parameter.type for parameter in reads.parameters}
        imports.update(_IMPORT.findall(text))
    if unknown := [variable.name for variable in untyped if variable.name not in types]:
        raise RefusalError(f"JDT LS cannot tell the type of {unknown[0]}")
    inferred = {variable: types[variable.name] for variable in untyped}
    result = span.result_type
    if not result and span.shape != "record":
        result = inferred[span.results[0]] if span.outputs else cut.result_type
    return Signature(
        inferred, result, throws, frozenset(imports - set(_IMPORT.findall(source.text)))
    )


def _involved(span: Span) -> int:
    return span.inputs | span.outputs | span.scratch | span.redeclared


def _extracted(document: Document, source: Source, span: Span, asked: Probe) -> tuple[Method, str]:
    """The method that JDT made, and its whole text."""
    document.show(asked.text)
    text = document.extracted(asked.start, asked.end)
    if text is None:  # JDT also declines while its outline of the file lags behind the text
        document.diagnostics()
        text = document.extracted(asked.start, asked.end)
    if text and (made := [m for m in parse(text).methods if SELECTED in m.text]):
        return made[-1], text  # of nested methods, the innermost
    document.show(source.text)
    refuse_errors_in(document.diagnostics(), range(span.method.start, span.end))
    raise RefusalError("JDT LS declines to extract it")


def _compare(cut: Method, span: Span) -> None:
    body = span.method.body
    known = {variable.name for variable in body.among(_involved(span))}
    if unknown := [parameter.name for parameter in cut.parameters if parameter.name not in known]:
        raise RefusalError(f"JDT LS finds that it needs {unknown[0]}, and Cleave does not")
    if span.shape in ("plain", "leaving", "guard"):
        returned = cut.tokens[-3] if cut.result_type != "void" else None
        if returned and returned not in [variable.name for variable in span.results]:
            raise RefusalError(
                f"JDT LS finds that later code reads {returned}, and Cleave does not"
            )


def _require_plain_types(
    document: Document, source: Source, span: Span, untyped: list[Variable]
) -> None:
    """JDT writes an approximation for an inferred type that is unresolved or an intersection,
    and with it a call might pick another overload."""
    inner = [variable for variable in untyped if span.declares(variable)]
    text = revealing(source, span, [v for v in untyped if v not in inner], inner)
    document.show(text)
    errors = [diagnostic for diagnostic in document.diagnostics() if diagnostic.is_error]
    revealed = [found[1] for error in errors if (found := _REVEALED.match(error.message))]
    if len(revealed) < len(untyped) or not untyped or any(t == "Object" for t in revealed):
        others = [error for error in errors if not _REVEALED.match(error.message)]
        end = span.end + len(Source(text).data) - len(source.data)
        refuse_errors_in(others, range(span.method.start, end))
    if len(revealed) < len(untyped):
        raise UnresolvedError("it uses a variable whose inferred type is not known")
    for type_ in revealed:
        if "&" in type_ or "new " in type_:
            raise RefusalError(f"it uses a variable of the type {type_}, which cannot be written")


def _thrown(cut: Method, span: Span) -> list[str]:
    """JDT takes a rethrow to throw all that its `catch` names. It throws what the host allows."""
    host = span.method
    rethrown = {found[1] for found in _RETHROW.finditer(span.text)} - set(host.throws)
    thrown = [type_ for type_ in cut.throws if not _UNCHECKED.fullmatch(type_)]
    if rethrown.isdisjoint(thrown):
        return thrown
    allowed = () if span.flow.in_lambda else host.throws
    return list(dict.fromkeys([*(type_ for type_ in thrown if type_ not in rethrown), *allowed]))


def _without_subclasses(document: Document, cut: Method, thrown: list[str]) -> tuple[str, ...]:
    """JDT also lists exceptions that others cover. A multi-catch of them all tells which."""
    if len(thrown) < 2:
        return tuple(thrown)
    before, after = (
        cut.source.slice(0, cut.code_start),
        cut.source.slice(cut.end, len(cut.source.data)),
    )
    document.show(f"{before}{{ try {{}} catch ({' | '.join(thrown)} {MARK}) {{}} }}{after}")
    found = (
        _REDUNDANT.match(diagnostic.message)
        for diagnostic in document.diagnostics()
        if diagnostic.start > cut.code_start
    )
    covered = {match[1].rpartition(".")[2] for match in found if match}
    return tuple(type_ for type_ in thrown if type_.rpartition(".")[2] not in covered)
