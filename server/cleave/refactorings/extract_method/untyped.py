"""Writes a span's signature from what its method declares, for when types are missing.

The argument is in docs/safety.md. Whatever it does not cover is refused here.
"""

from collections.abc import Iterator
from itertools import takewhile
from typing import NamedTuple

from cleave.analysis.spans.expressions import target_type
from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.body import Variable
from cleave.java.declared_types import may_be_constant
from cleave.java.syntax import Annotation, Call, Catch, Creation, Leave, Syntax
from cleave.jdt.diagnostics import LINTS, undecided
from cleave.refactorings.context import Context
from cleave.refactorings.extract_method.signature import Signature
from cleave.refactorings.extract_method.throws import (
    ERROR,
    subtypes_among,
    thrown_values,
    uncovered,
)

_UNCHECKED = ("java.lang.RuntimeException", ERROR)
_THROW = ("throw_statement", "try_with_resources_statement")
_MAY_NOT_COMPLETE = frozenset(
    {*Leave.KINDS, "break_statement", "continue_statement"}
    | {"while_statement", "do_statement", "for_statement"}
)


def written_signature(context: Context, spans: list[Span]) -> Signature:
    """The other spans are duplicates of the first. Raises `RefusalError`."""
    for each in spans:
        _check_place(each, context)
        _check_variables(each)
    result = _result(spans[0])
    thrown = [_throws(context, each) for each in spans]
    # What one copy cannot throw, no other can.
    if all(thrown) and len(set(map(frozenset, thrown))) > 1:
        raise undecided("which exceptions its duplicates throw")
    throws = thrown[0] if all(thrown) else ()
    _check_type_parameters(spans[0], result, throws)
    return Signature({}, result, throws, frozenset())


def silenced_lints(span: Span) -> set[str]:
    """Gives all that its method silences, since the compiler cannot tell what is needed."""
    annotations = list(span.method.syntax.find(Annotation, range(span.method.start, span.end)))
    keys = {key for a in annotations if a.simple_name == "SuppressWarnings" for key in a.strings}
    comments = " ".join(span.method.preamble.comments)
    if "@deprecated" in comments or any(a.simple_name == "Deprecated" for a in annotations):
        keys.add("deprecation")
    return {f'"{key}"' for key in keys & LINTS}


def _check_place(span: Span, context: Context) -> None:
    host = span.method
    if span.in_lambda:
        raise undecided("what its lambda takes, returns and may throw")
    if span.is_constructor_argument:
        raise undecided("which constructor it is passed to")
    if host.kind in ("field", "initializer") and not host.is_static:
        raise undecided("what an initializer may throw")
    if "SneakyThrows" in host.tokens:
        raise undecided("what @SneakyThrows lets it throw")
    if {"lombok", "Delegate"} <= context.whole.words:
        raise undecided("which methods @Delegate adds")


def _involved(span: Span) -> list[Variable]:
    return span.method.body.among(span.inputs | span.outputs | span.scratch | span.redeclared)


def _check_variables(span: Span) -> None:
    for variable in _involved(span):
        if not variable.type:
            raise undecided(f"the type of {variable.name}")
        if variable.kind == "constant":
            raise undecided(f"whether {variable.name} must stay a constant")


def _result(span: Span) -> str:
    if span.shape == "record":
        return ""
    result = span.result_type
    if span.shape == "expression":
        if may_be_constant(span.syntax, span.method):
            raise undecided("whether it is a constant")
        result = result or target_type(span.syntax, span.method)
    if not result or (span.shape == "returning" and span.jumps[0].exit.kind == "yield"):
        raise undecided("the type of its value")
    return result


def _check_type_parameters(span: Span, result: str, throws: tuple[str, ...]) -> None:
    """The call infers them anew, which is sure to succeed only if they have no bounds."""
    types = [result, *throws, *(variable.type for variable in _involved(span))]
    used = set(lexer.tokens(" ".join([span.text, *types])))
    for parameter in span.method.type_parameters:
        name = lexer.type_parameter_name(parameter)
        if name in used and "extends" in lexer.tokens(parameter):
            raise undecided(f"what a call would infer for {name}")


class _Rethrow(NamedTuple):
    caught: list[str]
    handlers: list[str]
    """What is caught or declared around the statement that throws it again."""


def _throws(context: Context, span: Span) -> tuple[str, ...]:
    """Declares all that is caught or declared around the span, since nothing else can escape."""
    host = span.method
    code = list(host.syntax.find(Syntax, range(span.start, span.end)))
    if not any(isinstance(each, Call | Creation) or each.kind in _THROW for each in code):
        return ()
    handlers, rethrows = list(host.throws), list[_Rethrow]()
    for statement in reversed(list(_tries_around(span))):
        clauses = [each for each in statement.children if isinstance(each, Catch)]
        last = statement.children[-1]
        if last.kind == "finally_clause" and span.end <= last.start and _may_not_complete(last):
            raise undecided("which exceptions a finally around it swallows")
        if span.end <= (statement.field("body") or statement).end:
            rethrows += (
                _Rethrow(_types(clause), handlers)
                for clause in clauses
                if clause.name.text in thrown_values(clause)
            )
            handlers = [*(type_ for clause in clauses for type_ in _types(clause)), *handlers]
    thrown = set(thrown_values(host.syntax, range(span.start, span.end)))
    rethrows += (
        _Rethrow([variable.type], handlers)
        for variable in _involved(span)
        if variable.kind == "caught" and variable.name in thrown
    )
    named = [*handlers, *(type_ for each in rethrows for type_ in each.caught)]
    subtypes = subtypes_among(context.document, host, [*named, *_UNCHECKED]) if named else set()
    # `Throwable` covers a missing type too. `Exception` may not, whatever that type is called.
    for top in (each for each in named if all((kind, each) in subtypes for kind in _UNCHECKED)):
        subtypes |= {(each, top) for each in named if each != top}
    # A rethrow throws only what its try does, which is now all that it catches.
    for caught, around in rethrows:
        if wider := uncovered(caught, subtypes, [*around, *_UNCHECKED]):
            raise undecided(f"which kinds of {wider[0]} are thrown again")
    return uncovered(handlers, subtypes, _UNCHECKED)


def _tries_around(span: Span) -> Iterator[Syntax]:
    around = (span.syntax, *span.syntax.ancestors())
    for code in takewhile(lambda each: each.start >= span.method.start, around):
        if code.kind.startswith("try_") and code.start < span.start:
            yield code


def _may_not_complete(code: Syntax) -> bool:
    return any(each.kind in _MAY_NOT_COMPLETE for each in code.find(Syntax))


def _types(clause: Catch) -> list[str]:
    return [type_.text for type_ in clause.types]
