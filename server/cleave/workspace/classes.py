"""The advice on a file's classes: their metrics, their findings, and what could move out."""

from __future__ import annotations

from collections.abc import Iterable, Iterator
from functools import cached_property
from itertools import chain, islice
from typing import TYPE_CHECKING, NamedTuple

from cleave.analysis.classes import class_lines, measure_class, sharing
from cleave.analysis.cores import Core
from cleave.java.classes import JavaClass, Member, classes_of
from cleave.java.model import JavaFile
from cleave.project.discovery import has_generated_header
from cleave.project.settings import Settings
from cleave.rules.allowance import has_grown
from cleave.rules.model import Finding
from cleave.rules.suppression import suppressed
from cleave.rules.tangled_class import TangledClass, tangled_cores, tangled_finding
from cleave.workspace.records import ClassRecord, MemberRecord, ProposalRecord, Since, name_place

if TYPE_CHECKING:
    from cleave.rules.jobs import Job, Jobs

_MOST_TRIED = 10


class AdvisedClass:
    """Everything is worked out when it is first asked for, which may block."""

    def __init__(self, host: JavaClass, settings: Settings) -> None:
        self.host = host
        self._settings = settings

    @cached_property
    def findings(self) -> tuple[Finding, ...]:
        """Without those that the code suppresses or the baseline accepts."""
        if not self._is_suspect:
            return ()
        accepted = self._settings.baseline.accepted_lines(self.host)
        if not has_grown(accepted, class_lines(self.host)):
            return ()
        jobs = [_proposal_record(job).summary for job in self._separate]
        return (self._settings.graded(tangled_finding(self.host, jobs, accepted)),) if jobs else ()

    def record(
        self, top: int = 0, around: int | None = None, since: Since | None = None
    ) -> ClassRecord:
        """Its proposals are the jobs that its finding names, and then others, up to `top`.

        With the offset of a method in `around`, they are those that hold that method.
        """
        host, name = self.host, self.host.syntax.name
        jobs = self._separate if self.findings else []
        given = self._methods_at(around)
        proposals = self._proposals(jobs, given) if top else iter(jobs)
        return ClassRecord(
            name=host.name,
            qualified_name=host.qualified_name,
            signature=host.qualified_name,
            first_line=host.first_line,
            last_line=host.last_line,
            name_line=host.name_line,
            name_columns=name_place(host.file.source, name.start, name.end)[1],
            metrics=measure_class(host)._asdict(),
            findings=self.findings,
            since=since,
            members=_member_records(host.members),
            sharing=tuple(
                (_member_record(field), _member_records(users))
                for field, users in sharing(host).items()
            ),
            jobs=tuple(map(_proposal_record, jobs)),
            proposals=tuple(map(_proposal_record, islice(proposals, top or None))),
        )

    def movable(self, top: int, around: int | None = None) -> list[ProposalRecord]:
        """Gives proposals as `record` does, but only those that Cleave can carry out."""
        given = self._methods_at(around)
        jobs = self._separate if self.findings else []
        found = (job for job in islice(self._proposals(jobs, given), _MOST_TRIED) if job.design)
        return list(map(_proposal_record, islice(found, top)))

    def _methods_at(self, offset: int | None) -> list[Member]:
        member = None if offset is None else self.host.member_at(offset)
        return [member] if member and member.kind == "method" else []

    def _proposals(self, jobs: list[Job], given: list[Member]) -> Iterator[Job]:
        first = [job for job in jobs if set(given) <= set(job.methods)]
        rest = (job for job in self._jobs.likeliest(given) if not any(map(job.is_like, first)))
        return chain(first, rest)

    @property
    def _is_suspect(self) -> bool:
        host, settings = self.host, self._settings
        return (
            TangledClass.id not in settings.disabled
            and bool(self._cores)
            and TangledClass.id not in suppressed(host)
            and not has_generated_header(host.file.source.data)
        )

    @cached_property
    def _separate(self) -> list[Job]:
        from cleave.analysis.moving.separable import separable  # Slow to import too.

        designs = separable(self._cores)
        return self._jobs.separate(designs) if designs else []

    @cached_property
    def _cores(self) -> list[Core]:
        return tangled_cores(self.host, self._settings.thresholds.of(TangledClass))

    @cached_property
    def _jobs(self) -> Jobs:
        from cleave.rules.jobs import Jobs  # Slow to import, and few classes are large.

        return Jobs(self.host, self._settings.device)


def advised_classes(file: JavaFile, settings: Settings) -> list[AdvisedClass]:
    return [AdvisedClass(host, settings) for host in classes_of(file)]


def large_classes(file: JavaFile, settings: Settings) -> list[AdvisedClass]:
    """Lists those that may be flagged. Most files are dismissed by their length."""
    is_long = file.syntax.last_line > settings.thresholds.of(TangledClass)
    return advised_classes(file, settings) if is_long else []


class ClassMark(NamedTuple):
    """What an editor shows on the name of a flagged class."""

    name: str
    start: int
    """Of the declaration."""
    name_start: int
    name_end: int
    findings: tuple[Finding, ...]


class AdvisedClasses:
    """Those of one version of a buffer. Judging a class takes too long for a keystroke, so the
    findings of an earlier version stand until `refresh` is called."""

    def __init__(
        self, file: JavaFile, settings: Settings, previous: AdvisedClasses | None = None
    ) -> None:
        self._file, self._settings = file, settings
        is_kept = previous is not None and previous._settings == settings
        self._findings: dict[str, tuple[Finding, ...]] = (
            previous._findings if previous and is_kept else {}
        )

    @property
    def marks(self) -> list[ClassMark]:
        """Runs no model."""
        hosts = (each.host for each in self._all) if self._findings else ()
        return [
            ClassMark(host.name, host.syntax.start, name.start, name.end, findings)
            for host in hosts
            if (findings := self._findings.get(host.qualified_name))
            for name in [host.syntax.name]
        ]

    def refresh(self) -> bool:
        """Judges this version, which blocks, and tells whether `marks` changed.

        While a class has a syntax error, it keeps its findings.
        """
        old = self._findings
        judged = {
            each.host.qualified_name: old.get(each.host.qualified_name, ())
            if each.host.syntax.has_error
            else each.findings
            for each in self._all
        }
        self._findings = {name: findings for name, findings in judged.items() if findings}
        return self._findings != old

    def at(self, offset: int) -> AdvisedClass | None:
        """Finds the innermost class that holds the offset."""
        inner_first = reversed(self._all)
        return next(
            (c for c in inner_first if c.host.syntax.start <= offset <= c.host.syntax.end), None
        )

    def named_at(self, offset: int) -> AdvisedClass | None:
        """Finds the class whose declaration has its name there."""
        found = self.at(offset)
        name = found and found.host.syntax.name
        return found if name and name.start <= offset <= name.end else None

    @cached_property
    def _all(self) -> list[AdvisedClass]:
        return advised_classes(self._file, self._settings)


def _proposal_record(job: Job) -> ProposalRecord:
    members = _member_records(job.methods), _member_records(job.fields)
    return ProposalRecord(job.names, round(job.confidence, 3), *members, job.obstacle)


def _member_records(members: Iterable[Member]) -> tuple[MemberRecord, ...]:
    return tuple(map(_member_record, members))


def _member_record(member: Member) -> MemberRecord:
    lines = member.line, member.first_line, member.last_line
    return MemberRecord(member.name, member.kind, *lines, member.name_start)
