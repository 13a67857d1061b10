"""Picks the files of a repository that are worth learning from."""

import re
from collections.abc import Iterator
from itertools import islice
from random import Random

from model_export.repositories import Repository

_TEST_PATH = re.compile(r"(^|/)(tests?|it|testFixtures|\w+Test|\w*[-_]tests?)/|(Tests?|IT)\.java$")
_NOT_BY_HAND = re.compile(r"generated|/gen-|/resources/|/testdata/|-info\.java$", re.IGNORECASE)
_GENERATED = re.compile(
    r"(auto-?|machine )generated|generated (by|from|code)|@generated|do not (edit|modify)",
    re.IGNORECASE,
)
_HEADER = 2_500
_LARGEST_FILE = 200_000
_FILES_PER_READ = 200


def sample_files(repository: Repository, count: int, tests: int) -> Iterator[tuple[str, str]]:
    """The path and text of at most `count` files and `tests` test files, the same on every run."""
    blobs = _shuffled(repository)
    chosen = [path for path in blobs if not _TEST_PATH.search(path)][:count]
    chosen += [path for path in blobs if _TEST_PATH.search(path)][:tests]
    return _written_by_hand(repository, {path: blobs[path] for path in chosen})


def typical_files(repository: Repository, count: int) -> Iterator[tuple[str, str]]:
    """Tests have the share that they have in the repository."""
    return _written_by_hand(repository, dict(islice(_shuffled(repository).items(), count)))


def shuffled_files(repository: Repository, random: Random) -> Iterator[tuple[str, str]]:
    """The blob and text of each file but the tests, read only as far as they are asked for."""
    files = _shuffled(repository).items()
    blobs = list(dict.fromkeys(blob for path, blob in files if not _TEST_PATH.search(path)))
    random.shuffle(blobs)
    for start in range(0, len(blobs), _FILES_PER_READ):
        batch = blobs[start : start + _FILES_PER_READ]
        yield from list(_written_by_hand(repository, {blob: blob for blob in batch}))


def _shuffled(repository: Repository) -> dict[str, str]:
    blobs = repository.java_files()
    paths = [path for path in sorted(blobs) if not _NOT_BY_HAND.search(path)]
    Random(repository.name).shuffle(paths)
    return {path: blobs[path] for path in paths}


def _written_by_hand(repository: Repository, blobs: dict[str, str]) -> Iterator[tuple[str, str]]:
    paths = sorted(blobs)  # Neighbours are packed together.
    for path, text in zip(paths, repository.read(map(blobs.__getitem__, paths)), strict=True):
        if len(text) <= _LARGEST_FILE and not _GENERATED.search(text, 0, _HEADER):
            yield path, text
