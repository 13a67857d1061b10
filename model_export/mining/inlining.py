"""Makes cases by undoing extractions: a helper that its file calls once goes back in.

All such calls in a host are inlined together, so that the host looks like the long methods that
developers really split. The result only has to read right; it need not compile.
"""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import NamedTuple

from cleave.java.body import Statement
from cleave.java.model import JavaFile, Method
from cleave.java.outline import parse
from cleave.java.positions import encode
from model_export.mining.call_sites import Inlined, inlined
from model_export.mining.cases import LONGEST_HOST, Case, blocks_of, standalone
from model_export.repositories import Repository

_HELPER = re.compile(r"\n[ \t]++(?!(?:return|new|throw|else)\b)[\w<][^=;(){}\n]* (\w++)\(")
_SNAPSHOTS = 4
_LARGEST_FILE = 200_000
_FEWEST_CALLEE_LINES = 4


class _Site(NamedTuple):
    statement: Statement
    name: str
    code: Inlined


def inline(repository: Repository) -> Iterator[Case]:
    """Lines are those that the file would have after inlining into that one host."""
    used: set[tuple[str, str]] = set()
    for commit, path, blob, code in _files(repository):
        file_name = path.rpartition("/")[2]
        names = {name for name in _called_once(code) if (file_name, name) not in used}
        if not names:
            continue
        used.update((file_name, name) for name in names)
        for host, sites in _sites(parse(code.replace("\r\n", "\n")), names).items():
            text, spans = _rewrite(host, sites)
            if (length := text.count("\n")) >= LONGEST_HOST:
                continue
            where = (commit, path, blob, host.first_line, host.first_line + length)
            for site, span in zip(sites, spans, strict=True):
                yield Case(repository.name, *where, *span, site.name, standalone(host, text))


def _files(repository: Repository) -> Iterator[tuple[str, str, str, str]]:
    """Of a few commits, newest first: older ones hold helpers that have since gone."""
    commits = repository.git("rev-list", "--first-parent", "HEAD").split()
    seen: set[str] = set()
    for commit in commits[:: len(commits) // _SNAPSHOTS + 1]:
        files = {p: blob for p, blob in repository.java_files(commit).items() if blob not in seen}
        seen.update(files.values())
        for (path, blob), code in zip(files.items(), repository.read(files.values()), strict=True):
            if len(code) <= _LARGEST_FILE:
                yield commit, path, blob, code


def _called_once(code: str) -> set[str]:
    return {
        name
        for name in _HELPER.findall(code)
        if code.count(f"{name}(") == 2
        and code.count(f".{name}(") == code.count(f"this.{name}(")
        and f"::{name}" not in code
    }


def _sites(file: JavaFile, names: set[str]) -> dict[Method, list[_Site]]:
    by_host: dict[Method, dict[int, _Site]] = defaultdict(dict)
    for callee in file.methods:
        long_enough = callee.last_line - callee.first_line + 1 >= _FEWEST_CALLEE_LINES
        if callee.name not in names or callee.kind != "method" or not long_enough:
            continue
        call = encode(f"{callee.name}(")
        offset = file.source.data.find(call)
        if offset == callee.name_start:
            offset = file.source.data.find(call, callee.end)
        host = file.method_at(offset)
        if host and host is not callee and (site := _site(host, callee, offset)):
            by_host[host][site.statement.start] = site
    return {host: [sites[start] for start in sorted(sites)] for host, sites in by_host.items()}


def _site(host: Method, callee: Method, offset: int) -> _Site | None:
    blocks = blocks_of(host)
    holding = (
        statement
        for block in blocks
        for statement in block.statements
        if statement.start <= offset < statement.end and not (statement.blocks or block.bare)
    )
    statement = next(holding, None)
    if statement is None or len(blocks[0].statements) == len(blocks) == 1 or not blocks_of(callee):
        return None
    code = inlined(host, statement, callee)
    return _Site(statement, callee.name, code) if code and "\n" in code.span else None


def _rewrite(host: Method, sites: list[_Site]) -> tuple[str, list[tuple[int, int]]]:
    text, done, spans = "", host.start, []
    for statement, _, code in sites:
        text += host.source.slice(done, statement.start) + code.before
        first = host.first_line + text.count("\n")
        spans.append((first, first + code.span.count("\n")))
        text += code.span + code.after
        done = statement.end
    return text + host.source.slice(done, host.end), spans
