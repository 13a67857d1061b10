"""Refuses the extractions that would pass the verifier, and still differ or cause a warning."""

from cleave.analysis.spans.expressions import target_type, with_parentheses
from cleave.analysis.spans.model import Span
from cleave.analysis.spans.outputs import presumed_types
from cleave.java import lexer
from cleave.java.edits import Edit, apply
from cleave.java.syntax import Assignment, Call, Creation, Declaration, Lambda
from cleave.jdt.diagnostics import MARK
from cleave.jdt.document import Document
from cleave.refactorings.extract_method.lambdas import selects_unseen
from cleave.refactorings.extract_method.signature import Signature
from cleave.refusals import RefusalError


def refuse_hazards(document: Document, span: Span) -> None:
    """Raises `RefusalError`."""
    _check_cleared_results(span)
    _check_closed_variables(span)
    _check_safe_varargs(span)
    _check_lambda_form(span)
    _check_presumed_types(document, span)


def refuse_open_inference(span: Span, signature: Signature) -> None:
    """Where neither arguments nor a declaration settle a type parameter of the result, the call's
    place does: as an argument of `printf`, it would be `Object[]`. Raises `RefusalError`."""
    if span.shape == "expression":
        has_target = bool(target_type(span.syntax, span.method))
    elif span.shape == "returning":
        has_target = not span.in_lambda and span.jumps[0].exit.kind == "return"
    else:
        return
    given = (lexer.tokens(signature.type_of(variable)) for variable in span.arguments)
    settled = {word for type_ in given if "super" not in type_ for word in type_}
    host = span.method
    of_class = host.owner.visible_type_parameters if span.start < host.body.prologue_end else ()
    for name in map(
        lexer.type_parameter_name, () if has_target else host.type_parameters + of_class
    ):
        if name not in settled and name in lexer.tokens(signature.result):
            raise RefusalError("unwritable-type", f"its type {name} would have to be inferred anew")


def _check_cleared_results(span: Span) -> None:
    for statement, variable in span.method.body.clearings if span.shape == "record" else ():
        if statement.start >= span.end and variable in span.results:
            reason = f"its record would hold on to {variable.name} after that is set to null"
            raise RefusalError("would-change-meaning", reason)


def _check_closed_variables(span: Span) -> None:
    for at, variable in span.method.body.assignments:
        if span.start <= at < span.end and variable.is_closed_by_lombok:
            reason = f"it assigns {variable.name}, which Lombok closes after its block"
            raise RefusalError("cannot-move", reason)


def _check_safe_varargs(span: Span) -> None:
    """javac warns of heap pollution wherever such an array is passed on."""
    host = span.method.syntax
    annotations = host.annotations if isinstance(host, Declaration) else []
    is_silenced = any("varargs" in each.strings for each in annotations)
    if not is_silenced and any(each.simple_name == "SafeVarargs" for each in annotations):
        array = span.method.parameters[-1].name
        if any(variable.name == array for variable in span.parameters):
            reason = f"it would pass on {array}, which @SafeVarargs promises not to do"
            raise RefusalError("would-not-compile", reason)


def _check_lambda_form(span: Span) -> None:
    """A lambda whose body becomes a call also fits where no value is wanted."""
    body = with_parentheses(span.syntax)
    is_whole = span.shape == "expression" and span.syntax.start == span.start
    is_statement = isinstance(body, Call | Creation | Assignment)
    function = body.parent if is_whole and not is_statement else None
    if isinstance(function, Lambda) and selects_unseen(function, span):
        reason = "with a call for its body, the lambda might select another overload"
        raise RefusalError("would-change-meaning", reason)


def _check_presumed_types(document: Document, span: Span) -> None:
    """Only the JDK's types are known to be harmless to create earlier, or never to give null."""
    for written, meant in presumed_types(span).items():
        test = f"{{ java.lang.Class<{meant}> {MARK} = {written.text}.class; }}"
        at = (span.kept or span.statements)[0].start
        diagnostics = document.compile(apply(span.method.source, [Edit(at, at, test)]))
        if any(each.is_error and at <= each.start < at + len(test) for each in diagnostics):
            reason = f"it could be moved only if its {written.text} were {meant}"
            raise RefusalError("would-change-meaning", reason)
