"""How a file spells the names of its methods, and which names it has used up."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import cached_property, partial
from weakref import WeakKeyDictionary

from cleave.java import lexer
from cleave.java.model import Method
from cleave.java.positions import Source
from cleave.java.scopes import Scopes
from cleave.java.syntax import Syntax
from cleave.models.names.siblings import scopes_of_whole, terms_in

_OBJECT_METHODS = frozenset(
    "clone equals finalize getClass hashCode notify notifyAll toString wait yield".split()  # noqa: SIM905
)
_SNAKE_CASE = re.compile(r"[a-z]+(?:_[a-z0-9]+)+")
_FEWEST_EXAMPLES = 2


@dataclass(frozen=True, slots=True)
class Conventions:
    """Equal for two files of one style."""

    prefix: str
    """Some projects mark private methods with an underscore."""
    snake_case: bool
    verbs: frozenset[str]
    """Those that its private methods start with."""
    is_taken: Callable[[str], bool] = field(compare=False)

    def spell(self, words: Sequence[str]) -> str:
        if self.snake_case:
            return self.prefix + "_".join(words)
        return self.prefix + words[0] + "".join(word.capitalize() for word in words[1:])

    def allows(self, name: str) -> bool:
        """Tells whether a name is free, and legal in any encoding."""
        return name.isascii() and lexer.is_identifier(name) and not self.is_taken(name)


def conventions_of(method: Method) -> Conventions:
    """Reads those of the method's whole file, once."""
    whole, scopes = method.source.whole, scopes_of_whole(method)
    if whole not in _known:
        _known[whole] = _File(whole, scopes)
    file = _known[whole]
    is_taken = partial(file.is_taken, scopes.root)
    return Conventions(file.prefix, file.snake_case, file.verbs, is_taken)


class _File:
    """It holds nothing that refers to its source, so that the cache lets go of both."""

    def __init__(self, source: Source, scopes: Scopes) -> None:
        private = _private_methods(scopes)
        bare = [name.lstrip("_") for name in private]

        def is_usual(count: int) -> bool:
            return count >= _FEWEST_EXAMPLES and 2 * count > len(private)

        self.prefix = "_" if is_usual(sum(name.startswith("_") for name in private)) else ""
        self.snake_case = is_usual(sum(bool(_SNAKE_CASE.fullmatch(name)) for name in bare))
        self.verbs = frozenset(re.split("[^a-z]", name)[0] for name in bare)
        self._data = source.data
        self._taken = dict.fromkeys(_OBJECT_METHODS, True)

    @cached_property
    def _words(self) -> frozenset[bytes]:
        return terms_in(self._data)

    def is_taken(self, root: Syntax, name: str) -> bool:
        """Tells whether it declares or calls such a method. It is searched only for its words."""
        if name not in self._taken and name.encode() in self._words:
            self._taken[name] = any(each.role == "method" for each in root.names(name))
        return self._taken.get(name, False)


_known = WeakKeyDictionary[Source, _File]()


def _private_methods(scopes: Scopes) -> set[str]:
    members = (member for body in scopes.type_bodies for member in body.members_with("private"))
    names = (member.field("name") for member in members if member.kind == "method_declaration")
    return {name.text for name in names if name}
