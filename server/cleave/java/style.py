"""How a file lays out its code, so that new code looks the same."""

import re
from collections import defaultdict
from contextlib import suppress
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

import editorconfig

from cleave.java import lexer
from cleave.java.model import JavaFile, Method
from cleave.java.positions import Source
from cleave.java.syntax import Assignment, Declaration, Syntax, VariableDeclaration

_TAB_WIDTH = 4
_USUAL_WIDTHS = (80, 100, 120)
_LINES_TO_JUDGE_BY = 200
_METHODS_TO_JUDGE_BY = 60
_BLANKS = " \t\f"
_LINE = re.compile(r"(?<=\n)[^\r\n]+|(?<=\r)[^\r\n]+")


@dataclass(frozen=True, slots=True)
class Layout:
    newline: str
    step: str
    """One level of indentation."""
    width: int
    method_brace_below: bool
    block_brace_below: bool
    padding: str
    """Inside the parentheses of most kinds. `Customs` tells them apart."""

    def lines(self, indent: str, lines: list[str]) -> str:
        """The first line is not indented, since it continues where the text goes."""
        return (self.newline + indent).join(lines)

    def braced(self, head: str, inner: list[str]) -> list[str]:
        opening = [head, "{"] if self.block_brace_below else [f"{head} {{"]
        return [*opening, *(self.step + line for line in inner), "}"]

    def filled(
        self, indent: str, head: str, items: list[str], tail: list[str], padding: str
    ) -> list[str]:
        """`head(a, b, c)tail`, broken between the items, or before a later part of the tail."""
        padding *= bool(items)
        last = "".join([*items[-1:], padding, ")", tail[0]])
        pieces = [*(f"{item}," for item in items[:-1]), last, *tail[1:]]
        lines = [f"{head}({padding}"]
        for index, piece in enumerate(pieces):
            longer = lines[-1] + " " * bool(index) + piece
            if columns(indent + longer) <= self.width or not (items or index):
                lines[-1] = longer
            else:
                lines[-1:] = [lines[-1].rstrip(), 2 * self.step + piece]
        return lines


def layout_of(method: Method, path: Path | None = None) -> Layout:
    """Reads it off the file, and with a path off `.editorconfig` too."""
    source = method.source
    configured: dict[str, str] = {}
    with suppress(editorconfig.EditorConfigError, OSError, UnicodeError):
        configured = editorconfig.get_properties(str(path.absolute())) if path else {}
    habits = _habits(source.whole)
    limit = configured.get("max_line_length", "")
    # Some styles put the brace on a line of its own only after a header of several lines.
    brace_line = source.line_at(method.code_start)
    is_below = source.line(brace_line).lstrip().startswith("{")
    is_below &= habits.has_braces_below or brace_line == source.line_at(method.name_start) + 1
    return Layout(
        newline=newline_at(source, method.first_line),
        step=_step(method, configured),
        width=int(limit) if limit.isdecimal() else habits.width,
        method_brace_below=is_below,
        block_brace_below=habits.has_braces_below,
        padding=" " * habits.pads_parentheses,
    )


class Customs(NamedTuple):
    """How most of a file's methods are written."""

    declaration_padding: str
    call_padding: str
    condition_padding: str
    has_final_parameters: bool
    has_final_locals: bool
    """Both as far as they are never assigned again."""


@lru_cache(maxsize=4)  # `fix` may be at as many files.
def customs_of(file: JavaFile) -> Customs:
    """Reads them off a whole file."""
    source, methods = file.source, file.methods
    sample = methods[:: len(methods) // _METHODS_TO_JUDGE_BY + 1]
    votes: defaultdict[str, list[bool]] = defaultdict(list)
    for method in sample:
        nodes = list(method.syntax.find(Syntax))
        changes = (n for n in nodes if isinstance(n, Assignment) or n.kind == "update_expression")
        assigned = {change.children[0].text for change in changes}
        for node in nodes:
            if (vote := _vote(node, source, assigned)) is not None:
                votes[node.kind].append(vote)

    def is_usual(kind: str, otherwise: bool = False) -> bool:
        return 2 * sum(votes[kind]) > len(votes[kind]) if votes[kind] else otherwise

    pads = _habits(source).pads_parentheses
    return Customs(
        " " * is_usual("formal_parameters", pads),
        " " * is_usual("argument_list", pads),
        " " * is_usual("if_statement", pads),
        is_usual("formal_parameter"),
        is_usual("local_variable_declaration"),
    )


def _vote(node: Syntax, source: Source, assigned: set[str]) -> bool | None:
    """Tells whether it is padded, or final; None if it shows no preference."""
    if node.kind in ("formal_parameters", "argument_list", "if_statement"):
        opening = (node.field("condition") or node).start
        return {b" ": True, b"\t": None, b"\r": None, b"\n": None, b")": None}.get(
            source.data[opening + 1 : opening + 2], False
        )
    if isinstance(node, VariableDeclaration) or (
        isinstance(node, Declaration) and node.kind == "formal_parameter"
    ):
        declarator = node.declarators[0] if isinstance(node, VariableDeclaration) else node
        name = declarator.field("name")
        return None if name is None or name.text in assigned else "final" in node.keywords
    return None


def newline_at(source: Source, line: int) -> str:
    return source.slice(source.line_end(line), source.line_start(line + 1)) or "\n"


def after_comments(source: Source, offset: int) -> int:
    """The end of the offset's line if only comments on it follow there; else the offset itself."""
    line_end = source.line_end(source.line_at(offset))
    rest = source.slice(offset, line_end)
    is_javadoc = any(comment.startswith("/**") for comment in lexer.comments(rest))
    return offset if is_javadoc or lexer.tokens(rest) else line_end


def indent_at(source: Source, offset: int) -> str:
    """That of the line which holds the offset."""
    line = source.line(source.line_at(offset))
    return line[: len(line) - len(line.lstrip(" \t"))]


def reindented(code: str, old: str, new: str) -> str:
    """Shifts all lines but the first. A text block's lines shift together or not at all."""
    fixed = [
        range(start, end)
        for start, end in lexer.text_blocks(code)
        if "\\u" in code[start:end]  # which may stand for a line end or a blank
        or not all(
            line.startswith(old) for line in _LINE.findall(code[start:end]) if line.strip(_BLANKS)
        )
    ]

    def shifted(found: re.Match[str]) -> str:
        line = found[0]
        if not line.strip(_BLANKS) or any(found.start() in block for block in fixed):
            return line
        if line.startswith(old):
            return new + line[len(old) :]
        text = line.lstrip(" \t")
        deeper = len(line[: -len(text)].expandtabs()) - len(old.expandtabs())
        return new + " " * deeper + text if deeper >= 0 else line

    return _LINE.sub(shifted, code)


def _step(method: Method, configured: dict[str, str]) -> str:
    outer = indent_at(method.source, method.start)
    for statement in method.body.statements():
        inner = indent_at(method.source, statement.start)
        if statement.first_line > method.first_line and inner.startswith(outer) and inner != outer:
            return inner[len(outer) :]
    if configured.get("indent_style") == "tab":
        return "\t"
    size = configured.get("indent_size", "")
    return " " * int(size) if size.isdecimal() else outer or "    "


class _Habits(NamedTuple):
    has_braces_below: bool
    pads_parentheses: bool
    width: int


@lru_cache(maxsize=4)  # `fix` may be at as many files.
def _habits(source: Source) -> _Habits:
    text = source.text
    return _Habits(
        len(re.findall(r"\)\s*[\r\n]\s*\{", text)) > 3 * text.count(") {"),
        text.count("( ") > len(re.findall(r"\([^ )]", text)),
        _width(source),
    )


def _width(source: Source) -> int:
    lines = source.text.expandtabs(_TAB_WIDTH).replace("\r", "\n").split("\n")
    lengths = sorted(filter(None, map(len, lines[1:]))) or [0]
    nearly_all = lengths[len(lengths) * 98 // 100]
    widths = _USUAL_WIDTHS if len(lengths) >= _LINES_TO_JUDGE_BY else _USUAL_WIDTHS[1:]
    return next((width for width in widths if nearly_all <= width), widths[-1])


def columns(line: str) -> int:
    """Counts those that a line takes up."""
    return len(line.expandtabs(_TAB_WIDTH))
