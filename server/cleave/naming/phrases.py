"""Reads what code says of itself, in its comments and in its messages."""

import re
from itertools import takewhile

from cleave.java.words import subtokens
from cleave.naming.verbs import LINKS, Words, base_form, is_action, is_verb

_ARTICLES = frozenset("a an the all any our its their this these some each every up".split())  # noqa: SIM905
_OPENINGS = frozenset("now first then next finally also we need to just try lets let so".split())  # noqa: SIM905
_CLAUSE_END = re.compile(r"\. |[,:;(]| - |//")
_MESSAGE = re.compile(
    r"""\"(?:(?:could ?n[o']t|can ?n?[o']t|failed to|unable to|(?:error|problem|exception)"""
    r"""(?: while)?) |(?=[a-z]+ing ))([a-z]+ [a-z ]+)(?=[ -~])""",
    re.IGNORECASE | re.ASCII,
)
_TAG = re.compile(r"^(?:[A-Z]+:|\d+\.) ")
_IDIOMS = {
    "make sure": "ensure",
    "figure out": "determine",
    "work out": "determine",
    "loop through": "process",
    "iterate through": "process",
    "iterate over": "process",
    "set up": "setup",
    "clean up": "cleanup",
    "look up": "lookup",
}
_MOST_WORDS = 4
_HEADING = re.compile(r"[^\W\d_][\w'-]*(?: [\w'-]+){1,6}")


def comment_phrase(comment: str) -> Words:
    """The first clause, up to a preposition: `Loads the cache from disk` is load cache."""
    if not comment or not comment.isascii() or "TODO" in comment:
        return ()
    clause = _first_clause(comment)
    for idiom, verb in _IDIOMS.items():
        clause = clause.replace(idiom, verb).replace(idiom.capitalize(), verb)
    phrase = _phrase(clause)
    # Without a verb in front, only a short heading is about the code as a whole.
    return phrase if phrase and (is_verb(phrase[0]) or len(clause.split()) <= 3) else ()


def heading_of(comment: str) -> str:
    """The first clause in quotes, if it is a few plain words; so no message gets markup from it."""
    clause = _first_clause(comment).rstrip(" .*/")
    is_note = any(tag in comment for tag in ("TODO", "FIXME", "NOTE", "XXX"))
    return f'"{clause}"' if _HEADING.fullmatch(clause) and not is_note else ""


def message_phrases(code: str) -> list[Words]:
    """`"Could not load the cache"` and `"Loading cache"` both tell that it is to load cache."""
    phrases = map(_phrase, _MESSAGE.findall(code))
    return list(dict.fromkeys(each for each in phrases if each[1:] and is_action(each[0])))


def _first_clause(comment: str) -> str:
    return _CLAUSE_END.split(_TAG.sub("", comment.lstrip("/* ")))[0]


def _phrase(prose: str) -> Words:
    words = [word for word in subtokens(prose) if word not in _ARTICLES and len(word) > 1]
    while words and words[0] in _OPENINGS:
        del words[0]
    if not words or words[0] in LINKS:
        return ()
    rest = tuple(takewhile(lambda word: word not in LINKS, words[1:]))
    return (base_form(words[0]), *rest) if len(rest) <= _MOST_WORDS else ()
