"""How a file spells the names of its methods, and which names it has used up."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from weakref import WeakKeyDictionary

from cleave.java import lexer
from cleave.java.model import Method
from cleave.java.outline import parse
from cleave.java.positions import Source
from cleave.java.syntax import Declaration, Syntax

_OBJECT_METHODS = frozenset(
    "clone equals finalize getClass hashCode notify notifyAll toString wait yield".split()  # noqa: SIM905
)
# A call on some other object is left out: no new method can capture it.
_OWN_METHODS = """
    (method_declaration) @declared
    (method_invocation !object name: (_) @called)
    (method_invocation object: [(this) (super) (field_access field: (this))] name: (_) @called)
    (method_invocation (super) name: (_) @called)
    (method_reference "::" (identifier) @called)
"""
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
    taken: frozenset[str] = field(compare=False)
    """The names of the methods that it declares, or calls as its own."""

    def spell(self, words: Sequence[str]) -> str:
        if self.snake_case:
            return self.prefix + "_".join(words)
        return self.prefix + words[0] + "".join(word.capitalize() for word in words[1:])

    def allows(self, name: str) -> bool:
        """Tells whether a name is free, and legal in any encoding."""
        return name.isascii() and lexer.is_identifier(name) and name not in self.taken


def conventions_of(method: Method) -> Conventions:
    """Reads those of the method's whole file, once."""
    whole = method.source.whole
    if whole not in _known:
        root = method.scopes.root if whole is method.source else parse(whole.text).syntax
        _known[whole] = _read(root)
    return _known[whole]


_known = WeakKeyDictionary[Source, Conventions]()


def _read(root: Syntax) -> Conventions:
    taken, private = set(_OBJECT_METHODS), set[str]()
    for found in root.select(_OWN_METHODS):
        name = (found.field("name") or found).text
        taken.add(name)
        if isinstance(found, Declaration) and "private" in found.keywords:
            private.add(name)
    bare = [name.lstrip("_") for name in private]

    def is_usual(count: int) -> bool:
        return count >= _FEWEST_EXAMPLES and 2 * count > len(private)

    return Conventions(
        "_" if is_usual(sum(name.startswith("_") for name in private)) else "",
        is_usual(sum(bool(_SNAKE_CASE.fullmatch(name)) for name in bare)),
        frozenset(re.split("[^a-z]", name)[0] for name in bare),
        frozenset(taken),
    )
