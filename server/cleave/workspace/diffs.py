"""Writes edits as a diff that `git apply` and `patch -p1` accept."""

import os
import re
from bisect import bisect_right
from collections.abc import Iterator, Sequence
from functools import lru_cache
from io import BytesIO
from itertools import accumulate, takewhile
from pathlib import Path
from typing import NamedTuple

from cleave.java.edits import Edit, apply
from cleave.java.model import JavaFile
from cleave.java.positions import Source, decode, encode
from cleave.project.paths import repository_root

_CONTEXT = 3
_NO_NEWLINE = b"\n\\ No newline at end of file\n"
_NEEDS_QUOTES = re.compile(rb'[\0-\x1f"\\\x7f]')


class _Replacement(NamedTuple):
    first: int
    stop: int
    """The old lines, counted from 0."""
    lines: list[bytes]


def unified_diff(path: Path, file: JavaFile, edits: Sequence[Edit]) -> bytes:
    """In the file's own encoding. Its time grows with the edits, not with the file."""
    old, _ = _lines(file.source)
    hunks: list[list[_Replacement]] = []
    for replacement in _replacements(file.source, edits):
        if not hunks or replacement.first - hunks[-1][-1].stop > 2 * _CONTEXT:
            hunks.append([])
        hunks[-1].append(replacement)
    rows, growth = [], 0
    for hunk in hunks:
        first, stop = max(hunk[0].first - _CONTEXT, 0), min(hunk[-1].stop + _CONTEXT, len(old))
        grown = sum(len(each.lines) - (each.stop - each.first) for each in hunk)
        counts = first + 1, stop - first, first + 1 + growth, stop - first + grown
        rows.append(b"@@ -%d,%d +%d,%d @@\n" % counts)
        for each in hunk:
            rows += [b" " + line for line in old[first : each.first]]
            rows += [b"-" + line for line in old[each.first : each.stop]]
            rows += [b"+" + line for line in each.lines]
            first = each.stop
        rows += [b" " + line for line in old[first:stop]]
        growth += grown
    return _diff(_quoted(b"a/" + _name(path)), path, rows, file.encoding) if rows else b""


def creating_diff(path: Path, file: JavaFile) -> bytes:
    """Of a file that does not exist yet."""
    lines, _ = _lines(file.source)
    rows = [b"@@ -0,0 +1,%d @@\n" % len(lines), *(b"+" + line for line in lines)]
    return _diff(b"/dev/null", path, rows, file.encoding)


def _diff(old_name: bytes, path: Path, rows: list[bytes], encoding: str) -> bytes:
    body = b"".join(row if row.endswith(b"\n") else row + _NO_NEWLINE for row in rows)
    names = b"--- %b\n+++ %b\n" % (old_name, _quoted(b"b/" + _name(path)))
    return names + encode(decode(body), encoding)


def _replacements(source: Source, edits: Sequence[Edit]) -> Iterator[_Replacement]:
    old, starts = _lines(source)
    groups: list[tuple[int, int, list[Edit]]] = []
    for edit in sorted(edits, key=lambda edit: (edit.start, edit.end)):
        first = min(bisect_right(starts, edit.start), len(old)) - 1
        stop = min(bisect_right(starts, edit.end), len(old))
        if groups and first < groups[-1][1]:
            first, _, together = groups.pop()
            groups.append((first, stop, [*together, edit]))
        else:
            groups.append((first, stop, [edit]))
    for first, stop, together in groups:
        new = BytesIO(encode(apply(source, together, starts[first], starts[stop]))).readlines()
        head = _common(old[first:stop], new)
        tail = _common(old[first + head : stop][::-1], new[head:][::-1])
        if first + head < stop - tail or head < len(new) - tail:
            yield _Replacement(first + head, stop - tail, new[head : len(new) - tail])


def _common(ours: list[bytes], theirs: list[bytes]) -> int:
    return sum(takewhile(bool, map(bytes.__eq__, ours, theirs)))


@lru_cache(maxsize=1)
def _lines(source: Source) -> tuple[list[bytes], list[int]]:
    """With their offsets. To git only a line feed ends a line, and no carriage return."""
    lines = BytesIO(source.data).readlines()
    return lines, [0, *accumulate(map(len, lines))]


def _name(path: Path) -> bytes:
    """Git takes neither `..` nor links. A file elsewhere is named from its repository's root."""
    path, here = path.resolve(), Path.cwd().resolve()
    base = here if path.is_relative_to(here) else repository_root(path) or Path(path.anchor)
    return os.fsencode(path.relative_to(base).as_posix())


def _quoted(name: bytes) -> bytes:
    escaped = _NEEDS_QUOTES.sub(lambda found: b"\\%03o" % found[0][0], name)
    if escaped != name:
        return b'"' + escaped + b'"'
    return name + b"\t" if b" " in name else name
