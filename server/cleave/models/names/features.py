"""Turns a passage into the words that a name may copy, each with the part that it plays."""

import re
from collections import Counter
from functools import cache, lru_cache
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from cleave.java import lexer
from cleave.java.positions import encode
from cleave.java.words import subtokens
from cleave.models import lexicon
from cleave.models.names.kinship import kinship_of
from cleave.models.names.passages import Outcome, Passage

_MOST_WORDS = 80
"""Of the heading and the code. At most 38 more tell of what stands around them."""
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

# The columns of a row. Each of the last eight stays below `LEVELS`.
WORD, FIRST, ROLE, PIECE, COUNT, PLACE, ELSEWHERE, SETTING, SPREAD, NAMING = range(10)
"""The word's number; the first row with that word; what its term is; where in the term it
stands; how often and where the term occurs in the code; whether the rest of the host has it;
in what kind of statement, and how deep; how many siblings have the term; and how many have the
word in their names. A sibling's rows hold its likeness in place of the count."""
WIDTH = 10
LEVELS = 32

(
    _HOST,
    _OWNER,
    _COMMENT,
    _RESULT,
    _RESULT_TYPE,
    _INPUT,
    _CALL,
    _CREATED,
    _ASSIGNED,
    _TYPE,
    _VARIABLE,
    _STRING,
    _REMARK,
    _SIGN,
    _NEGATED_CALL,
    _FIRST_OUTCOME,
) = range(1, 17)
_OCCASION, _LOOP, _NEIGHBOUR, _SEQUEL, _SIBLING = (
    _FIRST_OUTCOME + len(OUTCOMES) + n for n in range(5)
)
_WORD_LIMITS = {_COMMENT: 12, _OCCASION: 8, _STRING: 5, _REMARK: 6, _NEIGHBOUR: 4, _SEQUEL: 6}
_WORDS_OF_A_NAME = 6
_KEPT_FIRST = (_CALL, _NEGATED_CALL, _CREATED, _ASSIGNED)

_TERM = re.compile(
    r"""(//[^\r\n]*|/\*[^\r\n]*|"(?:[^"\\\r\n]|\\.)*+"|'.'"""
    r"|(?:new |![\w.]*\.|!)?[A-Za-z_$][\w$]*+(?:\(| ?[-+|]?=(?!=))?"
    r"|[!=]= null|&&|\|\||[!=]=| [<>]=? |[;{}])"
)
_SIGNS = {
    "== null": "null",
    "!= null": "present",
    "==": "equal",
    "!=": "different",
    "&&": "and",
    "||": "or",
    **dict.fromkeys((" < ", " <= "), "less"),
    **dict.fromkeys((" > ", " >= "), "greater"),
}
_SILENT = frozenset({"final", "this", "else", "new", "var", "int", "break"})
_ASIDE, _TEST, _LOOPING, _DECLARING, _ACTING, _RETURNING = range(1, 7)
_OPENINGS = {
    **dict.fromkeys(("log", "logger", "LOG", "LOGGER", "catch", "throw", "assert"), _ASIDE),
    **dict.fromkeys(("if", "if(", "switch", "switch(", "case"), _TEST),
    **dict.fromkeys(("for", "for(", "while", "while("), _LOOPING),
    "return": _RETURNING,
}
_DEEPEST = 3
_HEAD, _TAIL = 1_400, 400


class PassageFeatures(NamedTuple):
    words: list[str]
    rows: NDArray[np.int16]


class _Term(NamedTuple):
    role: int
    words: tuple[str, ...]
    numbers: tuple[int, ...]
    text: str


def read(passage: Passage) -> PassageFeatures:
    """The first row tells the outcome; then come the heading, the code, and what is around."""
    code = passage.code
    if len(code) > _HEAD + _TAIL:
        code = f"{code[:_HEAD]}\n{code[-_TAIL:]}"
    found = _TERM.findall(code)
    settings = _settings(found)
    occurrences = [spelling for spelling in found if spelling in settings]
    counts, heading = Counter(occurrences), _heading(passage)
    kinship = kinship_of(code, passage.siblings)
    terms = [(term, 0, 0, 0) for term in heading]
    chosen = _most_telling(counts, _MOST_WORDS - 1 - sum(len(term.words) for term in heading))
    for index, spelling in enumerate(chosen):
        place = 1 + 6 * index // len(chosen) + 8 * (spelling in occurrences[-4:])
        count = counts[spelling].bit_length()
        terms.append((_term_in_code(spelling), count, place, settings[spelling]))
    terms += [(term, 0, 0, 0) for term in _context(passage)]
    for rank, (sibling, likeness) in enumerate(kinship.alike):
        terms.append((_term(_SIBLING, sibling.name), 16 + int(15 * likeness**0.7), 16 + rank, 0))

    words, first = [""], dict[str, int]()
    cells = [0, 0, _FIRST_OUTCOME + OUTCOMES.index(passage.outcome), *[0] * (WIDTH - PIECE)]
    for term, count, place, setting in terms:
        elsewhere, last = term.text in passage.surroundings, len(term.words) - 1
        spread = _level(kinship.spread.get(encode(term.text), 0)) if setting else 0
        for piece, word in enumerate(term.words):
            row = first.setdefault(word, len(words))
            cells += (term.numbers[piece], row, term.role, 2 * piece + (piece == last), count)
            cells += (place, elsewhere, setting, spread, _level(kinship.naming.get(word, 0)))
            words.append(word)
    return PassageFeatures(words, np.array(cells, np.int16).reshape(-1, WIDTH))


@cache
def _level(count: int) -> int:
    return 1 + min(count.bit_length(), 6)


def _settings(spellings: list[str]) -> dict[str, int]:
    """For each term, the most telling kind of statement that it stands in, and its depth there."""
    settings: dict[str, int] = {}
    kind = depth = 0
    for spelling in spellings:
        if spelling in ";{}":
            kind, depth = 0, max(0, depth + (spelling == "{") - (spelling == "}"))
            continue
        if not kind and spelling[0] != "/" and spelling not in ("else", "final"):
            declares = spelling[0].isupper() or spelling in lexer.KEYWORDS
            kind = _OPENINGS.get(spelling, _DECLARING if declares else _ACTING)
        setting = 1 + (_DEEPEST + 1) * kind + _DEEPEST - min(depth, _DEEPEST)
        if setting > settings.get(spelling, 0):
            settings[spelling] = setting
    return settings


def _context(passage: Passage) -> list[_Term]:
    """What follows tells most of a result, or of a condition."""
    gives = passage.outcome in ("value", "record", "condition")
    return [
        _term(_LOOP, passage.loop),
        *(_term(_NEIGHBOUR, name) for name in passage.neighbours),
        _term(_SEQUEL, passage.sequel if gives else ""),
    ]


def _heading(passage: Passage) -> list[_Term]:
    """At most 68 words, so that the code always has some room."""
    return [
        _term(_HOST, passage.host),
        _term(_OWNER, passage.owner),
        _term(_COMMENT, passage.comment),
        _term(_OCCASION, passage.occasion),
        _term(_RESULT_TYPE, passage.result_type.replace("[]", " array")),
        *(_term(_RESULT, name) for name in passage.results[:2]),
        *(_term(_INPUT, name) for name in passage.inputs[:3]),
    ]


def _most_telling(counts: Counter[str], room: int) -> list[str]:
    """In source order. When there are too many, calls and frequent terms are kept."""
    terms = {spelling: term for spelling in counts if (term := _term_in_code(spelling)).words}
    if sum(len(term.words) for term in terms.values()) <= room:
        return list(terms)
    kept = set()
    for spelling in sorted(terms, key=lambda s: -counts[s] - (terms[s].role in _KEPT_FIRST)):
        room -= len(terms[spelling].words)
        if room < 0:
            break
        kept.add(spelling)
    return [spelling for spelling in terms if spelling in kept]


@lru_cache(maxsize=20_000)
def _term_in_code(spelling: str) -> _Term:
    if spelling in _SIGNS:
        return _term(_SIGN, _SIGNS[spelling])
    if spelling[0] in "/\"'":
        return _term(_REMARK if spelling[0] == "/" else _STRING, spelling)
    name = spelling.rstrip("( =+-|")
    if name in lexer.KEYWORDS or name in _SILENT:
        return _term(_SIGN, "" if name in _SILENT else name)
    if name.startswith("new "):
        return _term(_CREATED, name.removeprefix("new "))
    if name[0] == "!":
        return _term(_NEGATED_CALL, name[1:].rpartition(".")[2])
    if name != spelling:
        return _term(_CALL if spelling[-1] == "(" else _ASSIGNED, name)
    return _term(_TYPE if name[0].isupper() and not name.isupper() else _VARIABLE, name)


def _term(role: int, text: str) -> _Term:
    words = [word for word in subtokens(text[:200]) if word.isascii()]
    del words[_WORD_LIMITS.get(role, _WORDS_OF_A_NAME) :]
    return _Term(role, tuple(words), tuple(map(lexicon.number_of, words)), text)
