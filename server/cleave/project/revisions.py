"""What files were at a git revision."""

import os
from collections.abc import Iterable
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cleave.project.git import PLAIN_DIFF, GitError, git, git_names
from cleave.project.paths import repository_root


class Original(NamedTuple):
    root: Path
    blob: str | None
    """As `COMMIT:PATH`; None for a new file."""

    def data(self) -> bytes:
        return git(self.root, "cat-file", "blob", self.blob) if self.blob else b""


def originals(names: Iterable[str], revision: str) -> dict[str, Original]:
    """For the files that differ from the revision, committed or not. Raises `GitError`."""
    root_of, changes_in = cache(repository_root), cache(_changes)
    found = {}
    for name in names:
        path = Path(os.path.realpath(name))
        root = root_of(path.parent)
        if root is None:
            raise GitError(f"{name} is not in a git repository")
        changes, tracked = changes_in(root, revision)
        relative = path.relative_to(root).as_posix()
        if relative in changes or relative not in tracked:
            found[name] = Original(root, changes.get(relative))
    return found


def _changes(root: Path, revision: str) -> tuple[dict[str, str | None], set[str]]:
    """Gives the blob that each changed file was, and the names of all tracked files."""
    commit = _starting_point(root, revision)
    if commit is None:
        return {}, set()
    fields = iter(
        git_names(root, "diff", *PLAIN_DIFF, "--name-status", "-z", commit, "--", "*.java")
    )
    changes: dict[str, str | None] = {}
    deleted = {}
    for status in fields:
        old = next(fields)
        new = next(fields) if status[0] in "RC" else old
        changes[new] = None if status == "A" else f"{commit}:{old}"
        if status == "D":
            deleted[Path(old).name] = changes[old]
    # Git sees a move only once it is staged. Of several copies, one at most is the moved file.
    for name in git_names(root, "ls-files", "-z", "--others", "--exclude-standard", "*.java"):
        changes[name] = deleted.pop(Path(name).name, None)
    return changes, set(git_names(root, "ls-files", "-z"))


def _starting_point(root: Path, revision: str) -> str | None:
    """Finds the commit to compare with; None for a submodule that was added since."""
    outer = None if Path.cwd().is_relative_to(root) else repository_root(root.parent)
    name = root.relative_to(outer).as_posix() if outer else ""
    if not outer or git_names(outer, "ls-files", "-z", f":(literal){name}") != [name]:
        return _fork_point(root, revision)
    # The revision is one of the outer repository, which recorded where the submodule stood.
    commit = _starting_point(outer, revision)
    entry = git(outer, "ls-tree", commit, f":(literal){name}").split() if commit else []
    return entry[2].decode() if entry[1:2] == [b"commit"] else None


def _fork_point(root: Path, revision: str) -> str:
    """What others have added to that branch meanwhile is no change of ours."""
    try:
        name = f"{revision}^{{commit}}"
        commit = git(root, "rev-parse", "--verify", "--end-of-options", name).decode().strip()
    except GitError as error:
        remedy = "in CI, fetch the full history"
        raise GitError(f"cannot find revision {revision!r} in {root}; {remedy}\n{error}") from None
    try:
        return git(root, "merge-base", commit, "HEAD").decode().strip()
    except GitError:  # A shallow clone may hold both commits, but not their ancestor.
        return commit
