"""Writes the new file from the host's own text, with a promise for each piece that it copies."""

from collections.abc import Collection, Iterator
from functools import cached_property
from pathlib import Path

from cleave.analysis.moving import frameworks
from cleave.analysis.moving.design import is_in_type
from cleave.analysis.moving.hosts import Link
from cleave.java.classes import Member
from cleave.java.edits import Edit, apply
from cleave.java.imports import import_edits
from cleave.java.outline import parse
from cleave.java.snippets import Snippet, copied
from cleave.java.style import after_comments, indent_at, reindented
from cleave.java.syntax import Import, TypeDefinition
from cleave.refactorings.changes import FileChange, Move
from cleave.refactorings.extract_class.imports import used_imports
from cleave.refactorings.extract_class.questions import is_label
from cleave.refactorings.extract_class.wording import (
    Wording,
    extent_of,
    keywords_of,
    outermost_edits,
    qualifier_of,
    realigned,
    retargeted_links,
    variable_names,
    with_blanks_after,
)

_ACCESS = ("public", "protected", "private")


class NewClass:
    def __init__(self, wording: Wording) -> None:
        self._wording = wording
        self._design = wording.design
        self._host = wording.design.host
        self._source = wording.source
        self._layout = wording.layout

    def change(self, path: Path, unused: Collection[str], lints: Collection[str]) -> FileChange:
        """`unused` are imports to leave out, and `lints` the quoted keys of warnings to silence."""
        newline = self._layout.newline
        pieces = [self._declaration(lints), *self._members(), Snippet(f"{newline}}}{newline}")]
        code = parse("".join(piece.text for piece in pieces))
        imports = used_imports([i for i in self._host.file.imports if i.name not in unused], code)
        head = parse(self._header() + self._imports(imports))
        top = apply(head.source, import_edits(head, self._new_imports))
        top = top.rstrip() + 2 * newline if top.strip("\ufeff \t\r\n") else top
        # One edit for each member keeps the search for its tokens short.
        edits = [Edit(0, 0, piece.text) for piece in pieces]
        moves = (Move(p.kept, edit) for p, edit in zip(pieces, edits, strict=True) if p.kept)
        empty = parse("", self._host.file)
        return FileChange(path, empty, (Edit(0, 0, top), *edits), moves=tuple(moves))

    def _header(self) -> str:
        """Copies what precedes the imports, such as a licence, but not the host's Javadoc."""
        file = self._host.file
        first = file.syntax.children[0]
        end = first.end if first.kind == "package_declaration" else first.start
        if isinstance(first, TypeDefinition):
            comments = file.syntax.comments(range(first.start))
            licences = [each for each in comments if "copyright" in each.text.lower()]
            end = licences[-1].end if licences else 0
        text = self._source.slice(0, end).replace(
            f"{self._host.nest[-1].name}.java", f"{self._wording.name}.java"
        )
        return text + 2 * self._layout.newline * (first.kind != "import_declaration" and end > 0)

    def _imports(self, kept: list[Import]) -> str:
        """Keeps the host's order and groups."""
        source, groups = self._source, list[list[str]]([[]])
        everything = self._host.file.imports
        for previous, each in zip([*everything[:1], *everything], everything, strict=False):
            between = source.lines(source.line_at(previous.end), source.line_at(each.start))
            if not all(map(str.strip, between)):
                groups.append([])
            if each in kept:
                groups[-1].append(source.slice(each.start, after_comments(source, each.end)))
        newline = self._layout.newline
        return (2 * newline).join(newline.join(group) for group in groups if group)

    def _declaration(self, lints: Collection[str]) -> Snippet:
        class_, wording = self._host.class_, self._wording
        annotations = [a for each in self._host.nest for a in each.syntax.annotations]
        silencing = (a for a in annotations if a.simple_name == "SuppressWarnings")
        keys = sorted(
            {*lints, *(f'"{key}"' for a in silencing for key in a.strings)} - {'"serial"'}
        )
        listed = f"{{{', '.join(keys)}}}" if len(keys) > 1 else "".join(keys)
        lines = [f"@SuppressWarnings({listed})"] * bool(keys)
        is_strict = any("strictfp" in each.syntax.keywords for each in self._host.nest)
        head = Snippet(
            self._layout.lines("", [*lines, "final " + "strictfp " * is_strict + "class "])
        )
        generics = copied(wording.type_parameters) if wording.type_parameters else ""
        is_below = (
            self._source.line(self._source.line_at(class_.syntax.body.start))
            .lstrip()
            .startswith("{")
        )
        return head + wording.name + generics + (self._layout.newline if is_below else " ") + "{"

    def _members(self) -> Iterator[Snippet]:
        """Yields each with the line ends before it."""
        design, newline = self._design, self._layout.newline
        fields = list({field.syntax: field for field in design.fields}.values())
        statics = [self._logger(each) for each in design.loggers] + self._lombok_logger()
        groups = [
            statics,
            *self._field_groups([field for field in fields if field.is_static]),
            [*self._host_field(), *map(self._copy, design.holding.copied)],
            *self._field_groups([field for field in fields if not field.is_static]),
            self._constructor(),
            *([self._moved(method)] for method in design.methods),
        ]
        for number, group in enumerate(filter(None, groups)):
            for index, member in enumerate(group):
                is_apart = not index and (number > 0 or self._starts_with_a_blank)
                yield newline * (1 + is_apart) + self._indent + member

    def _field_groups(self, fields: list[Member]) -> list[list[Snippet]]:
        """Keeps together those that no blank line parted."""
        groups: list[list[Snippet]] = []
        for previous, field in zip([None, *fields], fields, strict=False):
            lines = self._source.lines(previous.last_line, field.first_line) if previous else [""]
            if not all(map(str.strip, lines)):
                groups.append([])
            groups[-1].append(self._moved(field))
        return groups

    def _host_field(self) -> list[Snippet]:
        return [
            Snippet(f"private final {self._host_type} {self._host_name};")
        ] * self._design.holding.needs_host

    def _copy(self, field: Member) -> Snippet:
        nullable = (a.text + " " for a in field.annotations if a.simple_name == "Nullable")
        name = field.declarator.field("name")
        assert name is not None
        return (
            "".join(nullable) + "private final " + self._type_of(field) + " " + copied(name) + ";"
        )

    def _logger(self, field: Member) -> Snippet:
        edits = [*self._with_keywords(field, ["private", "static", "final"])]
        edits += (e for link in self._host.links(field) for e in self._qualified(link))
        return self._rewritten(range(field.syntax.start, field.syntax.end), edits)

    def _lombok_logger(self) -> list[Snippet]:
        """Is the host's, so that the log's settings still apply."""
        for link in self._design.links:
            if logger := link.lombok_logger:
                type_, factory = map(self._spelled, (logger.type, logger.factory))
                call = logger.call.format(self._host.path_to(link.owner))
                return [Snippet(f"private static final {type_} log = {factory}.{call};")]
        return []

    def _spelled(self, qualified: str) -> str:
        simple = qualified.rpartition(".")[2]
        return qualified if simple in self._host.file.words else simple

    def _constructor(self) -> list[Snippet]:
        holding, name = self._design.holding, self._wording.name
        fields = [(self._host_type, self._host_name)] * holding.needs_host
        given = (*holding.copied, *holding.birth.passed)
        fields += [(self._type_of(field).text, field.name) for field in given]
        if holding.kind == "static":
            lines = self._wording.constructor(self._indent, f"private {name}", [], [])
        elif fields:
            statements = [f"this.{field} = {field};" for _, field in fields]
            lines = self._wording.constructor(self._indent, name, fields, statements)
        else:
            return []
        return [Snippet(self._layout.lines(self._indent, lines))]

    def _moved(self, member: Member) -> Snippet:
        """Where a delegate stays, so do the comments above it."""
        design, code = self._design, member.syntax
        extent = range(code.start, code.end) if member in design.delegates else extent_of(member)
        edits = [
            with_blanks_after(self._source, each, after_comments(self._source, each.end))
            for each in frameworks.left_behind(member)
        ]
        edits += self._with_keywords(member, self._keywords_for(member))
        for each in (m for m in design.members if m.syntax == code):
            edits += (
                e for link in design.links if link.user is each for e in self._redirected(link)
            )
            edits += map(self._instead_of_this, each.mentions.this)
        staying = {m.name for m in self._host.class_.members} - {m.name for m in design.members}
        comments = self._host.file.syntax.comments(extent)
        edits += retargeted_links(comments, staying, self._host.path_to(self._host.class_))
        return self._rewritten(extent, realigned(self._source, code, outermost_edits(edits)))

    def _keywords_for(self, member: Member) -> list[str]:
        design = self._design
        kept = [token.text for token in keywords_of(member.syntax) if token.text not in _ACCESS]
        is_seen = any(
            design.is_seen_by_host(m) for m in design.members if m.syntax == member.syntax
        )
        if member.kind == "method":
            is_static = member.is_static or design.holding.kind == "static"
            is_safe = any(each.simple_name == "SafeVarargs" for each in member.annotations)
            kept = (
                ["static"] * is_static
                + ["final"] * (is_safe and not is_static)
                + ["strictfp"] * ("strictfp" in kept)
            )
        return ["private"] * (not is_seen) + kept

    def _with_keywords(self, member: Member, keywords: list[str]) -> Iterator[Edit]:
        old, code = keywords_of(member.syntax), member.syntax
        if [token.text for token in old] == keywords:
            return
        text = "".join(f"{keyword} " for keyword in keywords)
        edits = [with_blanks_after(self._source, token) for token in old]
        if edits:
            edits[0] = edits[0]._replace(text=text)
        else:
            start = next(child for child in code.children if child.kind != "modifiers").start
            edits = [Edit(start, start, text)]
        yield from edits

    def _redirected(self, link: Link) -> Iterator[Edit]:
        mention, route = link.mention, self._design.route(link)
        if route == "class":
            yield from self._qualified(link)
        elif route == "object" and mention.via == "plain":
            yield Edit(mention.start, mention.start, f"{self._host_name}.")
        elif route == "object":
            qualifier = qualifier_of(link)
            yield Edit(qualifier.start, qualifier.end, self._host_name)
        elif route == "own" and mention.via != "plain":
            yield from self._requalified(link)

    def _requalified(self, link: Link) -> Iterator[Edit]:
        """For `this.member`, `Host.this.member` and `Host.member`, where the member moves too."""
        mention, qualifier, name = link.mention, qualifier_of(link), self._wording.name
        if link.is_static or self._design.holding.kind == "static":
            is_simple = mention.action == "call" and mention.start == qualifier.end + 1
            is_needless = is_simple and not mention.is_nested
            yield (
                Edit(qualifier.start, mention.start, "")
                if is_needless
                else Edit(qualifier.start, qualifier.end, name)
            )
        elif qualifier.unwrapped.kind != "this":
            yield Edit(qualifier.start, qualifier.end, f"{name}.this")

    def _qualified(self, link: Link) -> Iterator[Edit]:
        mention, target = link.mention, link.target
        is_of_enum = target is not None and target.syntax.kind == "enum_constant"
        is_case_of_enum = is_of_enum and is_label(link.user, mention)
        if mention.via == "plain" and not (is_case_of_enum or self._import_for(link)):
            yield Edit(mention.start, mention.start, f"{self._host.path_to(link.owner)}.")

    def _import_for(self, link: Link) -> str:
        """Importing a nested type leaves the code as it was."""
        file, target = self._host.file, link.target
        if not (target and target.kind == "type" and file.package and link.mention.via == "plain"):
            return ""
        is_taken = any(each.name.endswith(f".{target.name}") for each in file.imports)
        return "" if is_taken else f"{file.package}.{self._host.path_to(link.owner)}.{target.name}"

    @cached_property
    def _new_imports(self) -> set[str]:
        design = self._design
        copies = (k for f in design.holding.copied for k in self._host.links(f) if is_in_type(k, f))
        loggers = (link for field in design.loggers for link in self._host.links(field))
        nested = map(self._import_for, (*design.links, *copies, *loggers))
        of_lombok = {t for k in design.links if k.lombok_logger for t in k.lombok_logger[:2]}
        return {*filter(None, nested), *(t for t in of_lombok if self._spelled(t) != t)}

    def _instead_of_this(self, start: int) -> Edit:
        code = self._host.file.syntax.at(start, start + 1)
        while not code.text.endswith("this") and code.parent:
            code = code.parent
        return Edit(code.start, code.end, self._host_name)

    def _type_of(self, field: Member) -> Snippet:
        type_, brackets = field.syntax.field("type"), field.declarator.field("dimensions")
        assert type_ is not None
        links = (link for link in self._host.links(field) if is_in_type(link, field))
        edits = [edit for link in links for edit in self._qualified(link)]
        return self._rewritten(range(type_.start, type_.end), edits) + (
            brackets.text if brackets else ""
        )

    def _rewritten(self, extent: range, edits: list[Edit]) -> Snippet:
        edits = sorted(outermost_edits(edits))
        starts = [extent.start, *(edit.end for edit in edits)]
        ends = [*(edit.start for edit in edits), extent.stop]
        text = apply(self._source, edits, extent.start, extent.stop)
        kept = tuple(filter(None, map(range, starts, ends)))
        return Snippet(reindented(text, self._old_indent, self._indent), kept)

    @cached_property
    def _host_name(self) -> str:
        design = self._design
        members = (*design.members, *design.holding.copied, *design.loggers)
        taken = {word for member in members for word in member.mentions.words}
        names = variable_names(design, self._host.name, "host", "owner")
        return next(name for name in names if name not in taken)

    @property
    def _host_type(self) -> str:
        return self._host.path_to(self._host.class_) + self._wording.type_arguments

    @cached_property
    def _old_indent(self) -> str:
        return indent_at(self._source, self._design.methods[0].syntax.start)

    @cached_property
    def _indent(self) -> str:
        is_top_level = len(self._host.nest) == 1 and self._old_indent
        return self._old_indent if is_top_level else self._layout.step

    @cached_property
    def _starts_with_a_blank(self) -> bool:
        line = self._source.line_at(self._host.class_.syntax.body.start)
        return not self._source.line(line + 1).strip()
