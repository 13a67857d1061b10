"""Has JDT LS extract a span, and takes from its work what only a compiler can know."""

import re
from dataclasses import dataclass

from cleave.analysis.spans.model import Span
from cleave.java.body import Variable
from cleave.java.model import JavaFile, Method
from cleave.java.positions import Source, encode
from cleave.jdt.document import Document
from cleave.refactorings.extract_method.asking import extracted
from cleave.refactorings.extract_method.focus import focused, overlaps
from cleave.refactorings.extract_method.inference import check_lambda_result, variable_types
from cleave.refactorings.extract_method.probe import probe
from cleave.refactorings.extract_method.throws import throws_of
from cleave.refusals import RefusalError

_IMPORT = re.compile(r"\bimport\s+([\w$.]+)\s*;")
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
    source = Source(_SNEAKY_THROWS.sub(lambda found: " " * len(encode(found[0])), source.text))
    involved = span.method.body.among(span.inputs | span.outputs | span.scratch | span.redeclared)
    inferred, imports = dict[Variable, str](), set[str]()
    for is_after in (False, True):
        if untyped := [v for v in involved if not v.type and span.declares(v) == is_after]:
            made = variable_types(document, source, span, untyped, is_after)
            types = {parameter.name: parameter.type for parameter in made.parameters}
            inferred |= {variable: types[variable.name] for variable in untyped}
            imports.update(_IMPORT.findall(made.source.text))

    made = extracted(document, source, span, probe(source, span))
    _compare(made, span, involved)
    imports.update(_IMPORT.findall(made.source.text))
    result = span.result_type
    if not result and span.shape == "returning":
        result = made.result_type
        check_lambda_result(document, source, span, result)
    elif not result and span.shape != "record":
        result = inferred[span.results[0]]
    added = frozenset(imports.difference(_IMPORT.findall(source.text)))
    return Signature(inferred, result, throws_of(document, made, span), added)


def _compare(made: Method, span: Span, involved: list[Variable]) -> None:
    """What the method's class captures is no input, since the new method sees it too."""
    unneeded = {v.name for v in span.method.body.variables} - {v.name for v in involved}
    if needed := [parameter.name for parameter in made.parameters if parameter.name in unneeded]:
        raise RefusalError(
            "engine-declined", f"JDT LS finds that it needs {needed[0]}, and Cleave does not"
        )
    if span.shape in ("plain", "leaving", "guard") and made.result_type != "void":
        returned = made.tokens[-3]
        if returned not in [variable.name for variable in span.results]:
            raise RefusalError(
                "engine-declined",
                f"JDT LS finds that {returned} is read later, and Cleave does not",
            )
