"""What the search model reads of a method, and of a query."""

import re
from collections import Counter
from collections.abc import Iterator
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cleave.java.model import Method
from cleave.java.words import subtokens
from cleave.models import lexicon

MOST_WORDS = 64
WORD, ROLE = range(2)
"""The columns of a row. A role is a field of the method or a place in the query."""
ROLES = 48

_NAME, _OWNER, _RESULT, _PARAMETERS, _BODY, _QUERY = 1, 7, 8, 9, 10, 16
_NAME_WEIGHT = 4
_SUMMARY_WORDS = 20
_LONGEST_BODY = 20_000
_IDENTIFIER = re.compile(r"[^\W\d]+")
_ENDING = re.compile(r"(?<=\w{3})(?:ies|ied|y|ing|ed|es|(?<!s)s|e)$")

_MARGIN = re.compile(r"^[ \t]*(?:/\*\*|\*(?!/)|///)|\*/$", re.MULTILINE)
_INLINE_TAG = re.compile(r"\{@\w+\s*#?([^{}]*)\}")
_MARKUP = re.compile(r"</?\w[^<>]{0,200}>|&\w+;")
_SENTENCE_END = re.compile(r"\.(?:\s|$)|(?:^|\s)@[a-z]|\n\s*\n")


class Terms(NamedTuple):
    rows: NDArray[np.int16]
    """For the network."""
    stems: Counter[str]
    """For BM25."""


def read_method(method: Method, summary: str = "") -> Terms:
    """The network never saw a summary in training, so its words pass for part of the name."""
    name, described = subtokens(method.name), subtokens(summary)[:_SUMMARY_WORDS]
    body = Counter(_words_in(method.text[:_LONGEST_BODY]))
    parameters = " ".join(f"{p.type} {p.name}" for p in method.parameters)
    roles = [(word, _NAME + place) for place, word in enumerate(name[: _OWNER - _NAME])]
    roles += [(word, _OWNER - 1) for word in described]
    roles += [(word, _OWNER) for word in subtokens(method.owner.name)]
    roles += [(word, _RESULT) for word in subtokens(method.result_type)]
    roles += [(word, _PARAMETERS) for word in dict.fromkeys(subtokens(parameters))]
    roles += [(w, _BODY + min(n.bit_length(), _QUERY - _BODY) - 1) for w, n in body.most_common()]

    stems = Counter(map(_stem, name * _NAME_WEIGHT + described * 2 + subtokens(method.owner.name)))
    for word, count in body.items():
        stems[_stem(word)] += count
    return Terms(_rows(roles), stems)


def read_query(query: str) -> Terms:
    words = subtokens(query)
    roles = list(zip(words, range(_QUERY, ROLES), strict=False))
    return Terms(_rows(roles), Counter(map(_stem, words)))


def summary_of(method: Method) -> str:
    """The first sentence of its Javadoc, as plain text; empty without one."""
    javadoc = "\n".join(c for c in method.preamble.comments if c.startswith(("/**", "///")))
    text = _MARGIN.sub("", "\n".join(javadoc.splitlines()))
    text = _MARKUP.sub(" ", _INLINE_TAG.sub(r"\1", text)).strip()
    return " ".join(_SENTENCE_END.split(text, maxsplit=1)[0].split())


def _rows(roles: list[tuple[str, int]]) -> NDArray[np.int16]:
    cells = [(lexicon.number_of(word), role) for word, role in roles[:MOST_WORDS]]
    return np.array(cells, np.int16).reshape(-1, 2)


def _words_in(code: str) -> Iterator[str]:
    return chain.from_iterable(map(_subtokens, _IDENTIFIER.findall(code)))


_subtokens = lru_cache(maxsize=50_000)(subtokens)


@lru_cache(maxsize=50_000)
def _stem(word: str) -> str:
    """Crude, but `parses`, `parsing` and `parse` meet."""
    return _ENDING.sub("", word)
