"""The JSON that scripts rely on. Keys may be added, but none renamed or removed."""

import json
import sys
from collections.abc import Iterable
from itertools import chain

from cleave.workspace.records import (
    FileRecord,
    Finding,
    MethodRecord,
    RewriteRecord,
    SuggestionRecord,
)


def write(records: Iterable[FileRecord]) -> None:
    write_array('{"version": 1, "files": ', map(_file, records))
    print("}")


def write_array(opening: str, items: Iterable[object]) -> None:
    """Writes one item to a line, and nothing until the first is ready, in case that fails."""
    lines = map(json.dumps, items)
    first = next(lines, "")
    sys.stdout.writelines(chain([opening, "[\n", first], (f",\n{line}" for line in lines), ["\n]"]))


def _file(record: FileRecord) -> dict[str, object]:
    return {
        "path": record.path,
        "problems": [problem._asdict() for problem in record.problems],
        "methods": [method_as_json(method) for method in record.methods],
    }


def method_as_json(method: MethodRecord) -> dict[str, object]:
    since = method.since and {"new": method.since.before is None, "changes": method.changes}
    return {
        "name": method.name,
        "signature": method.signature,
        "first_line": method.first_line,
        "last_line": method.last_line,
        "name_line": method.name_line,
        "metrics": method.metrics,
        "findings": [_finding(finding) for finding in method.findings],
        "intents": [{"name": intent.name, "lines": intent.lines} for intent in method.intents],
        "suggestions": [_suggestion(suggestion) for suggestion in method.suggestions],
        "rewrites": [_rewrite(rewrite) for rewrite in method.rewrites],
        **({"since": since} if since else {}),
    }


def _finding(finding: Finding) -> dict[str, object]:
    return {"rule": finding.rule, "message": finding.message, "severity": finding.severity.label}


def _suggestion(suggestion: SuggestionRecord) -> dict[str, object]:
    return {
        "first_line": suggestion.first_line,
        "last_line": suggestion.last_line,
        "name": suggestion.names[0],
        "confidence": suggestion.confidence,
        "other_names": suggestion.names[1:],
        "parameters": suggestion.parameters,
        "cognitive_gain": suggestion.gain,
        "cognitive": suggestion.complexity,
    }


def _rewrite(rewrite: RewriteRecord) -> dict[str, object]:
    return {
        "kind": rewrite.kind,
        "first_line": rewrite.first_line,
        "last_line": rewrite.last_line,
        "title": rewrite.title,
        "cognitive_gain": rewrite.gain,
    }
