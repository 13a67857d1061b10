"""Patterns in the syntax of `.gitignore`, anchored at a folder."""

import re
from collections.abc import Iterable
from pathlib import Path
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from pathspec import GitIgnoreSpec


class Globs:
    def __init__(self, folder: Path, patterns: Iterable[str]) -> None:
        """Each pattern must pass `is_pattern`."""
        self._prefix = folder.as_posix().rstrip("/") + "/"
        self._spec = _compiled(patterns)

    def match(self, path: Path, is_folder: bool = False) -> bool | None:
        """For an absolute path. False if a `!` pattern decides, None if no pattern does."""
        name = path.as_posix()
        if not name.startswith(self._prefix):
            return None
        return self._spec.check_file(name.removeprefix(self._prefix) + "/" * is_folder).include


def is_pattern(line: str) -> bool:
    try:
        _compiled([line])
    except (ValueError, re.error):
        return False
    return True


def _compiled(patterns: Iterable[str]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec  # Slow to import, and many runs have no patterns.

    return GitIgnoreSpec.from_lines(patterns)
