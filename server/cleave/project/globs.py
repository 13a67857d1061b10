"""Patterns in the syntax of `.gitignore`, anchored at a folder."""

import re
from collections.abc import Iterable
from contextlib import suppress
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


class IgnoreFile:
    """A `.gitignore`. Unlike `Globs`, it judges an entry by itself and not by its folders."""

    def __init__(self, folder: Path, lines: Iterable[str]) -> None:
        self._folder = folder
        self._patterns: list[_Pattern] = []
        for line in lines:
            with suppress(ValueError, re.error):  # To git, too, a malformed one matches nothing.
                self._patterns.append(_Pattern(line if line.endswith("\\ ") else line.rstrip()))

    def ignores(self, path: Path, is_folder: bool) -> bool | None:
        """Gives the verdict of the last pattern that matches, if any does."""
        parts = path.relative_to(self._folder).parts
        verdicts = (pattern.verdict(parts, is_folder) for pattern in reversed(self._patterns))
        return next((verdict for verdict in verdicts if verdict is not None), None)


class _Pattern:
    def __init__(self, line: str) -> None:
        text = line.rstrip("/")
        self._needs_folder = line != text
        self._depth = text.lstrip("!/").count("/") + 1 if "/" in text and "**" not in text else 0
        self._whole = _compiled([text])
        self._name = _compiled(["**/" + text.removeprefix("!").rpartition("/")[2]])

    def verdict(self, parts: tuple[str, ...], is_folder: bool) -> bool | None:
        if (self._needs_folder and not is_folder) or self._depth not in (0, len(parts)):
            return None
        if not self._name.match_file(parts[-1]):
            return None
        return self._whole.check_file("/".join(parts)).include


def is_pattern(line: str) -> bool:
    try:
        _compiled([line])
    except (ValueError, re.error):
        return False
    return True


def _compiled(patterns: Iterable[str]) -> "GitIgnoreSpec":
    from pathspec import GitIgnoreSpec  # Slow to import, and many runs have no patterns.

    return GitIgnoreSpec.from_lines(patterns)
