"""New code that remembers which parts of it were copied from the old."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass

from cleave.java.syntax import Syntax


@dataclass(frozen=True, slots=True)
class Snippet:
    text: str = ""
    kept: tuple[range, ...] = ()
    """The offsets of the old code in it, in the order in which that reappears."""

    def __add__(self, other: Snippet | str) -> Snippet:
        return joined("", [self, other])

    def __radd__(self, other: str) -> Snippet:
        return joined("", [other, self])


def copied(code: Syntax) -> Snippet:
    return Snippet(code.text, (range(code.start, code.end),))


def joined(separator: str, parts: Iterable[Snippet | str]) -> Snippet:
    snippets = [Snippet(part) if isinstance(part, str) else part for part in parts]
    kept = tuple(offsets for snippet in snippets for offsets in snippet.kept)
    return Snippet(separator.join(snippet.text for snippet in snippets), kept)
