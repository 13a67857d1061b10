"""Moves members of a class to a new one, as a checked change of two files."""

from __future__ import annotations

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from pathlib import Path

from cleave.analysis.moving.design import design_of
from cleave.java.classes import JavaClass, Member, class_at, classes_of
from cleave.java.edits import Edit
from cleave.java.model import JavaFile
from cleave.jdt.engine import Engine
from cleave.naming.classes import class_names
from cleave.project.lookup import SettingsLookup
from cleave.project.saving import NewContent, save
from cleave.project.sources import read_java
from cleave.refactorings.changes import FileChange
from cleave.refactorings.extract_class import building
from cleave.refusals import RefusalError
from cleave.workspace.diffs import creating_diff, unified_diff
from cleave.workspace.plans import digest_of
from cleave.workspace.targets import InputError


@dataclass(frozen=True)
class MovedClass:
    """A verified change. Nothing is on disk until `write`."""

    host: str
    name: str
    methods: list[str]
    fields: list[str]
    _origin: FileChange
    _created: FileChange

    @property
    def path(self) -> Path:
        return self._origin.path

    @property
    def edits(self) -> list[Edit]:
        """Of the host's file, as it was given."""
        return sorted(self._origin.all_edits, key=lambda edit: (edit.start, edit.end))

    @property
    def before(self) -> str:
        """The text of the host's file, as it was given."""
        return self._origin.before.source.text

    @property
    def text(self) -> str:
        """That of the host's file afterwards."""
        return self._origin.after.source.text

    @property
    def sha256(self) -> str:
        """That of the host's file afterwards."""
        return digest_of(self._origin.after.saved)

    @property
    def new_path(self) -> Path:
        return self._created.path

    @property
    def new_text(self) -> str:
        return self._created.after.source.text

    @property
    def diff(self) -> bytes:
        """Of both files, in their own encoding."""
        edited = unified_diff(self._origin.path, self._origin.before, self.edits)
        return edited + creating_diff(self.new_path, self._created.after)

    @property
    def host_diff(self) -> str:
        before = self._origin.before
        return unified_diff(self.path, before, self.edits).decode(before.encoding, "replace")

    def write(self) -> None:
        """Writes both files or neither. Raises `RefusalError` and `SaveError`."""
        origin, created = self._origin, self._created
        edited = NewContent(origin.path, origin.before.saved, origin.after.saved)
        save([NewContent(created.path, None, created.after.saved), edited])


def extract_class(
    engine: Engine, path: Path, file: JavaFile, offsets: Collection[int], names: Sequence[str] = ()
) -> MovedClass:
    """Moves the members whose names start at those offsets. `file` may differ from what is saved.

    The first of the names that clashes with nothing is used; without any, Cleave chooses.
    Raises `RefusalError` and `EngineError`.
    """
    class_, members = _group(file, offsets)
    design_of(class_, members)  # It refuses before the engine starts.
    if len(names) == 1 and (refusal := building.name_obstacle(class_, names[0])):
        raise refusal
    methods, fields = ([m for m in members if m.kind == kind] for kind in ("method", "field"))
    names = names or [*class_names(methods, fields), f"{class_.name}Part"]
    change = engine.run(
        path, file, lambda c: building.extract_class(c, path, class_, members, names)
    )
    moved = [each.name for each in methods], [each.name for each in fields]
    return MovedClass(class_.name, change.names[0], *moved, *change.files)


def obstacle(file: JavaFile, offsets: Collection[int]) -> RefusalError | None:
    """Tells at once, without a compiler, what the file itself has against the move."""
    try:
        design_of(*_group(file, offsets))
    except RefusalError as refusal:
        return refusal
    return None


def extract_from_saved(
    engine: Engine,
    path: Path,
    lookup: SettingsLookup,
    members: Sequence[str],
    name: str = "",
    digest: str | None = None,
) -> MovedClass:
    """Takes each member by its name, with all its overloads, or by the line of its name.

    Raises as `extract_class` does, and `UnreadableError`, `SettingsError` and `InputError`.
    """
    file = read_java(path, lookup.settings_for(path))
    if digest not in (None, digest_of(file.saved)):
        raise RefusalError("file-changed", f"{path} has changed since its members were listed")
    _require_sound_syntax(file)
    return extract_class(engine, path, file, _offsets_of(path, file, members), [name] * bool(name))


def _offsets_of(path: Path, file: JavaFile, wanted: Sequence[str]) -> list[int]:
    """Looks in the class that has them all; of several, in the one that the file is named after."""
    known, offsets = set[str](), dict[str, list[int]]()
    for class_ in classes_of(file):
        members = (*class_.fields, *class_.methods)
        found = {word: [m for m in members if word in (m.name, str(m.line))] for word in wanted}
        if all(found.values()):
            offsets[class_.qualified_name] = [m.name_start for each in found.values() for m in each]
        known.update(word for word, named in found.items() if named)
    if len(offsets) > 1 and path.stem not in offsets:
        raise InputError(f"{path}: {' and '.join(offsets)} have those members; give their lines")
    if offsets:
        return offsets.get(path.stem) or offsets.popitem()[1]
    for word in (each for each in wanted if each not in known):
        what = f"has its name on line {word}" if word.isdecimal() else f"is named {word}"
        raise InputError(f"{path}: no method or field {what}")
    raise InputError(f"{path}: those members are not all of one class")


def _group(file: JavaFile, offsets: Collection[int]) -> tuple[JavaClass, list[Member]]:
    _require_sound_syntax(file)
    class_ = class_at(file, min(offsets, default=-1))
    members = [each for each in class_.members if each.name_start in offsets] if class_ else []
    if not class_ or len(members) < len(set(offsets)):
        raise RefusalError("cannot-move", "choose methods and fields of one class")
    return class_, members


def _require_sound_syntax(file: JavaFile) -> None:
    for line, message in file.problems:
        raise RefusalError("unreadable", f"line {line}: {message}")
