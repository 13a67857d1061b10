"""Finds the mined extractions that can stand beside Cleave's changes in a review."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path, PurePosixPath

from benchmarks.changes import Change, Shown
from cleave.java import lexer
from cleave.java.model import Method
from cleave.java.outline import parse
from cleave.java.signatures import signature
from model_export.mining.positions import Row, files_of, host_lines, host_of, read_index
from model_export.repositories import Repository, find_repositories

_FEWEST_LINES = 20
_WORDS_PER_CALL = 6
"""For the call without its arguments, and for declaring and returning a result."""
_MOST_DRIFT = 0.2
"""Words that came or went, as a share of those that moved. Renamed parameters need some room."""


def extractions(clones: Path, index: Path) -> Iterator[Shown]:
    """Reads those of the index's repositories that have a clone in the folder."""
    repositories = find_repositories(clones)
    for name, rows in read_index(index).items():
        if name in repositories:
            wanted = [r for r in rows if host_lines(r) >= _FEWEST_LINES and not _is_test(r["path"])]
            yield from _extractions_in(repositories[name], wanted)


def is_little_else(change: Change) -> bool:
    """Tells whether code moved to new methods, and hardly any was written or deleted."""
    new = change.new_methods()
    moved = sum(map(_words, new), Counter[str]())
    before, after = _words(change.host), _words(change.successor) + moved
    calls = sum(_WORDS_PER_CALL + len(method.parameters) for method in new)
    drift = (before - after).total() + max((after - before).total() - calls, 0)
    return bool(new) and drift <= _MOST_DRIFT * moved.total()


def _extractions_in(repository: Repository, rows: list[Row]) -> Iterator[Shown]:
    """Takes each host and each new method once, though the index has a row for every pair."""
    seen: set[tuple[str, str]] = set()
    later = repository.read(f"{row['commit']}:{row['path']}" for row in rows)
    for row, old, new in zip(rows, files_of(repository, rows), later, strict=True):
        change = _change(row, old, new)
        if change and is_little_else(change):
            where = f"{repository.name} {row['commit']} {row['path']}:{change.host.first_line}"
            shown = change.shown(where)
            # By name, since a commit that was ported to another branch is mined twice.
            names = {(shown.owner, name) for name in shown.new_names}
            if row["name"] in shown.new_names and seen.isdisjoint(names):
                seen |= names
                yield shown


def _change(row: Row, old: str, new: str) -> Change | None:
    before, after = parse(old), parse(new)
    if not (host := host_of(before, row)):
        return None
    same = (m for m in after.methods if signature(m, after) == signature(host, before))
    return next((Change(before, host, after, successor) for successor in same), None)


def _words(method: Method) -> Counter[str]:
    """Counts the names, keywords and literals of its body."""
    tokens = lexer.tokens(method.source.slice(method.code_start, method.end))
    return Counter(token for token in tokens if any(map(str.isalnum, token)))


def _is_test(path: str) -> bool:
    file = PurePosixPath(path)
    return file.stem.endswith(("Test", "Tests", "IT")) or not {"test", "it"}.isdisjoint(file.parts)
