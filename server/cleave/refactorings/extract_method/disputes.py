"""Refuses an inferred type where javac is known to infer another than JDT does.

The two differ on what raw types inherit and erase, and on the type of a choice among unlike values.
"""

from collections.abc import Collection, Iterator

from cleave.analysis.spans.expressions import CHOICES, non_null_outcomes
from cleave.analysis.spans.model import Span
from cleave.java.positions import Source
from cleave.java.scopes import PRIMITIVES
from cleave.java.syntax import Annotation, Declarator, Syntax
from cleave.jdt.document import Document
from cleave.refactorings.extract_method.inference import types_in_place
from cleave.refusals import RefusalError

_LOOKED_UP = frozenset({"method_invocation", "field_access", "array_access", *CHOICES})
_HIDING_RAW_TYPES = frozenset({"rawtypes", "all"})


def refuse_disputed(
    document: Document, source: Source, span: Span, variables: Collection[str], result: str
) -> None:
    """Takes the types that JDT found for variables, and the result's. Raises `RefusalError`."""
    inferred = {*variables, *[result] * _has_inferred_result(span)}
    if not inferred:
        return
    if inferred - PRIMITIVES - {"void"} and _meets_raw_types(document, source, span):
        reason = "its types must be inferred, and near raw types compilers infer different ones"
        raise RefusalError("unwritable-type", reason)
    for choice in _choices(span):
        values = non_null_outcomes(choice)
        types = set(types_in_place(document, source, span, values)) if len(values) > 1 else set()
        is_open = choice.kind == "switch_expression" or any("<" in type_ for type_ in types)
        if len(types) > 1 and is_open:
            line = source.line_at(choice.start)
            reason = f"compilers may differ on the type of the choice on line {line}"
            raise RefusalError("unwritable-type", reason)


def _has_inferred_result(span: Span) -> bool:
    if span.shape == "expression":
        return not span.value_type and span.syntax.kind in _LOOKED_UP
    return span.shape == "returning" and not span.result_type


def _meets_raw_types(document: Document, source: Source, span: Span) -> bool:
    """The source is an excerpt, so this looks at the method and at what it may refer to."""
    annotations = span.method.scopes.root.find_by("@", Annotation)
    silenced = (each.strings for each in annotations if each.simple_name == "SuppressWarnings")
    return any(map(_HIDING_RAW_TYPES.intersection, silenced)) or any(
        each.lint == "rawtypes" for each in document.compile(source.text)
    )


def _choices(span: Span) -> Iterator[Syntax]:
    """Yields each `?:` and switch whose type may pass into an inferred one."""
    declarators = span.method.syntax.find(Declarator, range(span.method.start, span.end))
    codes = [each.value for each in declarators if each.value and not each.type]
    if span.shape == "expression" and _has_inferred_result(span):
        codes.append(span.syntax)
    for code in codes:
        while code.unwrapped.kind not in CHOICES and (receiver := code.unwrapped.field("object")):
            code = receiver
        if code.unwrapped.kind in CHOICES:
            yield code.unwrapped
