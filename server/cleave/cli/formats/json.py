"""The JSON that scripts rely on. Keys may be added, but none renamed or removed."""

import json
import sys
from collections.abc import Iterable
from itertools import chain

from cleave.workspace.records import (
    ClassRecord,
    DeclarationRecord,
    FileRecord,
    Finding,
    MemberRecord,
    MethodRecord,
    ProposalRecord,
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
        "methods": [_method(method) for method in record.methods],
        "classes": [_class(each) for each in record.classes],
    }


def _method(method: MethodRecord) -> dict[str, object]:
    return {
        **declaration_as_json(method),
        "intents": [{"name": intent.name, "lines": intent.lines} for intent in method.intents],
        "suggestions": [_suggestion(suggestion) for suggestion in method.suggestions],
        "rewrites": [_rewrite(rewrite) for rewrite in method.rewrites],
    }


def _class(record: ClassRecord) -> dict[str, object]:
    fields = [{**_member(f), "methods": list(map(_member, users))} for f, users in record.sharing]
    proposals = list(map(_proposal, record.proposals))
    return {**declaration_as_json(record), "fields": fields, "proposals": proposals}


def declaration_as_json(record: DeclarationRecord) -> dict[str, object]:
    since = record.since and {"new": record.since.before is None, "changes": record.changes}
    return {
        "name": record.name,
        "signature": record.signature,
        "first_line": record.first_line,
        "last_line": record.last_line,
        "name_line": record.name_line,
        "metrics": record.metrics,
        "findings": [_finding(finding) for finding in record.findings],
        **({"since": since} if since else {}),
    }


def _proposal(proposal: ProposalRecord) -> dict[str, object]:
    return {
        "name": proposal.names[0],
        "confidence": proposal.confidence,
        "other_names": proposal.names[1:],
        "methods": list(map(_member, proposal.methods)),
        "fields": list(map(_member, proposal.fields)),
        "obstacle": proposal.obstacle or None,
    }


def _member(member: MemberRecord) -> dict[str, object]:
    return {"name": member.name, "line": member.line}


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
