"""Advice as plain values, which can cross from a worker and which every format reads."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from cleave.analysis.lines import line_ranges
from cleave.java.model import JavaFile, Problem
from cleave.java.positions import Source
from cleave.java.signatures import qualified_name, signature
from cleave.planning.review import Detail
from cleave.planning.simplifying import worthwhile
from cleave.rules.catalog import CATALOG as CATALOG
from cleave.rules.model import Advice, Suggestion
from cleave.rules.model import Finding as Finding
from cleave.rules.model import Severity as Severity
from cleave.rules.model import gravest as gravest
from cleave.workspace.wording import counted


class SuggestionRecord(NamedTuple):
    first_line: int
    last_line: int
    names: tuple[str, ...]
    confidence: float
    parameters: tuple[str, ...]
    gain: int
    """By how much the method's cognitive complexity falls."""
    complexity: int
    """That of the new method."""

    @property
    def call(self) -> str:
        return f"{self.names[0]}({', '.join(self.parameters)})"

    @property
    def title(self) -> str:
        if self.first_line == self.last_line:
            return f"Extract line {self.first_line} into {self.call}"
        return f"Extract lines {self.first_line}–{self.last_line} into {self.call}"


class RewriteRecord(NamedTuple):
    kind: str
    first_line: int
    last_line: int
    title: str
    gain: int
    is_leading: bool


class IntentRecord(NamedTuple):
    name: str
    lines: tuple[tuple[int, int], ...]

    @property
    def title(self) -> str:
        return f"{self.name} ({line_ranges(self.lines)})"


class Since(NamedTuple):
    """How a method or class differs from what it was at a revision."""

    before: Mapping[str, float] | None
    """Its metrics then; None for a new one."""


@dataclass(frozen=True, slots=True)
class DeclarationRecord:
    """What methods and classes have in common."""

    name: str
    qualified_name: str
    signature: str
    first_line: int
    last_line: int
    name_line: int
    name_columns: tuple[int, int]
    """In UTF-16 units, from 1; the second lies just past the name."""
    metrics: Mapping[str, float]
    findings: tuple[Finding, ...]
    since: Since | None

    @property
    def changes(self) -> dict[str, float]:
        before = (self.since and self.since.before) or {}
        return {key: round(self.metrics[key] - value, 1) for key, value in before.items()}

    def fingerprint(self, path: Path, finding: Finding) -> str:
        """Names a finding in a way that outlasts edits to the code and moves within its file."""
        from hashlib import sha256  # Slow to import, and only some formats need it.

        identity = "\0".join((path.as_posix(), self.signature, finding.rule))
        return sha256(identity.encode("utf-8", "surrogateescape")).hexdigest()[:32]


@dataclass(frozen=True, slots=True)
class MethodRecord(DeclarationRecord):
    intents: tuple[IntentRecord, ...]
    suggestions: tuple[SuggestionRecord, ...]
    rewrites: tuple[RewriteRecord, ...]
    code: tuple[str, ...]
    """Its lines."""

    @property
    def leading_rewrites(self) -> list[RewriteRecord]:
        """Those that `fix` would begin with. They do not overlap, so their gains add up."""
        return [rewrite for rewrite in self.rewrites if rewrite.is_leading]


class MemberRecord(NamedTuple):
    name: str
    """Empty for an initializer."""
    kind: str
    """`field`, `method`, `constructor`, `initializer` or `type`."""
    line: int
    """That of its name."""
    first_line: int
    last_line: int
    name_start: int


class ProposalRecord(NamedTuple):
    """Members that would make a class."""

    names: tuple[str, ...]
    """One to three, best first."""
    confidence: float
    methods: tuple[MemberRecord, ...]
    fields: tuple[MemberRecord, ...]
    obstacle: str
    """Why Cleave cannot move them; or nothing."""

    @property
    def members(self) -> list[MemberRecord]:
        return sorted((*self.methods, *self.fields), key=lambda member: member.name_start)

    @property
    def size(self) -> str:
        fields = f", {counted(len(self.fields), 'field')}" if self.fields else ""
        return counted(len(self.methods), "method") + fields

    @property
    def summary(self) -> str:
        return f"{self.names[0]} ({self.size})"

    @property
    def title(self) -> str:
        return f"Extract class {self.summary}"


@dataclass(frozen=True, slots=True)
class ClassRecord(DeclarationRecord):
    members: tuple[MemberRecord, ...]
    sharing: tuple[tuple[MemberRecord, tuple[MemberRecord, ...]], ...]
    """Each field that is no constant, with the methods that use it."""
    jobs: tuple[ProposalRecord, ...]
    """Those that its finding names. They share no member, and Cleave can move each."""
    proposals: tuple[ProposalRecord, ...]
    """Best first."""


@dataclass(frozen=True, slots=True)
class FileRecord:
    path: str
    methods: tuple[MethodRecord, ...] = ()
    problems: tuple[Problem, ...] = ()
    """Why some of it, or all, was not analysed."""
    failed: bool = False
    """The whole file, or a line that was asked for, was not."""
    method_count: int = 0
    fail_on: Severity | None = None
    classes: tuple[ClassRecord, ...] = ()

    @property
    def declarations(self) -> list[ClassRecord | MethodRecord]:
        return [*self.classes, *self.methods]

    def fails(self, findings: Iterable[Finding]) -> bool:
        """Tells whether any of these findings of the file fails `check`."""
        return self.fail_on is not None and any(f.severity >= self.fail_on for f in findings)


def method_record(
    advice: Advice, file: JavaFile, since: Since | None, detail: Detail
) -> MethodRecord:
    method, source = advice.method, file.source
    name_line, name_columns = name_place(source, method.name_start, method.name_end)
    return MethodRecord(
        name=method.name,
        qualified_name=qualified_name(method),
        signature=signature(method, file),
        first_line=method.first_line,
        last_line=method.last_line,
        name_line=name_line,
        name_columns=name_columns,
        metrics=metrics_of(advice),
        findings=advice.findings,
        intents=tuple(IntentRecord(intent.name, intent.lines) for intent in advice.intents),
        suggestions=tuple(map(_suggestion_record, advice.suggestions)),
        rewrites=_rewrite_records(advice)
        if detail.top and (detail.healthy or advice.excess)
        else (),
        code=tuple(source.lines(method.first_line, method.last_line)),
        since=since,
    )


def name_place(source: Source, start: int, end: int) -> tuple[int, tuple[int, int]]:
    """Gives a record's `name_line` and `name_columns`."""
    (row, first), (_, last) = source.position(start, "utf-16"), source.position(end, "utf-16")
    return row + 1, (first + 1, last + 1)


def metrics_of(advice: Advice) -> dict[str, float]:
    metrics = advice.metrics
    return {
        "lines": metrics.lines,
        "cyclomatic": metrics.cyclomatic,
        "cognitive": metrics.cognitive,
        "halstead_volume": round(metrics.halstead_volume, 1),
        "maintainability_index": round(metrics.maintainability_index, 1),
        "intent_complexity": round(float(advice.intent_complexity), 1),
    }


def _rewrite_records(advice: Advice) -> tuple[RewriteRecord, ...]:
    from cleave.refactorings.rewrites import rewrites_of  # Most hooks meet no complex method.

    rewrites, source = rewrites_of(advice.method), advice.method.source
    chosen = worthwhile(rewrites, advice.excess)
    return tuple(
        RewriteRecord(each.kind, *each.lines(source), each.title(source), each.gain, each in chosen)
        for each in rewrites
    )


def _suggestion_record(suggestion: Suggestion) -> SuggestionRecord:
    span = suggestion.span
    return SuggestionRecord(
        first_line=span.first_line,
        last_line=span.last_line,
        names=suggestion.names,
        confidence=round(float(suggestion.confidence), 3),
        parameters=tuple(variable.name for variable in span.arguments),
        gain=span.gain,
        complexity=span.complexity,
    )
