"""`python -m model_export.mining`: clones in, one shard of cases per repository out."""

import argparse
import sys
from collections.abc import Callable, Iterable
from functools import partial
from pathlib import Path
from subprocess import CalledProcessError
from zlib import crc32

from model_export.mining.cases import Case, distinct, read_shard, shard_path, shards, write_shard
from model_export.mining.extractions import mine
from model_export.mining.inlining import inline
from model_export.mining.positions import indexed, read_index, write_index
from model_export.mining.refactoring_miner import reported
from model_export.repositories import Repository, find_repositories
from model_export.split import part_of

Source = Callable[[Repository], Iterable[Case]]


def main(arguments: list[str] | None = None) -> int:
    parser = _parser()
    options = parser.parse_args(arguments)
    repositories = _chosen(options) if options.clones.is_dir() else []
    if not repositories:
        parser.error(f"{options.clones} holds no clone to learn from")
    sources = _sources(options)
    done = [
        _fill(options.data / kind, repository, source)
        for repository in repositories
        for kind, source in sources.items()
    ]
    if options.write_index:
        mined = shards(options.data / "mined").values()
        write_index(options.write_index, (case for path in mined for case in read_shard(path)))
    return 0 if all(done) else 1


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser("python -m model_export.mining", description=__doc__)
    add = parser.add_argument
    add("clones", type=Path, help="a folder of git clones")
    add("data", type=Path, help="the folder for shards; those already there are kept")
    add("--only", type=Path, metavar="FILE", help="the repositories to use, one owner/name a line")
    add("--share", type=int, nargs=2, default=(1, 1), metavar=("I", "N"), help="do part I of N")
    add("--index", type=Path, metavar="CSV", help="take positions from here in place of mining")
    add("--write-index", type=Path, metavar="CSV.GZ", help="save the mined positions")
    reports = "also read RefactoringMiner's reports, named owner+name.json"
    add("--refactoring-miner", type=Path, metavar="FOLDER", help=reports)
    return parser


def _chosen(options: argparse.Namespace) -> list[Repository]:
    found = find_repositories(options.clones)
    wanted = options.only.read_text().split() if options.only else found
    part, parts = options.share
    return [
        found[name]
        for name in wanted
        if name in found and part_of(name) != "test" and crc32(name.encode()) % parts == part - 1
    ]


def _sources(options: argparse.Namespace) -> dict[str, Source]:
    sources: dict[str, Source] = {"mined": mine, "inlined": inline}
    if options.index:
        rows = read_index(options.index)
        sources["mined"] = lambda repository: indexed(repository, rows.get(repository.name, []))
    if options.refactoring_miner:
        sources["reported"] = partial(_reported, options.refactoring_miner)
    return sources


def _reported(folder: Path, repository: Repository) -> Iterable[Case]:
    report = folder / f"{repository.name.replace('/', '+')}.json"
    return reported(repository, report) if report.exists() else ()


def _fill(folder: Path, repository: Repository, source: Source) -> bool:
    """A damaged clone or report costs only its own shard."""
    path = shard_path(folder, repository.name)
    try:
        if not path.exists() and (cases := list(distinct(source(repository)))):
            write_shard(path, cases)
            print(f"{repository.name}: {len(cases)} {folder.name}", flush=True)
    except (CalledProcessError, KeyError, ValueError) as error:
        print(f"{repository.name}: nothing {folder.name}: {error!r}", file=sys.stderr)
        return False
    return True


if __name__ == "__main__":
    sys.exit(main())
