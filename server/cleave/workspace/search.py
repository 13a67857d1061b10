"""Finds the methods that match a description in English."""

from collections.abc import Sequence
from typing import NamedTuple

from cleave.java.model import JavaFile, Method
from cleave.models.runtime import Device
from cleave.models.search import relevance
from cleave.models.search.features import Reading, read_method, read_query, summary_of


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
    reading: Reading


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
    query: str, entries: Sequence[Entry], top: int = 10, device: Device = "auto"
) -> list[tuple[Entry, float]]:
    """The best first, each with its score."""
    asked = read_query(query)
    if not entries or not asked.stems:
        return []
    (scores,) = relevance([asked], [entry.reading for entry in entries], device)
    return [(entries[i], float(scores[i])) for i in (-scores).argsort(kind="stable")[:top]]


def _signature(method: Method) -> str:
    if method.kind in ("initializer", "field"):
        return method.name
    return f"{method.name}({', '.join(f'{p.type} {p.name}' for p in method.parameters)})"
