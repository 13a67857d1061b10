"""Constant expressions (JLS 15.29), which stop being constant once a part is a parameter."""

from enum import IntEnum
from itertools import takewhile

from cleave.java.scopes import CONSTANT_TYPES
from cleave.java.syntax import (
    Assignment,
    Binary,
    Call,
    Constant,
    Declarator,
    Name,
    Syntax,
    TypeBody,
    Unary,
    VariableDeclaration,
)
from cleave.java.walk.state import Walk


class Constancy(IntEnum):
    NO = 0
    UNLIKELY = 1
    """It rests on a field that is out of sight, and is spelled like a variable."""
    LIKELY = 2


_NUMBERS = ("int", "long", "float", "double")
"""In the order of promotion."""
_SMALL = frozenset({"byte", "char", "short"})
_NEVER_NARROWED = frozenset({"long", "float", "double", "boolean", "String"})
_NARROW_TARGETS = _SMALL.union({"Byte", "Character", "Short", ""})
_OPERATIONS = frozenset(
    {"binary_expression", "unary_expression", "parenthesized_expression", "ternary_expression"}
)
_TESTS = frozenset({"==", "!=", "<", ">", "<=", ">=", "&&", "||"})
_TAKE_ANY_VALUE = frozenset(
    {"argument_list", "array_access", "dimensions_expr", "cast_expression", "method_invocation"}
    | {"method_reference", "instanceof_expression", "switch_expression", "synchronized_statement"}
)
_CHECKED_BY_THE_COMPILER = frozenset(
    {"assignment_expression", "if_statement", "while_statement", "do_statement", "for_statement"}
)
"""Where a constant that was needed after all leaves code that does not compile."""
_LITERAL_TYPES = {"true": "boolean", "false": "boolean", "null_literal": ""} | {
    "string_literal": "String",
    "character_literal": "char",
}


def constancy(walk: Walk, expression: Syntax, sees_locals: bool = True) -> Constancy:
    """Tells whether an expression is constant. It errs only towards saying so."""
    kind = expression.kind
    if kind in ("identifier", "field_access"):
        return _of_name(walk, expression, sees_locals)
    if kind == "cast_expression":
        return constancy(walk, expression.children[-1], sees_locals)
    if kind in _OPERATIONS:
        least = Constancy.LIKELY
        for operand in reversed(expression.children):
            if not (least := min(least, constancy(walk, operand, sees_locals))):
                break
        return least
    is_literal = isinstance(expression, Constant) and kind != "null_literal"
    return Constancy.LIKELY if is_literal else Constancy.NO


def _of_name(walk: Walk, name: Syntax, sees_locals: bool) -> Constancy:
    first = name
    while first.kind == "field_access":
        first = first.children[0]
    if not isinstance(first, Name):
        return Constancy.NO
    if sees_locals and (variable := walk.names.get(first.text)):
        return Constancy(walk.constancies.get(variable, 0) if first is name else 0)
    scopes = walk.method.scopes
    if first is not name and scopes.field(first):
        return Constancy.NO
    if field := scopes.field(name):
        if field not in walk.constancies:
            walk.constancies[field] = Constancy.NO  # which ends a circular definition
            walk.constancies[field] = _of_field(walk, field)
        return Constancy(walk.constancies[field])
    last = name if first is name else name.children[-1]
    return Constancy.UNLIKELY if last.text[0].islower() else Constancy.LIKELY


def _of_field(walk: Walk, field: Syntax) -> Constancy:
    if isinstance(field, Declarator) and field.value and _may_declare_a_constant(field):
        return constancy(walk, field.value, sees_locals=False)
    return Constancy.NO


def _may_declare_a_constant(declarator: Declarator) -> bool:
    declaration = declarator.parent
    assert isinstance(declaration, VariableDeclaration)
    return declaration.may_be_final and declarator.type in CONSTANT_TYPES


def needs_constant(walk: Walk, use: Syntax) -> bool:
    """Tells whether a constant's use would mean something else, or fail, with a plain value.

    It does, unless it stands where any value is known to do.
    """
    around = takewhile(lambda each: each.start >= walk.method.start, use.ancestors())
    if any(isinstance(each, TypeBody) for each in around):
        return True  # the class would gain a field for it, and its constructors a parameter
    value, is_joined = use, False
    while (user := value.parent) and _extends_constant(walk, user):
        if user.kind == "ternary_expression" and _decides_type_of(walk, value, user):
            return True
        is_joined |= _is_sum(user) and _type_of(walk, user) in ("String", "")
        value = user
    if user is None or (is_joined and not _loses_its_identity(user)):
        return True  # the compiler joins constant strings and interns them, so `==` can tell
    is_doubtful = constancy(walk, value) == Constancy.UNLIKELY and not walk.function
    if is_doubtful and (user.kind in _CHECKED_BY_THE_COMPILER or isinstance(user, Binary)):
        return False
    return _is_needed_by(walk, value, user)


def _is_needed_by(walk: Walk, value: Syntax, user: Syntax) -> bool:
    type_ = _type_of(walk, value)
    if user.kind == "ternary_expression":
        return value == user.children[0] or _decides_type_of(walk, value, user)
    if isinstance(user, Binary):
        # Like any constant condition, it decides what is assigned, reachable and compiled.
        return user.operator in ("&&", "||")
    if isinstance(user, Assignment) and user.operator != "=":
        # javac warns of a lossy conversion, unless it sees that the value fits.
        held = _type_of(walk, user.target)
        return held != type_ and (held in _SMALL or (held, type_) == ("int", "long"))
    if isinstance(user, Declarator) and _may_declare_a_constant(user):
        return True
    target = _target_type(walk, user)
    if target is None:
        return user.kind not in _TAKE_ANY_VALUE
    return type_ not in _NEVER_NARROWED and target in _NARROW_TARGETS and (target or "?") != type_


def _extends_constant(walk: Walk, user: Syntax) -> bool:
    return (user.kind in _OPERATIONS or user.kind == "cast_expression") and bool(
        constancy(walk, user)
    )


def _decides_type_of(walk: Walk, operand: Syntax, conditional: Syntax) -> bool:
    """An `int` constant beside a narrower operand takes on that operand's type."""
    condition, *choices = conditional.children
    if operand == condition or _type_of(walk, operand) in _NEVER_NARROWED:
        return False
    other = next(choice for choice in choices if choice != operand)
    return _type_of(walk, other) not in _NUMBERS


def _is_sum(expression: Syntax) -> bool:
    if expression.kind == "cast_expression":  # which is how the grammar reads `(a) + b`
        return expression.children[-1].text.startswith("+")
    return isinstance(expression, Binary) and expression.operator == "+"


def _loses_its_identity(user: Syntax) -> bool:
    """The string is only copied into another, or printed."""
    if isinstance(user, Binary | Assignment):
        return user.operator in ("+", "+=")
    call = user.parent
    receiver = call.receiver if isinstance(call, Call) else None
    return receiver is not None and receiver.text in ("System.out", "System.err")


def _target_type(walk: Walk, user: Syntax) -> str | None:
    """The type to which it converts a value as an assignment does, which narrows constants.

    Empty if that is unknown, and None if it makes no such conversion.
    """
    if isinstance(user, Declarator):
        return user.type or "Object"  # `var` narrows nothing
    if isinstance(user, Assignment):
        return _type_of(walk, user.target)
    if user.kind == "array_initializer" and (holder := user.parent):
        element = holder.field("type")
        return element.text if element else (_target_type(walk, holder) or "").rstrip("[] ")
    if user.kind == "return_statement":
        return "" if walk.function else walk.method.result_type
    gives_a_result = user.kind in ("lambda_expression", "yield_statement", "expression_statement")
    return "" if gives_a_result else None


def _type_of(walk: Walk, expression: Syntax) -> str:
    """Empty where declarations and literals do not tell."""
    expression = expression.unwrapped
    kind = expression.kind
    if isinstance(expression, Constant):
        return _LITERAL_TYPES.get(kind, _type_of_number(expression))
    if isinstance(expression, Name) and (variable := walk.names.get(expression.text)):
        return _plain(variable.type)
    if isinstance(expression, Name):
        field = walk.method.scopes.field(expression)
        return _plain(field.type) if isinstance(field, Declarator) else ""
    if isinstance(expression, Binary | Unary):
        return _type_of_operation(walk, expression)
    if kind == "array_access":
        return _type_of(walk, expression.children[0]).removesuffix("[]")
    if kind == "ternary_expression":
        one, other = (_type_of(walk, choice) for choice in expression.children[1:])
        return one if one == other else ""
    written = _plain(expression.children[0].text) if kind == "cast_expression" else ""
    return written if written in CONSTANT_TYPES else ""


def _type_of_number(literal: Constant) -> str:
    suffix = literal.text[-1].lower()
    if "integer" in literal.kind:
        return "long" if suffix == "l" else "int"
    return "float" if suffix == "f" else "double"


def _type_of_operation(walk: Walk, operation: Binary | Unary) -> str:
    operator = operation.operator
    if operator in _TESTS or operator == "!":
        return "boolean"
    operands = operation.children[:1] if operator in ("<<", ">>", ">>>") else operation.children
    types = {_type_of(walk, operand) for operand in operands}
    if "String" in types:
        return "String"
    if not _SMALL.union(_NUMBERS).issuperset(types):
        return "boolean" if types == {"boolean"} else ""
    return max(("int", *types - _SMALL), key=_NUMBERS.index)


def _plain(type_: str) -> str:
    return type_.removeprefix("java.lang.")
