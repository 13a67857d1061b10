"""Finds the methods of a file. Their bodies are walked only when somebody asks for them."""

import re
from functools import partial
from typing import Literal

from tree_sitter import Node, Query, QueryCursor

from cleave.java import declarations, grammar, lexer, releases
from cleave.java.declarations import FIELDS, Preamble, text
from cleave.java.grammar import JAVA, SUPERTYPES, History, parts, syntax_tree
from cleave.java.model import JavaFile, Method, MethodKind, Problem, TypeDeclaration
from cleave.java.positions import Source
from cleave.java.scopes import Scopes
from cleave.java.syntax import Syntax, TypeBody, view
from cleave.java.walk.reader import read_body

MAX_FILE_BYTES = 10_000_000

_TYPES = " ".join(f"({kind}) @b" for kind in grammar.TYPE_BODIES)
_SURVEY = Query(JAVA, _TYPES + releases.SYNTAX)
_SIGNS_OF_CODE = re.compile(rb"->|switch|\\u00[0-7]|&&|\|\||\?(?![>,]| extends )")
_METHOD_KINDS: dict[str, MethodKind] = {
    "method_declaration": "method",
    "constructor_declaration": "constructor",
    "compact_constructor_declaration": "compact-constructor",
    "static_initializer": "initializer",
    "block": "initializer",
    **dict.fromkeys((*FIELDS, "enum_constant"), "field"),
}
_TYPE_KINDS: dict[str, Literal["interface", "enum", "record"]] = {
    "interface_declaration": "interface",
    "annotation_type_declaration": "interface",
    "enum_declaration": "enum",
    "record_declaration": "record",
}
_NO_PREAMBLE = Preamble((), (), frozenset())


def parse(code: str, original: JavaFile | None = None, history: History | None = None) -> JavaFile:
    """Never raises: what cannot be read becomes a problem, and the rest is still found.

    `original` is the file of which the code is an excerpt, or a later version.
    """
    source = Source(code, original.source.whole if original else None)
    if len(source.data) > MAX_FILE_BYTES:
        limit = f"the file is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB"
        return _unreadable(source, limit)
    if b"\0" in source.data[:1024]:
        binary = "the file holds NUL bytes: it is binary or UTF-16; save Java sources as UTF-8"
        return _unreadable(source, binary)
    return _Outline(source, syntax_tree(source.data, history), original).read()


def _unreadable(source: Source, reason: str) -> JavaFile:
    nothing = Scopes(view(syntax_tree(b""), source), ())
    return JavaFile(source, nothing, (), (Problem(1, reason),), readable=False)


def _imports_a_module(declaration: Syntax) -> bool:
    """The grammar lacks the keyword, so only the text has it."""
    words = lexer.tokens(declaration.text) if declaration.kind == "import_declaration" else []
    return words[1:2] == ["module"] and words[2] not in (".", ";")


class _Outline:
    def __init__(self, source: Source, root: Node, original: JavaFile | None) -> None:
        self.source = source
        self.root = root
        found = QueryCursor(_SURVEY).captures(root)
        self.type_bodies = sorted(found.pop("b", []), key=lambda node: node.start_byte)
        bodies = [TypeBody(body, source) for body in self.type_bodies]
        self.scopes = Scopes(view(root, source), bodies)
        self.release = max(releases.needed_for(found), original.release if original else 0)
        if b"module" in source.data and any(map(_imports_a_module, self.scopes.root.children)):
            self.release = max(self.release, releases.MODULE_IMPORTS)
        self.encoding = original.encoding if original else "utf-8"
        self.methods: list[Method] = []
        self.problems: list[Problem] = []
        self.skipped: set[Node] = set()

    def read(self) -> JavaFile:
        root = self.root
        if any(child.type in _METHOD_KINDS for child in root.named_children):
            self._add_members(root, self._type(root, None))
        enclosing: list[tuple[int, TypeDeclaration]] = []
        for body in self.type_bodies:
            while enclosing and enclosing[-1][0] <= body.start_byte:
                enclosing.pop()
            owner = self._type(body, enclosing[-1][1] if enclosing else None)
            enclosing.append((body.end_byte, owner))
            self._add_members(body, owner)
        self._note_unread(root)
        packages = [child for child in root.named_children if child.type == "package_declaration"]
        return JavaFile(
            self.source,
            self.scopes,
            tuple(sorted(self.methods, key=lambda method: method.start)),
            tuple(sorted(set(self.problems))),
            "".join(lexer.tokens(text(self.source, parts(packages[0])[-1]))) if packages else "",
            release=self.release,
            encoding=self.encoding,
        )

    def _note_unread(self, root: Node) -> None:
        """Notes the code that belongs to no member, and so is not measured."""
        pending = [root] if root.has_error else []
        for node in pending:
            if node.is_error or node.is_missing:
                self.problems.append(Problem(node.start_point.row + 1, "syntax error"))
            else:
                pending += (c for c in node.children if c.has_error and c not in self.skipped)
        if root.has_error and not self.problems:
            self.problems.append(Problem(_error_line(root), "syntax error"))
        if not root.has_error and (stray := next(filter(_is_statement, parts(root)), None)):
            line = stray.start_point.row + 1
            self.problems.append(Problem(line, "syntax error: a statement outside any method"))

    def _type(self, body: Node, outer: TypeDeclaration | None) -> TypeDeclaration:
        declaration = body.parent or body
        named = declaration.type.endswith("_declaration")
        return TypeDeclaration(
            name=text(self.source, declaration.child_by_field_name("name")) if named else "",
            kind=_TYPE_KINDS.get(declaration.type, "class"),
            preamble=declarations.preamble(self.source, declaration) if named else _NO_PREAMBLE,
            header=range(
                (declaration.child_by_field_name("name") or declaration).start_byte, body.start_byte
            ),
            type_parameters=declarations.type_parameters(self.source, declaration),
            inherits=not named or any(child.type in SUPERTYPES for child in declaration.children),
            read_members=partial(declarations.member_names, self.source, body),
            outer=outer,
        )

    def _add_members(self, type_body: Node, owner: TypeDeclaration) -> None:
        for member in declarations.members(type_body):
            kind = _METHOD_KINDS.get(member.type)
            if kind is None:
                continue
            if member.has_error:
                self.skipped.add(member)
                name = text(self.source, member.child_by_field_name("name")) or f"this {kind}"
                self.problems.append(
                    Problem(_error_line(member), f"syntax error: {name} is skipped")
                )
            elif code := self._code(member, kind):
                self.methods.append(self._method(member, kind, code, owner))

    def _code(self, member: Node, kind: MethodKind) -> Node | None:
        if kind == "initializer":
            return member if member.type == "block" else parts(member)[0]
        if kind != "field":
            return member.child_by_field_name("body")
        if not _SIGNS_OF_CODE.search(self.source.data, member.start_byte, member.end_byte):
            return None
        # The methods in the body of an enum's constant stand by themselves.
        code = member.child_by_field_name("arguments") if member.type == "enum_constant" else member
        return code if code and _holds_code(code) else None

    def _method(self, node: Node, kind: MethodKind, code: Node, owner: TypeDeclaration) -> Method:
        source = self.source
        named = node.child_by_field_name("declarator") or node
        marker = named.child_by_field_name("name") or node.children[0]
        name = text(source, marker)
        if kind == "initializer":
            name = "static initializer" if node.type == "static_initializer" else "initializer"
        return Method(
            name=name,
            kind=kind,
            source=source,
            syntax=view(node, source),
            start=node.start_byte,
            end=code.end_byte,
            first_line=node.start_point.row + 1,
            last_line=code.end_point.row + 1,
            name_start=marker.start_byte,
            name_end=marker.end_byte,
            code_start=code.start_byte,
            owner=owner,
            scopes=self.scopes,
            read_header=partial(declarations.header, source, node),
            read_body=partial(read_body, code),
            release=self.release,
        )


def _is_statement(node: Node) -> bool:
    return not node.type.endswith("_declaration") and node.type != "block"


def _holds_code(value: Node) -> bool:
    """It has statements, or more than one decision, outside the classes that it declares."""
    decisions, pending = 0, [value]
    while pending and decisions < 2:
        node = pending.pop()
        if node.type in ("block", "switch_block"):
            return True
        decisions += node.type in ("?", "&&", "||")
        if node.type not in (*grammar.TYPE_BODIES, "type_arguments"):
            pending += node.children
    return decisions >= 2


def _error_line(node: Node) -> int:
    while not node.is_error and (broken := next((c for c in node.children if c.has_error), None)):
        node = broken
    return node.start_point.row + 1
