"""What git ignores. Git is asked; only where it cannot answer are `.gitignore` files read."""

import os
from collections.abc import Iterable, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cleave.project.git import GitError, git, git_names
from cleave.project.globs import IgnoreFile
from cleave.project.paths import repository_root
from cleave.project.saving import require_regular

_IGNORED = ("ls-files", "-z", "--others", "--ignored", "--exclude-standard")
_FILES_PER_CALL = 100  # Windows allows a command line 32,000 characters.


class Ignored(NamedTuple):
    """What is ignored within a folder. All paths are absolute."""

    listed: frozenset[Path] | None = None
    """Git's answer."""
    files: tuple[IgnoreFile, ...] = ()
    """In its absence, the `.gitignore` files that apply, outermost first."""

    def holds(self, path: Path, is_folder: bool) -> bool:
        """Tells of an entry of the folder whether it is ignored."""
        if self.listed is not None:
            return path in self.listed
        verdicts = (file.ignores(path, is_folder) for file in reversed(self.files))
        return next((verdict for verdict in verdicts if verdict is not None), False)

    def entering(self, folder: Path) -> "Ignored":
        """Goes into a folder. A submodule or other nested repository has rules of its own."""
        if os.path.lexists(folder / ".git"):
            return ignored_within(folder)
        return self if self.listed is not None else self._reading(folder)

    def _reading(self, folder: Path) -> "Ignored":
        with suppress(OSError):
            require_regular(path := folder / ".gitignore")
            text = path.read_text("utf-8-sig", "surrogateescape")
            return Ignored(files=(*self.files, IgnoreFile(folder, text.split("\n"))))
        return self


def ignored_within(folder: Path) -> Ignored:
    """Finds what a search of a folder skips. Who names an ignored one wants to see into it."""
    root = repository_root(folder)
    if root is None or _git_ignores_whole(root, folder):
        return Ignored()._reading(folder)
    with suppress(GitError):
        return Ignored(frozenset(folder / n for n in git_names(folder, *_IGNORED, "--directory")))
    return (_read_down_to(folder, root, True) or Ignored())._reading(folder)


def ignored_among(files: Iterable[Path]) -> set[Path]:
    """Picks the files that a search of their repository skips."""
    repositories: dict[Path, list[Path]] = {}
    for file in files:
        if root := repository_root(file.parent):
            repositories.setdefault(root, []).append(file)
    return {file for root, own in repositories.items() for file in _ignored_in(root, own)}


def _ignored_in(root: Path, files: Sequence[Path]) -> list[Path]:
    names = [f":(literal){file.relative_to(root).as_posix()}" for file in files]
    groups = (names[n : n + _FILES_PER_CALL] for n in range(0, len(names), _FILES_PER_CALL))
    with suppress(GitError):
        return [root / name for group in groups for name in git_names(root, *_IGNORED, *group)]
    return [file for file in files if _read_down_to(file, root, False) is None]


def _git_ignores_whole(root: Path, folder: Path) -> bool:
    with suppress(GitError):  # It fails if the answer is no.
        name = f"./{folder.relative_to(root).as_posix()}"
        return folder != root and bool(git(root, "check-ignore", "--no-index", name))
    return False


def _read_down_to(path: Path, root: Path, is_folder: bool) -> Ignored | None:
    """Reads the `.gitignore` files above a path; None if they ignore it or one of its folders."""
    ignored, folder = Ignored(), root
    for name in path.relative_to(root).parts:
        ignored, folder = ignored._reading(folder), folder / name
        if ignored.holds(folder, is_folder or folder != path):
            return None
    return ignored
