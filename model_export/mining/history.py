"""Streams the versions of a repository's Java files, before and after each commit."""

from collections.abc import Iterator
from itertools import groupby
from operator import attrgetter
from typing import NamedTuple

from model_export.repositories import Repository

# Larger commits reformat, rename or merge, and cost more to read than they yield.
_MOST_FILES_PER_COMMIT = 40
_LARGEST_FILE_BYTES = 300_000


class Change(NamedTuple):
    commit: str
    path: str
    old_blob: str
    new_blob: str


class Version(NamedTuple):
    data: bytes
    lines: frozenset[bytes]


def changed_files(repository: Repository) -> Iterator[tuple[Change, Version, Version]]:
    """File by file, so that each version is read once and git's delta cache stays warm."""
    changes = sorted(_changes(repository), key=attrgetter("path"))
    blobs = [blob for blob, _ in groupby(b for c in changes for b in (c.new_blob, c.old_blob))]
    versions = zip(blobs, map(_version, repository.read_bytes(blobs)), strict=True)
    blob, old = "", _version(b"")
    for change in changes:
        new = old if change.new_blob == blob else next(versions)[1]
        blob, old = next(versions)
        if old.data and new.data:
            yield change, old, new
    next(versions, None)  # Lets git end, and report a failure.


def _version(data: bytes) -> Version:
    data = data if len(data) <= _LARGEST_FILE_BYTES else b""
    return Version(data, frozenset(data.split(b"\n")))


def _changes(repository: Repository) -> Iterator[Change]:
    options = "--no-merges --raw --no-abbrev --no-renames --diff-filter=M --format=%x00%H"
    for entry in repository.git("log", *options.split()).split("\0")[1:]:
        commit, *lines = entry.split("\n")
        files = [line.split("\t", 1) for line in lines if line.endswith(".java")]
        if len(files) <= _MOST_FILES_PER_COMMIT:
            for about, path in files:
                _, _, old_blob, new_blob, _ = about.split()
                if old_blob != new_blob:
                    yield Change(commit, path, old_blob, new_blob)
