"""Words for what a span works on, and for what its method does."""

from cleave.analysis.spans.model import Span
from cleave.java.body import Variable
from cleave.java.words import subtokens
from cleave.naming.verbs import Words, is_action

_SHORTEST_TELLING_NAME = 4
_PRIMITIVES = {
    "int": "index",
    "long": "value",
    "short": "value",
    "float": "value",
    "double": "value",
    "char": "char",
    "byte": "byte",
    "boolean": "flag",
    "Object": "value",
    "String": "text",
}


def subject_of(span: Span) -> Words:
    """The input that it uses most; of equals, the one declared last."""
    uses = {variable: _uses(variable, span) for variable in span.parameters}
    inputs = sorted(uses, key=lambda variable: (-uses[variable], -variable.start))
    return next(filter(None, map(_noun, inputs)), ("state",))


def host_action(span: Span) -> Words:
    """Its method's name, if that can follow `should`: `flushBuffer` can, `size` cannot."""
    words = tuple(subtokens(span.method.name))
    if len(words) > 1 and words[0] in ("do", "maybe", "try"):
        words = words[1:]
    if words[:1] == ("on",):
        words = ("handle", *words[1:])
    named = span.method.kind == "method" and not span.in_lambda and span.method.name.isascii()
    return words[:4] if named and words and is_action(words[0]) else ()


def _uses(variable: Variable, span: Span) -> int:
    """Counts how often it is a receiver, an argument or a whole condition."""
    code = span.method.syntax.at(span.start, span.end)
    names = (name for name in code.names(variable.name) if span.start <= name.start < span.end)
    users = ((name, name.parent) for name in names if not name.is_qualified)
    return sum(
        user.field("object") == name or user.kind in ("argument_list", "parenthesized_expression")
        for name, user in users
        if user
    )


def _noun(variable: Variable) -> Words:
    """`e` or `sb` says less than its type."""
    name = variable.name
    if len(name) < _SHORTEST_TELLING_NAME and name != "key":
        type_ = variable.type.partition("<")[0].rpartition(".")[2]
        name = _PRIMITIVES.get(type_, "array" if "[" in type_ else type_)
    return tuple(word for word in subtokens(name) if len(word) > 1 and word.isascii())[-2:]
