"""Gathers what a report on a code base shows, and guards the file that it goes into."""

import os
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

from cleave.analysis.metrics import code_lines
from cleave.planning.review import METRICS_ONLY, Detail, assess
from cleave.project.churn import COMMITS, FollowedLines, count_commits
from cleave.project.git import GitError
from cleave.project.paths import absolute, repository_root
from cleave.project.saving import Rewrite, save, saved_bytes
from cleave.rules.catalog import RULES
from cleave.workspace.checking import Reviewer
from cleave.workspace.records import FileRecord
from cleave.workspace.scope import Opened, Scope
from cleave.workspace.targets import InputError

FEWEST_CHARTED_LINES = 10
"""Accessors and the like would drown every other method in the distribution."""


class FileSurvey(NamedTuple):
    path: Path
    """Absolute."""
    record: FileRecord
    commits: list[int]
    """For each of the record's methods, how many changed it."""
    code_lines: int = 0
    unflagged: tuple[float, ...] = ()
    """The Intent Complexity of the other methods that are charted."""


class Report(NamedTuple):
    root: Path
    files: list[FileSurvey]
    history: int
    """How many commits were looked at, at most."""
    history_problem: str


def survey(scope: Scope, given: Sequence[str]) -> Report:
    """Reviews the files, which lie in the given places, and counts their methods' commits."""
    results = list(scope.for_each_file(_survey_file))
    try:
        commits, problem = _commits_by_method(record for record, _ in results), ""
    except GitError as error:
        commits, problem = {}, str(error)
    files = [
        FileSurvey(
            absolute(record.path),
            record,
            commits.get(record.path) or [0] * len(record.methods),
            *(sizes or (0, ())),
        )
        for record, sizes in results
    ]
    common = Path(os.path.commonpath([absolute(path) for path in given]))
    root = common if common.is_dir() else common.parent
    return Report(root, files, COMMITS if commits else 0, problem)


class ReportFile:
    """A place for a report that holds nothing but an earlier one."""

    def __init__(self, path: Path, is_report: Callable[[bytes], bool]) -> None:
        """Checks the place, before the work, which may take minutes. Raises `InputError`."""
        if path.is_dir() or not path.parent.is_dir():
            raise InputError(f"{path}: expected a file in a folder that exists")
        if ".java" in (path.suffix, Path(os.path.realpath(path)).suffix):
            raise InputError(f"{path}: the report would overwrite a source file")
        self._path = path
        self._is_stream = path.is_char_device() or path.is_fifo()  # such as /dev/stdout
        self._earlier = None if self._is_stream else saved_bytes(path)
        if self._earlier and not is_report(self._earlier):
            raise InputError(f"{path} exists and is no Cleave report, so it is left alone")

    def write(self, page: str) -> None:
        """Raises `RefusalError` and `OSError`."""
        if self._is_stream:
            self._path.write_bytes(page.encode())
        else:
            save([Rewrite(self._path, self._earlier, page.encode())])


def _survey_file(opened: Opened) -> tuple[FileRecord, tuple[int, tuple[float, ...]]]:
    _, file, settings = opened
    [(record, _)] = Reviewer(Detail())([opened])
    flagged = {(method.name, method.first_line) for method in record.methods}
    others = [
        method
        for method in file.methods
        if (method.name, method.first_line) not in flagged
        and code_lines(method.text) >= FEWEST_CHARTED_LINES
    ]
    advice = assess(others, replace(settings, disabled=RULES), METRICS_ONLY).advice
    return record, (code_lines(file.source.text), tuple(a.intent_complexity for a in advice))


def _commits_by_method(records: Iterable[FileRecord]) -> dict[str, list[int]]:
    """Counts by path, for the files that lie in a git repository. Raises `GitError`."""
    followed: dict[str, list[FollowedLines]] = {}
    repositories: dict[Path, dict[str, list[FollowedLines]]] = {}
    for record in records:
        path = Path(record.path).resolve() if record.methods else None
        if path and (root := repository_root(path)):
            own = [FollowedLines(m.first_line, m.last_line) for m in record.methods]
            followed[record.path] = own
            repositories.setdefault(root, {})[path.relative_to(root).as_posix()] = own
    for root, files in repositories.items():
        count_commits(root, files)
    return {path: [lines.commits for lines in own] for path, own in followed.items()}
