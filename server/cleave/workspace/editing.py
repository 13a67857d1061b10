"""Builds checked changes to one file, each on its own excerpt, and puts the accepted together."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import combinations
from pathlib import Path
from typing import NamedTuple

from cleave.java.edits import Edit, apply, composed, moved, placed
from cleave.java.excerpts import Excerpt, Excerpts, outermost
from cleave.java.imports import import_edits
from cleave.java.model import JavaFile, Method
from cleave.java.positions import Source, encode
from cleave.jdt.compiler import Compiler
from cleave.jdt.engine import Engine
from cleave.project.saving import NewContent
from cleave.refactorings.catalog import REFACTORINGS
from cleave.refactorings.changes import Change
from cleave.refactorings.context import Context
from cleave.refactorings.proposals import Proposal
from cleave.refusals import RefusalError


class Made(NamedTuple):
    """A proposal that was carried out."""

    proposal: Proposal
    """With the name that it got first among its names."""
    earlier: Draft | None
    """The draft whose `file` it was made for; None for the file as it was read."""


@dataclass(frozen=True, eq=False)
class Draft:
    """Verified steps in a few methods, which the user is yet to accept."""

    excerpt: Excerpt
    file: JavaFile
    """The excerpt as the steps left it."""
    made: tuple[Made, ...] = ()
    edits: tuple[Edit, ...] = ()
    """Of the excerpt, without the imports."""
    imports: frozenset[str] = frozenset()
    taken: Mapping[str, str] = field(default_factory=dict)
    """The names that the steps brought, as in a `Context`."""

    @property
    def names(self) -> list[str]:
        return [proposal.names[0] for proposal, _ in self.made if proposal.names]

    @cached_property
    def methods(self) -> list[Method]:
        """In `file`: the methods that it was made for, the new ones, and those within them."""
        edits = self._all_edits
        places = [at for _, at in placed(edits)]
        places += [
            range(moved(start, edits), moved(end, edits, forward=True))
            for start, end in map(self.excerpt.place_of, self.excerpt.hosts)
        ]
        return [method for method in self.file.methods if any(method.start in at for at in places)]

    def successor(self, method: Method) -> Method | None:
        """What has become of a method of the original."""
        start = moved(self.excerpt.place_of(method)[0], self._all_edits)
        return next((each for each in self.methods if each.start == start), None)

    def followed_by(self, change: Change) -> Draft:
        [own] = change.files
        middle = Source(apply(self.excerpt.file.source, self.edits))
        shift = len(self.file.source.data) - len(middle.data)  # Imports come before all code.
        later = [Edit(start - shift, end - shift, text) for start, end, text in own.edits]
        edits, imports = composed(self.edits, middle, later), self.imports | own.imports
        taken = dict.fromkeys(change.names, "") | {i.rpartition(".")[2]: i for i in own.imports}
        return replace(
            self,
            file=own.after,
            edits=tuple(edits),
            imports=imports,
            taken={**self.taken, **taken},
        )

    @cached_property
    def _all_edits(self) -> list[Edit]:
        imports = import_edits(self.excerpt.file, self.imports)
        return [*imports, *self.edits]


class StepRefusedError(RefusalError):
    def __init__(self, proposal: Proposal, reason: RefusalError) -> None:
        super().__init__(reason.code, reason.message)
        self.proposal = proposal


class Editing:
    """`file` may differ from what is saved at `path`. Nothing here writes to disk."""

    def __init__(
        self, engine: Engine, path: Path, file: JavaFile, may_add_api: bool = True
    ) -> None:
        self.path = path
        self.file = file
        self._engine = engine
        self._may_add_api = may_add_api
        self._excerpts = Excerpts(file)
        self._edits: list[Edit] = []
        self._imports: set[str] = set()
        self._taken: dict[str, str] = {}
        self._changed: set[Method] = set()

    def draft(
        self,
        proposals: Sequence[Proposal],
        later_names: Sequence[str] = (),
        also: Sequence[Method] = (),
    ) -> Draft:
        """Carries out proposals for the file as it was read, which are disjoint or nested.

        Steps that are to follow may have `later_names`, which the user chose, and may `also` edit
        those methods.
        Raises `RefusalError`, or `StepRefusedError` if it is one of them, and `EngineError`.
        """
        places = [at for p in proposals for at in (range(p.start, p.end), *p.duplicates)]
        reached = [*places, *(range(method.start, method.end) for method in also)]
        hosts = outermost(
            method
            for method in self.file.methods
            if any(method.start < at.stop and at.start < method.end for at in reached)
        )
        _require_nesting(places)
        if again := self._changed.intersection(hosts):
            raise RefusalError("stale-step", f"an earlier change has edited {again.pop().name}")
        chosen = [*(each.names[0] for each in proposals if each.is_named), *later_names]
        excerpt = self._excerpts.around(hosts, chosen)
        return self._carry_out(Draft(excerpt, excerpt.file), proposals)

    def extend(self, draft: Draft, proposals: Sequence[Proposal]) -> Draft:
        """Carries out proposals for `draft.file`. Raises as `draft` does."""
        return self._carry_out(draft, proposals)

    def accept(self, draft: Draft) -> None:
        """Each draft must be accepted or dropped before the next is begun."""
        self._edits += draft.excerpt.in_original(draft.edits)
        self._imports |= draft.imports
        self._taken |= draft.taken
        self._changed.update(draft.excerpt.hosts)

    def has_changed(self, method: Method) -> bool:
        """Whether an accepted change has edited it, or a method around it."""
        return any(host.start <= method.start < host.end for host in self._changed)

    @property
    def taken_names(self) -> Mapping[str, str]:
        return self._taken

    @property
    def edits(self) -> list[Edit]:
        """All that was accepted."""
        return [*import_edits(self.file, self._imports), *self._edits]

    def edits_of(self, draft: Draft) -> list[Edit]:
        """That draft alone, for the file as it was read."""
        return [*import_edits(self.file, draft.imports), *draft.excerpt.in_original(draft.edits)]

    @property
    def text(self) -> str:
        return apply(self.file.source, self.edits)

    @property
    def contents(self) -> list[NewContent]:
        """What `save` needs in order to write all that was accepted."""
        own = NewContent(self.path, self.file.saved, encode(self.text, self.file.encoding))
        return [own] if self._changed else []

    def _carry_out(self, start: Draft, proposals: Sequence[Proposal]) -> Draft:
        earlier, since = (start, ()) if start.made else (None, start.excerpt.omissions)
        # Each new method goes right after its host, so working backwards gives reading order.
        order = sorted(proposals, key=lambda proposal: (-proposal.start, proposal.end))

        def work(compiler: Compiler) -> Draft:
            draft, made = start, {}
            history: list[Sequence[Edit]] = [since]
            for proposal in order:
                taken = {**self._taken, **draft.taken}
                context = Context(compiler, self.path, self.file, taken, self._may_add_api)
                followed = proposal
                for edits in history:
                    followed = followed.after(edits)
                try:
                    change = REFACTORINGS[proposal.kind].build(followed, draft.file, context)
                except RefusalError as reason:
                    raise StepRefusedError(proposal, reason) from None
                draft = draft.followed_by(change)
                history.append(change.files[0].all_edits)
                names = tuple(dict.fromkeys([*change.names[:1], *proposal.names]))
                made[proposal] = Made(replace(proposal, names=names), earlier)
            return replace(draft, made=(*draft.made, *(made[each] for each in proposals)))

        return self._engine.run(self.path, self.file, work)


def edit(engine: Engine, path: Path, file: JavaFile, proposals: Sequence[Proposal]) -> Editing:
    """Makes one change to a file's text. Raises as `Editing.draft`."""
    editing = Editing(engine, path, file)
    editing.accept(editing.draft(proposals))
    return editing


def _require_nesting(places: list[range]) -> None:
    ordered = sorted(places, key=lambda at: (at.start, -at.stop))
    for outer, inner in combinations(ordered, 2):
        if outer == inner or inner.start < outer.stop < inner.stop:
            raise RefusalError(
                "stale-step", "two of its steps overlap, and neither holds the other"
            )
