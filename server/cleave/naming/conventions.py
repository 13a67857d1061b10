"""How a file spells the names of its methods, and which names it has used up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from weakref import WeakKeyDictionary

from cleave.java import lexer
from cleave.java.model import Method
from cleave.java.positions import Source

_OBJECT_METHODS = frozenset(
    "clone equals finalize getClass hashCode notify notifyAll toString wait yield".split()  # noqa: SIM905
)
_PRIVATE_METHOD = re.compile(r"private [^=;(){}]*?([\w$]+)\s*\(")
_SNAKE_CASE = re.compile(r"[a-z]+(?:_[a-z0-9]+)+")
_FEWEST_EXAMPLES = 2


@dataclass(frozen=True, slots=True)
class Conventions:
    text: str
    prefix: str
    """Some projects mark private methods with an underscore."""
    snake_case: bool
    verbs: frozenset[str]
    """Those that its private methods start with."""

    def spell(self, words: Sequence[str]) -> str:
        if self.snake_case:
            return self.prefix + "_".join(words)
        return self.prefix + words[0] + "".join(word.capitalize() for word in words[1:])

    def allows(self, name: str) -> bool:
        """It is legal in any encoding, and the file neither declares nor calls such a method.

        A call on some other object does not count: no new method can capture it.
        """
        if not name.isascii() or not lexer.is_identifier(name) or name in _OBJECT_METHODS:
            return False
        uses = _uses(self.text, name)
        return not any(map(_is_own_method, uses))


def conventions_of(method: Method) -> Conventions:
    source = method.source
    if source not in _known:
        _known[source] = _read(source.text)
    return _known[source]


_known = WeakKeyDictionary[Source, Conventions]()


def _read(text: str) -> Conventions:
    names = {name for name in _PRIVATE_METHOD.findall(text) if not name[0].isupper()}
    bare = [name.lstrip("_") for name in names]

    def is_usual(count: int) -> bool:
        return count >= _FEWEST_EXAMPLES and 2 * count > len(names)

    return Conventions(
        text,
        "_" if is_usual(sum(name[0] == "_" for name in names)) else "",
        is_usual(sum(bool(_SNAKE_CASE.fullmatch(name)) for name in bare)),
        frozenset(re.split("[^a-z]", name)[0] for name in bare),
    )


_NEARBY = 80
_ON_ANOTHER_OBJECT = re.compile(r"(?<!\bthis)(?<!\bsuper)(?<!\s)\s*\.\s*\Z|[\w$]\Z")
_ARGUMENTS = re.compile(r"\s*[(/]")


def _uses(text: str, name: str) -> list[tuple[str, str]]:
    """What stands before and after each occurrence."""
    uses, start = [], text.find(name)
    while start >= 0:
        end = start + len(name)
        uses.append((text[max(start - _NEARBY, 0) : start], text[end : end + _NEARBY]))
        start = text.find(name, end)
    return uses


def _is_own_method(use: tuple[str, str]) -> bool:
    before, after = use
    if before.endswith("::"):
        return not after[:1].isalnum()
    return bool(_ARGUMENTS.match(after)) and not _ON_ANOTHER_OBJECT.search(before)
