"""How often `cleave suggest` finds the methods that developers moved into a new class.

`python -m benchmarks.classes CLONES INDEX.csv` writes each file as it was before the move, and runs
the real command on its class, and then on one of the moved methods, drawn at random.
"""

import argparse
import json
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from random import Random
from statistics import mean
from tempfile import TemporaryDirectory
from typing import Any

from cleave.java.positions import encode
from cleave.java.words import subtokens
from cleave.models.classes import ALIKE
from model_export.classes.moves import EXTRACTED, move_in
from model_export.mining.positions import Row, indexed_files
from model_export.names.scoring import subtoken_f1

Proposal = dict[str, Any]

_TOP = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("index", type=Path)
    options = parser.parse_args()
    cases = [c for c in indexed_files(options.clones, options.index) if c[0]["kind"] in EXTRACTED]
    rows, random = [row for row, _ in cases], Random(0)
    class_lines = [move_in(code, row).host.name_line for row, code in cases]
    method_lines = [random.choice(sorted(_moved(row))) for row in rows]
    with TemporaryDirectory() as folder:
        for number, (_, code) in enumerate(cases):
            Path(folder, f"{number}.java").write_bytes(encode(code))
        unaided, aided = (list(_proposals(folder, lines)) for lines in (class_lines, method_lines))
    movable = [[each for each in listed if not each["obstacle"]] for listed in unaided]
    print(f"{len(rows)} moves\n\n| Proposals | Recall@1 | @3 | @5 |\n| --- | --- | --- | --- |")
    for label, found in ("All", unaided), ("No obstacle", movable), ("Given one method", aided):
        ranks = list(map(_rank, rows, found))
        cells = (f"{mean(0 < rank <= top for rank in ranks):.3f}" for top in (1, 3, _TOP))
        print(f"| {label} | {' | '.join(cells)} |")
    hits = [(r, p[rank - 1]) for r, p in zip(rows, aided, strict=True) if (rank := _rank(r, p))]
    print(f"\nName F1 of the hits: {mean(_f1(r['new_name'], p['name']) for r, p in hits):.3f}")


def _proposals(folder: str, lines: list[int]) -> Iterator[list[Proposal]]:
    command = [sys.executable, "-m", "cleave", "suggest", f"--top={_TOP}", "--format=json", "-j1"]
    command += (f"{number}.java:{line}" for number, line in enumerate(lines))
    files = json.loads(subprocess.run(command, cwd=folder, stdout=subprocess.PIPE).stdout)["files"]
    for file in sorted(files, key=lambda file: int(Path(file["path"]).stem)):
        yield [proposal for each in file["classes"] for proposal in each["proposals"]]


def _moved(row: Row) -> set[int]:
    return set(map(int, row["method_lines"].split()))


def _rank(row: Row, proposals: list[Proposal]) -> int:
    """Of the first hit, from 1; or 0."""
    moved = _moved(row)
    groups = ({method["line"] for method in each["methods"]} for each in proposals)
    hits = (len(group & moved) / len(group | moved) >= ALIKE for group in groups)
    return next((rank for rank, is_hit in enumerate(hits, 1) if is_hit), 0)


def _f1(first: str, second: str) -> float:
    return subtoken_f1([(subtokens(first), subtokens(second))])


if __name__ == "__main__":
    main()
