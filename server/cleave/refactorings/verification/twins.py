"""A text that holds each edited method twice, as it was and as it will be.

JDT LS tells whether two names mean the same declaration only if they stand in one file.
"""

from cleave.java.edits import Edit, apply, moved, placed
from cleave.java.model import Method
from cleave.java.outline import parse
from cleave.java.syntax import VariableDeclaration
from cleave.jdt.diagnostics import MARK
from cleave.refactorings.changes import FileChange

_EXTRA_PARAMETER = f"boolean[][][][] {MARK}"


class Twins:
    def __init__(self, change: FileChange) -> None:
        self._disguises = {host: _disguise(host) for host in change.hosts}
        self._insertions = {
            old: Edit(
                new.start, new.start, apply(old.source, self._disguises[old], old.start, old.end)
            )
            for old, new in change.hosts.items()
        }
        explicit = [edit for new in change.hosts.values() for edit in _explicit_parameters(new, [])]
        self._edits = [*self._insertions.values(), *explicit]
        self._written = dict(placed(self._edits))
        self.file = parse(apply(change.after.source, self._edits))
        self.regions = [self._written[insertion] for insertion in self._insertions.values()]
        """The old methods, the new ones, and what else the change wrote."""
        self.regions += [self._region(new.start, new.end) for new in change.hosts.values()]
        self.regions += [self._region(at.start, at.stop) for at in change.written.values()]

    def old(self, offset: int) -> int:
        """Where an offset of an edited method, as it was, stands in this text."""
        host = next(host for host in self._insertions if host.start <= offset < host.end)
        within = moved(offset, self._disguises[host]) - host.start
        return self._written[self._insertions[host]].start + within

    def new(self, offset: int) -> int:
        """Where an offset of the change's result stands in this text."""
        return moved(offset, self._edits)

    def _region(self, start: int, end: int) -> range:
        return range(self.new(start), moved(end, self._edits, forward=True))


def _disguise(host: Method) -> list[Edit]:
    """Makes a method's copy a member of its own, which nothing refers to."""
    if host.kind == "compact-constructor":
        return _explicit_parameters(host, [_EXTRA_PARAMETER])
    if listed := host.kind == "constructor" and host.syntax.field("parameters"):
        return [
            Edit(listed.start + 1, listed.start + 1, _EXTRA_PARAMETER + "," * bool(listed.children))
        ]
    if host.kind == "initializer":
        return []
    if isinstance(host.syntax, VariableDeclaration):
        return [Edit(each.name.end, each.name.end, MARK) for each in host.syntax.declarators]
    comma = [Edit(host.end, host.end, ",")] * (host.syntax.kind == "enum_constant")
    return [Edit(host.name_end, host.name_end, MARK), *comma]


def _explicit_parameters(host: Method, more: list[str]) -> list[Edit]:
    if host.kind != "compact-constructor":
        return []
    parameters = [*more, *(f"{each.type} {each.name}" for each in host.parameters)]
    return [Edit(host.name_end, host.name_end, f"({', '.join(parameters)})")]
