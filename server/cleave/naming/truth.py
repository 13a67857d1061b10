"""Rules that no name may break, however likely it seems."""

from functools import lru_cache

from cleave.naming.facts import Facts
from cleave.naming.nouns import singular
from cleave.naming.verbs import (
    CHECKING,
    LINKS,
    PRODUCING,
    QUESTIONS,
    Words,
    fits,
    is_verb,
    object_of,
)

HARMLESS = (
    QUESTIONS
    | (CHECKING - {"ensure"})
    | {"get", "compute", "calculate", "calc", "find", "determine", "to", "count", "test"}
)
"""Verbs that promise to change nothing."""
GET_OR_CREATE = ("get", "or", "create")
_ASKING = frozenset({"is", "has", "can", "should"})
_PLAIN = ("handle", "process")
_TELLING = frozenset({"report", "warn", "print", "dump", "handle"})
_LEAST_COVER = 0.4
_MOST_WORDS = 6


def is_true(words: Words, facts: Facts) -> bool:
    """Tells whether the verb fits what the code gives, changes and mainly does."""
    verb = words[0]
    if words[:3] == GET_OR_CREATE:
        return facts.gets_or_creates
    if not fits(verb, facts.result) or (facts.writes and verb in HARMLESS):
        return False
    if verb in CHECKING and facts.result == "void" and verb != "ensure":
        return facts.complains or facts.only_logs or "assert" in facts.passage.code
    if verb == "log":
        return facts.only_logs
    if facts.only_logs and facts.result == "void":
        return verb in _TELLING
    return not (_is_minor(verb, facts) or _is_borrowed(verb, facts))


@lru_cache(maxsize=4096)
def reads_well(words: Words) -> bool:
    """Tells whether it is a verb with a fitting object, ends on a noun, and says no word twice."""
    return (
        len(set(map(singular, words))) == len(words) <= _MOST_WORDS
        and any(len(word) > 1 for word in object_of(words))
        and words[-1] not in LINKS
        and is_verb(words[0])
        and _ASKING.isdisjoint(words[1:])
        and not (words[0] in _PLAIN and words[1] in LINKS)
        and not (words[0] in _ASKING and words[-1] in ("exists", "contains"))
        and all(map(str.isascii, words))
    )


def _is_borrowed(verb: str, facts: Facts) -> bool:
    """Adding up a total is no printing, even in `print`."""
    passage = facts.passage
    if passage.outcome != "value" or facts.writes or verb in PRODUCING | QUESTIONS:
        return False
    return verb in facts.host and verb not in f"{passage.comment} {passage.code}".lower()


def _is_minor(verb: str, facts: Facts) -> bool:
    """It is done in one branch only, and other things are done elsewhere."""
    if verb in facts.main_verbs or verb in facts.host[:1] or verb in facts.comment[:1]:
        return False
    if verb in _PLAIN or (facts.result != "void" and verb in ("get", "create")):
        return False
    return 0 < facts.verbs.get(verb, 0) < _LEAST_COVER
