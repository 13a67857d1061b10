"""Shows the rewrites that `fix` begins with. No compiler sees them, so they are only to be read."""

from difflib import SequenceMatcher
from pathlib import Path
from typing import Literal, NamedTuple

from cleave.analysis.cognitive import cognitive_complexity
from cleave.java.edits import apply
from cleave.java.excerpts import Excerpts
from cleave.java.model import Method
from cleave.java.outline import parse
from cleave.planning.simplifying import simplification
from cleave.refactorings.rewrites import edits_of, rewrites_of
from cleave.refusals import RefusalError

_CONTEXT = 3


class DiffLine(NamedTuple):
    sign: Literal[" ", "-", "+"]
    number: int | None
    """In the file as it is; None for an added line."""
    text: str


class RewriteDiff(NamedTuple):
    rewrites: int
    """How many were made, with those that the first made possible."""
    complexity: int
    """Of the method afterwards."""
    hunks: list[list[DiffLine]]
    """A line that only changes its indentation counts as unchanged, and has the new one."""


def preview(method: Method, excerpts: Excerpts, path: Path) -> RewriteDiff | None:
    """Rewrites a method until no rewrite helps. The excerpts are those of its file.

    Gives None where a rewrite fails even the checks that need no compiler.
    """
    excerpt = excerpts.around([method])
    file, (start, _) = excerpt.file, excerpt.place_of(method)
    count = 0
    while after := next((each for each in file.methods if each.start == start), None):
        if not (rewrites := simplification(rewrites_of(after))):
            return RewriteDiff(count, cognitive_complexity(after), _hunks(method, after))
        try:
            edits = [edit for each in rewrites for edit in edits_of(each, file, path)]
        except RefusalError:
            break
        file, count = parse(apply(file.source, edits), file), count + len(rewrites)
    return None


def _hunks(before: Method, after: Method) -> list[list[DiffLine]]:
    old, new = (each.source.lines(each.first_line, each.last_line) for each in (before, after))
    matcher = SequenceMatcher(None, _without_layout(old), _without_layout(new), autojunk=False)
    hunks = []
    for group in matcher.get_grouped_opcodes(_CONTEXT):
        lines: list[DiffLine] = []
        for change, start, stop, new_start, new_stop in group:
            numbers, written = range(start, stop), new[new_start:new_stop]
            if change == "equal":
                kept = zip(numbers, written, strict=True)
                lines += (DiffLine(" ", before.first_line + n, text) for n, text in kept)
            else:
                lines += (DiffLine("-", before.first_line + n, old[n]) for n in numbers)
                lines += (DiffLine("+", None, text) for text in written)
        hunks.append(lines)
    return hunks


def _without_layout(lines: list[str]) -> list[tuple[str, str]]:
    """Pairs a closing brace with the line that it closes, or any other would pass for it."""
    keys, openers = [], dict[int, str]()
    for line in lines:
        text, depth = line.strip(), len(line) - len(line.lstrip())
        keys.append((text, openers.get(depth, "") if text.startswith("}") else ""))
        if text[1:]:
            openers[depth] = text.lstrip("} ")
    return keys
