"""The types of expressions, as far as the declarations in their own file tell."""

from cleave.java.body import Variable
from cleave.java.model import Method
from cleave.java.syntax import (
    Binary,
    Call,
    Constant,
    Declarator,
    Name,
    Syntax,
    Unary,
    VariableDeclaration,
)

_INTEGRAL = frozenset(
    {"byte", "char", "short", "int", "long", "Byte", "Character", "Short", "Integer", "Long"}
)
_ONLY_INTEGRAL = frozenset({"<<", ">>", ">>>", "~", "&", "|", "^"})
_ARITHMETIC = frozenset({"+", "-", "*", "/", "%"})
_KEEP_CONSTANTS = ("parenthesized_expression", "ternary_expression")
_COUNTERS = (
    (
        "java.lang",
        {"String", "CharSequence", "StringBuilder", "StringBuffer"},
        {"length", "indexOf", "lastIndexOf", "charAt", "compareTo"},
    ),
    (
        "java.util",
        {"Collection", "List", "ArrayList", "LinkedList", "Vector", "Stack", "Queue", "Deque"}
        | {"Set", "HashSet", "SortedSet", "TreeSet", "Map", "HashMap", "SortedMap", "TreeMap"},
        {"size", "indexOf", "lastIndexOf"},
    ),
)
"""Packages, with types of theirs, and methods of those that give whole numbers."""
_HOLD_A_SCOPE = frozenset(
    {"block", "constructor_body", "switch_block", "for_statement", "enhanced_for_statement"}
    | {"lambda_expression", "catch_clause", "try_with_resources_statement", "class_body"}
    | {"method_declaration", "constructor_declaration", "record_declaration"}
)


def type_of(expression: Syntax, method: Method) -> str:
    """Gives the declared type of a variable, field, array element or cast; else it is empty."""
    expression = expression.unwrapped
    if expression.kind == "cast_expression":
        return expression.children[0].text
    if expression.kind == "array_access":
        array = type_of(expression.children[0], method)
        return array[:-2] if array.endswith("[]") else ""
    if isinstance(expression, Name) and (variables := locals_named(expression, method)):
        return variables[0].type if all(v.kind != "binding" for v in variables) else ""
    if is_length(expression, method):
        return "int"
    field = field_of(expression, method)
    return field.type if isinstance(field, Declarator) else ""


def is_integral(expression: Syntax, method: Method) -> bool:
    """Tells whether an operand of `<` is sure to be a whole number, and so never NaN."""
    expression = expression.unwrapped
    if isinstance(expression, Constant):
        return "integer" in expression.kind or expression.kind == "character_literal"
    if isinstance(expression, Binary | Unary) and expression.operator not in _ARITHMETIC:
        return expression.operator in _ONLY_INTEGRAL
    if isinstance(expression, Binary | Unary) or expression.kind == "update_expression":
        return all(is_integral(operand, method) for operand in expression.children)
    if expression.kind == "assignment_expression":
        return is_integral(expression.children[0], method)
    if isinstance(expression, Call):
        return _counts(expression, method)
    return type_of(expression, method) in _INTEGRAL


def is_length(expression: Syntax, method: Method) -> bool:
    """Tells whether it is that of an array or a string, and so never negative."""
    if isinstance(expression, Call) and expression.name.text == "length":
        return bool(expression.receiver and type_of(expression.receiver, method) == "String")
    if expression.kind != "field_access" or expression.children[-1].text != "length":
        return False
    return type_of(expression.children[0], method).endswith("[]")


def may_be_constant(expression: Syntax, method: Method) -> bool:
    """Tells whether it could be a constant expression, whatever other files declare."""
    if expression.kind == "cast_expression":
        return may_be_constant(expression.children[-1], method)
    if isinstance(expression, Binary | Unary) or expression.kind in _KEEP_CONSTANTS:
        return all(may_be_constant(operand, method) for operand in expression.children[::-1])
    first = expression
    while first.kind == "field_access":
        first = first.children[0]
    if not isinstance(first, Name):
        return isinstance(expression, Constant) and expression.kind != "null_literal"
    if variables := locals_named(first, method):
        kinds = {variable.kind for variable in variables}
        return "binding" in kinds or (first == expression and "constant" in kinds)
    if (field := method.scopes.field(first)) is None:
        return True
    holder = field.parent
    return first == expression and isinstance(holder, VariableDeclaration) and holder.may_be_final


def locals_named(name: Name, method: Method) -> list[Variable]:
    """Finds the local variable that a name means, and the pattern bindings that it may mean."""
    return [
        variable
        for variable in method.body.variables
        if variable.name == name.text and variable.kind != "type"
        if variable.start < name.start and _is_in_scope(variable, name, method)
    ]


def field_of(expression: Syntax, method: Method) -> Syntax | None:
    """Finds the field that `name`, `this.name` or `Type.name` means, as `Scopes.field` does."""
    if isinstance(expression, Name):
        return None if locals_named(expression, method) else method.scopes.field(expression)
    if expression.kind != "field_access":
        return None
    holder, member = expression.children[0], expression.children[-1]
    if holder.kind == "this":
        return method.scopes.field(member) if member.text in method.owner.fields else None
    if not isinstance(holder, Name) or locals_named(holder, method) or method.scopes.field(holder):
        return None
    return method.scopes.field(expression)


def _counts(call: Call, method: Method) -> bool:
    """A name such as `size` proves nothing by itself, but on a type of the JDK it does."""
    if call.receiver is None:
        return False
    written = type_of(call.receiver, method).partition("<")[0].split(".")
    return any(
        call.name.text in counters and method.scopes.may_spell(written, f"{package}.{written[-1]}")
        for package, types, counters in _COUNTERS
        if written[-1] in types
    )


def _is_in_scope(variable: Variable, name: Name, method: Method) -> bool:
    if variable.start < method.code_start:
        return True
    declaration = method.syntax.at(variable.start, variable.start + 1)
    scope = next(each for each in declaration.ancestors() if each.kind in _HOLD_A_SCOPE)
    if variable.kind != "binding" and scope.kind.startswith(("enhanced_for", "try")):
        scope = scope.field("body") or scope
    return scope.start <= name.start < scope.end
