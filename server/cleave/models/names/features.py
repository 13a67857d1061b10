"""Turns a passage into the words that a name may copy, each with the part that it plays."""

import re
from collections import Counter
from functools import lru_cache
from typing import NamedTuple, get_args

import numpy as np
from numpy.typing import NDArray

from cleave.java import lexer
from cleave.java.words import subtokens
from cleave.models import lexicon
from cleave.models.names.passages import Outcome, Passage

MOST_WORDS = 80
OUTCOMES: tuple[Outcome, ...] = get_args(Outcome)

# The columns of a row. Each of the last five stays below `LEVELS`.
WORD, FIRST, ROLE, PIECE, COUNT, PLACE, ELSEWHERE = range(7)
"""The word's number; the first row with that word; what its term is; where in the term it
stands; how often and where the term occurs in the code; whether the rest of the host has it."""
WIDTH = 7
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
_OCCASION = _FIRST_OUTCOME + len(OUTCOMES)
_WORD_LIMITS = {_COMMENT: 12, _OCCASION: 8, _STRING: 5, _REMARK: 6}
_WORDS_OF_A_NAME = 6
_KEPT_FIRST = (_CALL, _NEGATED_CALL, _CREATED, _ASSIGNED)

_TERM = re.compile(
    r"""(//[^\r\n]*|/\*[^\r\n]*|"(?:[^"\\\r\n]|\\.)*+"|'.'"""
    r"|(?:new |![\w.]*\.|!)?[A-Za-z_$][\w$]*+(?:\(| ?[-+|]?=(?!=))?"
    r"|[!=]= null|&&|\|\||[!=]=| [<>]=? )"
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
    """The first row tells the outcome; then come the passage's surroundings, and its code."""
    code = passage.code
    if len(code) > _HEAD + _TAIL:
        code = f"{code[:_HEAD]}\n{code[-_TAIL:]}"
    occurrences = _TERM.findall(code)
    counts = Counter(occurrences)
    heading = _heading(passage)
    room = MOST_WORDS - 1 - sum(len(term.words) for term in heading)
    terms = [(term, 0, 0) for term in heading]
    chosen = _most_telling(counts, room)
    for index, spelling in enumerate(chosen):
        place = 1 + 6 * index // len(chosen) + 8 * (spelling in occurrences[-4:])
        terms.append((_term_in_code(spelling), counts[spelling].bit_length(), place))

    words, first = [""], dict[str, int]()
    cells = [0, 0, _FIRST_OUTCOME + OUTCOMES.index(passage.outcome), 0, 0, 0, 0]
    for term, count, place in terms:
        elsewhere, last = term.text in passage.surroundings, len(term.words) - 1
        for piece, word in enumerate(term.words):
            row = first.setdefault(word, len(words))
            position = 2 * piece + (piece == last)
            cells += (term.numbers[piece], row, term.role, position, count, place, elsewhere)
            words.append(word)
    return PassageFeatures(words, np.array(cells, np.int16).reshape(-1, WIDTH))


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
