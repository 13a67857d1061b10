"""Wording that the formats share."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import chain
from pathlib import PurePath
from typing import NamedTuple

from cleave.workspace.records import (
    CATALOG,
    ClassRecord,
    DeclarationRecord,
    Finding,
    MemberRecord,
    MethodRecord,
    ProposalRecord,
    SuggestionRecord,
)
from cleave.workspace.wording import command_line

RULE_SUMMARIES = {rule.id: rule.summary for rule in CATALOG}

_METRICS = {
    "lines": "lines",
    "cognitive": "cognitive",
    "cyclomatic": "cyclomatic",
    "halstead_volume": "volume",
    "maintainability_index": "maintainability",
    "intent_complexity": "intent complexity",
    "methods": "methods",
    "fields": "fields",
    "weighted_methods": "weighted methods",
    "types_used": "types used",
}


def metrics(record: DeclarationRecord) -> str:
    return ", ".join(_figures(record).values())


def changes(record: DeclarationRecord) -> str:
    """Empty unless it was compared with a revision."""
    if record.since is None:
        return ""
    if record.since.before is None:
        return f"New: {metrics(record)}"
    listed = (f"{figure} ({record.changes[key]:+})" for key, figure in _figures(record).items())
    return f"Changed: {', '.join(listed)}"


def _figures(record: DeclarationRecord) -> dict[str, str]:
    known = record.metrics
    return {key: f"{label} {known[key]}" for key, label in _METRICS.items() if key in known}


def effect(method: MethodRecord, suggestion: SuggestionRecord) -> str:
    confidence, before = f"confidence {suggestion.confidence:.0%}", method.metrics["cognitive"]
    if suggestion.gain <= 0:
        return confidence
    after = f"{before - suggestion.gain}, new method {suggestion.complexity}"
    return f"complexity {before} → {after}, {confidence}"


def simplified(method: MethodRecord) -> str:
    before = method.metrics["cognitive"]
    return f"complexity {before} → {before - sum(each.gain for each in method.leading_rewrites)}"


class Commands(NamedTuple):
    """Spells those that are suggested for one file."""

    path: str
    flags: Mapping[str, str]
    """Of the run that suggests them."""

    def fix(self, method: MethodRecord) -> str:
        return self._spelled("fix", f":{method.name_line}", self.flags)

    def extract(self, suggestion: SuggestionRecord) -> str:
        lines = f":{suggestion.first_line}-{suggestion.last_line}"
        return self._spelled("extract", lines, {"--name": suggestion.names[0], **self._encoding})

    def extract_class(self, record: ClassRecord, proposal: ProposalRecord) -> str:
        """Gives a member by its line where its name would mean others too."""
        moved = proposal.members
        staying = {member.name for member in record.members if member not in moved}
        is_main = record.qualified_name == PurePath(self.path).stem
        listed = (m.name if is_main and m.name not in staying else str(m.line) for m in moved)
        options = {"--members": ",".join(dict.fromkeys(listed)), "--name": proposal.names[0]}
        return self._spelled("extract-class", "", options | self._encoding)

    @property
    def _encoding(self) -> dict[str, str]:
        return {flag: value for flag, value in self.flags.items() if flag == "--encoding"}

    def _spelled(self, command: str, place: str, options: Mapping[str, str]) -> str:
        path = f"./{self.path}" if self.path.startswith("-") else self.path
        return command_line("cleave", command, path + place, *chain(*options.items()))


def names(members: Iterable[MemberRecord]) -> str:
    return ", ".join(dict.fromkeys(member.name for member in members))


def sentences(record: ClassRecord | MethodRecord, *findings: Finding) -> list[str]:
    """The findings, what changed, and the best that can be done."""
    parts = [*(finding.message for finding in findings), changes(record), *_remedies(record)]
    return [f"{part}." for part in parts if part]


def _remedies(record: ClassRecord | MethodRecord) -> Iterator[str]:
    if isinstance(record, ClassRecord):
        yield from (f"{job.names[0]} would take {names(job.members)}" for job in record.jobs)
        return
    if rewrites := record.leading_rewrites:
        yield f"{'; '.join(each.title for each in rewrites)}: {simplified(record)}"
    yield from (f"{each.title}: {effect(record, each)}" for each in record.suggestions[:1])
