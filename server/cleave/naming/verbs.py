"""Which first words fit which results."""

from functools import cache
from pathlib import Path
from typing import Literal

Words = tuple[str, ...]
Result = Literal["void", "boolean", "value"]

QUESTIONS = frozenset(
    """is are was has have can should must may does needs requires contains matches supports
    allows accepts exceeds starts ends uses""".split()  # noqa: SIM905
)
CHECKING = frozenset({"check", "validate", "verify", "ensure"})
PRODUCING = frozenset(
    """get find determine to new create build make compute calculate parse read load resolve
    convert extract generate collect decode encode select fetch format lookup count""".split()  # noqa: SIM905
)
MUTATING = frozenset(
    """add put remove set write append insert delete poll pop push offer register store save send
    update clear cancel schedule rename mkdir mkdirs change submit start execute mark
    recover""".split()  # noqa: SIM905
)
LINKS = frozenset(
    """a an the and or if of to in on at by for from with is are was be not no as into when that
    so but because since which it we has have will can should using before after unless while
    there they them here then otherwise""".split()  # noqa: SIM905
)
"""Words that join others, and with which no name can end."""
_GIVING = frozenset({"get", "find", "determine", "to", "new"})
_NEVER_BOOLEAN = frozenset({"get", "to", "new", "create", "build", "make", "set"})
_STAND_INS: dict[Result, dict[str, str]] = {
    "void": {"get": "collect", "find": "collect", "determine": "update", "to": "convert"},
    "boolean": {"get": "determine"},
    "value": {"set": "resolve"},
}
_PLAINEST: dict[Result, str] = {"void": "handle", "boolean": "check", "value": "compute"}


def fits(verb: str, result: Result) -> bool:
    if verb in QUESTIONS:
        return result == "boolean"
    if result == "void" and verb in _GIVING:
        return False
    if result == "boolean" and verb in _NEVER_BOOLEAN:
        return False
    return is_verb(verb) and (result, verb) != ("value", "set")


def is_verb(word: str) -> bool:
    return word in _actions() or word in _GIVING or word in QUESTIONS


def is_action(word: str) -> bool:
    """It can follow `can`, `should` or `try`."""
    return word in _actions() and word not in ("maybe", "try")


def with_fitting_verb(words: Words, result: Result) -> Words:
    verb = words[0]
    if fits(verb, result):
        return words
    return (_STAND_INS[result].get(verb, _PLAINEST[result]), *object_of(words))


def base_form(word: str) -> str:
    """`load` for `loads` and `loading`; any other word stays as it is."""
    stem = word.removesuffix("ing")
    forms = (word, word.removesuffix("s"), word.removesuffix("es"), stem, f"{stem}e", stem[:-1])
    return next(filter(is_action, forms if stem != word else forms[:3]), word)


def object_of(words: Words) -> Words:
    """What is left of a name without its verb."""
    while words and words[0] in ("maybe", "try", "do") and len(words) > 1 and is_verb(words[1]):
        words = words[1:]
    return words[1:] if words and is_verb(words[0]) else words


@cache
def _actions() -> frozenset[str]:
    return frozenset(Path(__file__).with_name("verbs.txt").read_text("ascii").split())
