"""Cuts a file down to what a compiler needs in order to check some of its methods.

Work on an excerpt costs about the same whatever the size of the file.
"""

from collections.abc import Collection, Iterable, Iterator
from functools import cached_property
from typing import NamedTuple

from cleave.java import lexer
from cleave.java.edits import Edit, apply, moved, placed
from cleave.java.model import JavaFile, Method, TypeDeclaration
from cleave.java.outline import parse
from cleave.java.syntax import Declarator, Syntax

_STUB = "{throw null;}"
_GAP = ";"
"""Stands for methods that were left out, so that their neighbours do not seem to be adjacent."""


class Excerpt(NamedTuple):
    file: JavaFile
    hosts: tuple[Method, ...]
    """The methods of the original that it was made for."""
    omissions: tuple[Edit, ...]
    """What makes it from the original."""

    def place_of(self, method: Method) -> tuple[int, int]:
        """Where a method of the original starts and ends here."""
        return moved(method.start, self.omissions), moved(method.end, self.omissions)

    def in_original(self, edits: Iterable[Edit]) -> list[Edit]:
        """The same edits for the whole file."""
        gaps = [(at.stop, edit.end - edit.start - len(at)) for edit, at in placed(self.omissions)]

        def original(offset: int) -> int:
            return offset + sum(missing for end, missing in gaps if end <= offset)

        return [Edit(original(start), original(end), text) for start, end, text in edits]


class Excerpts:
    """Makes any number of excerpts of one file."""

    def __init__(self, file: JavaFile) -> None:
        self._file = file
        self._methods = outermost(method for method in file.methods if method.kind == "method")

    def around(self, hosts: Iterable[Method], names: Collection[str] = ()) -> Excerpt:
        """Keeps the hosts whole, and every method that holds one of the names.

        Of other methods it keeps only the headers, and only those that kept code may refer to.
        """
        file, hosts = self._file, tuple(hosts)
        named = [m for m in self._methods if any(name in m.text for name in names)] if names else []
        whole = outermost([*hosts, *named, *self._stack_readers])
        mentioned = self._always_needed.union(*(lexer.tokens(method.text) for method in whole))
        omissions: list[Edit] = []
        for method in self._methods:
            if any(method.start < kept.end and kept.start < method.end for kept in whole):
                continue
            if method.name in mentioned:
                omissions.append(Edit(method.code_start, method.end, _STUB))
            elif method in self._followers and omissions and omissions[-1].text == _GAP:
                follows_gap = omissions[-1].end == self._followers[method].end
                omissions.append(
                    Edit(omissions.pop().start if follows_gap else method.start, method.end, _GAP)
                )
            else:
                omissions.append(Edit(method.start, method.end, _GAP))
        # A half-typed neighbour would stop all checks.
        taken: list[Edit | Method] = [*omissions, *whole]
        omissions += [
            Edit(body.start, body.end, _STUB)
            for body in (_broken_bodies(file.syntax) if file.problems else ())
            if not any(body.start < other.end and other.start < body.end for other in taken)
        ]
        excerpt = parse(apply(file.source, omissions), file) if omissions else file
        return Excerpt(excerpt, hosts, tuple(omissions))

    @cached_property
    def _stack_readers(self) -> list[Method]:
        """What a method may move depends on them, so an excerpt without them would allow more."""
        uses = self._file.methods[0].scopes.stack_uses if self._file.methods else []
        return outermost(filter(None, (self._file.method_at(use.offset) for use in uses)))

    @cached_property
    def _gaps(self) -> list[list[str]]:
        """The tokens before each method, and after the last."""
        source = self._file.source
        ends = [0, *(method.end for method in self._methods)]
        starts = [*(method.start for method in self._methods), len(source.data)]
        return [lexer.tokens(source.slice(*gap)) for gap in zip(ends, starts, strict=True)]

    @cached_property
    def _followers(self) -> dict[Method, Method]:
        """For each method that directly follows another, that other."""
        pairs = zip(self._methods[1:], self._methods, self._gaps[1:], strict=False)
        return {method: previous for method, previous, between in pairs if not between}

    @cached_property
    def _always_needed(self) -> frozenset[str]:
        """The names that code outside methods uses, and those of methods that may override."""
        names = {"main", *(token for gap in self._gaps for token in gap)}
        owners = {outer for method in self._methods for outer in _with_outer_types(method.owner)}
        owners |= {method.owner for method in self._file.methods}
        supertypes = {
            token
            for owner in owners
            if owner.inherits
            for token in lexer.tokens(
                self._file.source.slice(owner.header.start, owner.header.stop)
            )
        }
        for method in self._methods:
            owner = method.owner
            is_related = owner.inherits or owner.name in supertypes
            may_override = is_related and method.preamble.modifiers.isdisjoint(
                ("private", "static")
            )
            # Lombok generates code from annotated methods, and in the absence of others.
            if may_override or "lombok" in names:
                names.add(method.name)
        return frozenset(names)


def outermost(methods: Iterable[Method]) -> list[Method]:
    """Those that lie in none of the others, in source order."""
    found: list[Method] = []
    for method in sorted(methods, key=lambda method: method.start):
        if not found or found[-1].end <= method.start:
            found.append(method)
    return found


def blanking(start: int, end: int) -> Edit:
    """Takes code away, and leaves all other offsets as they are."""
    return Edit(start, end, " " * (end - start))


def removable_at(file: JavaFile, offset: int) -> range | None:
    """The import, annotation, initializer, field or field's value that holds the offset."""
    node = file.syntax.at(offset, offset + 1)
    for parent in node.ancestors():
        is_member = parent.kind.endswith(("_body", "_body_declarations"))
        is_member &= parent.kind != "constructor_body"
        if node.kind in _REMOVABLE or (is_member and node.kind in _REMOVABLE_MEMBERS):
            return range(node.start, node.end)
        if isinstance(parent, Declarator) and node == parent.value:
            field = parent.parent
            if field and field.kind == "field_declaration":
                equals = next(token for token in parent.tokens() if token.kind == "=")
                return range(equals.start, node.end)
        if node.kind in ("method_declaration", "constructor_declaration"):
            return None
        node = parent
    return None


_REMOVABLE = ("import_declaration", "annotation", "marker_annotation", "static_initializer")
_REMOVABLE_MEMBERS = ("field_declaration", "constant_declaration", "block")


def _with_outer_types(owner: TypeDeclaration | None) -> Iterator[TypeDeclaration]:
    while owner:
        yield owner
        owner = owner.outer


def _broken_bodies(root: Syntax) -> Iterator[Syntax]:
    """Those of the methods that hold a syntax error, but have their closing brace."""
    pending = [root]
    while pending:
        node = pending.pop()
        body = node.field("body") if node.kind == "method_declaration" else None
        if body is None:
            pending += [child for child in node.children if child.has_error]
        elif body.has_error and body.is_closed:
            yield body
