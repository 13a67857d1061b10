"""Wording that the formats share."""

from collections.abc import Iterable, Iterator
from pathlib import PurePath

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


def fix_command(path: str, method: MethodRecord) -> str:
    return command_line("cleave", "fix", f"{_argument(path)}:{method.name_line}")


def extract_command(path: str, suggestion: SuggestionRecord) -> str:
    selection = f"{_argument(path)}:{suggestion.first_line}-{suggestion.last_line}"
    return command_line("cleave", "extract", selection, "--name", suggestion.names[0])


def extract_class_command(path: str, record: ClassRecord, proposal: ProposalRecord) -> str:
    """Gives a member by its line where its name would mean others too."""
    moved = proposal.members
    staying = {member.name for member in record.members if member not in moved}
    is_main = record.qualified_name == PurePath(path).stem
    listed = (m.name if is_main and m.name not in staying else str(m.line) for m in moved)
    options = ("--members", ",".join(dict.fromkeys(listed)), "--name", proposal.names[0])
    return command_line("cleave", "extract-class", _argument(path), *options)


def _argument(path: str) -> str:
    return f"./{path}" if path.startswith("-") else path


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
