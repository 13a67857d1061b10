"""Words for the things in code: its variables, types and expressions."""

from collections.abc import Iterable
from functools import lru_cache

from cleave.java.body import Variable
from cleave.java.syntax import Call, Creation, Syntax
from cleave.java.words import subtokens
from cleave.naming.verbs import QUESTIONS, Words

VAGUE = frozenset(
    """result results ret res retval rv val value values tmp temp obj object data item items list
    map set array arr string str buf buffer builder sb iter iterator entry entries element
    elements int integer long boolean this out answer current next new""".split()  # noqa: SIM905
)
_VIEWS = frozenset(
    """get values entrySet keySet iterator stream toString size length isEmpty trim equals next
    equalsIgnoreCase contains containsKey hasNext hasMoreElements elements toArray getValue getKey
    startsWith endsWith exists hasMoreTokens""".split()  # noqa: SIM905
)
_ABBREVIATIONS = {
    "attr": "attribute",
    "attrs": "attributes",
    "prop": "property",
    "props": "properties",
    "msg": "message",
    "cmd": "command",
    "ctx": "context",
    "req": "request",
    "resp": "response",
    "ext": "extension",
    "exts": "extensions",
    "elem": "element",
    "buf": "buffer",
    "str": "string",
    "val": "value",
    "cfg": "config",
    "conf": "config",
    "conn": "connection",
    "idx": "index",
    "pkg": "package",
    "btn": "button",
    "clazz": "class",
    "curr": "current",
    "len": "length",
    "addrs": "addresses",
}
_SHORTEST_TELLING_NAME = 4
_SHORT_WORDS = frozenset("id key url uri row job tag dir sql xml sum day age tax max min".split())  # noqa: SIM905
_PRIMITIVES = {
    **dict.fromkeys(("long", "short", "float", "double", "Object", "int"), "value"),
    "char": "char",
    "byte": "byte",
    "boolean": "flag",
    "String": "text",
}


def noun_of(expression: Syntax | None) -> Words:
    """`children` for `node.getChildren().values()`; empty if it has no name."""
    while expression:
        kind = expression.kind
        if kind == "identifier":
            return words_of(expression)
        if isinstance(expression, Creation):
            return words_of(expression.type_name)
        if isinstance(expression, Call) and (tested := _tested_by_utility(expression)):
            expression = tested
            continue
        if isinstance(expression, Call) and (name := expression.name.text) not in _VIEWS:
            words = words_of(name)
            return words[1:] if words and (words[0] == "get" or words[0] in QUESTIONS) else words
        if kind == "field_access" and (name := expression.children[-1].text) != "length":
            return words_of(name)
        if kind in ("parenthesized_expression", "cast_expression", "unary_expression"):
            expression = expression.children[-1]
        else:
            inner = expression.field("object") or expression.field("array")
            expression = inner or expression.field("left")
    return ()


def variable_noun(variable: Variable) -> Words:
    """`e` or `sb` says less than its type."""
    name = variable.name
    if is_cryptic(name):
        type_ = _simple(variable.type)
        name = _PRIMITIVES.get(type_, "array" if "[" in type_ else type_)
    return words_of(name)[-3:]


def type_noun(type_: str) -> Words:
    """`Order` for itself, and `orders` for a `List<Order>` or an `Order[]`."""
    if type_ == "CharSequence":
        return ()
    element = words_of(_simple(type_.rstrip(">[] ").rpartition("<")[2].rpartition(",")[2]))[-3:]
    is_many = type_.endswith("]") or (
        type_.endswith(">") and is_vague(words_of(_simple(type_))[-1:])
    )
    if is_many:
        return () if is_vague(element) else plural(element)
    return () if type_.islower() else words_of(_simple(type_))[-3:]


def stems(words: Iterable[str]) -> set[str]:
    """Alike for a singular and its plural."""
    return {word.removesuffix("s") for word in words}


def spelt_out(words: Words) -> Words:
    return tuple(_ABBREVIATIONS.get(word, word) for word in words)


def is_vague(words: Words) -> bool:
    return VAGUE.issuperset(words)


def is_cryptic(name: str) -> bool:
    return len(name) < _SHORTEST_TELLING_NAME and name not in _SHORT_WORDS


def plural(words: Words) -> Words:
    if (
        not words
        or words[-1].endswith(("children", "data", "ed", "ing"))
        or (words[-1][-1] == "s" and words[-1][-2:] != "ss")
    ):
        return words
    last = words[-1]
    if last == "child":
        return (*words[:-1], "children")
    if last[-1] == "y" and last[-2:-1] not in "aeou":
        return (*words[:-1], f"{last[:-1]}ies")
    return (*words[:-1], last + ("es" if last.endswith(("s", "x", "ch", "sh")) else "s"))


def singular(word: str) -> str:
    if word == "children":
        return "child"
    if word.endswith(("sses", "xes", "ches", "shes")):
        return word[:-2]
    return f"{word[:-3]}y" if word.endswith("ies") else word.removesuffix("s")


def words_of(name: Syntax | str) -> Words:
    """Those that a name can take over: no single letters, and none but ASCII."""
    return _words_of(name if isinstance(name, str) else name.text)


@lru_cache(maxsize=4096)
def _words_of(name: str) -> Words:
    return tuple(word for word in subtokens(name) if len(word) > 1) if name.isascii() else ()


def _tested_by_utility(call: Call) -> Syntax | None:
    """`name` of `Strings.isEmpty(name)`."""
    receiver = call.receiver
    is_test = call.name.text.startswith(("is", "has", "equals", "exists"))
    if is_test and receiver and receiver.kind == "identifier" and receiver.text[0].isupper():
        return next(iter(call.arguments), None)
    return None


def _simple(type_: str) -> str:
    return type_.partition("<")[0].rpartition(".")[2].strip()
