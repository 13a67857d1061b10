"""The annotations that new code takes over from old, so that a build's checkers stay quiet."""

from collections.abc import Iterator

from cleave.analysis.spans.model import Span
from cleave.analysis.spans.nulls import rules_out_null
from cleave.java.body import Statement, Variable
from cleave.java.effects import NORMAL
from cleave.java.syntax import Annotation, Call, Declaration, Declarator, Syntax

_NULLABLE = frozenset({"Nullable", "CheckForNull", "NullableDecl"})
_NULL_CHECKS = frozenset({"requireNonNull", "checkNotNull", "notNull"})
_DECLARES_MEMBERS = ("class_body", "interface_body", "enum_body")
# Where javac may give each warning, and Eclipse's compiler cannot be asked or would not.
_NEEDED_BY = {
    "try": ("try_with_resources_statement", *_DECLARES_MEMBERS),
    "fallthrough": ("switch_expression",),
    "rawtypes": (
        "array_creation_expression",
        "instanceof_expression",
        "pattern",
        "method_reference",
    ),
    "unchecked": ("array_creation_expression", "method_reference", *_DECLARES_MEMBERS),
    **dict.fromkeys(("overrides", "overloads", "serial"), _DECLARES_MEMBERS),
}
_DEPRECATIONS = frozenset({"deprecation", "removal"})
"""They always go along, since the project may also be built with a later JDK."""
# These speak of the method as a whole: its size, its header, or its use.
_ABOUT_THE_METHOD = (
    *("cleave", "complexity", "length", "ncss", "s3776", "s138"),
    *("parameternumber", "parameterlist", "methodnam", "s100", "s107", "unused"),
)


def carried_suppressions(span: Span) -> frozenset[str]:
    """What the host silences and the span may cause, each as it is written, with its quotes.

    The verifier tells of further warnings that the new method would have.
    """
    code = span.method.syntax.at(span.start, span.end)
    around = (each for each in code.ancestors() if each.start >= span.method.start)
    annotations = [a for each in around if isinstance(each, Declaration) for a in each.annotations]
    of_inputs = (a for variable in span.parameters for a in _of_variable(span, variable))
    annotations += (a for a in of_inputs if not _DEPRECATIONS.isdisjoint(a.strings))
    keys = {
        key
        for a in annotations
        if a.simple_name == "SuppressWarnings"
        for key in _values(a.children[-1])
    }
    is_deprecated = any(each.simple_name == "Deprecated" for each in annotations)
    if not (keys or is_deprecated):
        return frozenset()
    kinds = {each.kind for each in code.find(Syntax, range(span.start, span.end))}
    keys |= (
        {'"deprecation"'} if is_deprecated and not kinds.isdisjoint(_DECLARES_MEMBERS) else set()
    )

    def is_needed(key: str) -> bool:
        if key in _NEEDED_BY:
            return not kinds.isdisjoint(_NEEDED_BY[key])
        return not any(word in key.lower() for word in _ABOUT_THE_METHOD)

    return frozenset(key for key in keys if is_needed(key.strip('"')))


def _values(arguments: Syntax) -> Iterator[str]:
    if arguments.kind in ("annotation_argument_list", "element_value_array_initializer"):
        for each in arguments.children:
            yield from _values(each.field("value") or each)
    else:
        yield arguments.text


def of_output(span: Span, variable: Variable) -> list[str]:
    """For the caller's declaration of it."""
    wanted = (*_NULLABLE, "SuppressWarnings")
    return [each.text for each in _of_variable(span, variable) if each.simple_name in wanted]


def of_parameter(span: Span, variable: Variable) -> list[str]:
    kept = nullable(span, variable)
    return [] if kept and _is_checked(span, variable) else kept


def of_result(span: Span) -> list[str]:
    host = span.method.syntax
    if span.shape != "returning":
        return nullable(span, span.results[0]) if len(span.results) == 1 else []
    is_hosts = not span.in_lambda and span.jumps[0].exit.kind == "return"
    return _nullable(host.annotations) if is_hosts and isinstance(host, Declaration) else []


def nullable(span: Span, variable: Variable) -> list[str]:
    """Its `@Nullable` or the like. Other annotations may add behaviour, and stay behind."""
    return _nullable(_of_variable(span, variable))


def _nullable(annotations: list[Annotation]) -> list[str]:
    return [each.text for each in annotations if each.simple_name in _NULLABLE]


def _of_variable(span: Span, variable: Variable) -> list[Annotation]:
    name = span.method.syntax.at(variable.start, variable.start + 1)
    nearest = (each for each in name.ancestors() if not isinstance(each, Declarator))
    declaration = next(nearest, None)
    return declaration.annotations if isinstance(declaration, Declaration) else []


def _is_checked(span: Span, variable: Variable) -> bool:
    """Whether the code before the span has ruled out null, and the variable keeps its value."""
    last_write = max((at for at, v in span.method.body.assignments if v is variable), default=0)
    return any(at > last_write for at in _checks(span, variable.name))


def _checks(span: Span, name: str) -> Iterator[int]:
    """Where each check ends that shows the variable not to be null in the span."""
    flow, end = span.flow, span.start
    while True:
        for statement in flow.block.statements:
            if statement.end <= end and _is_a_check(span, statement, name):
                yield statement.end
        owner = flow.owner
        if owner is None or flow.parent is None:
            return
        condition = span.method.syntax_of(owner).field("condition")
        is_test = owner.kind in ("if_statement", "while_statement")
        if (
            condition
            and is_test
            and rules_out_null(condition, flow.block.kind in ("then", "loop"), name)
        ):
            yield condition.end
        flow, end = flow.parent, owner.start


def _is_a_check(span: Span, statement: Statement, name: str) -> bool:
    syntax = span.method.syntax_of(statement)
    if statement.kind == "if_statement" and (condition := syntax.field("condition")):
        then = statement.blocks[0]
        replaces = any(v.name == name for v in span.method.body.among(statement.writes))
        return (replaces or NORMAL not in then.effect.exits) and rules_out_null(
            condition, False, name
        )
    call = syntax.children[0] if statement.kind == "expression_statement" else None
    is_check = isinstance(call, Call) and call.name.text in _NULL_CHECKS
    return is_check and isinstance(call, Call) and [a.text for a in call.arguments[:1]] == [name]
