"""The one form of every edit that Cleave makes, with what must hold after it."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from typing import NamedTuple

from cleave.java.edits import Edit, apply, moved, placed
from cleave.java.excerpts import outermost
from cleave.java.imports import import_edits
from cleave.java.model import JavaFile, Method
from cleave.java.outline import parse
from cleave.java.syntax import TypeBody


class Change(NamedTuple):
    files: tuple[FileChange, ...]
    names: tuple[str, ...] = ()
    """Those of the members that it declares; first the one that its proposal named."""


class Move(NamedTuple):
    """A promise that code reappears in an edit's text, and means there what it meant before."""

    stretches: tuple[range, ...]
    """Of the old text, in the order in which they reappear. New code may stand between them."""
    into: Edit
    skipped: int = 0
    """How many bytes of the edit's text come before the first stretch, at least."""
    renamed: Mapping[str, str] = {}
    """The variables that have other names there."""


@dataclass(frozen=True, eq=False)
class FileChange:
    path: Path
    before: JavaFile
    """Empty for a file that the change creates."""
    edits: tuple[Edit, ...]
    imports: frozenset[str] = frozenset()
    """Qualified names of types. They are not among the edits, so that changes can share them."""
    moves: tuple[Move, ...] = field(default=(), repr=False)
    needs_clean_hosts: bool = False
    """It is safe only if the methods that it edits have no errors, not even old ones."""
    reshaped: tuple[int, ...] = ()
    """Where it changes the flow of control in place: the offsets of statements in braces."""
    watched: tuple[range, ...] = ()
    """Old code around its edits, whose names could come to mean something else through types."""

    @property
    def relocates(self) -> bool:
        """It creates a file, and its moves are of the text of the change's first file."""
        return bool(self.moves) and not self.before.source.data

    @cached_property
    def all_edits(self) -> list[Edit]:
        return [*import_edits(self.before, self.imports), *self.edits]

    @cached_property
    def after(self) -> JavaFile:
        return parse(apply(self.before.source, self.all_edits), self.before)

    @cached_property
    def written(self) -> dict[Edit, range]:
        """Where each edit's text stands afterwards."""
        return dict(placed(self.all_edits))

    @cached_property
    def hosts(self) -> dict[Method, Method]:
        """Each method that it edits, with what becomes of that."""
        around = (_method_around(self.before, edit) for edit in self.edits)
        starts = {method.start: method for method in self.after.methods}
        return {
            host: after
            for host in outermost(filter(None, around))
            if (after := starts.get(moved(host.start, self.all_edits)))
        }

    @cached_property
    def added(self) -> list[Method]:
        """The methods that it declares, without those of the classes in them."""
        return outermost(
            method
            for method in self.after.methods
            if any(method.start in at and method.end <= at.stop for at in self.written.values())
        )


def _method_around(file: JavaFile, edit: Edit) -> Method | None:
    """None for an edit between members, even those of a class within a method."""
    node = file.syntax.at(edit.start, edit.end)
    holders = (n for n in (node, *node.ancestors()) if n.start < edit.start and edit.end < n.end)
    holder = next(holders, None)
    if holder is None or isinstance(holder, TypeBody) or holder.kind == "enum_body_declarations":
        return None
    return file.method_at(edit.start)
