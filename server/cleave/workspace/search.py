"""Finds the methods that match a description in English."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cleave.java.model import JavaFile, Method
from cleave.java.words import subtokens
from cleave.models.runtime import Device
from cleave.models.search import judged
from cleave.models.search.features import Terms, read_method, read_query, summary_of
from cleave.workspace.records import FileRecord
from cleave.workspace.scope import Opened, Scope
from cleave.workspace.targets import InputError


class Entry(NamedTuple):
    """What is kept of a method, so that its file can be dropped."""

    path: str
    name: str
    owner: str
    first_line: int
    last_line: int
    signature: str
    summary: str
    """The first sentence of its Javadoc."""
    terms: Terms


def find_methods(
    scope: Scope, query: str, top: int = 10, however_weak: bool = False
) -> tuple[list[tuple[Entry, float]], list[FileRecord]]:
    """Finds the best matches, and the files that it could not search whole. Raises `InputError`."""
    if not subtokens(query):
        raise InputError("the query holds no word")
    entries, unread = [], []
    for record, found in scope.for_each_file(_searchable):
        entries += found or []
        unread += [record] if record.problems else []
    device = scope.lookup.settings_for(scope.targets[0].path if scope.targets else Path()).device
    return search(query, entries, top, device, however_weak), unread


def entries_of(file: JavaFile, path: str) -> list[Entry]:
    return [
        Entry(
            path,
            method.name,
            method.owner.name,
            method.first_line,
            method.last_line,
            _signature(method),
            summary_of(method),
            read_method(method, summary_of(method)),
        )
        for method in file.methods
    ]


def search(
    query: str,
    entries: Sequence[Entry],
    top: int = 10,
    device: Device = "auto",
    however_weak: bool = False,
) -> list[tuple[Entry, float]]:
    """Ranks the entries, best first, each with its score. Gives none if none matches well."""
    asked = read_query(query)
    if not entries or not asked.stems:
        return []
    (scores,), (matches_well,) = judged([asked], [entry.terms for entry in entries], device)
    if not (matches_well or however_weak):
        return []
    return [(entries[i], float(scores[i])) for i in (-scores).argsort(kind="stable")[:top]]


def _searchable(opened: Opened) -> tuple[FileRecord, list[Entry]]:
    name = opened.target.name
    return FileRecord(name, problems=opened.file.problems), entries_of(opened.file, name)


def _signature(method: Method) -> str:
    if method.kind in ("initializer", "field"):
        return method.name
    return f"{method.name}({', '.join(f'{p.type} {p.name}' for p in method.parameters)})"
