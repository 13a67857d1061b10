"""Finds the project's own declarations that rest on a missing type.

Where those are used the compiler reports nothing, and yet may be wrong. It takes a class whose
supertype is missing for a plain object: no exception, and without the overloads and fields that it
inherits. And it takes a constant whose value is missing for a variable.
"""

import re
from collections.abc import Callable, Collection, Iterator, Mapping
from functools import cached_property, lru_cache
from pathlib import Path
from typing import NamedTuple

from cleave.java import lexer
from cleave.java.model import JavaFile, Method
from cleave.java.outline import parse
from cleave.java.positions import decode
from cleave.java.scopes import CONSTANT_TYPES
from cleave.java.syntax import (
    Call,
    Creation,
    Name,
    Syntax,
    TypeBody,
    TypeDefinition,
    VariableDeclaration,
)
from cleave.project.sources import bytes_of

# These only choose the files that are worth parsing, and err towards too many.
_HEADER = re.compile(r"(?:class|interface|enum|record) ([\w$]+)([^{;]*)")
_CONSTANT = re.compile(
    r"(?:String|boolean|byte|char|short|int|long|float|double) [\w$]+(?: ?, ?[\w$]+)* ?=(.*)"
)
_IMPORT = re.compile(r"import (static )?([\w$.]+)\.([\w$]+|\*) ?;")
_PACKAGE = re.compile(r"package ([\w$.]+) ?;")
_DOTTED = re.compile(r"[^\W\d][\w$]*(?:\.[\w$]+)*")
_CAPITALIZED = re.compile(r"[A-Z][\w$]*")
_ENDS_A_SIGNATURE = ("_declaration", "_declarator", "block", "_body", "program")


class Doubts:
    """Goes by simple names, so it may also doubt a namesake."""

    def __init__(self, times: Mapping[str, int], encoding: str) -> None:
        """`times` tells when each source of the project was changed."""
        self._encoding = encoding
        self._times = times
        self._names: set[str] | None = None
        """Those of the classes and constants in doubt."""

    def read_ahead(self) -> None:
        """Does now what the first question would have to."""
        _ = self._files

    def about(self, file: JavaFile, host: Method, absent: Callable[[set[str]], set[str]]) -> str:
        """Gives a name by which the method may reach such a declaration; else it is empty.

        `absent` picks, of qualified names of types, those that the compiler does not find.
        """
        if self._names is None:
            self._names = self._find(absent)
        if not self._names:
            return ""
        around = (each for each in host.syntax.ancestors() if isinstance(each, TypeDefinition))
        imported = (
            part for each in file.imports if each.is_static for part in each.name.split(".")
        )
        used = {*host.tokens, *(each.name.text for each in around), *imported}
        return min(used & self._names, default="") or next(self._members_among(used), "")

    @cached_property
    def _files(self) -> list[tuple[str, int, "_Leads"]]:
        return [(path, at, _leads(path, at, self._encoding)) for path, at in self._times.items()]

    @cached_property
    def _declared(self) -> set[str]:
        return {name for _, _, leads in self._files for name in leads.declared}

    def _members_among(self, used: set[str]) -> Iterator[str]:
        """Yields the fields and methods that give, take or throw an object of a doubtful class."""
        classes = self._declared.intersection(self._names or ())
        for path, at, _ in self._files if classes else ():
            if words := _capitalized(path, at, self._encoding) & classes:
                yield from sorted(_members_with(path, at, self._encoding, words) & used)

    def _find(self, absent: Callable[[set[str]], set[str]]) -> set[str]:
        own = {
            f"{outer}.{name}"
            for path, _, leads in self._files
            for outer in (leads.package, f"{leads.package}.{Path(path).stem}")
            for name in leads.declared
        }
        asked = [list(leads.candidates(self._declared, own)) for _, _, leads in self._files]
        gone = absent({name for each in asked for _, names in each for name in names})
        missing = [{word for word, names in each if gone.issuperset(names)} for each in asked]
        found, count = set[str](), -1
        while count < len(found):
            count = len(found)
            for (path, at, leads), words in zip(self._files, missing, strict=True):
                if words or not found.isdisjoint(leads.words):
                    found.update(
                        name
                        for name, needs in _foundations(path, at, self._encoding)
                        if not (needs.isdisjoint(words) and needs.isdisjoint(found))
                    )
        return found


class _Leads(NamedTuple):
    package: str
    declared: frozenset[str]
    imports: dict[str, str]
    """The type that brings each simple name."""
    on_demand: list[str]
    statics_on_demand: list[str]
    names: frozenset[str]
    """Those in the headers of classes, and with an `=` before them those in constants."""
    words: frozenset[str]

    def candidates(self, declared: set[str], own: set[str]) -> Iterator[tuple[str, list[str]]]:
        """Yields each word that may name a type from outside, with the types that it may be."""
        for name in self.names:
            first, *rest = parts = name.lstrip("=").split(".")
            capital = next((at for at, part in enumerate(parts) if part[0].isupper()), 0)
            if first in self.imports:
                word, types = first, [self.imports[first]]
            elif capital:
                word, types = parts[capital], [".".join(parts[: capital + 1])]
            elif name[0] == "=" and not rest:
                yield from (
                    (first, [type_]) for type_ in self.statics_on_demand if type_ not in own
                )
                continue
            elif first[0].isupper() and len(first) > 1 and first not in declared:
                # It may also be a member type that some class here inherits.
                around = ("java.lang", self.package, *self.on_demand, *self._supertypes(first))
                word, types = first, [f"{each}.{first}" for each in around if each]
            else:
                continue
            if own.isdisjoint(types):
                yield word, types

    def _supertypes(self, other: str) -> Iterator[str]:
        yield "java.util.Map"
        yield from (self.imports[name] for name in self.names - {other} if name in self.imports)


@lru_cache(maxsize=100_000)
def _leads(path: str, _changed_at: int, encoding: str) -> _Leads:
    words = lexer.bare(decode(bytes_of(path), encoding)).split()
    text = " ".join(words).replace(" .", ".").replace(". ", ".")
    headers, imports = _HEADER.findall(text), _IMPORT.findall(text)
    may_lack_final = "interface " in text or "lombok" in text
    statements = (each for each in text.split(";") if may_lack_final or "final " in each)
    values = (value for each in statements if "=" in each for value in _CONSTANT.findall(each))
    names = {name for _, header in headers for name in _DOTTED.findall(header)}
    names |= {f"={name}" for value in values for name in _DOTTED.findall(value)}
    package = _PACKAGE.search(text)
    return _Leads(
        package[1] if package else "",
        frozenset(name for name, _ in headers),
        {last: head if static else f"{head}.{last}" for static, head, last in imports},
        [head for _, head, last in imports if last == "*"],
        [head for static, head, last in imports if static and last == "*"],
        frozenset(names),
        frozenset(word for name in names for word in name.lstrip("=").split(".")),
    )


@lru_cache(maxsize=10_000)
def _foundations(path: str, _changed_at: int, encoding: str) -> list[tuple[str, frozenset[str]]]:
    """Gives each class with the names in its supertypes, and each constant with its value's."""
    file, found = parse(decode(bytes_of(path), encoding)), []
    for body in file.scopes.type_bodies:
        if not isinstance(owner := body.owner, TypeDefinition):
            continue
        needs = _words(body.supertypes) - _type_parameters(body)
        found.append((owner.name.text, needs))
        for member in body.members:
            if isinstance(member, VariableDeclaration) and member.may_be_final:
                found += (
                    (each.name.text, _words([each.value]))
                    for each in member.declarators
                    if each.value and each.type in CONSTANT_TYPES and not _computes(each.value)
                )
    return found


def _type_parameters(body: TypeBody) -> set[str]:
    listed = filter(None, (each.field("type_parameters") for each in body.ancestors()))
    return {name.text for each in listed for name in each.find(Name) if name.is_declaration}


def _computes(value: Syntax) -> bool:
    return any(isinstance(each, Call | Creation) for each in value.find(Syntax))


def _words(code: Collection[Syntax]) -> frozenset[str]:
    return frozenset(name.text for each in code for name in each.find(Name))


@lru_cache(maxsize=100_000)
def _capitalized(path: str, _changed_at: int, encoding: str) -> frozenset[str]:
    return frozenset(_CAPITALIZED.findall(decode(bytes_of(path), encoding)))


@lru_cache(maxsize=10_000)
def _members_with(path: str, _changed_at: int, encoding: str, types: frozenset[str]) -> set[str]:
    """Finds the members whose declarations name one of the types, outside their code."""
    root, found = parse(decode(bytes_of(path), encoding)).syntax, set[str]()
    for use in (use for type_ in types for use in root.names(type_)):
        member = next(each for each in use.ancestors() if each.kind.endswith(_ENDS_A_SIGNATURE))
        if isinstance(member, VariableDeclaration) and member.kind != "local_variable_declaration":
            found.update(each.name.text for each in member.declarators)
        elif member.kind == "record_declaration":
            names = (name for each in member.fields("parameters") for name in each.find(Name))
            found.update(name.text for name in names if name.is_declaration)
        elif member.kind.endswith("_declaration") and (name := member.field("name")):
            found.add(name.text)
    return found
