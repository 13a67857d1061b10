"""The other methods of a file. They show its words, and what it calls code of each kind."""

from bisect import bisect_left
from functools import cached_property, lru_cache
from weakref import WeakKeyDictionary

from cleave.java.model import Method
from cleave.java.outline import parse
from cleave.java.positions import Source, encode
from cleave.java.scopes import Scopes
from cleave.java.words import subtokens

_REACH = 30
"""Methods on each side. So a name costs the same in a file of any size."""
_WORDS_APART = bytes(
    byte if chr(byte).isalnum() or chr(byte) in "_$" else ord(" ") for byte in range(256)
)


class Sibling:
    def __init__(self, name: str, start: int, body: bytes) -> None:
        self.name, self.start, self._body = name, start, body

    @cached_property
    def words(self) -> list[str]:
        """Of its name."""
        return subtokens(self.name)

    @cached_property
    def terms(self) -> frozenset[bytes]:
        """Of its body."""
        return terms_in(self._body)

    def reads_as(self, other: "Sibling") -> bool:
        return self.name == other.name and (self._body == other._body or self.terms == other.terms)


def siblings_of(method: Method) -> list[Sibling]:
    """Those near it in its whole file, but for its overloads."""
    whole = method.source.whole
    if whole not in _known:
        _known[whole] = _methods_in(scopes_of_whole(method))
    every = _known[whole]
    start = method.start if whole is method.source else whole.data.find(encode(method.text[:200]))
    place = bisect_left(every, start, key=lambda sibling: sibling.start)
    near = every[max(0, place - _REACH) : place + _REACH]
    return [sibling for sibling in near if sibling.name != method.name]


def have_like_siblings(old: Method, new: Method) -> bool:
    """Tells whether the naming model learns the same from those of both."""
    before, after = siblings_of(old), siblings_of(new)
    return len(before) == len(after) and all(map(Sibling.reads_as, before, after))


def scopes_of_whole(method: Method) -> Scopes:
    """Those of its file, even if it was parsed from an excerpt."""
    whole = method.source.whole
    return method.scopes if whole is method.source else _scopes_of(whole.text)


def terms_in(code: bytes) -> frozenset[bytes]:
    """Its identifiers, keywords and numbers, and the words of its comments and strings."""
    return frozenset(code.translate(_WORDS_APART).split())


_known = WeakKeyDictionary[Source, list[Sibling]]()


@lru_cache(maxsize=1)
def _scopes_of(text: str) -> Scopes:
    return parse(text).scopes


def _methods_in(scopes: Scopes) -> list[Sibling]:
    """Those of local classes are left out: they are part of another method."""
    members = (m for type_ in scopes.type_bodies if not type_.is_local for m in type_.members)
    found = [
        Sibling(name.text, member.start, encode(body.text))
        for member in members
        if member.kind == "method_declaration"
        and (name := member.field("name"))
        and (body := member.field("body"))
    ]
    return sorted(found, key=lambda sibling: sibling.start)
