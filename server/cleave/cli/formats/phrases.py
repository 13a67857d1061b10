"""Wording that the formats share."""

from cleave.workspace.records import CATALOG, Finding, MethodRecord, SuggestionRecord
from cleave.workspace.wording import command_line

RULE_SUMMARIES = {rule.id: rule.summary for rule in CATALOG}

_METRICS = {
    "lines": "lines",
    "cognitive": "cognitive",
    "cyclomatic": "cyclomatic",
    "halstead_volume": "volume",
    "maintainability_index": "maintainability",
    "intent_complexity": "intent complexity",
}


def metrics(method: MethodRecord) -> str:
    return ", ".join(f"{label} {method.metrics[key]}" for key, label in _METRICS.items())


def changes(method: MethodRecord) -> str:
    """Empty unless the method was compared with a revision."""
    if method.since is None:
        return ""
    if method.since.before is None:
        return f"New: {metrics(method)}"
    change = method.changes
    listed = (f"{label} {method.metrics[key]} ({change[key]:+})" for key, label in _METRICS.items())
    return f"Changed: {', '.join(listed)}"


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
    return command_line("cleave", "fix", f"{'./' * path.startswith('-')}{path}:{method.name_line}")


def extract_command(path: str, suggestion: SuggestionRecord) -> str:
    selection = (
        f"{'./' * path.startswith('-')}{path}:{suggestion.first_line}-{suggestion.last_line}"
    )
    return command_line("cleave", "extract", selection, "--name", suggestion.names[0])


def sentences(method: MethodRecord, *findings: Finding) -> list[str]:
    """The findings, what changed, and the best suggestion."""
    best = [f"{s.title}: {effect(method, s)}" for s in method.suggestions[:1]]
    if rewrites := method.leading_rewrites:
        best.insert(0, f"{'; '.join(each.title for each in rewrites)}: {simplified(method)}")
    parts = [*(finding.message for finding in findings), changes(method), *best]
    return [f"{part}." for part in parts if part]
