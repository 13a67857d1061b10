"""How a file lays out its code, so that new code looks the same."""

import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

import editorconfig

from cleave.java import lexer
from cleave.java.model import Method
from cleave.java.positions import Source

_TAB_WIDTH = 4
_USUAL_WIDTHS = (80, 100, 120)
_LINES_TO_JUDGE_BY = 200
_LINE = re.compile(r"(?<=\n)[^\r\n]+|(?<=\r)[^\r\n]+")


@dataclass(frozen=True, slots=True)
class Layout:
    newline: str
    step: str
    """One level of indentation."""
    width: int
    method_brace: str
    block_brace: str
    """What stands between a header and its brace: a space, or a line end."""

    def lines(self, indent: str, lines: list[str]) -> str:
        """The first line is not indented, since it continues where the text goes."""
        return (self.newline + indent).join(lines)

    def braced(self, head: str, inner: list[str]) -> list[str]:
        opening = [f"{head} {{"] if self.block_brace == " " else [head, "{"]
        return [*opening, *(self.step + line for line in inner), "}"]

    def filled(self, indent: str, head: str, items: list[str], tail: list[str]) -> list[str]:
        """`head(a, b, c)tail`, broken between the items, or before a later part of the tail."""
        pieces = [f"{item}," for item in items[:-1]] + ["".join([*items[-1:], tail[0]]), *tail[1:]]
        lines = [head]
        for index, piece in enumerate(pieces):
            longer = lines[-1] + " " * bool(index) + piece
            if _columns(indent + longer) <= self.width or not (items or index):
                lines[-1] = longer
            else:
                lines.append(2 * self.step + piece)
        return lines


def layout_of(method: Method, path: Path) -> Layout:
    source = method.source
    configured: dict[str, str] = {}
    with suppress(editorconfig.EditorConfigError, OSError, UnicodeError):
        configured = editorconfig.get_properties(str(path.absolute()))
    ending = source.slice(
        source.line_end(method.first_line), source.line_start(method.first_line + 1)
    )
    on_own_line = not source.data[
        source.line_start(source.line_at(method.code_start)) : method.code_start
    ].strip()
    own_line_braces = len(re.findall(r"\)\s*[\r\n]\s*\{", source.text))
    return Layout(
        newline=ending or "\n",
        step=_step(method, configured),
        width=_width(source, configured),
        method_brace="\n"
        if on_own_line
        and source.line_at(method.name_start) + 1 == source.line_at(method.code_start)
        else " ",
        block_brace="\n" if own_line_braces > 3 * source.text.count(") {") else " ",
    )


def indent_at(source: Source, offset: int) -> str:
    """That of the line which holds the offset."""
    line = source.line(source.line_at(offset))
    return line[: len(line) - len(line.lstrip(" \t"))]


def reindented(code: str, old: str, new: str) -> str:
    """Shifts all lines but the first. A text block's lines shift together or not at all."""
    fixed = [
        range(start, end)
        for start, end in lexer.text_blocks(code)
        if not all(line.startswith(old) for line in _LINE.findall(code[start:end]) if line.strip())
    ]

    def shifted(found: re.Match[str]) -> str:
        line = found[0]
        if not line.strip() or any(found.start() in block for block in fixed):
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


def _width(source: Source, configured: dict[str, str]) -> int:
    if (limit := configured.get("max_line_length", "")).isdecimal():
        return int(limit)
    lengths = sorted(_columns(line) for line in _LINE.findall(source.text)) or [0]
    nearly_all = lengths[len(lengths) * 98 // 100]
    widths = _USUAL_WIDTHS if len(lengths) >= _LINES_TO_JUDGE_BY else _USUAL_WIDTHS[1:]
    return next((width for width in widths if nearly_all <= width), widths[-1])


def _columns(line: str) -> int:
    return len(line.expandtabs(_TAB_WIDTH))
