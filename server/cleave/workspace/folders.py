"""The folders beyond which a caller may neither read nor write."""

import os
from collections.abc import Sequence
from pathlib import Path

from cleave.project.lookup import SettingsLookup
from cleave.workspace.scope import Scope
from cleave.workspace.targets import InputError, find_targets


class Folders:
    """A relative path starts at the first. Links count by where they lead."""

    def __init__(self, given: Sequence[str]) -> None:
        """Raises `InputError`."""
        for name in given:
            if not name or not Path(name).is_dir():
                raise InputError(f"{name}: no such folder")
        self.roots = [Path(name).resolve() for name in given]

    def locate(self, given: str | Path) -> Path:
        """Finds the real path of a file or folder. Raises `OutsideError` and `InputError`."""
        try:
            path = Path(os.path.realpath(self.roots[0] / given))
        except ValueError:
            raise InputError(f"{given!r} is not a path") from None
        if not self.holds(path):
            raise OutsideError(f"{given} leads outside {', '.join(map(str, self.roots))}")
        return path

    def java_file(self, given: str) -> Path:
        """Raises as `locate` does."""
        path = self.locate(given)
        if path.suffix != ".java":
            raise InputError(f"{given}: not a .java file")
        return path

    def scope(self, given: str, lookup: SettingsLookup) -> tuple[Scope, list[str]]:
        """Finds the Java files at a path, or in all folders, and names the links that lead out."""
        places = [self.locate(given)] if given else self.roots
        if given and not places[0].exists():
            raise InputError(f"{given}: no such file or folder")
        places = [path if path.is_dir() else self.java_file(given) for path in places]
        inside, outside = [], []
        for target in find_targets(map(str, places), lookup):
            if self.holds(target.path):
                inside.append(target)
            else:
                outside.append(target.name)
        return Scope(inside, lookup), outside

    def holds(self, path: Path) -> bool:
        return any(map(Path(os.path.realpath(path)).is_relative_to, self.roots))

    def name_of(self, path: str | Path) -> str:
        """Names a path that was found here as briefly as `locate` understands it."""
        path, first = Path(path), self.roots[0]
        return (path.relative_to(first) if path.is_relative_to(first) else path).as_posix()


class OutsideError(InputError):
    """A path leads out of the folders."""
