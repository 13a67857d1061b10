"""Describes each method of a class, and each pair of them, in numbers."""

import re
from collections import Counter
from collections.abc import Hashable, Iterable, Sequence
from functools import lru_cache
from itertools import chain, pairwise
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from cleave.analysis.classes import is_accessor, is_constant
from cleave.java.classes import JavaClass, Member
from cleave.java.words import subtokens
from cleave.models.intents import topics
from cleave.models.runtime import Device

Table = NDArray[np.float32]

WORD_BUCKETS = 1024
NAME_WORDS = 4
_CONTRACT = frozenset({"equals", "hashCode", "toString", "clone", "compareTo", "close"})
# It only counts for a model, so it may take a string's text for a comment.
_BANNER = re.compile(rb"(?m)^[ \t]*(?://|/\*(?!\*\s))|\*/\s*/\*|[-=*/#]{8}")
_FARTHEST_CALL = 3


class Bags(NamedTuple):
    """Each is methods × things, with a 1 where the method has the thing."""

    fields: Table
    variables: Table
    """The fields that are not final."""
    written: Table
    constants: Table
    """With nested types."""
    types: Table
    signature: Table
    """The types of its parameters and result."""
    parameters: Table
    inherited: Table
    """Members that the class does not declare."""
    annotations: Table
    name: Table
    words: Table
    identifiers: Table


class Features(NamedTuple):
    methods: Table
    """Methods × numbers."""
    names: NDArray[np.int64]
    """Methods × the first words of their names, hashed."""
    pairs: Table
    """Methods × methods × numbers."""
    bags: Bags
    calls: Table
    """Callers × callees."""
    lines: Table
    is_private: Table
    sections: Table
    """How many heading comments stand above each method."""


def features_of(host: JavaClass, device: Device = "auto") -> Features:
    """The class must have a method."""
    methods = host.methods
    words = [Counter(chain(*map(_words, method.mentions.words))) for method in methods]
    bags = _bags(methods, words)
    place = {method: index for index, method in enumerate(methods)}
    calls = np.zeros((len(methods), len(methods)), np.float32)
    for index, method in enumerate(methods):
        calls[index, [place[callee] for callee in method.calls]] = 1
    gaps = _gaps(host)
    headed = np.array([_BANNER.search(gap) is not None for gap in gaps], np.float32)
    own = np.array([_own_numbers(m, gap) for m, gap in zip(methods, gaps, strict=True)], np.float32)
    sections = headed.cumsum()
    pairs = [
        *chain(*map(_likeness, (*bags, calls, calls.T))),
        *_calling(calls),
        *_layout(methods, own[:, :_TRAITS], sections),
        *_topical(methods, words, device),
    ]
    names = [[*map(_bucket, _words(m.name)), *[0] * NAME_WORDS][:NAME_WORDS] for m in methods]
    return Features(
        np.column_stack([own, headed, *_among_others(host, bags, calls)]).astype(np.float32),
        np.array(names, np.int64),
        np.stack(pairs, 2, dtype=np.float32),
        bags,
        calls,
        np.array([m.last_line - m.first_line + 1 for m in methods], np.float32),
        own[:, 1],
        sections,
    )


def _bags(methods: Sequence[Member], words: Sequence[Iterable[str]]) -> Bags:
    data = [[used for used in method.used if used.kind != "method"] for method in methods]
    state = [[f for f in used if f.kind == "field" and not is_constant(f)] for used in data]
    return Bags(
        fields=_table(state),
        variables=_table([f for f in fields if not f.is_final] for fields in state),
        written=_table(method.writes for method in methods),
        constants=_table(set(a).difference(b) for a, b in zip(data, state, strict=True)),
        types=_table(method.types for method in methods),
        signature=_table([m.type, *(p.type for p in m.parameters)] for m in methods),
        parameters=_table([p.name for p in method.parameters] for method in methods),
        inherited=_table(map(_inherited, methods)),
        annotations=_table([a.simple_name for a in method.annotations] for method in methods),
        name=_table(_words(method.name) for method in methods),
        words=_table(words),
        identifiers=_table(method.mentions.words for method in methods),
    )


def _table(bags: Iterable[Iterable[Hashable]]) -> Table:
    columns: dict[Hashable, int] = {}
    rows = [[columns.setdefault(thing, len(columns)) for thing in bag] for bag in bags]
    table = np.zeros((len(rows), max(1, len(columns))), np.float32)
    table[np.repeat(np.arange(len(rows)), list(map(len, rows))), list(chain(*rows))] = 1
    return table


def _inherited(method: Member) -> list[str]:
    return [each.name for each in method.outside if not each.name[0].isupper()]


def _gaps(host: JavaClass) -> list[bytes]:
    """The comments and blank lines above each method."""
    ends = {b: a.syntax.end for a, b in pairwise(host.members)}
    data, opening = host.file.source.data, host.syntax.body.start
    return [data[ends.get(method, opening) : method.syntax.start] for method in host.methods]


_TRAITS = 6
"""So many of a method's own numbers come first that two methods may have in common."""


def _own_numbers(method: Member, gap: bytes) -> list[float]:
    keywords, marks = method.keywords, {each.simple_name for each in method.annotations}
    outside = method.outside
    counts = (
        method.last_line - method.first_line,
        method.mentions.decisions,
        len(method.parameters),
        len(method.mentions.this),
        sum(each.via == "super" for each in outside),
        sum(each.action == "call" for each in outside),
        sum(user.kind != "method" for user in method.owner.users_of(method)),
        sum(user.kind == "constructor" for user in method.owner.users_of(method)),
    )
    return [
        *(word in keywords for word in ("static", "private", "public", "protected")),
        "Override" in marks,
        b"/**" in gap,
        *(word in keywords for word in ("synchronized", "final")),
        "Deprecated" in marks,
        bool(marks - {"Override", "Deprecated", "SuppressWarnings"}),
        method.body is None,
        is_accessor(method),
        method.type == "void",
        method.type == "boolean",
        method.type.startswith(method.owner.name),
        method.name in _CONTRACT,
        *(count.bit_length() / 3 for count in counts),
    ]


def _among_others(host: JavaClass, bags: Bags, calls: Table) -> list[Table]:
    """Gives columns that tell how a method stands in its class, and what the class is like."""
    methods, subject = host.methods, set(_words(host.name))
    count = len(methods)
    whole = (
        np.log(count) - 3,
        np.log1p(len(host.fields)) - 2,
        sum(method.is_static for method in methods) / count,
        sum(method.is_private for method in methods) / count,
        "abstract" in host.syntax.keywords,
        host.syntax.field("superclass") is not None,
        host.syntax.field("interfaces") is not None,
    )
    columns = [np.full(count, number, np.float32) for number in whole]
    columns.append(np.linspace(-1, 1, count, dtype=np.float32))
    columns.append(np.array([not subject.isdisjoint(_words(m.name)) for m in methods], np.float32))
    for bag in (*bags[:5], bags.inherited, bags.name, bags.words, calls, calls.T):
        sizes = bag.sum(1)
        columns += (np.log1p(sizes) / 2, 2 * bag @ bag.mean(0) / np.maximum(sizes, 1))
    return columns


def _likeness(bag: Table) -> tuple[Table, Table]:
    """Gives the cosine of two methods' bags, and a sum in which a thing is shared among users."""
    users = np.maximum(bag.sum(0), 1)
    weights = np.log((len(bag) + 1) / users) ** 2
    norms = np.sqrt(bag @ weights) + 1e-6
    shared = users > 1
    bag, users, weights = bag[:, shared], users[shared], weights[shared]
    cosines = (bag * weights) @ bag.T / norms / norms[:, None]
    return 2 * cosines, np.log1p((bag / (users - 1)) @ bag.T)


def _calling(calls: Table) -> list[Table]:
    reach = calls
    for _ in range(_FARTHEST_CALL - 1):
        reach = np.minimum(reach + reach @ calls, 1)
    share_of_callers = calls / np.maximum(calls.sum(0), 1)
    return [each for one in (calls, reach, share_of_callers) for each in (one, one.T)]


def _layout(methods: Sequence[Member], traits: Table, sections: Table) -> list[NDArray[np.generic]]:
    index = np.arange(len(methods), dtype=np.float32)
    distance = np.abs(index - index[:, None])
    split = [_words(method.name) or ("",) for method in methods]
    parts = ([hash(words[part]) for words in split] for part in _NAME_PARTS)
    return [
        distance == 0,
        distance == 1,
        np.log1p(distance) / 2,
        distance / len(methods),
        index > index[:, None],
        np.log1p(np.abs(sections - sections[:, None])),
        *(column == column[:, None] for column in (*map(np.array, parts), *traits.T)),
    ]


_NAME_PARTS = (slice(None), slice(1), slice(1, None), slice(-1, None))


def _topical(methods: Sequence[Member], words: list[Counter[str]], device: Device) -> list[Table]:
    """Tells how alike the statement encoder finds two methods' names, and their telling words."""
    users = Counter(chain(*words))
    telling = [sorted(each, key=lambda word: users[word] / each[word]) for each in words]
    vectors = topics([*(_words(method.name) for method in methods), *telling], device)
    found = []
    for half in np.split(vectors, 2):
        centred = half - half.mean(0)
        centred /= np.linalg.norm(centred, axis=1, keepdims=True) + 1e-3
        found.append(2 * centred @ centred.T)
    return found


@lru_cache(maxsize=20_000)
def _words(identifier: str) -> tuple[str, ...]:
    return tuple(subtokens(identifier))


def _bucket(word: str) -> int:
    return 1 + crc32(word.encode("utf-8", "replace")) % (WORD_BUCKETS - 1)
