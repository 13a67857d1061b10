"""SARIF 2.1.0, for code scanning services."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from urllib.parse import quote

from cleave.cli.formats.json import write_array
from cleave.cli.formats.phrases import RULE_SUMMARIES, effect, sentences
from cleave.cli.terminal import printable
from cleave.workspace.records import CATALOG, FileRecord, Finding, MethodRecord, Severity
from cleave.workspace.targets import from_repository_root
from cleave.workspace.versions import version_of

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_HELP = "Extract the suggested lines with `cleave extract`, or add a `// cleave:ignore` comment."
# Brackets would make a link, and braces a placeholder.
_AS_TEXT = str.maketrans({"\\": "\\\\", "[": "\\[", "]": "\\]", "{": "{{", "}": "}}"})

Json = dict[str, object]


def write(records: Iterable[FileRecord]) -> None:
    notifications: list[Json] = []
    opening = f'{{"$schema": "{_SCHEMA}", "version": "2.1.0", "runs": [{{"results": '
    write_array(opening, _results(records, notifications))
    invocation = {
        "executionSuccessful": not notifications,
        "toolExecutionNotifications": notifications,
    }
    driver = {"name": "Cleave", "semanticVersion": version_of(), "rules": _rules()}
    rest = {"tool": {"driver": driver}, "invocations": [invocation], "columnKind": "utf16CodeUnits"}
    print(f", {json.dumps(rest).removeprefix('{')}]}}")


def _rules() -> list[Json]:
    return [
        {
            "id": rule.id,
            "name": rule.id.title().replace("-", ""),
            "shortDescription": {"text": rule.summary},
            "fullDescription": {"text": rule.summary},
            "help": {"text": _HELP},
            "defaultConfiguration": {"level": _level(rule.severity)},
            "properties": {"tags": ["maintainability"]},
        }
        for rule in CATALOG
    ]


def _results(records: Iterable[FileRecord], notifications: list[Json]) -> Iterator[Json]:
    for record in records:
        path = from_repository_root(record.path)
        notifications += [
            {
                "level": "error",
                "message": _message(message),
                "locations": [_location(path, startLine=line)],
            }
            for line, message in record.problems
        ]
        for method in record.methods:
            yield from (_result(path, method, finding) for finding in method.findings)


def _result(path: Path, method: MethodRecord, finding: Finding) -> Json:
    start, end = method.name_columns
    name = _location(path, startLine=method.name_line, startColumn=start, endColumn=end)
    logical = {"name": method.name, "fullyQualifiedName": method.signature, "kind": "function"}
    identity = method.fingerprint(path, finding)
    return {
        "ruleId": finding.rule,
        "ruleIndex": list(RULE_SUMMARIES).index(finding.rule),
        "level": _level(finding.severity),
        "message": _message(" ".join(sentences(method, finding)), _links(method)),
        "locations": [{**name, "logicalLocations": [logical]}],
        "relatedLocations": [
            {
                "id": rank,
                **_location(path, startLine=suggestion.first_line, endLine=suggestion.last_line),
                "message": _message(f"{suggestion.title}: {effect(method, suggestion)}."),
            }
            for rank, suggestion in enumerate(method.suggestions, 1)
        ],
        # GitHub reads only the second.
        "partialFingerprints": {"cleaveMethod/v1": identity, "primaryLocationLineHash": identity},
        "properties": {"metrics": method.metrics},
    }


def _location(path: Path, **region: int) -> Json:
    if path.is_absolute():
        artifact = {"uri": path.as_uri()}
    else:
        artifact = {"uri": quote(os.fsencode(path.as_posix())), "uriBaseId": "%SRCROOT%"}
    return {"physicalLocation": {"artifactLocation": artifact, "region": region}}


def _links(method: MethodRecord) -> str:
    """GitHub shows a related location only where the message links to it."""
    links = ", ".join(
        f"[{each.names[0].translate(_AS_TEXT)}]({rank})"
        for rank, each in enumerate(method.suggestions, 1)
    )
    return f" Spans to extract: {links}." if links else ""


def _message(text: str, markup: str = "") -> Json:
    return {"text": printable(text).translate(_AS_TEXT) + printable(markup)}


def _level(severity: Severity) -> str:
    return severity.label if severity >= Severity.WARNING else "note"
