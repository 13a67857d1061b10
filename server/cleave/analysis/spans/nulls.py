"""Shows from its own method that a value is not null."""

from cleave.java.declared_types import locals_named
from cleave.java.model import Method
from cleave.java.syntax import Binary, Call, Creation, Name, Syntax, Unary

_GIVE_A_STRING = frozenset(
    """concat formatted indent repeat replace replaceAll replaceFirst strip stripLeading
    stripTrailing substring toLowerCase toUpperCase trim""".split()  # noqa: SIM905
)


def is_never_null(value: Syntax, method: Method) -> bool:
    """It takes the name `String` to mean the JDK's class."""
    value = value.unwrapped
    if isinstance(value, Creation) or value.kind in ("array_creation_expression", "string_literal"):
        return True
    return isinstance(value, Binary) or (isinstance(value, Call) and _is_string(value, method))


def rules_out_null(condition: Syntax, outcome: bool, name: str) -> bool:
    """Tells whether that outcome of the condition shows that the variable is not null."""
    condition = condition.unwrapped
    if isinstance(condition, Unary) and condition.operator == "!":
        return rules_out_null(condition.operand, not outcome, name)
    if isinstance(condition, Binary):
        if condition.operator == ("&&" if outcome else "||"):
            return any(rules_out_null(operand, outcome, name) for operand in condition.operands)
        is_test = condition.operator == ("!=" if outcome else "==")
        return is_test and {operand.text for operand in condition.operands} == {name, "null"}
    return (
        outcome and condition.kind == "instanceof_expression" and condition.children[0].text == name
    )


def _is_string(value: Syntax, method: Method) -> bool:
    if isinstance(value, Call):
        receiver = value.receiver
        return value.name.text in _GIVE_A_STRING and bool(receiver and _is_string(receiver, method))
    variables = locals_named(value, method) if isinstance(value, Name) else []
    return [(each.type, each.kind == "binding") for each in variables] == [("String", False)]
