"""An index: a CSV file that gives cases by position, without any of their code."""

import csv
import gzip
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path

from cleave.java.model import JavaFile, Method
from cleave.java.outline import parse
from model_export.mining.cases import Case, standalone
from model_export.repositories import Repository, find_repositories

Row = dict[str, str]
PLACE = ("repository", "blob", "start", "end")
"""The columns that find a cut."""
BLOB_DIGITS = 14
_LINES = ("method_first", "method_last", "span_first", "span_last")


def read_index(path: Path) -> dict[str, list[Row]]:
    """By repository. A row finds its file by `blob`, or else by `commit` and `path`."""
    by_repository: dict[str, list[Row]] = {}
    data = gzip.decompress(path.read_bytes()) if path.suffix == ".gz" else path.read_bytes()
    for row in csv.DictReader(data.decode("utf-8-sig").splitlines()):
        by_repository.setdefault(row["repository"], []).append(row)
    return by_repository


def write_index(path: Path, cases: Iterable[Case]) -> None:
    """Commits and paths are left out, and blobs abbreviated, to keep the index small."""
    lines = [",".join(("repository", "blob", *_LINES, "name"))]
    for case in cases:
        numbers = (str(getattr(case, column)) for column in _LINES)
        lines.append(",".join((case.repository, case.blob[:BLOB_DIGITS], *numbers, case.name)))
    path.write_bytes(gzip.compress("\n".join([*lines, ""]).encode("utf-8", "replace"), mtime=0))


def files_of(repository: Repository, rows: list[Row]) -> Iterator[str]:
    return repository.read(row.get("blob") or f"{row['commit']}:{row['path']}" for row in rows)


def indexed_files(clones: Path, index: Path) -> Iterator[tuple[Row, str]]:
    """Each row with its file. Exits if a clone is missing, which would falsify any figure."""
    repositories = find_repositories(clones)
    for name, rows in read_index(index).items():
        if name not in repositories:
            sys.exit(f"{clones} holds no clone of {name}")
        yield from zip(rows, files_of(repositories[name], rows), strict=True)


def indexed(repository: Repository, rows: list[Row]) -> Iterator[Case]:
    for row, code in zip(rows, files_of(repository, rows), strict=True):
        if host := host_of(parse(code), row):
            origin = (row.get("commit", ""), row.get("path", ""), row.get("blob", ""))
            lines = (host.first_line, host.last_line, *extracted_span(row))
            yield Case(repository.name, *origin, *lines, row.get("name", ""), standalone(host))


def host_of(file: JavaFile, row: Row) -> Method | None:
    """Found by its last line, since the first may be that of its Javadoc."""
    return file.method_on(int(row["method_last"]))


def extracted_span(row: Row) -> tuple[int, int]:
    return int(row["span_first"]), int(row["span_last"])


def host_lines(row: Row) -> int:
    return int(row.get("host_lines") or int(row["method_last"]) - int(row["method_first"]) + 1)
