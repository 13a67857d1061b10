"""Edits the host: takes the members out, leaves delegates, and makes the new class's object."""

from collections.abc import Collection, Iterable, Iterator, Sequence
from functools import cached_property
from pathlib import Path

from cleave.analysis.moving.construction import Construction, Stage
from cleave.analysis.moving.hosts import Link
from cleave.java.classes import Member
from cleave.java.edits import Edit, apply
from cleave.java.outline import parse
from cleave.java.positions import Source
from cleave.java.style import after_comments, indent_at, reindented
from cleave.java.syntax import Syntax
from cleave.refactorings.changes import FileChange
from cleave.refactorings.extract_class.imports import used_imports
from cleave.refactorings.extract_class.wording import (
    Wording,
    extent_of,
    keywords_of,
    outermost_edits,
    qualifier_of,
    realigned,
    retargeted_links,
    with_blanks_after,
    with_comments,
)


class OldClass:
    def __init__(self, wording: Wording) -> None:
        self._wording = wording
        self._design = wording.design
        self._holding = wording.design.holding
        self._class = wording.design.host.class_
        self._source = wording.source
        self._layout = wording.layout

    def change(self, path: Path, unused: Collection[str]) -> FileChange:
        """`unused` are imports on demand that only the moved code needed."""
        file, edits = self._class.file, self._edits()
        after = parse(apply(self._source, edits))
        needless = set(used_imports(file.imports, file)) - set(used_imports(file.imports, after))
        lines = [range(each.start, after_comments(self._source, each.end)) for each in needless]
        lines += (range(each.start, each.end) for each in file.imports if each.name in unused)
        return FileChange(path, file, (*_removals(self._source, lines), *edits))

    def _edits(self) -> list[Edit]:
        design = self._design
        gone = {m.syntax: extent_of(m) for m in design.members if m not in design.delegates}
        made = [*self._field(gone), *self._accessor(), *self._constructions()]
        stages = self._holding.birth.stages.values()
        carried = [with_comments(self._class, s.code) for own in stages for s in self._carried(own)]
        replacing = [*_removals(self._source, [*gone.values(), *carried]), *self._delegates()]
        replacing += (edit for edit in made if edit.start < edit.end)
        names = {member.name for member in design.members if member not in design.delegates}
        names -= {m.name for m in self._class.members if m.syntax not in gone}
        within = [
            *realigned(self._source, self._class.syntax, [*self._caller_edits, *self._widenings()]),
            *retargeted_links(self._class.syntax.comments(), names, self._wording.name),
        ]
        return outermost_edits([*replacing, *within]) + [e for e in made if e.start == e.end]

    def _widenings(self) -> Iterator[Edit]:
        for member in self._design.widened:
            private = (token for token in keywords_of(member.syntax) if token.text == "private")
            yield with_blanks_after(self._source, next(private))

    def _delegates(self) -> Iterator[Edit]:
        for member in self._design.delegates:
            body = member.body
            assert body is not None
            if member.kind == "field":
                yield Edit(body.start, body.end, f"{self._wording.name}.{member.name}")
                continue
            indent, step = indent_at(self._source, member.syntax.start), self._layout.step
            head = "return " * (member.type != "void") + f"{self._reach(member)}.{member.name}"
            call = self._wording.call(
                indent + step, head, [each.name for each in member.parameters]
            )
            lines = ["{", *(step + line for line in call), "}"]
            yield Edit(body.start, body.end, self._layout.lines(indent, lines))
            is_variadic = "..." in self._source.slice(member.name_start, body.start)
            for annotation in member.annotations:
                is_for_the_body = annotation.strings == ["unchecked"] and not is_variadic
                if annotation.simple_name == "SuppressWarnings" and is_for_the_body:
                    yield with_blanks_after(self._source, annotation)

    @cached_property
    def _caller_edits(self) -> list[Edit]:
        return list(map(self._redirected, self._design.callers))

    def _redirected(self, link: Link) -> Edit:
        assert link.target is not None
        mention, reach = link.mention, self._reach(link.target)
        if mention.via == "plain":
            return Edit(mention.start, mention.start, f"{reach}.")
        qualifier = qualifier_of(link)
        is_kept = mention.action not in ("reference", "call") and reach != self._wording.name
        return Edit(
            qualifier.start, qualifier.end, f"{qualifier.text}.{reach}" if is_kept else reach
        )

    def _reach(self, member: Member) -> str:
        if member.is_static or self._holding.kind == "static":
            return self._wording.name
        return self._wording.holder + "()" * (self._holding.kind == "fresh")

    def _accessor(self) -> Iterator[Edit]:
        if self._holding.kind != "fresh":
            return
        design, wording = self._design, self._wording
        staying = (
            m for m in self._class.members if m not in design.members or m in design.delegates
        )
        members = [m for m in staying if m.kind in ("method", "constructor")]
        head = f"private {wording.name}{wording.type_arguments} {wording.holder}()"
        statement = self._creation(self._indent + self._layout.step, "return ", self._shared())
        yield self._insertion(
            members[-1] if members else None, wording.block([head], statement), True
        )

    def _field(self, gone: dict[Syntax, range]) -> Iterator[Edit]:
        """It takes the place of a field that moves, if it can; that one is then no longer gone."""
        if self._holding.kind != "field":
            return
        wording, birth = self._wording, self._holding.birth
        declared = f"private final {wording.name}{wording.type_arguments} {wording.holder}"
        fields = [field for field in self._class.fields if not field.is_static]
        place: Member | None
        if birth.is_in_constructor:
            lines, place = (
                [f"{declared};"],
                next((f for f in fields if f.syntax in gone), fields[-1]),
            )
        else:
            lines, place = (
                self._creation(self._indent, f"{declared} = ", self._shared()),
                birth.after,
            )
        if place and place.syntax in gone:
            extent = gone.pop(place.syntax)
            yield Edit(extent.start, extent.stop, self._layout.lines(self._indent, lines))
        else:
            yield self._insertion(
                place or self._last_leading_static, lines, self._is_set_apart(place)
            )

    def _constructions(self) -> Iterator[Edit]:
        birth = self._holding.birth
        for constructor, stages in birth.stages.items():
            by_field = {stage.assigned: stage for stage in stages}
            values = [self._value(by_field[field]) for field in birth.passed]
            last, indent = stages[-1].code, indent_at(self._source, stages[-1].code.start)
            arguments = self._shared(constructor, stages) + values
            lines = self._creation(indent, f"this.{self._wording.holder} = ", arguments)
            lines[:0] = self._comments_of(self._carried(stages))
            if stages[-1].assigned in birth.passed:
                yield Edit(last.start, last.end, self._layout.lines(indent, lines))
            else:
                end = after_comments(self._source, last.end)
                yield Edit(end, end, self._layout.lines(indent, ["", *lines]))
        if birth.lombok:
            yield with_blanks_after(self._source, birth.lombok)
            yield self._written_out_constructor()

    def _carried(self, stages: Sequence[Stage]) -> list[Stage]:
        """Those that give way to the creation, which takes the place of the last."""
        return [stage for stage in stages[:-1] if stage.assigned in self._design.fields]

    def _comments_of(self, stages: Iterable[Stage]) -> Iterator[str]:
        for stage in stages:
            assert stage.value is not None
            comments = self._class.syntax.comments(with_comments(self._class, stage.code))
            yield from (c.text for c in comments if not stage.value.start < c.end < stage.value.end)

    def _written_out_constructor(self) -> Edit:
        """Takes the place of Lombok's, with the same parameters."""
        fields, passed = Construction(self._design.host).blank_finals, self._holding.birth.passed
        statements = [
            f"this.{field.name} = {field.name};" for field in fields if field not in passed
        ]
        arguments = self._shared() + [field.name for field in passed]
        head = f"this.{self._wording.holder} = "
        statements += self._creation(self._indent + self._layout.step, head, arguments)
        parameters = [(field.type, field.name) for field in fields]
        lines = self._wording.constructor(
            self._indent, f"public {self._class.name}", parameters, statements
        )
        staying = [field for field in self._class.fields if field not in self._design.members]
        moved = [field for field in self._design.fields if not field.is_static]
        return self._insertion(
            max([*staying, *moved[:1]], key=lambda field: field.index), lines, True
        )

    def _shared(self, constructor: Member | None = None, stages: Iterable[Stage] = ()) -> list[str]:
        """Writes the arguments for the host and its fields, which a parameter may hide."""
        same = {
            s.value.text
            for s in stages
            if s.assigned and s.value and s.value.text == s.assigned.name and s.hands_on_a_variable
        }
        names = (
            (n for f in self._holding.copied for n in constructor.syntax.names(f.name))
            if constructor
            else ()
        )
        hidden = {name.text for name in names if name.is_declaration} - same
        fields = ["this." * (field.name in hidden) + field.name for field in self._holding.copied]
        return ["this"] * self._holding.needs_host + fields

    def _value(self, stage: Stage) -> str:
        value = stage.value
        assert value is not None
        edits = [edit for edit in self._caller_edits if value.start <= edit.start < value.end]
        return apply(self._source, outermost_edits(edits), value.start, value.end)

    def _creation(self, indent: str, head: str, arguments: list[str]) -> list[str]:
        diamond = "<>" * bool(self._wording.type_arguments)
        head = f"{head}new {self._wording.name}{diamond}"
        if all(len(each.splitlines()) == 1 for each in arguments):
            return self._wording.call(indent, head, arguments)
        deeper = 2 * self._layout.step
        listed = (deeper + reindented(each, indent, indent + deeper) for each in arguments)
        *others, last = listed
        return [f"{head}(", *(f"{each}," for each in others), f"{last});"]

    def _insertion(self, after: Member | None, lines: list[str], is_apart: bool) -> Edit:
        """Adds a member after another, or else as the first."""
        end = extent_of(after).stop if after else after_comments(self._source, self._first_place)
        return Edit(
            end,
            end,
            self._layout.newline * is_apart + self._layout.lines(self._indent, ["", *lines]),
        )

    def _is_set_apart(self, previous: Member | None) -> bool:
        if previous is None:
            return (
                self._last_leading_static is not None
                or not self._source.line(self._source.line_at(self._first_place) + 1).strip()
            )
        above = self._source.line(self._source.line_at(extent_of(previous).start) - 1)
        return not above.strip() and len(self._class.fields) > 1

    @property
    def _first_place(self) -> int:
        body = self._class.syntax.body
        rest = [child for child in body.children if child.kind == "enum_body_declarations"]
        return (rest[0] if rest else body).start + 1

    @cached_property
    def _last_leading_static(self) -> Member | None:
        found = None
        for member in self._class.members:
            if member.kind != "field" or not member.is_static:
                break
            is_gone = member in self._design.members and member not in self._design.delegates
            found = found if is_gone else member
        return found

    @cached_property
    def _indent(self) -> str:
        return indent_at(self._source, self._design.methods[0].syntax.start)


def _removals(source: Source, pieces: Iterable[range]) -> list[Edit]:
    """Deletes them with their lines, and leaves one of the two gaps around each run of them."""
    runs: list[range] = []
    for piece in sorted(pieces, key=lambda piece: piece.start):
        is_next = runs and not source.slice(runs[-1].stop, piece.start).strip()
        runs.append(range(runs.pop().start if is_next else piece.start, piece.stop))
    return [_removal(source, run) for run in runs]


def _removal(source: Source, run: range) -> Edit:
    first, last = source.line_at(run.start), source.line_at(run.stop)
    rest = source.slice(run.stop, source.line_end(last))
    if rest.strip():
        return Edit(run.start, run.stop + len(rest) - len(rest.lstrip(" \t")), "")
    if source.slice(source.line_start(first), run.start).strip("\ufeff \t"):
        return Edit(run.start, run.stop, "")
    above, below = first, last
    while above > 1 and not source.line(above - 1).strip():
        above -= 1
    while below < source.last_line and not source.line(below + 1).strip():
        below += 1
    is_first = above > 1 and source.line(above - 1).rstrip().endswith("{")
    is_last = source.line(below + 1).lstrip().startswith("}")
    keeps_upper = is_first or (not is_last and first - above >= below - last)
    first, last = (first, below) if keeps_upper else (above, last)
    return Edit(source.line_start(first), source.line_start(last + 1), "")
