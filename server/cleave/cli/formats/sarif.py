"""SARIF 2.1.0, for code scanning services."""

import json
import os
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

from cleave.cli.formats.json import write_array
from cleave.cli.formats.phrases import RULE_SUMMARIES, effect, sentences
from cleave.cli.terminal import printable
from cleave.workspace.records import (
    CATALOG,
    ClassRecord,
    FileRecord,
    Finding,
    MethodRecord,
    Severity,
)
from cleave.workspace.targets import from_repository_root
from cleave.workspace.versions import version_of

_SCHEMA = "https://json.schemastore.org/sarif-2.1.0.json"
_HELP = (
    "Make the suggested change with `cleave extract` or `cleave extract-class`, "
    "or add a `// cleave:ignore` comment."
)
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
        for flagged in record.declarations:
            yield from (_result(path, flagged, finding) for finding in flagged.findings)


def _result(path: Path, flagged: ClassRecord | MethodRecord, finding: Finding) -> Json:
    start, end = flagged.name_columns
    name = _location(path, startLine=flagged.name_line, startColumn=start, endColumn=end)
    kind = "type" if isinstance(flagged, ClassRecord) else "function"
    logical = {"name": flagged.name, "fullyQualifiedName": flagged.signature, "kind": kind}
    identity = flagged.fingerprint(path, finding)
    heading, related = _related(flagged)
    return {
        "ruleId": finding.rule,
        "ruleIndex": list(RULE_SUMMARIES).index(finding.rule),
        "level": _level(finding.severity),
        "message": _message(" ".join(sentences(flagged, finding)), _links(heading, related)),
        "locations": [{**name, "logicalLocations": [logical]}],
        "relatedLocations": [
            {
                "id": rank,
                **_location(path, startLine=each.first_line, endLine=each.last_line),
                "message": _message(each.message),
            }
            for rank, each in enumerate(related, 1)
        ],
        # GitHub reads only the second.
        "partialFingerprints": {"cleaveMethod/v1": identity, "primaryLocationLineHash": identity},
        "properties": {"metrics": flagged.metrics},
    }


class _Related(NamedTuple):
    name: str
    first_line: int
    last_line: int
    message: str


def _related(flagged: ClassRecord | MethodRecord) -> tuple[str, list[_Related]]:
    if isinstance(flagged, ClassRecord):
        return "Methods to move", [
            _Related(each.name, each.first_line, each.last_line, f"Move to {job.names[0]}.")
            for job in flagged.jobs
            for each in job.methods
        ]
    return "Spans to extract", [
        _Related(s.names[0], s.first_line, s.last_line, f"{s.title}: {effect(flagged, s)}.")
        for s in flagged.suggestions
    ]


def _location(path: Path, **region: int) -> Json:
    if path.is_absolute():
        artifact = {"uri": path.as_uri()}
    else:
        artifact = {"uri": quote(os.fsencode(path.as_posix())), "uriBaseId": "%SRCROOT%"}
    return {"physicalLocation": {"artifactLocation": artifact, "region": region}}


def _links(heading: str, related: list[_Related]) -> str:
    """GitHub shows a related location only where the message links to it."""
    links = ", ".join(
        f"[{each.name.translate(_AS_TEXT)}]({rank})" for rank, each in enumerate(related, 1)
    )
    return f" {heading}: {links}." if links else ""


def _message(text: str, markup: str = "") -> Json:
    return {"text": printable(text).translate(_AS_TEXT) + printable(markup)}


def _level(severity: Severity) -> str:
    return severity.label if severity >= Severity.WARNING else "note"
