"""Finds the subclasses of a class, anywhere in its repository."""

import os
import re
from collections.abc import Container, Iterator, Mapping
from contextlib import suppress
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from cleave.java.model import JavaFile
from cleave.java.outline import parse
from cleave.java.positions import decode, encode
from cleave.java.syntax import Annotation, Syntax, TypeBody, TypeDefinition, VariableDeclaration
from cleave.project.build.checkout import checkout_of, walk
from cleave.project.sources import bytes_of

# These only choose the files that are worth parsing, and err towards too many.
_REST_OF_HEADER = rb"((?:[^{;/]++|/\*.*?\*/|//[^\r\n]*|/)++)"
_AFTER_EXTENDS = re.compile(rb"extends" + _REST_OF_HEADER, re.DOTALL)
_AFTER_DEFAULT = re.compile(rb"default\s" + _REST_OF_HEADER, re.DOTALL)
_AFTER_INTERFACE = re.compile(rb"interface\s+([\w$\x80-\xff]+)")
_WORD = re.compile(rb"[\w$\x80-\xff]+")


class Interface(NamedTuple):
    written: str
    meanings: tuple[str, ...]
    """The qualified names that it may have there. Each hides those after it."""


_Declared = list[tuple[str, list[Interface]]]
"""The qualified names of a file's interfaces, each with those that it extends."""


class Subclass(NamedTuple):
    name: str
    superclass: str
    interfaces: list[Interface]
    """Those that it names itself. Like the superclass, they are without type arguments."""
    package: str
    imports: str
    """Those of its file, as code."""


class Inherited(NamedTuple):
    subclass: str
    interface: Interface
    is_own: bool
    """The repository declares the last of its meanings."""


class Hierarchy:
    """Goes by simple names, so it may also find the kin of a namesake."""

    def __init__(self, times: Mapping[str, int], path: Path, encoding: str) -> None:
        """`times` tells when each source of the file's project was changed. Nothing is read yet."""
        self._times = times
        self._path = path
        self._encoding = encoding

    def read_ahead(self) -> None:
        """Does now what the first question would have to."""
        _ = self._files

    def subclasses(self, name: str, unsaved: JavaFile) -> Iterator[Subclass]:
        """Direct or not, on disk or in the file that is being edited."""
        names, own = [name], _subclasses_in(unsaved)
        for parent in names:
            word = encode(parent, self._encoding)
            saved = (
                _saved_subclasses(path, at, self._encoding)
                for path, at, found in self._files
                if word in found.extended
            )
            for each in chain(own, *saved):
                if each.superclass.rpartition(".")[2] == parent:
                    names += {each.name}.difference(names)
                    yield each

    @property
    def paths(self) -> list[str]:
        """Those of all the sources, in any module."""
        return [path for path, _, _ in self._files]

    def has_default_method(self, name: str) -> bool:
        word = encode(name, self._encoding)
        return any(
            name in _default_methods(path, at, self._encoding)
            for path, at, found in self._files
            if word in found.defaults
        )

    @cached_property
    def lombok_fields(self) -> set[str]:
        """The fields for which Lombok may make methods, in any class."""
        return {
            field
            for path, at, found in self._files
            if found.uses_lombok
            for field in _fields(path, at, self._encoding)
        }

    def interfaces_below(self, name: str, unsaved: JavaFile) -> list[Inherited]:
        """Lists those of the class's subclasses, and what the repository's own extend in turn."""
        heirs = {
            each: heir.name for heir in self.subclasses(name, unsaved) for each in heir.interfaces
        }
        pending, found, edited = list(heirs), [], _interfaces_in(unsaved)
        for each in pending:
            for count, meaning in enumerate(each.meanings, 1):
                if declared := self._declarations(meaning, edited):
                    own = each._replace(meanings=each.meanings[:count])
                    found.append(Inherited(heirs[each], own, is_own=True))
                    above = [other for listed in declared for other in listed if other not in heirs]
                    heirs |= dict.fromkeys(above, heirs[each])
                    pending += above
                    break
            else:
                found.append(Inherited(heirs[each], each, is_own=False))
        return found

    def _declarations(self, interface: str, unsaved: _Declared) -> list[list[Interface]]:
        """Gives what each interface of that qualified name extends."""
        saved = self._declaring.get(encode(interface.rpartition(".")[2], self._encoding), [])
        files = (_saved_interfaces(path, at, self._encoding) for path, at in saved)
        return [extended for name, extended in chain(unsaved, *files) if name == interface]

    @cached_property
    def _declaring(self) -> dict[bytes, list[tuple[str, int]]]:
        files: dict[bytes, list[tuple[str, int]]] = {}
        for path, at, found in self._files:
            for name in found.interfaces:
                files.setdefault(name, []).append((path, at))
        return files

    @cached_property
    def _files(self) -> list[tuple[str, int, "_Mentions"]]:
        others = _sources_in(checkout_of(self._path), known=self._times)
        return [(path, at, _mentions(path, at)) for path, at in (*self._times.items(), *others)]


class _Mentions(NamedTuple):
    extended: frozenset[bytes]
    defaults: frozenset[bytes]
    interfaces: frozenset[bytes]
    uses_lombok: bool


@lru_cache(maxsize=100_000)
def _mentions(path: str, _changed_at: int) -> _Mentions:
    data = bytes_of(path)
    defaults = _AFTER_DEFAULT.findall(data) if b"interface" in data else []
    extended, interfaces = _AFTER_EXTENDS.findall(data), _AFTER_INTERFACE.findall(data)
    return _Mentions(_words(extended), _words(defaults), frozenset(interfaces), b"lombok" in data)


def _words(texts: list[bytes]) -> frozenset[bytes]:
    return frozenset(_WORD.findall(b" ".join(texts)))


@lru_cache(maxsize=10_000)
def _default_methods(path: str, _changed_at: int, encoding: str) -> set[str]:
    methods = parse(decode(bytes_of(path), encoding)).methods
    return {method.name for method in methods if "default" in method.preamble.modifiers}


@lru_cache(maxsize=10_000)
def _saved_interfaces(path: str, _changed_at: int, encoding: str) -> _Declared:
    return _interfaces_in(parse(decode(bytes_of(path), encoding)))


def _interfaces_in(file: JavaFile) -> _Declared:
    return [
        (_qualified(body, file), [_interface(each, file) for each in body.supertypes])
        for body in file.scopes.type_bodies
        if body.owner.kind in ("interface_declaration", "annotation_type_declaration")
    ]


@lru_cache(maxsize=10_000)
def _fields(path: str, _changed_at: int, encoding: str) -> set[str]:
    code = parse(decode(bytes_of(path), encoding)).syntax
    declared = (each for each in code.find(VariableDeclaration) if each.kind == "field_declaration")
    return {declarator.name.text for each in declared for declarator in each.declarators}


@lru_cache(maxsize=10_000)
def _saved_subclasses(path: str, _changed_at: int, encoding: str) -> list[Subclass]:
    return _subclasses_in(parse(decode(bytes_of(path), encoding)))


def _subclasses_in(file: JavaFile) -> list[Subclass]:
    found, imports = [], "".join(each.text for each in file.imports)
    for body in file.scopes.type_bodies:
        if isinstance(owner := body.owner, TypeDefinition) and owner.field("superclass"):
            superclass, *others = body.supertypes
            interfaces = [_interface(each, file) for each in others]
            found.append(
                Subclass(owner.name.text, erased(superclass), interfaces, file.package, imports)
            )
    return found


def _interface(type_: Syntax, file: JavaFile) -> Interface:
    return Interface(erased(type_), tuple(dict.fromkeys(_meanings(type_, file))))


def _meanings(type_: Syntax, file: JavaFile) -> Iterator[str]:
    """Follows Java's scopes outwards from the header of a class."""
    written = erased(type_)
    first, dot, rest = written.partition(".")
    for body in (each for each in type_.ancestors() if isinstance(each, TypeBody)):
        yield f"{_qualified(body, file)}.{written}"
        yield from (f"{m}.{written}" for each in body.supertypes for m in _meanings(each, file))
    imported = [each.name for each in file.imports]
    if named := [name + dot + rest for name in imported if name.endswith(f".{first}")]:
        yield from named
        return
    yield f"{file.package}.{written}".lstrip(".")
    yield from (name[:-1] + written for name in (*imported, "java.lang.*") if name.endswith("*"))
    if dot:
        yield written


def _qualified(body: TypeBody, file: JavaFile) -> str:
    nest = [each.name.text for each in body.ancestors() if isinstance(each, TypeDefinition)]
    return ".".join(filter(None, [file.package, *reversed(nest)]))


def erased(type_: Syntax) -> str:
    """Writes a type without its arguments and annotations."""
    if type_.kind == "generic_type":
        return erased(type_.children[0])
    names = [part for part in type_.children if not isinstance(part, Annotation)]
    return ".".join(map(erased, names)) or type_.text


def _sources_in(top: Path | None, known: Container[str]) -> Iterator[tuple[str, int]]:
    for folder, _, names in walk(top) if top else ():
        for path in (f"{folder}{os.sep}{name}" for name in names if name.endswith(".java")):
            if path not in known:
                with suppress(OSError):
                    yield path, os.stat(path).st_mtime_ns  # noqa: PTH116
