"""The workspace for a caller that knows saved files by path and line, such as a coding agent."""

from __future__ import annotations

import threading
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cleave.java.model import JavaFile
from cleave.jdt.engine import Engine
from cleave.project.lookup import SettingsLookup
from cleave.project.sources import UnreadableError, read_java
from cleave.rules.catalog import RULES
from cleave.rules.complex_method import ComplexMethod
from cleave.workspace.advising import AdvisedFile
from cleave.workspace.checking import check, check_classes, worst_methods
from cleave.workspace.classes import advised_classes
from cleave.workspace.folders import Folders
from cleave.workspace.moving import MovedClass, extract_from_saved
from cleave.workspace.outcomes import apply, write
from cleave.workspace.plans import Left, PlannedChange, digest_of
from cleave.workspace.records import ClassRecord, FileRecord, MethodRecord, ProposalRecord
from cleave.workspace.search import Entry, find_methods
from cleave.workspace.summaries import FileSummary, MethodSummary, file_summary, method_summary
from cleave.workspace.targets import InputError

_SUGGESTIONS = 6


class Tasks:
    """Thread-safe. It reads files and settings anew each time, and stays within its folders.

    With `cognitive`, a method is flagged just if its cognitive complexity is above that.
    Every method raises what `errors.explanation` explains.
    """

    def __init__(self, folders: Folders, engine: Engine, overrides: Mapping[str, object]) -> None:
        self.folders = folders
        self._engine = engine
        self._overrides = overrides
        self._first_listing = threading.Lock()
        self._changing = threading.Lock()

    def worst(self, path: str, cognitive: int | None, most: int) -> Ranking:
        """Ranks the flagged methods at a path, or in all folders."""
        scope, outside = self.folders.scope(path, self._lookup(cognitive))
        records = list(check(scope, top=0, intent_complexity=False))
        methods = worst_methods(records, most)
        if methods:
            self._warm_up(Path(methods[0][0]))
        count = sum(len(record.methods) for record in records)
        return Ranking(methods, count, len(records), _unread(records, outside))

    def search(
        self, query: str, path: str, most: int
    ) -> tuple[list[tuple[Entry, float]], list[Unread]]:
        scope, outside = self.folders.scope(path, self._lookup())
        found, records = find_methods(scope, query, most)
        return found, _unread(records, outside)

    def proposals(self, path: str, line: int, cognitive: int | None) -> MethodProposals:
        """Describes the innermost method on a line, and what could be done to it."""
        place = self.folders.java_file(path)
        settings = self._lookup(cognitive).settings_for(place)
        file = read_java(place, settings)
        if (method := file.method_on(line)) is None:
            raise InputError(f"{path}: no method holds line {line}{_nearest(file, line)}")
        summary = method_summary(AdvisedFile(file, settings, top=_SUGGESTIONS), method)
        self._warm_up(place)
        return MethodProposals(place, digest_of(file.saved), summary)

    def change(
        self, changes: Sequence[PlannedChange], cognitive: int | None, is_written: bool
    ) -> tuple[list[FileSummary], list[Left]]:
        """Builds and checks each change. Those that pass are written all together, or none is."""
        placed = [replace(each, path=str(self.folders.java_file(each.path))) for each in changes]
        lookup = self._lookup(cognitive)
        with self._changing:
            outcomes, left = apply(self._engine, placed, lookup)
            made = [outcome for outcome in outcomes if outcome.changes]
            summaries = [file_summary(o, lookup.settings_for(Path(o.name))) for o in made]
            # A link may have been moved meanwhile.
            for content in (each for outcome in made for each in outcome.editing.contents):
                self.folders.locate(content.path)
            if is_written:
                write(made)
        return summaries, [*left, *(each for outcome in outcomes for each in outcome.left)]

    def tangled(self, path: str) -> tuple[list[tuple[str, ClassRecord]], list[Unread]]:
        """Lists the flagged classes at a path, or in all folders, longest first."""
        scope, outside = self.folders.scope(path, self._lookup())
        records = list(check_classes(scope))
        found = [(record.path, each) for record in records for each in record.classes]
        found.sort(key=lambda each: each[1].first_line - each[1].last_line)
        return found, _unread(records, outside)

    def class_proposals(self, path: str, line: int) -> ClassProposals:
        """Describes the innermost class on a line; on a method, only the groups that hold it."""
        place = self.folders.java_file(path)
        settings = self._lookup().settings_for(place)
        file = read_java(place, settings)
        classes = reversed(advised_classes(file, settings))
        found = next((c for c in classes if c.host.first_line <= line <= c.host.last_line), None)
        if found is None:
            raise InputError(f"{path}: no class holds line {line}")
        on_line = (m.name_start for m in found.host.methods if m.first_line <= line <= m.last_line)
        proposals = found.movable(_SUGGESTIONS, next(on_line, None))
        self._warm_up(place)
        return ClassProposals(place, digest_of(file.saved), found.record(), proposals)

    def extract_class(
        self, path: str, digest: str, members: Sequence[str], name: str, is_written: bool
    ) -> MovedClass:
        """Builds and checks the change. Both its files are written, or neither is."""
        place, lookup = self.folders.java_file(path), self._lookup()
        with self._changing:
            moved = extract_from_saved(self._engine, place, lookup, members, name, digest)
            # A link may have been moved meanwhile.
            for each in (place, moved.new_path):
                self.folders.locate(each)
            if is_written:
                moved.write()
        return moved

    def _lookup(self, cognitive: int | None = None) -> SettingsLookup:
        overrides = dict(self._overrides)
        if cognitive is not None:
            overrides["thresholds"] = {ComplexMethod.threshold.key: cognitive}
            overrides["disable"] = sorted(RULES - {ComplexMethod.id})
        return SettingsLookup(overrides, baseline=False)

    def _warm_up(self, path: Path) -> None:
        def run() -> None:
            with suppress(UnreadableError):
                self._engine.warm_up(path, read_java(path, self._lookup().settings_for(path)))

        if self._first_listing.acquire(blocking=False):
            threading.Thread(target=run, daemon=True).start()


class Unread(NamedTuple):
    """A file that was left out, in whole or in part."""

    path: str
    line: int
    reason: str


class Ranking(NamedTuple):
    methods: list[tuple[str, MethodRecord]]
    """The worst, each with its file's path."""
    flagged_count: int
    file_count: int
    unread: list[Unread]


class MethodProposals(NamedTuple):
    path: Path
    sha256: str
    method: MethodSummary


class ClassProposals(NamedTuple):
    path: Path
    sha256: str
    host: ClassRecord
    proposals: list[ProposalRecord]
    """Those that can be carried out, best first."""


def _unread(records: Sequence[FileRecord], outside: Sequence[str]) -> list[Unread]:
    return [
        *(Unread(name, 1, "it is a link that leads outside the folders") for name in outside),
        *(Unread(record.path, *problem) for record in records for problem in record.problems),
    ]


def _nearest(file: JavaFile, line: int) -> str:
    if file.problems:
        return f"; line {file.problems[0].line}: {file.problems[0].message}"
    near = min(file.methods, key=lambda method: abs(method.first_line - line), default=None)
    return f"; the nearest is {near.name}, on line {near.first_line}" if near else ""
