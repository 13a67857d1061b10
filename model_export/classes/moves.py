"""Finds the commits in which developers moved methods out of a class, into a new one."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from cleave.java import lexer
from cleave.java.classes import JavaClass, Member, classes_of
from cleave.java.outline import parse
from cleave.java.positions import decode
from cleave.java.syntax import Name
from model_export.mining.positions import BLOB_DIGITS, Row
from model_export.repositories import Repository

EXTRACTED = ("class", "static")
"""The kinds of move whose new class is no relative of the host."""
LEAST_METHODS = 8
LARGEST_SHARE = 0.7
_MOST_FILES_PER_COMMIT = 80
_LARGEST_FILE_BYTES = 300_000
_LEAST_BYTES_LOST = 100
_LEAST_LINES_MOVED = 3
_SHORTEST_TELLING_LINE = 12
_LEAST_JACCARD = 0.6
_LEAST_JACCARD_IF_RENAMED = 0.85
_LEAST_TOKENS_IF_RENAMED = 25


class Move(NamedTuple):
    host: JavaClass
    methods: list[Member]
    name: str
    """That of the new class."""


def move_in(code: str, row: Row) -> Move:
    """Reads the move that a row of an index points at."""
    host = next(c for c in classes_of(parse(code)) if int(row["class_line"]) <= c.name_line)
    lines = set(map(int, row["method_lines"].split()))
    return Move(host, [method for method in host.methods if method.line in lines], row["new_name"])


class _Commit(NamedTuple):
    added: list[str]
    changed: list[tuple[str, str]]
    """The blobs before and after."""


def mine(repository: Repository) -> Iterator[Row]:
    """Yields rows of an index. Commits, and a class's members, count once."""
    commits = _shrinking(repository, list(_commits(repository)))
    blobs = (blob for c in commits for blob in (*c.added, *(b for two in c.changed for b in two)))
    contents = repository.read_bytes(blobs)
    seen = set[frozenset[str]]()
    for commit in commits:
        added = [(data := next(contents), _lines(data)) for _ in commit.added]
        for blob, _ in commit.changed:
            old, new = next(contents), next(contents)
            lost = _lines(old) - _lines(new)
            targets = [data for data, lines in added if len(lost & lines) >= _LEAST_LINES_MOVED]
            for row, moved in _moves(old, new, targets) if targets else ():
                if (key := frozenset(member.name for member in moved)) not in seen:
                    seen.add(key)
                    yield {"repository": repository.name, "blob": blob[:BLOB_DIGITS], **row}
    next(contents, None)  # Lets git end, and report a failure.


def _commits(repository: Repository) -> Iterator[_Commit]:
    """Those that add a class and change another, outside the tests."""
    options = "--no-merges --raw --no-abbrev --no-renames --diff-filter=AM --format=%x00"
    for entry in repository.git("log", *options.split()).split("\0")[1:]:
        lines = [line for line in entry.split("\n") if line.endswith(".java")]
        files = [line.split("\t")[0].split()[2:] for line in lines if not is_test(line)]
        added = [new for _, new, status in files if status == "A"]
        changed = [(old, new) for old, new, status in files if status == "M"]
        if added and changed and len(files) <= _MOST_FILES_PER_COMMIT:
            yield _Commit(added, changed)


def is_test(path: str) -> bool:
    return "/test" in path or "Test" in path


def _shrinking(repository: Repository, commits: list[_Commit]) -> list[_Commit]:
    """Git tells a blob's size much sooner than its text."""
    sizes = repository.sizes({blob for c in commits for two in c.changed for blob in two})

    def shrinks(blobs: tuple[str, str]) -> bool:
        old, new = map(sizes.__getitem__, blobs)
        return new > 0 and new + _LEAST_BYTES_LOST <= old <= _LARGEST_FILE_BYTES

    narrowed = (_Commit(c.added, list(filter(shrinks, c.changed))) for c in commits)
    return [commit for commit in narrowed if commit.changed]


def _lines(data: bytes) -> set[bytes]:
    """Those that hold enough code to be recognised elsewhere."""
    lines = set(map(bytes.strip, data.split(b"\n")))
    return {
        line
        for line in lines
        if len(line) >= _SHORTEST_TELLING_LINE and not line.startswith((b"*", b"/", b"import "))
    }


def _moves(old: bytes, new: bytes, added: list[bytes]) -> Iterator[tuple[Row, list[Member]]]:
    host = main_class(decode(old))
    if host is None or len(host.methods) < LEAST_METHODS:
        return
    survivor = main_class(decode(new))
    if survivor is None or survivor.name != host.name:
        return
    if len(gone := _gone(host, survivor)) < 2:
        return
    for target in filter(None, (main_class(decode(data)) for data in added)):
        arrived = [(method.name, _tokens(method)) for method in target.methods if method.body]
        methods = [m for m, tokens in gone.items() if _is_among(m.name, tokens, arrived)]
        if 2 <= len(methods) <= LARGEST_SHARE * len(host.methods):
            fields = [f for f in host.fields if target.named(f.name) and not survivor.named(f.name)]
            row = {
                "class_line": str(host.name_line),
                "kind": _kind(methods, survivor, target),
                "new_name": target.name,
                "method_lines": " ".join(str(method.line) for method in methods),
                "field_lines": " ".join(str(field.line) for field in fields),
            }
            yield row, methods


def main_class(code: str) -> JavaClass | None:
    return next(iter(classes_of(parse(code))), None)


def _gone(host: JavaClass, survivor: JavaClass) -> dict[Member, Counter[str]]:
    """The methods that left, or left only a delegate, each with the tokens of its body."""
    kept = {method.syntax.text for method in survivor.methods}
    gone = {}
    for method in host.methods:
        if method.body and method.syntax.text not in kept:
            tokens = _tokens(method)
            heirs = [m for m in survivor.named(method.name) if m.body]
            if not any(_is_same(method, tokens, heir) for heir in heirs):
                gone[method] = tokens
    return gone


def _is_same(method: Member, tokens: Counter[str], heir: Member) -> bool:
    """It has much the same body, and is not a short method's delegate."""
    now = _tokens(heir)
    calls_namesake = method.name in now and method.name not in tokens
    return _jaccard(tokens, now) >= _LEAST_JACCARD and not calls_namesake


def _is_among(name: str, tokens: Counter[str], arrived: list[tuple[str, Counter[str]]]) -> bool:
    if_renamed = _LEAST_JACCARD_IF_RENAMED if tokens.total() >= _LEAST_TOKENS_IF_RENAMED else 2
    return any(
        _jaccard(tokens, theirs) >= (_LEAST_JACCARD if name == their_name else if_renamed)
        for their_name, theirs in arrived
    )


def _tokens(method: Member) -> Counter[str]:
    return Counter(lexer.tokens(method.body.text) if method.body else ())


def _jaccard(first: Counter[str], second: Counter[str]) -> float:
    shared = (first & second).total()
    return shared / (first.total() + second.total() - shared)


def _kind(methods: list[Member], survivor: JavaClass, target: JavaClass) -> str:
    if target.name in _supertypes(survivor):
        return "superclass"
    if survivor.name in _supertypes(target):
        return "subclass"
    return "static" if all(method.is_static for method in methods) else "class"


def _supertypes(heir: JavaClass) -> set[str]:
    return {name.text for written in heir.syntax.body.supertypes for name in written.find(Name)}
