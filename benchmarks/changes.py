"""A change to one method, in a form that is the same whoever made it."""

import json
from collections.abc import Iterable
from pathlib import Path
from textwrap import dedent
from typing import NamedTuple

from cleave.java.excerpts import outermost
from cleave.java.model import JavaFile, Method
from cleave.java.positions import Source, encode
from cleave.java.signatures import signature
from cleave.java.style import after_comments, indent_at
from cleave.java.syntax import Syntax, TypeDefinition


class Shown(NamedTuple):
    """All that a review needs of a change."""

    origin: str
    """Where to find it again. No reviewer sees this."""
    owner: str
    lines: int
    """Of the method before."""
    before: str
    after: str
    new_names: list[str]


class Change(NamedTuple):
    old_file: JavaFile
    host: Method
    new_file: JavaFile
    successor: Method

    def new_methods(self) -> list[Method]:
        """Finds the added methods that the successor calls, also by way of each other."""
        known = {signature(method, self.old_file) for method in self.old_file.methods}
        added = [m for m in self.new_file.methods if signature(m, self.new_file) not in known]
        called = [self.successor]
        for caller in called:
            called += [m for m in added if m not in called and m.name in caller.tokens]
        # An anonymous class that moved with its code has methods that only seem new.
        return [method for method in outermost(called) if method is not self.successor]

    def shown(self, origin: str) -> Shown:
        new = self.new_methods()
        members = [method.syntax for method in (self.successor, *new)]
        words = {word for method in (self.successor, *new) for word in method.tokens}
        words -= self.old_file.words
        members += [t for t in self.new_file.syntax.find(TypeDefinition) if t.name.text in words]
        return Shown(
            origin,
            self.host.owner.name or "an anonymous class",
            self.host.last_line - self.host.first_line + 1,
            _with_comments(self.host.syntax, self.old_file.source),
            "\n\n".join(_with_comments(member, self.new_file.source) for member in members),
            [method.name for method in new],
        )


def save(changes: Iterable[Shown], path: Path) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(json.dumps([change._asdict() for change in changes], indent=1))


def load(path: Path) -> list[Shown]:
    return [Shown(**fields) for fields in json.loads(path.read_bytes())]


def _with_comments(member: Syntax, source: Source) -> str:
    """Returns its text at the margin, with spaces for tabs and plain line ends."""
    start = member.start
    for comment in map(encode, reversed(member.heading_comments)):
        above = source.data[:start].rstrip()
        if above.endswith(comment.rstrip()):
            start = len(above) - len(comment.rstrip())
    text = indent_at(source, start) + source.slice(start, after_comments(source, member.end))
    return dedent("\n".join(line.expandtabs(4).rstrip() for line in text.splitlines()))
