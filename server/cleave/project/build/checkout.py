"""All that a repository holds which could supply a type, whatever builds it."""

import os
from collections.abc import Iterator
from pathlib import Path

from cleave.project.build.imported import ALL, Imported, head_of

_MARKS = (
    *(".git", "pom.xml", "build.xml"),
    *(f"{name}.gradle{kind}" for name in ("build", "settings") for kind in ("", ".kts")),
)


class Checkout:
    def __init__(self, top: Path | None) -> None:
        """Walks it once."""
        self.top = top
        self.jars: list[Path] = []
        """And the folders of classes that its builds have made."""
        self.scripts: list[Path] = []
        """Gradle's."""
        self._sources: dict[str, dict[str, set[str]]] = {}
        """The Java files of each folder, by the folder's last name and its path."""
        self._roots: dict[Imported, list[Path]] = {}
        self._imports: dict[Path, set[Imported]] = {}
        for folder, folders, names in walk(top) if top else ():
            parts = folder.split(os.sep)  # noqa: PTH206
            is_gradles = parts[-4:-2] == ["build", "classes"] and parts[-1] == "main"
            if is_gradles or parts[-2:] == ["target", "classes"]:
                self.jars.append(Path(folder))
                folders.clear()
                continue
            self.jars += (Path(folder, name) for name in names if name.endswith((".jar", ".aar")))
            self.scripts += (
                Path(folder, n) for n in names if n.endswith((".gradle", ".gradle.kts"))
            )
            if sources := {name for name in names if name.endswith(".java")}:
                self._sources.setdefault(parts[-1], {})[folder] = sources

    def roots_holding(self, wanted: Imported) -> list[Path]:
        if wanted not in self._roots:
            self._roots[wanted] = self._roots_holding(wanted)
        return self._roots[wanted]

    def imports_in(self, root: Path) -> set[Imported]:
        if root not in self._imports:
            self._imports[root] = {
                e for path in self._sources_in(root) for e in head_of(path).imports
            }
        return self._imports[root]

    def _roots_holding(self, wanted: Imported) -> list[Path]:
        """Finds the source roots by their folders, and confirms each by a file's package."""
        parts = wanted.package.split(".")
        ending, name = os.sep + os.sep.join(parts), f"{wanted.name}.java"  # noqa: PTH118
        return sorted(
            Path(folder.removesuffix(ending))
            for folder, names in self._sources.get(parts[-1], {}).items()
            if (wanted.name == ALL or name in names) and folder.endswith(ending)
            if head_of(f"{folder}{os.sep}{name if name in names else min(names)}").package
            == wanted.package
        )

    def _sources_in(self, root: Path) -> Iterator[str]:
        start = f"{root}{os.sep}"
        for folders in self._sources.values():
            for folder, names in folders.items():
                if f"{folder}{os.sep}".startswith(start):
                    yield from (f"{folder}{os.sep}{name}" for name in names)


def checkout_of(path: Path) -> Path | None:
    """The top of its clone, or else of its builds. A submodule, whose `.git` is a file, goes on."""
    around = projects_around(path)
    return next((f for f in around if (f / ".git").is_dir()), around[-1] if around else None)


def projects_around(path: Path) -> list[Path]:
    """The folders with a build file or a clone, from the inside out."""
    return [f for f in path.parents if f != Path.home() and any((f / m).exists() for m in _MARKS)]


def walk(top: Path) -> Iterator[tuple[str, list[str], list[str]]]:
    """Does as `os.walk`, but for hidden folders and JavaScript's packages."""
    for folder, folders, names in os.walk(top):
        folders[:] = sorted(name for name in folders if name[0] != "." and name != "node_modules")
        yield folder, folders, names
