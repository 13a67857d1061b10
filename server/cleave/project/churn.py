"""Counts the commits that changed each method, by finding it in each earlier version of its file.

As for `--since`, layout, comments and moves are no change.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, cached_property, lru_cache, partial
from operator import eq
from pathlib import Path
from typing import NamedTuple

from cleave.java import lexer
from cleave.java.model import JavaFile, Method
from cleave.java.outline import parse
from cleave.java.positions import decode, encode
from cleave.project.git import PLAIN_DIFF, blob_reader, git, git_names

COMMITS = 1000
"""How many of the main line's commits to Java files are read."""

_LEAST_LIKENESS = 0.5
_SHORTEST_TELLING_LINE = 16
_RAW = (*PLAIN_DIFF, "--raw", "--no-abbrev", "-z")
_LOG = ("log", "--no-show-signature", "--first-parent")
_JAVA = ("--", "*.java")


class Version(NamedTuple):
    """A method as it stood at some time."""

    name: str
    parameter_types: tuple[str, ...]
    text: str
    encoding: str


class Head(NamedTuple):
    commit: str
    date: str
    is_changed: bool
    """Some of the files differ from the commit."""
    is_shallow: bool


class Churn(NamedTuple):
    counts: dict[str, list[int]]
    """For each file's methods."""
    dates: list[str]
    """Of the commits that were read."""


def method_version(method: Method, encoding: str) -> Version:
    types = tuple("".join(parameter.type.split()) for parameter in method.parameters)
    return Version(method.name, types, method.text, encoding)


def head_of(root: Path, names: Sequence[str]) -> Head | None:
    """Tells which commit the named files are of, if git knows any of them. Raises `GitError`."""
    head = git(root, *_LOG, "-1", "--format=%H %cs", "--ignore-missing", "HEAD", "--").split()
    tracked = set(git_names(root, "ls-files", "-z", *_JAVA))
    if not head or tracked.isdisjoint(names):
        return None
    differing = git_names(root, "diff", *PLAIN_DIFF, "--name-only", "-z", "HEAD", *_JAVA)
    kept = tracked.difference(differing)
    is_shallow = git(root, "rev-parse", "--is-shallow-repository").strip() == b"true"
    return Head(head[0].decode(), head[1].decode(), not kept.issuperset(names), is_shallow)


def count_commits(root: Path, files: Mapping[str, Sequence[Version]], is_shallow: bool) -> Churn:
    """Files are named from the repository's root. Raises `GitError`."""
    trails = {name: list(map(_Trail, versions)) for name, versions in files.items()}
    followed, dates = {name: list(own) for name, own in trails.items() if own}, []
    if not followed:
        return Churn({}, [])
    uncommitted = git_names(root, "diff", *_RAW, "HEAD", *_JAVA)
    log = git_names(root, *_LOG, *_RAW, "-m", "--root", "--format=%cs %P", f"-{COMMITS}", *_JAVA)
    with blob_reader(root) as read:
        for _, commit in _commits(["", *uncommitted], root, read):
            commit.undo(followed)
        for header, commit in _commits(log, root, read):
            date, *parents = header.split()
            if parents or not is_shallow:  # Where a shallow clone ends, every file seems new.
                dates.append(date)
                for trail in commit.undo(followed):
                    trail.commits += 1
    return Churn({name: [trail.commits for trail in own] for name, own in trails.items()}, dates)


@dataclass
class _Trail:
    version: Version
    commits: int = 0


class _Change(NamedTuple):
    """What a commit did to one file. Its contents are read only if a method needs them."""

    old_name: str
    new_name: str
    old: Callable[[], bytes]
    new: Callable[[], bytes]


class _Search:
    """Looks for methods in what a file was before a change. What it reads serves them all."""

    def __init__(self, change: _Change, encoding: str) -> None:
        self._change, self._encoding = change, encoding
        self._old = decode(change.old(), encoding)
        self._phrases = cache(_phrases)

    def earlier(self, version: Version) -> Version | None:
        """Finds what a method was: its namesake, or else the most similar one."""
        if _starts_a_member(self._old, self._old.find(version.text)):
            return version
        if quickly_found := _under_the_same_header(version, self._old, self._new):
            return quickly_found
        if any(method.text == version.text for method in self._file.methods):
            return version
        header = version.name, version.parameter_types
        namesakes = [each for each in self._gone if (each.name, each.parameter_types) == header]
        if len(namesakes) == 1:
            return namesakes[0]
        likeness = partial(self._likeness, version)
        best = max(namesakes or self._gone, key=likeness, default=None)
        if best and (namesakes or likeness(best) >= _LEAST_LIKENESS):
            return best
        is_hidden = any(version.name in each.message.split() for each in self._file.problems)
        return version if is_hidden else None  # A syntax error does not end its history.

    def _likeness(self, one: Version, other: Version) -> float:
        ours, theirs = self._phrases(one.text), self._phrases(other.text)
        return 2 * len(ours & theirs) / max(1, len(ours) + len(theirs))

    @cached_property
    def _new(self) -> str:
        return decode(self._change.new(), self._encoding)

    @cached_property
    def _file(self) -> JavaFile:
        return parse(self._old)

    @cached_property
    def _gone(self) -> list[Version]:
        """The methods that the change edited or removed."""
        new, methods = self._new, self._file.methods
        gone = (each for each in methods if not _starts_a_member(new, new.find(each.text)))
        return [method_version(method, self._encoding) for method in gone]


class _Commit:
    def __init__(self) -> None:
        self.changes: list[_Change] = []

    def undo(self, followed: dict[str, list[_Trail]]) -> list[_Trail]:
        """Takes each trail to where its method was before. Gives those whose code it changed."""
        touched = [(c, followed.pop(c.new_name)) for c in self.changes if c.new_name in followed]
        changed, search = [], lru_cache(maxsize=4)(_Search)
        for change, trails in touched:
            for trail in trails:
                later, place = trail.version, change
                earlier = search(place, later.encoding).earlier(later)
                if earlier is None and (other := self._former_place(later, change)):
                    earlier, place = search(other, later.encoding).earlier(later), other
                if earlier is None or not _is_same_code(earlier.text, later.text):
                    changed.append(trail)
                if earlier:
                    trail.version = earlier
                    followed.setdefault(place.old_name, []).append(trail)
        return changed

    def _former_place(self, version: Version, own: _Change) -> _Change | None:
        """Finds the other file that lost most of a method's lines."""
        lines = _telling_lines(encode(version.text, version.encoding))
        losses = Counter(c for line in lines for c in self._losers.get(line, ()) if c is not own)
        return max(losses, key=losses.__getitem__, default=None)

    @cached_property
    def _losers(self) -> dict[bytes, list[_Change]]:
        """The files that each line was taken from."""
        losers: dict[bytes, list[_Change]] = {}
        for change in self.changes:
            if old := _telling_lines(change.old()):
                for line in old - _telling_lines(change.new()):
                    losers.setdefault(line, []).append(change)
        return losers


def _commits(
    raw: Sequence[str], root: Path, read: Callable[[str], bytes]
) -> Iterator[tuple[str, _Commit]]:
    """Reads git's raw format: a header, and then each file's modes, blobs, status and names."""

    def reader(mode: str, blob: str, name: str) -> Callable[[], bytes]:
        if not mode.startswith("100"):  # It is missing, a link or a submodule.
            return bytes
        return partial(read, blob) if blob.strip("0") else (root / name).read_bytes

    found: list[tuple[str, _Commit]] = []
    fields = iter(raw)
    for field in fields:
        if not field.lstrip().startswith(":"):
            yield from found
            found = [(field, _Commit())]
            continue
        old_mode, new_mode, old, new, status = field.strip("\n:").split()
        old_name = next(fields)
        new_name = next(fields) if status[0] in "RC" else old_name
        readers = reader(old_mode, old, old_name), reader(new_mode, new, new_name)
        found[0][1].changes.append(_Change(old_name, new_name, *readers))
    yield from found


def _starts_a_member(text: str, index: int) -> bool:
    """Tells whether it is safe to take it that no modifier or annotation comes before."""
    return index >= 0 and text[max(index - 200, 0) : index].rstrip().endswith((";", "{", "}", "*/"))


def _under_the_same_header(version: Version, old: str, new: str) -> Version | None:
    """Spares parsing the whole file where the method's first and last lines still stand."""
    header, last_line = version.text.partition("{")[0], version.text.rpartition("\n")[2]
    start = old.find(header)
    if not (_starts_a_member(old, start) and old.count(header) == new.count(header) == 1):
        return None
    body, found, _ = old[start:].partition(f"\n{last_line}")
    methods = parse(f"class A {{{body}{found}}}").methods if found else ()
    is_whole = methods and methods[0].text == body + found
    return version._replace(text=body + found) if is_whole else None


def _is_same_code(one: str, other: str) -> bool:
    if one == other:
        return True
    ours, theirs = lexer.tokens(one), lexer.tokens(other)
    values = (map(lexer.value_of, tokens) for tokens in (ours, theirs))
    return len(ours) == len(theirs) and all(map(eq, *values))


def _phrases(text: str) -> set[tuple[str, str, str]]:
    tokens = lexer.tokens(text)
    return set(zip(tokens, tokens[1:], tokens[2:], strict=False))


def _telling_lines(data: bytes) -> set[bytes]:
    lines = map(bytes.strip, data.splitlines())
    return {line for line in lines if len(line) >= _SHORTEST_TELLING_LINE}
