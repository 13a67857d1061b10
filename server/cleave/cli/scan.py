"""What a worker does with its files: read them, review them, and hand back plain records."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import TypeVar

from cleave.cli.records import FileRecord, Since, method_record, metrics_of
from cleave.cli.targets import Target
from cleave.java.model import JavaFile, Method, Problem
from cleave.models.runtime import DeviceError, require
from cleave.planning.review import METRICS_ONLY, Detail, Review, Subject, assess, review_together
from cleave.project.git import GitError
from cleave.project.projects import Projects
from cleave.project.revisions import Original
from cleave.project.settings import Settings, SettingsError
from cleave.project.sources import UnreadableError, parse_saved, read_java
from cleave.rules.changes import changed_methods

R = TypeVar("R")


@dataclass(frozen=True)
class Scan:
    projects: Projects
    detail: Detail
    originals: Mapping[str, Original] = field(default_factory=dict)
    """By target name: what to compare a file with, so that only changed methods are reviewed."""

    def __call__(self, targets: Sequence[Target]) -> list[FileRecord]:
        try:
            return self._records([(target, *_opened(target, self.projects)) for target in targets])
        except Exception:  # One by one, the failure stays with the file that caused it.
            return [analysed(target, self.projects, self.record) for target in targets]

    def record(self, target: Target, file: JavaFile, settings: Settings) -> FileRecord:
        return self._records([(target, file, settings)])[0]

    def _records(self, opened: list[tuple[Target, JavaFile, Settings]]) -> list[FileRecord]:
        targets = [target for target, _, _ in opened]
        earlier: dict[Method, Method | None] = {}
        subjects = []
        for target, file, settings in opened:
            methods = _on_lines(target, file)
            if original := self.originals.get(target.name):
                earlier |= changed_methods(parse_saved(original.data(), settings), file)
                methods = [method for method in methods if method in earlier]
            subjects.append(Subject(file, settings, methods))
        reviews = review_together(subjects, self.detail)
        return list(map(partial(_file_record, earlier=earlier), targets, subjects, reviews))


def analysed(
    target: Target, projects: Projects, analyse: Callable[[Target, JavaFile, Settings], R]
) -> R | FileRecord:
    """One file's failure stays its own, and comes back as a failed record."""
    try:
        return analyse(target, *_opened(target, projects))
    except (SettingsError, DeviceError, GitError):
        raise
    except UnreadableError as error:
        reason = error.reason
    except Exception as error:
        reason = f"internal error, please report it: {error!r}"
    return FileRecord(target.name, problems=(Problem(1, reason),), failed=True)


def _opened(target: Target, projects: Projects) -> tuple[JavaFile, Settings]:
    settings = projects.settings_for(target.path)
    require(settings.device)
    return read_java(target.path, settings), settings


def _file_record(
    target: Target, subject: Subject, review: Review, earlier: Mapping[Method, Method | None]
) -> FileRecord:
    file, settings, methods = subject
    records = tuple(
        method_record(each, file, _since(earlier[each.method], settings) if earlier else None)
        for each in review.advice
    )
    missed = [
        Problem(n, f"no method holds line {n}") for n in target.lines if not file.method_on(n)
    ]
    return FileRecord(target.name, records, (*missed, *review.problems), bool(missed), len(methods))


def _on_lines(target: Target, file: JavaFile) -> list[Method]:
    meant = set(map(file.method_on, target.lines))
    return [method for method in file.methods if method in meant or not target.lines]


def _since(earlier: Method | None, settings: Settings) -> Since:
    advice = assess([earlier], settings, METRICS_ONLY).advice if earlier else []
    return Since(metrics_of(advice[0]) if advice else None)
