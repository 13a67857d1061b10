"""Lays out a rewrite's code as its file would. All of it starts at the indentation of a site."""

from cleave.java import lexer
from cleave.java.body import Block
from cleave.java.conditions import Condition, Junction, depth, reads_plainly, terms, written
from cleave.java.snippets import Snippet, joined
from cleave.java.style import after_comments, columns, indent_at, reindented
from cleave.refactorings.rewrites.sites import Site

_MOST_TERMS = 4
_MOST_CHARACTERS = 150


def is_wieldy(site: Site, condition: Condition) -> bool:
    """Tells whether a reader would take in a new condition at a glance."""
    texts = [term.code.text for term in terms(condition)]
    return (
        len(texts) <= _MOST_TERMS
        and depth(condition) <= 2
        and sum(map(len, texts)) <= _MOST_CHARACTERS
        and all(len(text.splitlines()) == 1 for text in texts)
        and reads_plainly(condition, site.method)
    )


def if_head(site: Site, condition: Condition) -> Snippet:
    """Writes `if (condition)`, spaced like the site's own."""
    brackets = site.syntax.children[0]
    padding = " " * brackets.text.startswith("( ")
    opening = f"if{' ' * (brackets.start > site.start + len('if'))}({padding}"
    return wrapped(site, opening, condition, f"{padding})")


def keyword_head(site: Site, keyword: str, inner: Snippet) -> Snippet:
    """Writes the likes of `switch (inner)`."""
    space, padding = " " * site.habits.spaces_keywords, site.layout.padding
    return f"{keyword}{space}({padding}" + inner + f"{padding})"


def wrapped(site: Site, opening: str, condition: Condition, closing: str) -> Snippet:
    """Writes a condition on one line, or else with a line for each operand."""
    operands = written(condition, site.method, site.layout.padding)
    operator = condition.operator if isinstance(condition, Junction) else ""
    line = opening + joined(f" {operator} ", operands) + closing
    before = site.source.slice(site.source.line_start(site.statement.first_line), site.start)
    if columns(f"{before}{line.text} {{") <= site.layout.width:
        return line
    is_last = site.habits.ends_lines_with_operators
    gap = f" {operator}{newline(site, 2)}" if is_last else f"{newline(site, 2)}{operator} "
    return opening + joined(gap, operands) + closing


def newline(site: Site, levels: int = 0) -> str:
    return site.layout.newline + site.indent + site.layout.step * levels


def opening_brace(site: Site, levels: int = 0) -> str:
    return newline(site, levels) + "{" if site.layout.block_brace_below else " {"


def braced(site: Site, inner: Snippet | str, levels: int = 0) -> Snippet:
    """Writes a block, to follow a head. The inner code must be one level deeper."""
    start = opening_brace(site, levels) + newline(site, levels + 1)
    return joined("", [start, inner, newline(site, levels), "}"])


def carried(site: Site, start: int, end: int, levels: int = 0, like: int | None = None) -> Snippet:
    """Copies old code, so that the line at `like`, or else its first, is that many levels deep."""
    old = indent_at(site.source, start if like is None else like)
    text = reindented(site.source.slice(start, end), old, site.indent + site.layout.step * levels)
    return Snippet(text, (range(start, end),))


def content(site: Site, block: Block, levels: int = 0) -> Snippet:
    """Copies a block's statements and comments, without its braces."""
    start, end = block.start, after_comments(site.source, block.end)
    if not block.bare:
        inside = site.source.data[block.start + 1 : block.end - 1]
        start = block.end - 1 - len(inside.lstrip())
        end = start + len(inside.strip())
    return carried(site, start, end, levels, like=block.statements[0].start)


def unwrapped_after(site: Site, guards: list[Snippet], block: Block) -> Snippet:
    """Writes `if`s that leave, and then a block's content, as a paragraph if it has others."""
    rest = content(site, block)
    has_paragraphs = any(not line.strip() for line in rest.text.splitlines())
    return (
        joined(newline(site), guards) + site.layout.newline * has_paragraphs + newline(site) + rest
    )


def body_of(site: Site, arm: Site) -> Snippet:
    """Copies all from the end of an arm's condition to the end of its body, for the site."""
    start, end = arm.syntax.children[0].end, after_comments(site.source, arm.then.end)
    return carried(site, start, end, like=arm.chain_start)


def guarded(site: Site, head: Snippet, jump: Snippet) -> Snippet:
    """Writes an `if` with a short body, which must be one level deep."""
    form = site.habits.lone_jump
    is_lone = lexer.tokens(jump.text).count(";") == 1 and not lexer.comments(jump.text)
    if form == "braced" or not is_lone or len((head + jump).text.splitlines()) > 1:
        return head + braced(site, jump)
    fits = columns(f"{site.indent}{head.text} {jump.text}") <= site.layout.width
    return head + (" " if form == "beside" and fits else newline(site, 1)) + jump
