"""The types that sources name. This only tells where to look for them; the compiler decides."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

from cleave.java import lexer
from cleave.java.model import JavaFile
from cleave.java.syntax import Name

ALL = "*"
_HEAD_BYTES = 1 << 15
_IN_THE_HEAD = re.compile(
    rb'/\*.*?(?:\*/|\Z)|//[^\r\n]*|"(?:\\.|[^"\\])*"?'
    rb"|\b(package|import)\s+(?:static\s+)?([\w$.]+\*?)\s*;"
    rb"|(?<![\w$.])(class|interface|enum|record)\s",
    re.DOTALL,
)
_QUALIFIED = re.compile(r"(?<![\w$.])((?:[a-z_][\w$]*\.)+)([A-Z][\w$]*)")


class Imported(NamedTuple):
    package: str
    name: str
    """That of a top-level type, or `ALL`."""

    def __str__(self) -> str:
        return f"{self.package}.{self.name}"


class Head(NamedTuple):
    package: str
    imports: frozenset[Imported]


def head_of(path: str) -> Head:
    """Reads the start of a saved file, far faster than a parser could."""
    try:
        return _head(path, os.stat(path).st_mtime_ns)  # noqa: PTH116
    except OSError:
        return Head("", frozenset())


def imports_of(file: JavaFile) -> set[Imported]:
    return set(filter(None, (_imported(each.name) for each in file.imports)))


def supertypes_in(file: JavaFile) -> Iterator[tuple[str, Imported]]:
    """Yields the name of each of its classes, with what a supertype of that may be."""
    imported = {each.name: each for each in imports_of(file)}
    for body in file.scopes.type_bodies:
        if own := body.owner.field("name"):
            for name in (name.text for each in body.supertypes for name in each.find(Name)):
                yield own.text, imported.get(name, Imported(file.package, name))


def qualified_in(file: JavaFile) -> set[Imported]:
    """Finds what may be the qualified name of a type in its code."""
    found = _QUALIFIED.findall(lexer.blank_comments_and_literals(file.source.text))
    return {Imported(qualifier[:-1], name) for qualifier, name in found}


@lru_cache(maxsize=4)  # `fix` may be at as many files.
def perhaps_named_in(file: JavaFile) -> set[Imported]:
    """Adds to those what may be a type of its own package."""
    words = file.words.difference(each.name for each in imports_of(file)) if file.package else ()
    return qualified_in(file) | {Imported(file.package, w) for w in words if w[0].isupper()}


@lru_cache(maxsize=100_000)
def _head(path: str, _changed_at: int) -> Head:
    data = b""
    with suppress(OSError):
        if Path(path).is_file():
            with Path(path).open("rb") as stream:
                data = stream.read(_HEAD_BYTES).removeprefix(b"\xef\xbb\xbf")
    before_types = takewhile(lambda each: not each[3], _IN_THE_HEAD.finditer(data))
    found = [(each[1], each[2].decode()) for each in before_types if each[1]]
    imports = (_imported(name) for word, name in found if word == b"import")
    package = next((name for word, name in found if word == b"package"), "")
    return Head(package, frozenset(filter(None, imports)))


@lru_cache(maxsize=100_000)
def _imported(name: str) -> Imported | None:
    *parts, last = name.split(".")
    at = next(
        (index for index, part in enumerate(parts) if index and part[:1].isupper()), len(parts)
    )
    return Imported(".".join(parts[:at]), [*parts, last][at]) if parts else None
