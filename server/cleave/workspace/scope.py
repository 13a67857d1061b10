"""The files that a request is about, and how to read each without one's failure ending all."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, TypeAlias, TypeVar

from cleave.java.model import JavaFile, Problem
from cleave.models.runtime import DeviceError, require
from cleave.project.git import GitError
from cleave.project.lookup import SettingsLookup
from cleave.project.settings import Settings, SettingsError
from cleave.project.sources import UnreadableError, read_java
from cleave.workspace.records import FileRecord
from cleave.workspace.targets import Target, find_targets
from cleave.workspace.workers import for_each_batch

R = TypeVar("R")


class Opened(NamedTuple):
    target: Target
    file: JavaFile
    settings: Settings


Result: TypeAlias = tuple[FileRecord, R | None]
"""A file's record, and what else was asked of it; None if the file failed."""
Work: TypeAlias = Callable[[list[Opened]], Sequence[Result[R]]]


@dataclass(frozen=True)
class Scope:
    targets: Sequence[Target]
    lookup: SettingsLookup
    jobs: int | None = None
    """How many processes may run; by default, one per core."""
    track: Callable[[Iterable[Any], int], Iterator[Any]] = lambda results, _: iter(results)
    """Given the results and their number, it passes them on, and may show progress."""

    def for_each_file(self, work: Callable[[Opened], Result[R]]) -> Iterator[Result[R]]:
        """Runs picklable work on each file, and gives the results in order."""
        return self.for_each_batch(partial(_one_by_one, work))

    def for_each_batch(self, work: Work[R]) -> Iterator[Result[R]]:
        """Does the same for work that is faster on several files at once.

        Raises `SettingsError`, `DeviceError`, `GitError` and `WorkerError`.
        """
        results = for_each_batch(partial(_run, work, self.lookup), self.targets, self.jobs)
        return self.track(results, len(self.targets))


def scope_of(
    given: Iterable[str],
    overrides: Mapping[str, Any] | None = None,
    *,
    baseline: Path | bool = False,
    jobs: int | None = None,
) -> Scope:
    """Finds files by name, folder or `FILE:LINE`. Raises `InputError` and `SettingsError`."""
    lookup = SettingsLookup(overrides, baseline)
    return Scope(find_targets(given, lookup, lines=True), lookup, jobs)


def _one_by_one(work: Callable[[Opened], Result[R]], batch: list[Opened]) -> list[Result[R]]:
    return list(map(work, batch))


def _run(work: Work[R], lookup: SettingsLookup, targets: Sequence[Target]) -> list[Result[R]]:
    try:
        return list(work([_opened(target, lookup) for target in targets]))
    except (SettingsError, DeviceError, GitError):
        raise
    except UnreadableError as error:
        reason = error.reason
    except Exception as error:
        reason = f"internal error, please report it: {error!r}"
    if len(targets) > 1:  # One by one, the failure stays with the file that caused it.
        return [result for target in targets for result in _run(work, lookup, [target])]
    return [(FileRecord(targets[0].name, problems=(Problem(1, reason),), failed=True), None)]


def _opened(target: Target, lookup: SettingsLookup) -> Opened:
    settings = lookup.settings_for(target.path)
    require(settings.device)
    return Opened(target, read_java(target.path, settings), settings)
