"""The types that the code leaves to the compiler: of expressions, `var`, lambdas and multi-catch.

JDT's refactoring can write them with their imports, but gives an approximation where one is
unresolved or has no name, and with that a call might pick another overload. So each is compared
with the exact type, which the compiler reveals when a value of it is misused.
"""

import re

from cleave.analysis.spans.expressions import (
    CHOICES,
    non_null_outcomes,
    outcomes,
    switch_of,
    target_type,
    with_parentheses,
)
from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.body import Variable
from cleave.java.edits import Edit, apply
from cleave.java.model import Method
from cleave.java.positions import Source
from cleave.java.scopes import PRIMITIVES
from cleave.java.syntax import Assignment, Call, Constant, Lambda, Syntax
from cleave.jdt.diagnostics import misuse, refuse_errors_in
from cleave.jdt.document import Document
from cleave.refactorings.extract_method.probe import (
    SELECTED,
    Extracted,
    array_of,
    beside,
    evaluating,
    extracted,
    with_bounds,
)
from cleave.refusals import RefusalError

_STATEMENTS = frozenset(
    {
        "method_invocation",
        "object_creation_expression",
        "assignment_expression",
        "update_expression",
    }
)
_BOXES = {"Integer": "int", "Character": "char"} | {
    box: box.lower() for box in ("Boolean", "Byte", "Short", "Long", "Float", "Double")
}


def variable_types(
    document: Document, source: Source, span: Span, variables: list[Variable], is_after: bool
) -> Extracted:
    """A method whose parameters are those variables, before or after the span, with their types."""

    def revealed(expressions: list[str]) -> list[str]:
        misuses = array_of([misuse(expression) for expression in expressions])
        text = beside(source, span, misuses, is_after).text
        found = _revealed(document, source, span, text)
        if len(found) != len(expressions):
            raise RefusalError(
                "unresolved-type", f"the inferred type of {variables[0].name} is not known"
            )
        return found

    def erasure(expression: str) -> str:
        return _plain(revealed([f"{expression}.getClass()"])[0].removeprefix("Class<")[:-1])

    names = [variable.name for variable in variables]
    exact = revealed(names)
    made = extracted(
        document, source, span, beside(source, span, array_of([SELECTED, *names]), is_after)
    )
    written = {parameter.name: parameter.type for parameter in made.method.parameters}
    for name, type_ in zip(names, exact, strict=True):
        is_exact = _plain(type_) == _plain(written.get(name, "")) and _has_a_name(type_, span)
        # A wildcard also has the bounds of its type parameter, which its erasure shows.
        if is_exact and type_.startswith("capture"):
            bound = _plain(type_).partition("<")[0]
            if bound in _type_parameter_names(span.method):
                bound = erasure(f"(({bound}) {name})")
            # `?:` unboxes a box but not its capture, and a cast to the bound would be redundant.
            is_exact = (
                erasure(name) == bound and bound not in _BOXES and not _is_cast(name, bound, span)
            )
        if not is_exact:
            raise RefusalError(
                "unwritable-type", f"{name} has the type {type_}, which cannot be written"
            )
    return made


def check_lambda_result(document: Document, source: Source, span: Span, written: str) -> None:
    """Raises `RefusalError` if that may only approximate what all of the lambda's results share."""
    edits = []
    for _, statement, _, _ in span.method.body.jumps_out_of(0, span.method.end, span.exits):
        value = source.slice(statement.start + len("return"), statement.end - 1)
        edits += [
            Edit(statement.start, statement.start, f"{{ {evaluating(misuse(f'({value})'))}"),
            Edit(statement.end, statement.end, "}"),
        ]
    exact = _revealed(document, source, span, apply(source, edits))
    types = {_BOXES.get(plain, plain) for plain in map(_plain, exact)}
    # Where `Object` is a type argument, the lambda's target would have decided it.
    settled = {type_ for type_ in types if not re.search(r"[<,]Object[,>]", type_)}
    is_raw = "<" not in written and settled != types and len(types) > 1
    is_exact = written in _BOXES.values() or _BOXES.get(written, _plain(written)) in types
    if not all(_has_a_name(type_, span) for type_ in exact) or not (
        is_exact or (len(settled) <= 1 and not is_raw)
    ):
        raise RefusalError(
            "unwritable-type", "the results of its lambda share no type that can be written"
        )


def expression_type(document: Document, source: Source, span: Span, written: str) -> str:
    """Gives the type with which a call means just what the expression did.

    `written` is the type that JDT gives it in its place. Raises `RefusalError`.
    """
    code = span.syntax
    if written in ("void", "Object") and _is_call_of_a_handle(document, source, span):
        raise RefusalError("cannot-move", "what stands around it is part of the handle's signature")
    if written == "void" or _is_discarded(document, source, span):
        return "void"
    type_ = span.value_type or _own_type(document, source, span, written)
    if not type_ and code.kind in CHOICES:
        type_ = _common_type(document, source, span, code)
    if not (type_ := type_ or target_type(code, span.method)):
        reason = "its type depends on its place, or cannot be written exactly"
        raise RefusalError("unwritable-type", reason)
    # `?:` unboxes what a plain method returns, but not what a generic one does.
    if (
        _plain(type_) in _BOXES
        and _is_a_choice(code)
        and any(isinstance(each, Call) for each in outcomes(code))
    ):
        raise RefusalError("would-change-meaning", f"the `?:` around it might unbox its {type_}")
    # The call of a generic method adapts to its place, and might select another constructor.
    if span.is_constructor_argument and set(lexer.tokens(type_)) & set(
        _type_parameter_names(span.method)
    ):
        raise RefusalError("unwritable-type", f"its type, {type_}, would have to be inferred anew")
    return type_


def _is_a_choice(code: Syntax) -> bool:
    code = with_parentheses(code)
    user = code.parent
    return user is not None and user.kind == "ternary_expression" and code != user.children[0]


def _is_call_of_a_handle(document: Document, source: Source, span: Span) -> bool:
    calls = (each for each in outcomes(span.syntax) if isinstance(each, Call))
    receivers = [call.receiver for call in calls if call.receiver]
    types = types_in_place(document, source, span, receivers) if receivers else []
    return not {"MethodHandle", "VarHandle"}.isdisjoint(types)


def yielded_type(document: Document, source: Source, span: Span) -> str:
    """Gives the one type of all the results of its switch, if that is primitive or `String`.

    Then no result is converted, wherever the switch stands. Raises `RefusalError`.
    """
    switch = switch_of(span.method.syntax_of(span.jumps[0].statement))
    if type_ := switch and _common_type(document, source, span, switch):
        return type_
    reason = "it yields the value of a switch whose results have no one simple type"
    raise RefusalError("unwritable-type", reason)


def _common_type(document: Document, source: Source, span: Span, choice: Syntax) -> str:
    """Gives the type of all its outcomes, if that is primitive or `String`."""
    results, values = list(outcomes(choice)), non_null_outcomes(choice)
    types = types_in_place(document, source, span, values)
    simple = {"String", *(PRIMITIVES if values == results else ())}
    is_one = len(types) == len(values) and len(set(types)) == 1
    return types[0] if is_one and types[0] in simple else ""


def _own_type(document: Document, source: Source, span: Span, written: str) -> str:
    """Gives that type if the expression also has it by itself, where nothing is expected of it."""
    code = span.syntax
    # The outcomes of a switch, and of a `?:` of objects, are each converted by themselves.
    is_whole = written in PRIMITIVES and code.kind != "switch_expression"
    parts = [code] if is_whole else non_null_outcomes(code)
    types = types_in_place(document, source, span, parts)
    is_exact = len(types) == len(parts) > 0 and all(
        _plain(type_) == _plain(written)
        and _has_a_name(type_, span)
        and not type_.startswith("capture")
        for type_ in types
    )
    has_null = any(each.kind == "null_literal" for each in outcomes(code))
    return written if is_exact and not (has_null and written in PRIMITIVES) else ""


def types_in_place(
    document: Document, source: Source, span: Span, parts: list[Syntax]
) -> list[str]:
    edits = [
        Edit(each.start, each.end, f"({misuse(each.text)} != null ? ({each.text}) : ({each.text}))")
        for each in parts
    ]
    return _revealed(document, source, span, apply(source, edits))


def _is_discarded(document: Document, source: Source, span: Span) -> bool:
    """Tells whether it stands as a statement would. In parentheses it then does not compile."""
    user = span.syntax.parent
    if span.syntax.kind not in _STATEMENTS or user is None:
        return False
    if user.kind == "for_statement":
        return span.syntax != user.field("condition")
    if not isinstance(user, Lambda):
        return False
    text = apply(source, [Edit(span.start, span.end, f"({span.text})")])
    host = range(span.method.start, span.method.end + 2)
    return any(each.is_error and each.start in host for each in document.compile(text))


def adds_whole_numbers(document: Document, span: Span) -> bool:
    """Tells whether all that it adds to its accumulator is integral."""
    values = (each.value for each in span.additions if isinstance(each, Assignment))
    unknown = [value for value in values if not isinstance(value, Constant)]
    if not unknown:
        return True
    # Only a whole number can be shifted, and only then is there a type to reveal.
    edits = [
        Edit(each.start, each.end, misuse(f"({each.text}) << 0L") + ".length") for each in unknown
    ]
    diagnostics = document.compile(apply(span.method.source, edits))
    types = [each.revealed for each in diagnostics if each.revealed]
    return len(types) == len(unknown) and set(types) <= {"int", "long"}


def _revealed(document: Document, source: Source, span: Span, text: str) -> list[str]:
    types = [each.revealed for each in document.compile(text) if each.revealed]
    if not types or "Object" in types:  # which is also what an unresolved type becomes
        refuse_errors_in(document.compile(source.text), range(span.method.start, span.end))
    return types


def _plain(type_: str) -> str:
    """Without qualifiers, captures and blanks."""
    bare = re.sub(r"capture#\d+-of |[\w$]+(?:<[^<>]*>)?\.(?=\w)", "", type_)
    return re.sub(r"\? extends Object\b", "?", with_bounds(bare)).replace(" ", "")


def _is_cast(name: str, type_: str, span: Span) -> bool:
    casts = (
        n
        for n in span.method.syntax.find(Syntax, range(span.start, span.end))
        if n.kind == "cast_expression"
    )
    return any(
        cast.children[-1].unwrapped.text == name
        and _plain(cast.children[0].text).partition("<")[0] == type_
        for cast in casts
    )


def _type_parameter_names(host: Method) -> list[str]:
    declared = (*host.type_parameters, *host.owner.visible_type_parameters)
    return list(map(lexer.type_parameter_name, declared))


def _has_a_name(type_: str, span: Span) -> bool:
    """A type parameter of the method may hide one of its class."""
    names = _type_parameter_names(span.method)
    hidden = {name for name in names if names.count(name) > 1}
    return "&" not in type_ and "new " not in type_ and hidden.isdisjoint(lexer.tokens(type_))
