"""Reads the Extract Method refactorings in a report of RefactoringMiner (`-json`)."""

import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from cleave.java.body import Statement
from cleave.java.model import Method
from cleave.java.outline import parse
from model_export.mining.cases import Case, blocks_of, is_worth_learning, standalone
from model_export.repositories import Repository

_FRAGMENT = "extracted code from source method declaration"
_NEW_METHOD = "extracted method declaration"

Place = tuple[int, int]


def reported(repository: Repository, report: Path) -> Iterator[Case]:
    """Only extractions whose fragments make up one run of sibling statements."""
    found = [
        (commit["sha1"], refactoring, fragments)
        for commit in json.loads(report.read_bytes())["commits"]
        for refactoring in commit["refactorings"]
        if refactoring["type"] == "Extract Method"
        and (fragments := _described(refactoring["leftSideLocations"], _FRAGMENT))
    ]
    files = [f"{commit}^:{fragments[0]['filePath']}" for commit, _, fragments in found]
    for (commit, refactoring, fragments), file, code in zip(
        found, files, repository.read(files), strict=True
    ):
        places = [(fragment["startLine"], fragment["endLine"]) for fragment in fragments]
        span = min(first for first, _ in places), max(last for _, last in places)
        innermost_first = parse(code).methods[::-1]
        host = next((m for m in innermost_first if m.first_line < span[0] <= m.last_line), None)
        if host and _is_contiguous(host, span, places) and is_worth_learning(host, *span):
            blob = repository.git("rev-parse", file).strip()
            where = (commit, fragments[0]["filePath"], blob, host.first_line, host.last_line)
            yield Case(repository.name, *where, *span, _name(refactoring), standalone(host))


def _described(locations: list[dict[str, Any]], description: str) -> list[dict[str, Any]]:
    return [location for location in locations if location["description"] == description]


def _name(refactoring: dict[str, Any]) -> str:
    signature = _described(refactoring["rightSideLocations"], _NEW_METHOD)[0]["codeElement"]
    return str(re.findall(r"([\w$]+)\(", signature)[0])


def _is_contiguous(host: Method, span: Place, places: list[Place]) -> bool:
    def was_moved(statement: Statement) -> bool:
        return any(first <= statement.first_line <= last for first, last in places)

    runs = (
        [s for s in block.statements if span[0] <= s.first_line and s.last_line <= span[1]]
        for block in blocks_of(host)
    )
    return any(
        (run[0].first_line, run[-1].last_line) == span and all(map(was_moved, run))
        for run in runs
        if run
    )
