"""Patterns in the syntax of `.gitignore`, anchored at a folder."""

from collections.abc import Iterable
from pathlib import Path

from cleave.advice.settings import SettingsError


class Globs:
    def __init__(self, folder: Path, patterns: Iterable[str]) -> None:
        """Raises `SettingsError`."""
        from pathspec import GitIgnoreSpec  # Slow to import, and many runs have no patterns.

        self._prefix = folder.as_posix().rstrip("/") + "/"
        try:
            self._spec = GitIgnoreSpec.from_lines(p.removeprefix("./") for p in patterns)
        except ValueError as error:
            raise SettingsError(str(error)) from None

    def match(self, path: Path, is_folder: bool = False) -> bool | None:
        """For an absolute path. False if a `!` pattern decides, None if no pattern does."""
        name = path.as_posix()
        if not name.startswith(self._prefix):
            return None
        return self._spec.check_file(name.removeprefix(self._prefix) + "/" * is_folder).include
