"""Refuses the extractions that would pass the verifier, and still differ or cause a warning."""

from cleave.analysis.spans.expressions import with_parentheses
from cleave.analysis.spans.model import Span
from cleave.analysis.spans.outputs import presumed_types
from cleave.java.edits import Edit, apply
from cleave.java.syntax import Assignment, Call, Creation, Declaration, Lambda
from cleave.jdt.diagnostics import MARK
from cleave.jdt.document import Document
from cleave.refactorings.extract_method.lambdas import selects_unseen
from cleave.refusals import RefusalError


def refuse_hazards(document: Document, span: Span) -> None:
    """Raises `RefusalError`."""
    _check_cleared_results(span)
    _check_closed_variables(span)
    _check_safe_varargs(span)
    _check_lambda_form(span)
    _check_presumed_types(document, span)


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
