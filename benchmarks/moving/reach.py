"""Counts the real moves of an index whose shape Extract Class can carry out.

Only the host's file is read, so what its supertypes and neighbours would object is not counted.

Usage: `python -m benchmarks.moving.reach CLONES INDEX [--verbose]`
"""

import argparse
from collections import Counter
from pathlib import Path

from benchmarks.extracting import listed
from cleave.analysis.moving.design import design_of, feasible_part
from cleave.java.classes import JavaClass, Member, classes_of
from cleave.java.outline import parse
from cleave.refusals import RefusalError
from model_export.mining.positions import Row, indexed_files


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("index", type=Path)
    parser.add_argument("--verbose", action="store_true", help="print each refusal")
    arguments = parser.parse_args()
    total, whole, partly = 0, Counter[str](), 0
    for row, text in indexed_files(arguments.clones, arguments.index):
        if row["kind"] not in ("class", "static"):
            continue
        total += 1
        host, members = _move(row, text)
        try:
            whole[design_of(host, members).holding.kind] += 1
        except RefusalError as refusal:
            has_part = feasible_part(host, members) is not None
            partly += has_part
            if arguments.verbose:
                print(f"{'fields' if has_part else 'refused'}: {host.name}: {refusal}")
    print(f"With every member: {whole.total()} of {total} ({whole.total() / total:.0%})")
    print(f"Reached through: {listed(whole)}")
    methods = whole.total() + partly
    print(f"With every method, and the fields that can go: {methods} ({methods / total:.0%})")


def _move(row: Row, text: str) -> tuple[JavaClass, list[Member]]:
    lines = {int(line) for line in f"{row['method_lines']} {row['field_lines']}".split()}
    groups = (
        (each, [m for m in (*each.methods, *each.fields) if m.line in lines])
        for each in classes_of(parse(text))
    )
    return max(groups, key=lambda group: len(group[1]))


if __name__ == "__main__":
    main()
