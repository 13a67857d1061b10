"""A Java file's outline as plain data. Offsets count bytes; lines count from 1, inclusively."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from itertools import pairwise
from typing import Literal, NamedTuple

from cleave.java import lexer, releases
from cleave.java.body import Body, Statement
from cleave.java.declarations import Header, MemberNames, Parameter, Preamble
from cleave.java.positions import Source, encode
from cleave.java.scopes import Scopes
from cleave.java.syntax import Import, Syntax

MethodKind = Literal["method", "constructor", "compact-constructor", "initializer", "field"]


class Problem(NamedTuple):
    """Why some of a file was not analysed."""

    line: int
    message: str


class TooComplexError(Exception):
    """A method lies beyond one of the stated limits; the message names it."""


@dataclass(frozen=True, eq=False)
class JavaFile:
    source: Source
    scopes: Scopes = field(repr=False)
    methods: tuple[Method, ...]
    """Those that have a body and parse, in source order."""
    problems: tuple[Problem, ...]
    package: str = ""
    readable: bool = True
    """False if it is binary or too large, as opposed to merely holding errors."""
    release: int = releases.OLDEST
    """The oldest Java release, from 8 on, that has the syntax which the file uses."""
    encoding: str = "utf-8"
    """That of its bytes on disk."""
    read_as: bytes | None = field(default=None, repr=False)
    """Those bytes, where its text may not give them back: a few encodings spell a letter twice."""

    @property
    def syntax(self) -> Syntax:
        return self.scopes.root

    @property
    def saved(self) -> bytes:
        """Its bytes on disk."""
        return self.read_as or encode(self.source.text, self.encoding)

    @property
    def imports(self) -> list[Import]:
        return [child for child in self.syntax.children if isinstance(child, Import)]

    @cached_property
    def words(self) -> frozenset[str]:
        """All its tokens."""
        return frozenset(lexer.tokens(self.source.text))

    @cached_property
    def method_names(self) -> frozenset[str]:
        """Every name that it declares, calls or refers to as a method's, and a few others."""
        neighbours = pairwise(lexer.tokens(self.source.text))
        return frozenset(a if b == "(" else b for a, b in neighbours if b == "(" or a == "::")

    def method_at(self, offset: int) -> Method | None:
        """The innermost method that holds the offset."""
        return next((m for m in reversed(self.methods) if m.start <= offset <= m.end), None)

    def method_on(self, line: int) -> Method | None:
        """The innermost method that holds the line."""
        return next((m for m in self.methods[::-1] if m.first_line <= line <= m.last_line), None)


@dataclass(frozen=True, eq=False)
class TypeDeclaration:
    name: str
    """Empty for an anonymous class, and for the class of a compact source file."""
    kind: Literal["class", "interface", "enum", "record"]
    header: range
    """The offsets of its name and supertypes."""
    preamble: Preamble
    type_parameters: tuple[str, ...]
    inherits: bool
    """It names a superclass or an interface."""
    read_members: Callable[[], MemberNames] = field(repr=False)
    outer: TypeDeclaration | None

    @cached_property
    def _members(self) -> MemberNames:
        """Read on first use, because most types have no method that is measured."""
        return self.read_members()

    @property
    def fields(self) -> frozenset[str]:
        return self._members.fields

    @property
    def final_fields(self) -> frozenset[str]:
        return self._members.final_fields

    @property
    def signatures(self) -> tuple[tuple[str, int], ...]:
        """The name and parameter count of each method that it declares."""
        return self._members.signatures

    @property
    def is_inner(self) -> bool:
        """Its objects belong to an object, or a method, of the outer type."""
        is_static = self.kind != "class" or "static" in self.preamble.modifiers
        return self.outer is not None and not is_static

    @property
    def visible_type_parameters(self) -> tuple[str, ...]:
        inherited = self.outer.visible_type_parameters if self.outer and self.is_inner else ()
        return (*inherited, *self.type_parameters)


@dataclass(eq=False)  # Frozen, it would take several times as long to make.
class Method:
    """A method, constructor or initializer, or a field or enum constant whose value holds code."""

    name: str
    kind: MethodKind
    source: Source = field(repr=False)
    syntax: Syntax = field(repr=False)
    start: int
    """Annotations are part of a method; its Javadoc is not."""
    end: int
    first_line: int
    last_line: int
    name_start: int
    name_end: int
    code_start: int
    """The offset of its body."""
    owner: TypeDeclaration = field(repr=False)
    scopes: Scopes = field(repr=False)
    """Those of its file."""
    read_header: Callable[[], Header] = field(repr=False)
    read_body: Callable[[Method, range], Body] = field(repr=False)
    release: int
    """That of its file."""

    @cached_property
    def body(self) -> Body:
        """Walked once, on first use. Raises `TooComplexError`."""
        return self.read_body(self, range(0))

    @cached_property
    def text(self) -> str:
        return self.source.slice(self.start, self.end)

    @cached_property
    def tokens(self) -> list[str]:
        return lexer.tokens(self.text)

    @cached_property
    def has_disguised_names(self) -> bool:
        """Its structure is known, but not which of its names are the same."""
        return lexer.has_disguised_names(self.text)

    @cached_property
    def _header(self) -> Header:
        """Read on first use, because most methods are dismissed on their text alone."""
        return self.read_header()

    @cached_property
    def preamble(self) -> Preamble:
        return self._header.read_preamble()

    @property
    def type_parameters(self) -> tuple[str, ...]:
        return self._header.type_parameters

    @property
    def result_type(self) -> str:
        return self._header.result_type

    @property
    def parameters(self) -> tuple[Parameter, ...]:
        return self._header.parameters

    @property
    def throws(self) -> tuple[str, ...]:
        return self._header.throws

    @property
    def is_static(self) -> bool:
        is_constant = self.syntax.kind in ("constant_declaration", "enum_constant")
        return is_constant or "static" in self.preamble.modifiers

    def summary_of(self, expression: range) -> Statement | None:
        """Sums up an expression as if it were a statement. That takes a walk of its own."""
        return self.read_body(self, expression).focused

    def syntax_of(self, statement: Statement) -> Syntax:
        return self.syntax.at(statement.start, statement.end)

    def own_text(self, statement: Statement) -> str:
        """The statement without the blocks nested in it."""
        pieces, start = [], statement.start
        for block in statement.blocks:
            pieces.append(self.source.slice(start, block.start))
            start = block.end
        return " ".join([*pieces, self.source.slice(start, statement.end)])
