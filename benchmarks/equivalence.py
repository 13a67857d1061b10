"""Extracts from random programs, and compares what they print before and after.

Usage: `python -m benchmarks.equivalence [--extractions N] [--seed N]`
"""

import argparse
import re
import subprocess
import sys
import tempfile
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from random import Random

from benchmarks.programs import program
from cleave.advice.cuts import Cut
from cleave.advice.duplicates import duplicates
from cleave.java.model import JavaFile, Method
from cleave.java.outline import parse
from cleave.jdt.engine import Engine
from cleave.jdt.install import install
from cleave.jdt.options import EngineOptions
from cleave.spans.candidates import candidates, conditions
from cleave.spans.model import RefusalError, Span

_METHODS = 20
_CUTS_PER_METHOD = 3


@dataclass
class Outcome:
    extracted: Counter[str] = field(default_factory=Counter)
    """By kind of span."""
    refusals: list[str] = field(default_factory=list)
    differences: list[str] = field(default_factory=list)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--extractions", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    outcome, java = Outcome(), install(print).java.executable
    folder = Path(tempfile.mkdtemp(prefix="cleave-equivalence-"))
    with Engine(EngineOptions()) as engine:
        for seed in count(arguments.seed):
            if outcome.extracted.total() >= arguments.extractions:
                break
            try_program(engine, java, folder, seed, outcome)
    print(*outcome.refusals, *outcome.differences, sep="\n")
    print(f"{outcome.extracted.total()} extractions: {dict(outcome.extracted.most_common())}")
    print(f"{len(outcome.refusals)} refusals, {len(outcome.differences)} differences; see {folder}")
    return bool(outcome.differences)


def try_program(engine: Engine, java: Path, folder: Path, seed: int, outcome: Outcome) -> None:
    random, path = Random(seed), folder / "Generated.java"
    before = program(path.stem, seed, _METHODS)
    path.write_text(before)
    file = parse(before)
    for number in range(_METHODS * _CUTS_PER_METHOD):
        method = next(m for m in file.methods if m.name == f"m{number % _METHODS}")
        if chosen := _cut(file, method, f"piece{number}", random):
            kind, cut = chosen
            try:
                file = parse(engine.extract(path, file, [cut]).text)
                outcome.extracted[kind] += 1
            except RefusalError as refusal:
                outcome.refusals.append(f"seed {seed}, {kind}: {refusal}\n{cut.span.text}")
    expected = _output(java, folder / f"{seed}-before" / path.name, before)
    actual = _output(java, folder / f"{seed}-after" / path.name, file.source.text)
    assert len(expected) == _METHODS, f"the program of seed {seed} is broken: {expected[:9]}"
    if len(actual) != len(expected):
        outcome.differences.append(f"seed {seed} fails: {actual[:9]}")
    else:
        changed = (n for n in range(_METHODS) if actual[n] != expected[n])
        outcome.differences += (f"seed {seed}: m{number} behaves differently" for number in changed)


def _cut(file: JavaFile, method: Method, name: str, random: Random) -> tuple[str, Cut] | None:
    """Rare kinds of span are tried as often as common ones."""
    by_kind = defaultdict[str, list[Span]](list)
    for span in (*candidates(method), *conditions(method)):
        by_kind[_kind(span)].append(span)
    if not by_kind:
        return None
    kind = random.choice(sorted(by_kind))
    span = random.choice(by_kind[kind])
    others = tuple(o for o in duplicates(file, span) if re.fullmatch(r"m\d+", o.method.name))
    return "with duplicates" if others else kind, Cut(span, (name,), others)


def _kind(span: Span) -> str:
    if span.kept:
        return "with a moved declaration"
    if span.shape != "plain":
        return span.shape
    return "ending early" if span.exits else "with an output" if span.outputs else "plain"


def _output(java: Path, path: Path, text: str) -> list[str]:
    path.parent.mkdir(exist_ok=True)
    path.write_text(text)
    command = [str(java), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", str(path)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    return (done.stderr if done.returncode else done.stdout).splitlines()


if __name__ == "__main__":
    sys.exit(main())
