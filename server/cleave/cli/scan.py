"""What a worker does with one file: read it, review it, and hand back plain records."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TypeVar

from cleave.advice.changes import changed_methods
from cleave.advice.review import METRICS_ONLY, Detail, assess, review
from cleave.advice.settings import Settings, SettingsError
from cleave.cli.records import FileRecord, Since, method_record, metrics_of
from cleave.cli.targets import Target, UnreadableError, read_java
from cleave.java.model import JavaFile, Method, Problem
from cleave.java.outline import parse
from cleave.models.runtime import DeviceError, require
from cleave.project.git import GitError
from cleave.project.projects import Projects
from cleave.project.revisions import Original

R = TypeVar("R")


@dataclass(frozen=True)
class Scan:
    projects: Projects
    detail: Detail
    originals: Mapping[str, Original] = field(default_factory=dict)
    """By target name: what to compare a file with, so that only changed methods are reviewed."""

    def __call__(self, target: Target) -> FileRecord:
        return analysed(target, self.projects, self._record)

    def _record(self, target: Target, file: JavaFile, settings: Settings) -> FileRecord:
        original = self.originals.get(target.name)
        earlier = changed_methods(parse(original.text()), file) if original else None
        return file_record(target, file, settings, self.detail, earlier)


def file_record(
    target: Target,
    file: JavaFile,
    settings: Settings,
    detail: Detail,
    earlier: Mapping[Method, Method | None] | None = None,
) -> FileRecord:
    """With `earlier`, of those methods only, each compared with what it was."""
    methods = _on_lines(target, file) if earlier is None else list(earlier)
    advice, problems = review(file, settings, detail, methods)
    records = tuple(
        method_record(each, file, _since(earlier[each.method], settings) if earlier else None)
        for each in advice
    )
    missed = [
        Problem(n, f"no method holds line {n}") for n in target.lines if not file.method_on(n)
    ]
    return FileRecord(target.name, records, (*missed, *problems), bool(missed), len(methods))


def analysed(
    target: Target, projects: Projects, analyse: Callable[[Target, JavaFile, Settings], R]
) -> R | FileRecord:
    """One file's failure stays its own, and comes back as a failed record."""
    try:
        settings = projects.settings_for(target.path)
        require(settings.device)
        return analyse(target, read_java(target), settings)
    except (SettingsError, DeviceError, GitError):
        raise
    except UnreadableError as error:
        reason = error.reason
    except Exception as error:
        reason = f"internal error, please report it: {error!r}"
    return FileRecord(target.name, problems=(Problem(1, reason),), failed=True)


def _on_lines(target: Target, file: JavaFile) -> list[Method]:
    meant = set(map(file.method_on, target.lines))
    return [method for method in file.methods if method in meant or not target.lines]


def _since(earlier: Method | None, settings: Settings) -> Since:
    advice = assess([earlier], settings, METRICS_ONLY).advice if earlier else []
    return Since(metrics_of(advice[0]) if advice else None)
