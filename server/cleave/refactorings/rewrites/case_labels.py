"""Reads a chain's conditions as the labels of a `switch`, if they mean exactly the same there."""

from __future__ import annotations

from typing import Literal, NamedTuple

from cleave.java.conditions import Junction, condition_of, depth, terms
from cleave.java.declared_types import field_of, type_of
from cleave.java.model import Method
from cleave.java.snippets import Snippet, copied
from cleave.java.syntax import (
    Binary,
    Call,
    Declarator,
    Name,
    Syntax,
    Unary,
    VariableDeclaration,
)

_RANGES = {
    "byte": range(-(2**7), 2**7),
    "short": range(-(2**15), 2**15),
    "char": range(2**16),
    "int": range(-(2**31), 2**31),
}
_BASES = {"decimal": 10, "hex": 16, "octal": 8, "binary": 2}
_ESCAPES = dict(zip("btnfrs\"'\\", "\b\t\n\f\r \"'\\", strict=True))


class Selection(NamedTuple):
    subject: Syntax
    labels: list[list[Snippet]]
    """For each condition."""
    null: Literal["throws", "matches-none", "mixed"]
    """What the chain does with null. A `switch` throws; so, vacuously, does one on a primitive."""


class _Comparison(NamedTuple):
    subject: Syntax
    label: Syntax
    value: int | str
    takes_null: bool


def selection_of(tests: list[Syntax], method: Method) -> Selection | None:
    arms = []
    for condition in map(condition_of, tests):
        if isinstance(condition, Junction) and (condition.operator, depth(condition)) != ("||", 1):
            return None
        own = [_comparison(term.code.unwrapped, method) for term in terms(condition)]
        if None in own:
            return None
        arms.append([each for each in own if each])
    every = [each for own in arms for each in own]
    if len({c.subject.text for c in every}) > 1 or len({c.value for c in every}) < len(every):
        return None
    labels = [[copied(each.label) for each in own] for own in arms]
    if not every[0].takes_null:
        return Selection(every[0].subject, labels, "throws")
    is_uniform = all(each.takes_null for each in every)
    return Selection(every[0].subject, labels, "matches-none" if is_uniform else "mixed")


def _comparison(code: Syntax, method: Method) -> _Comparison | None:
    if isinstance(code, Binary) and code.operator == "==":
        left, right = code.operands
        return _same(left, right, method) or _same(right, left, method)
    if isinstance(code, Call) and code.name.text == "equals" and len(code.arguments) == 1:
        sides = (code.receiver or code).unwrapped, code.arguments[0].unwrapped
        for takes_null, (subject, label) in enumerate([sides, sides[::-1]]):
            value = _value(label, method)
            if isinstance(value, str) and _subject_type(subject, method) == "String":
                return _Comparison(subject, label, value, bool(takes_null))
    return None


def _same(subject: Syntax, label: Syntax, method: Method) -> _Comparison | None:
    """An enum will not do: javac's table for the switch changes when classes are initialized."""
    type_ = _subject_type(subject, method)
    value = _value(label, method)
    if not isinstance(value, int):
        return None
    # A box takes only constants of its own type.
    is_char = label.kind == "character_literal" or type_of(label, method) == "char"
    is_int = not is_char and type_of(label, method) in ("", "int")
    plain = {"Character": "char" * is_char, "Integer": "int" * is_int}.get(type_, type_)
    return _Comparison(subject, label, value, False) if value in _RANGES.get(plain, ()) else None


def _subject_type(subject: Syntax, method: Method) -> str:
    """Empty unless reading it once is as good as reading it for each comparison."""
    field = field_of(subject, method)
    if (
        field
        and isinstance(field.parent, VariableDeclaration)
        and "volatile" in field.parent.keywords
    ):
        return ""
    return type_of(subject, method) if field or isinstance(subject, Name) else ""


def _value(label: Syntax, method: Method) -> int | str | None:
    """Gives that of a literal, or of a static constant that the file sets to a literal."""
    field = field_of(label, method)
    if not isinstance(field, Declarator):
        return _literal(label)
    holder = field.parent
    if not isinstance(holder, VariableDeclaration) or not holder.is_final or not field.value:
        return None
    is_constant = field.type in (*_RANGES, "String") and not label.text.startswith("this")
    return _literal(field.value.unwrapped) if is_constant else None


def _literal(code: Syntax) -> int | str | None:
    """Gives None also where the value would take work to tell, as with an octal escape."""
    text = code.text
    if isinstance(code, Unary) and code.operator == "-":
        value = _literal(code.operand)
        return -value if isinstance(value, int) else None
    if code.kind.endswith("_integer_literal") and text[-1] not in "lL":
        value = int(text.replace("_", ""), _BASES[code.kind.partition("_")[0]])
        return value if value in _RANGES["int"] else None
    if code.kind not in ("character_literal", "string_literal") or text.startswith('"""'):
        return None
    characters = _unescaped(text[1:-1])
    return ord(characters) if characters and code.kind == "character_literal" else characters


def _unescaped(text: str) -> str | None:
    characters = iter(text)
    plain = [_ESCAPES.get(next(characters), "") if c == "\\" else c for c in characters]
    return "".join(plain) if all(plain) and text.isascii() else None
