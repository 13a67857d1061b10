"""What the texts of both files share: names, layout, and the places of members and their parts."""

import re
from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from dataclasses import dataclass
from itertools import chain, count

from cleave.analysis.moving.design import Design
from cleave.analysis.moving.hosts import Link
from cleave.java import lexer
from cleave.java.classes import JavaClass, Member
from cleave.java.edits import Edit
from cleave.java.positions import Source, encode
from cleave.java.style import Customs, Layout, after_comments
from cleave.java.syntax import Syntax
from cleave.java.words import subtokens

_LONGEST_VARIABLE = 20
_FIELD_PREFIXES = ("m_", "_")
_FOLD_MARK = re.compile(rb"//\s*(?:#?(?:end)?region\b|</?editor-fold)")
_MEMBER_LINK = re.compile(r"(?:\{@link(?:plain)?|\{@value|@see)\s++(?=#([\w$]+))")


@dataclass(frozen=True)
class Wording:
    design: Design
    name: str
    """Of the new class."""
    holder: str
    """Of the host's field for its object, or of the method that makes one."""
    layout: Layout
    customs: Customs

    @property
    def source(self) -> Source:
        return self.design.host.file.source

    @property
    def type_parameters(self) -> Syntax | None:
        """The host's, if the new class needs them."""
        design, holding = self.design, self.design.holding
        listed = design.host.class_.syntax.field("type_parameters")
        if listed is None or holding.needs_host:
            return listed
        users = (m for m in (*design.members, *holding.copied) if not m.is_static)
        names = _names_of(listed)
        return listed if any(not set(names).isdisjoint(m.mentions.words) for m in users) else None

    @property
    def type_arguments(self) -> str:
        listed = self.type_parameters
        return f"<{', '.join(_names_of(listed))}>" if listed else ""

    def block(self, head: list[str], statements: list[str]) -> list[str]:
        """Puts a method's braces around its statements."""
        is_below = self.layout.method_brace_below
        opening = [*head, "{"] if is_below else [*head[:-1], f"{head[-1]} {{"]
        return [*opening, *(self.layout.step + line for line in statements), "}"]

    def call(self, indent: str, head: str, arguments: list[str]) -> list[str]:
        return self.layout.filled(indent, head, arguments, [";"], self.customs.call_padding)

    def constructor(
        self, indent: str, head: str, fields: list[tuple[str, str]], statements: list[str]
    ) -> list[str]:
        """`fields` are the types and names of its parameters."""
        final = "final " * self.customs.has_final_parameters
        parameters = [f"{final}{type_} {name}" for type_, name in fields]
        header = self.layout.filled(
            indent + "  ", head, parameters, [""], self.customs.declaration_padding
        )
        return self.block(header, statements)


def variable_names(design: Design, type_name: str, *spare: str) -> Iterator[str]:
    """Names a field of that type as the host names its own, from the best name on."""
    names = [field.name for field in design.host.class_.fields if not field.is_static]
    prefix = next((p for p in _FIELD_PREFIXES if names and all(n.startswith(p) for n in names)), "")
    words = subtokens(type_name) or ["object"]
    endings = (words[n] + "".join(map(str.title, words[n + 1 :])) for n in range(len(words)))
    short = [name for name in endings if len(name) <= _LONGEST_VARIABLE] or words[-1:]
    numbered = (f"{short[0]}{number}" for number in count(2))
    return filter(lexer.is_legal_name, (prefix + n for n in chain(short, spare, numbered)))


def qualifier_of(link: Link) -> Syntax:
    """Finds what stands before the dot of a name that has one."""
    parent = link.user.syntax.at(link.mention.start, link.mention.end).parent
    assert parent is not None
    return parent.children[0]


def extent_of(member: Member) -> range:
    """Finds its declaration with the comments that speak of it, but not a heading further up."""
    return with_comments(member.owner, member.syntax)


def with_comments(class_: JavaClass, code: Syntax) -> range:
    source, start = class_.file.source, code.start
    for comment in map(encode, reversed(code.heading_comments)):
        above = source.data[class_.syntax.start : start].rstrip()
        if not above.endswith(comment.rstrip()):
            continue  # It lies within the header.
        end = class_.syntax.start + len(above)
        is_its_javadoc = comment.startswith(b"/**") and start == code.start
        is_apart = source.line_at(start) - source.line_at(end) > 1 and not is_its_javadoc
        if is_apart or _FOLD_MARK.match(comment):
            break
        start = end - len(comment.rstrip())
    return range(start, after_comments(source, code.end))


def with_blanks_after(source: Source, code: Syntax, end: int = 0) -> Edit:
    """Deletes a modifier, and what follows it up to `end`."""
    end = max(end, code.end)
    rest = source.data[end : end + 1000]
    return Edit(code.start, end + len(rest) - len(rest.lstrip()), "")


def keywords_of(code: Syntax) -> list[Syntax]:
    """Finds the modifiers of a declaration that are not annotations."""
    listed = [child for child in code.children[:1] if child.kind == "modifiers"]
    return [token for each in listed for token in each.tokens() if token.parent == each]


def retargeted_links(
    comments: Iterable[Syntax], members: Container[str], class_: str
) -> Iterator[Edit]:
    """Makes Javadoc's `#member` say in which other class those members are."""
    for comment in comments:
        for found in _MEMBER_LINK.finditer(comment.text):
            if found[1] in members:
                at = comment.start + len(encode(comment.text[: found.end()]))
                yield Edit(at, at, class_)


def outermost_edits(edits: Iterable[Edit]) -> list[Edit]:
    """Leaves out those within what another replaces."""
    distinct = list(dict.fromkeys(edits))
    wide = [edit for edit in distinct if edit.start < edit.end]
    return [
        edit
        for edit in distinct
        if not any(o != edit and o.start <= edit.start < o.end and edit.end <= o.end for o in wide)
    ]


def realigned(source: Source, code: Syntax, edits: list[Edit]) -> list[Edit]:
    """Adds edits for the lines that stand below a first argument or parameter, if that shifts."""
    growths = defaultdict[int, list[tuple[int, int]]](list)
    for edit in edits:
        line, growth = source.line_at(edit.start), len(edit.text) - (edit.end - edit.start)
        if line == source.line_at(edit.end) and len(edit.text.splitlines()) < 2:
            growths[line].append((edit.end, growth))
    shifts: dict[int, Edit] = {}
    for listed in code.find(Syntax):
        if listed.kind not in ("argument_list", "formal_parameters") or not listed.children:
            continue
        first = listed.children[0]
        line = source.line_at(listed.start)
        growth = sum(growth for end, growth in growths[line] if end <= first.start)
        column = " " * (first.start - source.line_start(line))
        lines = range(line + 1, source.line_at(listed.end) + 1)
        is_aligned = growth and all(source.line(each).startswith(column) for each in lines)
        if is_aligned and not (listed.comments() or lexer.text_blocks(listed.text)):
            for start in map(source.line_start, lines):
                shifts[start] = Edit(start, start + max(-growth, 0), " " * growth)
    return [*edits, *shifts.values()]


def _names_of(type_parameters: Syntax) -> list[str]:
    return [lexer.type_parameter_name(each.text) for each in type_parameters.children]
