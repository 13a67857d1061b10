"""Picks the files of a repository that are worth learning from."""

import re
from collections.abc import Iterator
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


def sample_files(repository: Repository, count: int, tests: int) -> Iterator[tuple[str, str]]:
    """The path and text of at most `count` files and `tests` test files, the same on every run."""
    blobs = repository.java_files()
    paths = [path for path in sorted(blobs) if not _NOT_BY_HAND.search(path)]
    Random(repository.name).shuffle(paths)
    chosen = [path for path in paths if not _TEST_PATH.search(path)][:count]
    chosen += [path for path in paths if _TEST_PATH.search(path)][:tests]
    chosen.sort()  # Neighbours are packed together.
    for path, text in zip(chosen, repository.read(blobs[path] for path in chosen), strict=True):
        if len(text) <= _LARGEST_FILE and not _GENERATED.search(text, 0, _HEADER):
            yield path, text
