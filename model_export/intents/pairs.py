"""Pairs each method that developers split with one of its length that no mined commit split."""

from collections.abc import Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from cleave.java.model import Method
from cleave.java.outline import parse
from model_export.corpus import store
from model_export.corpus.matching import Controls
from model_export.mining.cases import Case, fingerprint, read_shard, shards, standalone
from model_export.repositories import Repository, find_repositories

FEWEST_LINES = 15


class Pair(NamedTuple):
    """Each method stands in a class of its own."""

    split: str
    unsplit: str

    def methods(self) -> list[Method]:
        return [parse(text).methods[0] for text in self]


def save_pairs(clones: Path, mined: Path, data: Path) -> None:
    repositories = find_repositories(clones)
    for name, shard in shards(mined).items():
        if not store.path_of(data, "pairs", name).exists():
            store.write(data, "pairs", name, pairs_of(repositories[name], read_shard(shard)))


def pairs_of(repository: Repository, cases: Sequence[Case]) -> Iterator[Pair]:
    """The controls come from the same versions of the same files as the hosts."""
    hosts = {case.host: method for case in cases if (method := case.method())}
    split = {(_file_name(case), hosts[case.host].name) for case in cases if case.host in hosts}
    names = {case.blob: _file_name(case) for case in cases}
    unsplit = {
        fingerprint(method.text): (_length(method), standalone(method))
        for name, text in zip(names.values(), repository.read(names), strict=True)
        for method in parse(text).methods
        if _length(method) >= FEWEST_LINES - 1 and (name, method.name) not in split
    }
    controls = Controls(unsplit.values(), Random(repository.name))
    for text, host in hosts.items():
        control = _length(host) >= FEWEST_LINES and controls.take(_length(host))
        if control and parse(control).methods:
            yield Pair(text, control)


def _file_name(case: Case) -> str:
    """Files move between folders, and a method that was split once is no control at any time."""
    return case.path.rpartition("/")[2]


def _length(method: Method) -> int:
    return method.last_line - method.first_line + 1
