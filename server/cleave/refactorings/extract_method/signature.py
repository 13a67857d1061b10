"""Has JDT LS extract a span, and takes from its work what only a compiler can know."""

from dataclasses import dataclass, replace

from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.body import Variable
from cleave.java.edits import Edit, apply
from cleave.java.excerpts import blanking
from cleave.java.model import JavaFile, Method
from cleave.java.outline import parse
from cleave.java.positions import Source, encode
from cleave.java.syntax import Annotation, Syntax
from cleave.refactorings.context import Context
from cleave.refactorings.extract_method.disputes import refuse_disputed
from cleave.refactorings.extract_method.inference import (
    check_lambda_result,
    expression_type,
    variable_types,
    yielded_type,
)
from cleave.refactorings.extract_method.probe import array_of, beside, extracted, probe
from cleave.refactorings.extract_method.throws import throws_of
from cleave.refusals import RefusalError


@dataclass(frozen=True, slots=True)
class Signature:
    inferred: dict[Variable, str]
    """The types of the variables that were declared without one."""
    result: str
    """Empty for a record."""
    throws: tuple[str, ...]
    imports: frozenset[str]
    """Qualified names that those types need."""

    def type_of(self, variable: Variable) -> str:
        return variable.type or self.inferred[variable]


def signature_of(context: Context, file: JavaFile, span: Span) -> Signature:
    """Raises `RefusalError`, also where JDT's analysis contradicts Cleave's."""
    document, source = context.document, _without_sneaky_throws(file)
    involved = span.method.body.among(span.inputs | span.outputs | span.scratch | span.redeclared)
    inferred, answers = dict[Variable, str](), []
    for is_after in (False, True):
        if untyped := [v for v in involved if not v.type and span.declares(v) == is_after]:
            answer, made = variable_types(document, source, span, untyped, is_after)
            types = {parameter.name: parameter.type for parameter in made.parameters}
            inferred |= {variable: types[variable.name] for variable in untyped}
            answers.append(answer)

    result = span.result_type
    if not result and span.shape == "returning" and span.jumps[0].exit.kind == "yield":
        result = yielded_type(document, source, span)
    answer, made = extracted(document, source, span, probe(source, span, result))
    _compare(made, span, involved)
    if span.shape == "expression":
        result = expression_type(document, source, span, made.result_type)
    elif not result and span.shape == "returning":
        result = made.result_type
        check_lambda_result(document, source, span, result)
    elif not result and span.shape != "record":
        result = inferred[span.results[0]]
    refuse_disputed(document, source, span, inferred.values(), result)
    imports = {each.name for one in (*answers, answer) for each in one.imports}
    added = frozenset(imports.difference(each.name for each in file.imports))
    signature = Signature(inferred, result, throws_of(document, made, span), added)
    return _unqualified(_importing(signature, context), context, span)


def _without_sneaky_throws(file: JavaFile) -> Source:
    """Lombok's agent makes JDT's refactoring fail on any class that uses it."""
    if "SneakyThrows" not in file.source.text:
        return file.source
    sneaky = (each for each in file.syntax.find(Annotation) if each.simple_name == "SneakyThrows")
    return Source(apply(file.source, [blanking(each.start, each.end) for each in sneaky]))


def _importing(signature: Signature, context: Context) -> Signature:
    """A type stays qualified where importing it could change what its name means elsewhere."""
    written = [signature.result, *signature.throws, *signature.inferred.values()]
    used = {name for type_ in written for name in lexer.tokens(type_)}
    needed = {s: name for name in signature.imports if (s := name.rpartition(".")[2]) in used}
    spellings = {simple: _spelling(name, context) for simple, name in needed.items()}
    return replace(
        signature,
        result=lexer.renamed(signature.result, spellings),
        throws=tuple(lexer.renamed(type_, spellings) for type_ in signature.throws),
        inferred={v: lexer.renamed(type_, spellings) for v, type_ in signature.inferred.items()},
        imports=frozenset(name for simple, name in needed.items() if spellings[simple] == simple),
    )


def _unqualified(signature: Signature, context: Context, span: Span) -> Signature:
    """Shortens each name that JDT qualified, if the compiler takes the simple one for the same."""

    def shortened(type_: str) -> str:
        return _with_simple_names(type_, context, span) if "." in type_ else type_

    return replace(
        signature,
        result=signature.result if span.result_type else shortened(signature.result),
        throws=tuple(map(shortened, signature.throws)),
        inferred={variable: shortened(type_) for variable, type_ in signature.inferred.items()},
    )


def _with_simple_names(type_: str, context: Context, span: Span) -> str:
    field = parse(f"class C {{ {type_} f; }}")
    edits: list[Edit] = []
    for name in field.syntax.find(Syntax):
        is_whole = name.kind == "scoped_type_identifier" and not (
            name.parent and name.parent.kind == name.kind
        )
        if is_whole and "<" not in name.text:
            simple = name.children[-1].text
            casts = f"({name.text}) null, ({simple}) null"
            asked = beside(span.method.source, span, array_of([casts]), is_after=False)
            start = encode(asked.text).index(encode(casts), asked.start)
            long = start + len(encode(f"({name.text}")) - len(encode(simple))
            context.document.show(asked.text)
            if (
                start + len(encode(f"({name.text}) null, ("))
                in context.document.occurrences([long])[0]
            ):
                edits.append(Edit(name.start, name.end, simple))
    return apply(field.source, edits).removeprefix("class C { ").removesuffix(" f; }")


def _spelling(name: str, context: Context) -> str:
    *_, outer, simple = ["", *name.split(".")]
    words = context.whole.words
    if outer[:1].isupper() and outer in words:
        return f"{outer}.{simple}"
    return name if simple in words or context.taken.get(simple, name) != name else simple


def _compare(made: Method, span: Span, involved: list[Variable]) -> None:
    """What the method's class captures is no input, since the new method sees it too."""
    unneeded = {v.name for v in span.method.body.variables} - {v.name for v in involved}
    if needed := [parameter.name for parameter in made.parameters if parameter.name in unneeded]:
        raise RefusalError(
            "engine-declined", f"JDT LS finds that it needs {needed[0]}, and Cleave does not"
        )
    if span.shape in ("plain", "leaving", "guard", "lookup") and made.result_type != "void":
        returned = made.tokens[-3]
        if returned not in [variable.name for variable in span.results]:
            raise RefusalError(
                "engine-declined",
                f"JDT LS finds that {returned} is read later, and Cleave does not",
            )
