"""Finds the contiguous extractions in a repository's history."""

from collections import Counter
from collections.abc import Iterator

from cleave.java import lexer
from cleave.java.body import Statement
from cleave.java.model import Method
from cleave.java.outline import parse
from cleave.java.positions import decode
from model_export.mining.cases import LONGEST_HOST, Case, blocks_of, is_worth_learning, standalone
from model_export.mining.history import Change, changed_files
from model_export.mining.screening import Move, moves
from model_export.repositories import Repository

_LEAST_JACCARD = 0.75
_LEAST_SHARE_LOST = 0.6
# One helper pulled out of fifty test methods would otherwise count fifty times.
_MOST_HOSTS_PER_METHOD = 3


def mine(repository: Repository) -> Iterator[Case]:
    for change, old, new in changed_files(repository):
        if found := list(moves(old, new)):
            yield from _cases(repository.name, change, decode(old.data), found)


def _cases(repository: str, change: Change, code: str, found: list[Move]) -> Iterator[Case]:
    methods = {method.name_start: method for method in parse(code).methods}
    hosts: Counter[str] = Counter()
    for move in found:
        host = methods.get(move.host_offset)
        if host is None or hosts[move.name] == _MOST_HOSTS_PER_METHOD:
            continue
        if lines := _moved_lines(host, move):
            hosts[move.name] += 1
            where = (change.commit, change.path, change.old_blob, host.first_line, host.last_line)
            yield Case(repository, *where, *lines, move.name, standalone(host))


def _moved_lines(host: Method, move: Move) -> tuple[int, int] | None:
    """The run of sibling statements that is most like the new method, if it left the host."""
    if host.last_line - host.first_line >= LONGEST_HOST:
        return None
    runs = [
        run for block in blocks_of(host) for run in _similar_runs(host, block.statements, move.body)
    ]
    if not runs:
        return None
    _, first, last = min(runs, key=lambda run: (-run[0], run[1].start))
    lines = Counter(map(bytes.strip, host.source.data[first.start : last.end].split(b"\n")))
    del lines[b""]
    left = (lines & move.lost).total() >= _LEAST_SHARE_LOST * lines.total()
    span = first.first_line, last.last_line
    return span if left and is_worth_learning(host, *span) else None


def _similar_runs(
    host: Method, siblings: list[Statement], body: Counter[str]
) -> Iterator[tuple[float, Statement, Statement]]:
    size = body.total()
    if not siblings or siblings[-1].end - siblings[0].start < _LEAST_JACCARD * size:
        return
    bags = [Counter(lexer.tokens(host.source.slice(s.start, s.end))) for s in siblings]
    for index, first in enumerate(siblings):
        run: Counter[str] = Counter()
        for last, bag in zip(siblings[index:], bags[index:], strict=True):
            run.update(bag)
            length = run.total()
            if length * _LEAST_JACCARD > size:
                break
            shared = (run & body).total() if length >= _LEAST_JACCARD * size else 0
            if (jaccard := shared / (length + size - shared)) >= _LEAST_JACCARD:
                yield jaccard, first, last
