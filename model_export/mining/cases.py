"""A case, and the shard files that hold the cases of one repository."""

from __future__ import annotations

import gzip
import json
from collections.abc import Iterable, Iterator
from hashlib import blake2b
from pathlib import Path
from typing import NamedTuple

from cleave.java import lexer
from cleave.java.body import Block
from cleave.java.model import Method, TooComplexError
from cleave.java.outline import parse
from model_export.files import write_whole

LONGEST_HOST = 400
_LARGEST_SHARE = 0.88


class Case(NamedTuple):
    """Lines are those of the file before the extraction: 1-based and inclusive."""

    repository: str
    commit: str
    path: str
    blob: str
    method_first: int
    method_last: int
    span_first: int
    span_last: int
    name: str
    """What the developer called the new method."""
    host: str
    """The method in a class of its own, starting on line 1, so that training needs no clone."""

    def method(self, *, with_records: bool = False) -> Method | None:
        """The host, parsed as part of a file that has the usual collections."""
        record = " record Modern() {}" if with_records else ""
        return next(iter(parse(f"import java.util.*; {self.host}{record}").methods), None)

    @property
    def span(self) -> tuple[int, int]:
        """The span's lines in `host`."""
        return self.span_first - self.method_first + 1, self.span_last - self.method_first + 1


def blocks_of(method: Method) -> list[Block]:
    """The body first; none for a method beyond the analysis's limits."""
    try:
        return [method.body.block, *(b for s in method.body.statements() for b in s.blocks)]
    except TooComplexError:
        return []


def is_worth_learning(host: Method, first_line: int, last_line: int) -> bool:
    """One line is no design decision, and nearly the whole body only renames the host."""
    statements = host.body.block.statements
    whole = first_line <= statements[0].first_line and statements[-1].last_line <= last_line
    body_lines = host.last_line - host.source.line_at(host.body.block.start) + 1
    return not whole and 1 < last_line - first_line + 1 <= _LARGEST_SHARE * body_lines


def standalone(method: Method, text: str | None = None) -> str:
    """The method, or a rewritten text of it, in a class that gives it the same analysis."""
    finals = [] if method.kind == "method" else sorted(method.owner.final_fields)
    fields = "".join(f" final Object {name};" for name in finals)
    return f"class Host {{{fields} {text or method.text} }}"


def fingerprint(code: str) -> bytes:
    """Equal for two texts that differ only in layout and comments."""
    joined = " ".join(lexer.tokens(code))
    return blake2b(joined.encode("utf-8", "replace"), digest_size=8).digest()


def distinct(cases: Iterable[Case]) -> Iterator[Case]:
    """Drops repeats, which cherry-picks, reverts and copied files make."""
    seen = set()
    for case in cases:
        key = fingerprint(case.host), case.span
        if key not in seen:
            seen.add(key)
            yield case


def shard_path(folder: Path, repository: str) -> Path:
    return folder / f"{repository.replace('/', '+')}.jsonl.gz"


def write_shard(path: Path, cases: Iterable[Case]) -> None:
    lines = [json.dumps(case._asdict()) + "\n" for case in cases]
    write_whole(path, gzip.compress("".join(lines).encode(), compresslevel=3))


def read_shard(path: Path) -> list[Case]:
    return [Case(**json.loads(line)) for line in gzip.decompress(path.read_bytes()).splitlines()]


def shards(folder: Path) -> dict[str, Path]:
    """By repository."""
    paths = sorted(folder.glob("*.jsonl.gz"))
    return {path.name.removesuffix(".jsonl.gz").replace("+", "/"): path for path in paths}
