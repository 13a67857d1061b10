"""Draws warnings of `tangled-class` onto sheets for a blind review, and counts how rare they are.

`python -m benchmarks.classes_review CLONES INDEX.csv SHEETS KEY.csv` draws files from the newest
commits of the reserved repositories, in turn. A third as many of the index's real moves are mixed
in. With `--answers FILE`, it scores the review instead.
"""

import argparse
import csv
from collections.abc import Iterator
from itertools import chain, islice, zip_longest
from pathlib import Path
from random import Random
from typing import NamedTuple

from cleave.java.classes import JavaClass, Member
from cleave.java.outline import parse
from cleave.java.positions import encode
from cleave.project.settings import Settings
from cleave.rules.tangled_class import TangledClass
from cleave.workspace.classes import large_classes
from model_export.classes.moves import EXTRACTED, is_test, move_in
from model_export.mining.positions import indexed_files
from model_export.repositories import Repository, find_repositories
from model_export.split import part_of

_CASES_PER_SHEET = 10
_RUBRIC = """You are a strict senior reviewer. Each case proposes to move some members of a Java
class into a new one. You see the members that stay, and all the code that moves. Read each whole.

JOB: `good` if the moved members are one job that deserves a class of its own, and the old class is
better without them. Otherwise `bad`: an arbitrary handful, parts of several jobs, a fragment of a
job whose rest stays, the old class's own main job, or too little to be worth a class.

NAME: `keep` if you would not ask for another. `vague` if it is true but you would ask for a better
one. `misleading` if a reader who trusted it would be wrong about what the class does.

Answer with one line of CSV for each case, without a header: NUMBER,JOB,NAME,a short reason
"""


class Case(NamedTuple):
    author: str
    repository: str
    host: JavaClass
    name: str
    lines: set[int]
    """Those of the names of the members that move."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("clones", "index", "sheets", "key"):
        parser.add_argument(name, type=Path)
    parser.add_argument("--count", type=int, default=50)
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--answers", type=Path)
    options = parser.parse_args()
    if options.answers:
        _score(options.key, options.answers)
        return
    random, clones = Random(options.seed), find_repositories(options.clones)
    drawn = [_files(clone, random) for name, clone in clones.items() if part_of(name) == "test"]
    files = filter(None, chain.from_iterable(zip_longest(*drawn)))
    cases = _warnings(files, options.count)
    cases += islice(_real_moves(options.clones, options.index, random), len(cases) // 3)
    random.shuffle(cases)
    _write(cases, options.sheets, options.key)


def _files(repository: Repository, random: Random) -> Iterator[tuple[str, str]]:
    listed = repository.java_files().items()
    blobs = [blob for path, blob in listed if not is_test(path) and "generated" not in path]
    random.shuffle(blobs)
    return ((repository.name, code) for code in repository.read(blobs))


def _warnings(files: Iterator[tuple[str, str]], count: int) -> list[Case]:
    settings, cases, read = Settings(), list[Case](), 0
    while len(cases) < count and (file := next(files, None)):
        repository, code = file
        read += 1
        if code.count("\n") < settings.thresholds.of(TangledClass):
            continue
        for advised in large_classes(parse(code), settings):
            for job in advised.record().jobs[:1] if advised.findings else ():
                lines = {member.line for member in job.members}
                cases.append(Case("cleave", repository, advised.host, job.names[0], lines))
    print(f"{len(cases)} classes are flagged in {read} files ({len(cases) / read:.1%}).")
    return cases


def _real_moves(clones: Path, index: Path, random: Random) -> Iterator[Case]:
    moves = [each for each in indexed_files(clones, index) if each[0]["kind"] in EXTRACTED]
    for row, code in random.sample(moves, len(moves)):
        lines = set(map(int, f"{row['method_lines']} {row['field_lines']}".split()))
        yield Case("developer", row["repository"], move_in(code, row).host, row["new_name"], lines)


def _write(cases: list[Case], sheets: Path, key: Path) -> None:
    sheets.mkdir(parents=True, exist_ok=True)
    shown = [_shown(number, case) for number, case in enumerate(cases, 1)]
    for sheet, first in enumerate(range(0, len(shown), _CASES_PER_SHEET), 1):
        text = "\n".join([_RUBRIC, *shown[first : first + _CASES_PER_SHEET]])
        (sheets / f"sheet-{sheet}.txt").write_bytes(encode(text))
    rows = (f"{n},{c.author},{c.repository},{c.host.name}\n" for n, c in enumerate(cases, 1))
    key.write_text("".join(rows))


def _shown(number: int, case: Case) -> str:
    host = case.host
    moved = [member for member in host.members if member.line in case.lines]
    staying = (_outline(member) for member in host.members if member not in moved)
    code = dict.fromkeys(member.syntax.text for member in moved)
    return "\n".join(
        [
            f"===== CASE {number}: {case.name}, out of {host.name} =====",
            f"--- {host.name} has {host.last_line - host.first_line + 1} lines. These stay:",
            *staying,
            f"--- These move to {case.name}:",
            *(f"{text}\n" for text in code),
        ]
    )


def _outline(member: Member) -> str:
    if member.kind != "method":
        return f"  {member.kind} {member.name}"
    lines, calls = member.last_line - member.first_line + 1, sorted({m.name for m in member.calls})
    return f"  {member.name}(), {lines} lines" + f", calls {' '.join(calls)}" * bool(calls)


def _score(key: Path, answers: Path) -> None:
    authors = {row[0]: row[1] for row in csv.reader(key.read_text().splitlines())}
    rows = [row for row in csv.reader(answers.read_text().splitlines()) if row]
    for author in ("cleave", "developer"):
        own = [row for row in rows if authors.get(row[0]) == author]
        good, names = sum(row[1] == "good" for row in own), [row[2] for row in own]
        told = ", ".join(f"{each} {names.count(each)}" for each in ("keep", "vague", "misleading"))
        print(f"{author}: {good} of {len(own)} jobs are good; names: {told}")


if __name__ == "__main__":
    main()
