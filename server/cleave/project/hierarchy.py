"""Finds the subclasses of a class, anywhere in its repository."""

import os
import re
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from cleave.java.model import JavaFile
from cleave.java.outline import parse
from cleave.java.positions import decode, encode
from cleave.java.syntax import Annotation, Syntax, TypeDefinition
from cleave.project.build.finding import checkout_of
from cleave.project.build.model import Project, source_times

# These only choose the files that are worth parsing, and err towards too many.
_COMMENT = rb"/\*.*?\*/|//[^\r\n]*"
_AFTER_EXTENDS = re.compile(rb"extends((?:%b|[^{;]){1,400})" % _COMMENT, re.DOTALL)
_AFTER_DEFAULT = re.compile(rb"default\s((?:%b|[^{;]){1,400})" % _COMMENT, re.DOTALL)
_WORD = re.compile(rb"[\w$\x80-\xff]+")


class Subclass(NamedTuple):
    file: JavaFile
    interfaces: list[str]
    """Those that it names itself, without type arguments."""


class Hierarchy:
    """Goes by simple names, so it may also find the kin of a namesake."""

    def __init__(self, project: Project, path: Path, encoding: str) -> None:
        self._encoding = encoding
        times = source_times(project) | dict(_sources_in(checkout_of(path)))
        self._files = {name: (at, _mentions(name, at)) for name, at in times.items()}

    def subclasses(self, name: str, unsaved: JavaFile) -> Iterator[Subclass]:
        """Direct or not, on disk or in the file that is being edited."""
        names = [name]
        for parent in names:
            word = encode(parent, self._encoding)
            paths = [path for path, (_, found) in self._files.items() if word in found.extended]
            for file in (unsaved, *map(self._parsed, paths)):
                for own, superclass, interfaces in _derived_classes(file):
                    if superclass.rpartition(".")[2] == parent:
                        names += {own}.difference(names)
                        yield Subclass(file, interfaces)

    def has_default_method(self, name: str) -> bool:
        word = encode(name, self._encoding)
        paths = (path for path, (_, found) in self._files.items() if word in found.defaults)
        return any(
            method.name == name and "default" in method.preamble.modifiers
            for path in paths
            for method in self._parsed(path).methods
        )

    def _parsed(self, path: str) -> JavaFile:
        return _parsed(path, self._files[path][0], self._encoding)


class _Mentions(NamedTuple):
    extended: frozenset[bytes]
    defaults: frozenset[bytes]


@lru_cache(maxsize=100_000)
def _mentions(path: str, _changed_at: int) -> _Mentions:
    data = _bytes(path)
    defaults = _AFTER_DEFAULT.findall(data) if b"interface" in data else []
    return _Mentions(_words(_AFTER_EXTENDS.findall(data)), _words(defaults))


def _words(texts: list[bytes]) -> frozenset[bytes]:
    return frozenset(_WORD.findall(b" ".join(texts)))


@lru_cache(maxsize=16)
def _parsed(path: str, _changed_at: int, encoding: str) -> JavaFile:
    return parse(decode(_bytes(path), encoding))


@lru_cache(maxsize=16)
def _derived_classes(file: JavaFile) -> list[tuple[str, str, list[str]]]:
    """The name, superclass and interfaces of each."""
    found = []
    for definition in file.syntax.find(TypeDefinition):
        if definition.field("superclass"):
            superclass, *interfaces = map(_erased, definition.body.supertypes)
            found.append((definition.name.text, superclass, interfaces))
    return found


def _erased(type_: Syntax) -> str:
    if type_.kind == "generic_type":
        return _erased(type_.children[0])
    names = [part for part in type_.children if not isinstance(part, Annotation)]
    return ".".join(map(_erased, names)) or type_.text


def _bytes(path: str) -> bytes:
    with suppress(OSError):
        return Path(path).read_bytes() if Path(path).is_file() else b""
    return b""


def _sources_in(top: Path | None) -> Iterator[tuple[str, int]]:
    for folder, folders, names in os.walk(top) if top else ():
        folders[:] = [name for name in folders if name[0] != "." and name != "node_modules"]
        for path in (f"{folder}{os.sep}{name}" for name in names if name.endswith(".java")):
            with suppress(OSError):
                yield path, os.stat(path).st_mtime_ns  # noqa: PTH116
