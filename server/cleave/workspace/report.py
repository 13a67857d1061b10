"""Gathers what a report on a code base shows, and guards the file that it goes into."""

import os
from collections.abc import Callable, Container, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cleave.analysis.metrics import code_lines
from cleave.java.excerpts import Excerpts, outermost
from cleave.java.model import JavaFile, Method
from cleave.java.signatures import signature
from cleave.planning.review import METRICS_ONLY, Detail, Review, Subject, review_together
from cleave.project.churn import Head, Version, count_commits, head_of, method_version
from cleave.project.git import GitError
from cleave.project.paths import absolute, repository_root
from cleave.project.saving import NewContent, save, saved_bytes
from cleave.rules.catalog import RULES
from cleave.workspace.checking import Reviewer
from cleave.workspace.previews import RewriteDiff, preview
from cleave.workspace.records import FileRecord, MethodRecord
from cleave.workspace.scope import Opened, Scope
from cleave.workspace.targets import InputError

FEWEST_CHARTED_LINES = 10
"""Accessors and the like would drown every other method in the distribution."""


class Contents(NamedTuple):
    """What the report shows of a file besides its record."""

    package: str = ""
    code_lines: int = 0
    flagged_lines: int = 0
    unflagged: tuple[float, ...] = ()
    """The Intent Complexity of the other methods that are charted."""
    previews: tuple[RewriteDiff | None, ...] = ()
    versions: tuple[Version, ...] = ()
    """Like the previews, one for each of the record's methods."""


class FileSurvey(NamedTuple):
    name: str
    """Its path from the report's root, with slashes."""
    record: FileRecord
    contents: Contents
    commits: list[int]
    """For each of the record's methods, how many changed it."""


class History(NamedTuple):
    checkouts: dict[Path, Head]
    """Of each repository that holds some of the files."""
    dates: list[str]
    """Of the commits that were read."""
    problem: str


class Report(NamedTuple):
    root: Path
    """The repository that holds all the files, or else the folder that does."""
    places: list[str]
    """What was asked for, from the root."""
    files: list[FileSurvey]
    history: History


def survey(scope: Scope, given: Sequence[str]) -> Report:
    """Reviews the files, which lie in the given places, and counts their methods' commits."""
    common = Path(os.path.commonpath([absolute(path) for path in given]))
    common = common if common.is_dir() else common.parent
    real = common.resolve()
    root = repository_root(real) or real

    def name(path: str) -> str:
        return (real / absolute(path).relative_to(common)).relative_to(root).as_posix()

    files = [
        FileSurvey(name(record.path), record, contents or Contents(), [0] * len(record.methods))
        for record, contents in scope.for_each_batch(_survey_files)
    ]
    return Report(root, list(dict.fromkeys(map(name, given))), files, _count_commits(files))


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
            save([NewContent(self._path, self._earlier, page.encode())])


def _survey_files(batch: list[Opened]) -> list[tuple[FileRecord, Contents]]:
    records = [record for record, _ in Reviewer(Detail())(batch)]
    flagged = [_flagged(opened.file, record) for opened, record in zip(batch, records, strict=True)]
    others = review_together(list(map(_charted_others, batch, flagged)), METRICS_ONLY)
    return list(zip(records, map(_contents, batch, flagged, others), strict=True))


def _flagged(file: JavaFile, record: FileRecord) -> dict[Method, MethodRecord]:
    names = {each.name for each in record.methods}
    by_signature = {signature(m, file): m for m in file.methods if m.name in names}
    return {by_signature[each.signature]: each for each in record.methods}


def _charted_others(opened: Opened, flagged: Container[Method]) -> Subject:
    _, file, settings = opened
    others = (method for method in file.methods if method not in flagged)
    charted = [method for method in others if code_lines(method.text) >= FEWEST_CHARTED_LINES]
    return Subject(file, replace(settings, disabled=RULES), charted)


def _contents(opened: Opened, flagged: Mapping[Method, MethodRecord], others: Review) -> Contents:
    target, file, _ = opened
    excerpts = Excerpts(file)
    return Contents(
        file.package,
        code_lines(file.source.text),
        sum(code_lines(method.text) for method in outermost(flagged)),
        tuple(advice.intent_complexity for advice in others.advice),
        tuple(
            preview(method, excerpts, target.path) if record.leading_rewrites else None
            for method, record in flagged.items()
        ),
        tuple(method_version(method, file.encoding) for method in flagged),
    )


def _count_commits(files: Sequence[FileSurvey]) -> History:
    """Fills in the commits of the files that lie in a git repository."""
    repositories: dict[Path, dict[str, FileSurvey]] = {}
    root_of = cache(repository_root)
    for file in files:
        path = Path(os.path.realpath(file.record.path))
        if root := root_of(path.parent):
            repositories.setdefault(root, {})[path.relative_to(root).as_posix()] = file
    checkouts, dates = {}, []
    try:
        for root, own in repositories.items():
            if checkout := head_of(root, list(own)):
                checkouts[root] = checkout
        for root, checkout in checkouts.items():
            own = repositories[root]
            versions = {name: file.contents.versions for name, file in own.items()}
            churn = count_commits(root, versions, checkout.is_shallow)
            dates += churn.dates
            for name, counts in churn.counts.items():
                own[name].commits[:] = counts
    except GitError as error:
        return History(checkouts, [], str(error))
    return History(checkouts, dates, "")
