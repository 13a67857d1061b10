"""Counts the commits that changed each method, by following its lines back through git's diffs."""

import codecs
import os
import re
from bisect import bisect_right
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from cleave.project.git import PLAIN_DIFF, git_lines

COMMITS = 1000
"""How many of the main line's commits to Java files are read."""

# With other marks for changed lines, no line of code can pass for a header.
_PATCH = (
    *PLAIN_DIFF,
    *("--patch", "--unified=0", "--inter-hunk-context=0", "--no-prefix"),
    *("--output-indicator-new=>", "--output-indicator-old=<"),
)
_LOG = (
    "--first-parent",
    "-m",
    "--no-show-signature",
    "--format=tformat:commit",
    f"--max-count={COMMITS}",
)
_HUNK = re.compile(rb"@@ -(\d+)(?:,(\d+))? \+(\d+)(?:,(\d+))? @@")
_NAME = re.compile(rb"(---|rename from|\+\+\+|rename to) (.*?)\t?\n")


@dataclass(slots=True)
class FollowedLines:
    """Lines of a file. Counting moves them to where they stood in earlier commits."""

    first: int
    last: int
    commits: int = 0


def count_commits(root: Path, files: dict[str, list[FollowedLines]]) -> None:
    """Files are named from the repository's root. Raises `GitError`."""
    followed = dict(files)
    for edits in _commits(git_lines(root, "diff", *_PATCH, "HEAD", "--", "*.java")):
        _undo(edits, followed, count=False)
    for edits in _commits(git_lines(root, "log", *_PATCH, *_LOG, "--", "*.java")):
        _undo(edits, followed, count=True)


class _Hunk(NamedTuple):
    old: range
    new: range


@dataclass
class _Edit:
    old_name: str = ""
    new_name: str = ""
    hunks: list[_Hunk] = field(default_factory=list)


def _undo(edits: list[_Edit], followed: dict[str, list[FollowedLines]], count: bool) -> None:
    moved = [(edit, followed.pop(edit.new_name)) for edit in edits if edit.new_name in followed]
    for edit, ranges in moved:
        for lines in ranges:
            first, last = lines.first, lines.last
            hunk = _last_from(last, edit.hunks)
            touched = hunk is not None and first < hunk.new.stop
            lines.commits += count and touched
            lines.first = _earlier(first, edit.hunks).start
            lines.last = _earlier(last, edit.hunks).stop - 1
        if existing := [lines for lines in ranges if lines.first <= lines.last]:
            followed[edit.old_name] = existing


def _earlier(line: int, hunks: Sequence[_Hunk]) -> range:
    """Finds the lines that this one replaced."""
    hunk = _last_from(line, hunks)
    if hunk and line in hunk.new:
        return hunk.old
    shift = hunk.old.stop - hunk.new.stop if hunk else 0
    return range(line + shift, line + shift + 1)


def _last_from(line: int, hunks: Sequence[_Hunk]) -> _Hunk | None:
    """Finds the last hunk that starts at the line or above it."""
    index = bisect_right(hunks, line, key=lambda hunk: hunk.new.start)
    return hunks[index - 1] if index else None


def _commits(patch: Iterable[bytes]) -> Iterator[list[_Edit]]:
    edits: list[_Edit] = []
    for line in patch:
        if line[0] in b"<>":
            continue
        if line == b"commit\n":
            yield edits
            edits = []
        elif line.startswith(b"diff --git "):
            edits.append(_Edit())
        elif hunk := _HUNK.match(line):
            edits[-1].hunks.append(_Hunk(_lines(*hunk.group(1, 2)), _lines(*hunk.group(3, 4))))
        elif name := _NAME.fullmatch(line):
            side = "old_name" if name[1] in (b"---", b"rename from") else "new_name"
            setattr(edits[-1], side, _unquoted(name[2]))
    yield edits


def _lines(start: bytes, length: bytes | None) -> range:
    """Git names an empty range by the line before it."""
    count = int(length or 1)
    first = int(start) + (count == 0)
    return range(first, first + count)


def _unquoted(name: bytes) -> str:
    if name.startswith(b'"'):
        name = codecs.decode(name[1:-1], "unicode_escape").encode("latin-1")
    return os.fsdecode(name)
