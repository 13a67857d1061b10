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
from cleave.analysis.spans.candidates import candidates, conditions
from cleave.analysis.spans.duplicates import duplicates
from cleave.analysis.spans.model import Span
from cleave.java.model import JavaFile, Method
from cleave.java.outline import parse
from cleave.jdt.engine import Engine
from cleave.jdt.install import install
from cleave.project.build.options import EngineOptions
from cleave.refactorings.extract_method.proposals import proposal_for
from cleave.refactorings.proposals import Proposal
from cleave.refusals import RefusalError
from cleave.workspace.editing import edit

_PROGRAMS_AT_ONCE = 20
_METHODS = 3
_CUTS_PER_METHOD = 4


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
        for seed in count(arguments.seed, _PROGRAMS_AT_ONCE):
            if outcome.extracted.total() >= arguments.extractions:
                break
            try_programs(engine, java, folder, range(seed, seed + _PROGRAMS_AT_ONCE), outcome)
    print(*outcome.refusals, *outcome.differences, sep="\n")
    print(f"{outcome.extracted.total()} extractions: {dict(outcome.extracted.most_common())}")
    print(f"{len(outcome.refusals)} refusals, {len(outcome.differences)} differences; see {folder}")
    return bool(outcome.differences)


def try_programs(engine: Engine, java: Path, folder: Path, seeds: range, outcome: Outcome) -> None:
    """They are compiled and run together, which takes little longer than one alone."""
    before = [program(f"P{seed}", seed, _METHODS) for seed in seeds]
    expected = _output(java, folder / f"before{seeds[0]}", before, seeds)
    subjects = [f"P{seed}.m{number}" for seed in seeds for number in range(_METHODS)]
    assert len(expected) == len(subjects), f"a generated program is broken: {expected[:9]}"
    path = folder / "Generated.java"
    path.touch()
    after = [
        _extracted(engine, path, text, seed, outcome)
        for seed, text in zip(seeds, before, strict=True)
    ]
    actual = _output(java, folder / f"after{seeds[0]}", after, seeds)
    if len(actual) != len(expected):
        outcome.differences.append(f"a result fails: {actual[:9]}")
        return
    outputs = zip(subjects, expected, actual, strict=True)
    outcome.differences += (
        f"{name} behaves differently" for name, old, new in outputs if old != new
    )


def _extracted(engine: Engine, path: Path, text: str, seed: int, outcome: Outcome) -> str:
    random, file = Random(seed), parse(text)
    for number in range(_METHODS * _CUTS_PER_METHOD):
        method = next(m for m in file.methods if m.name == f"m{number % _METHODS}")
        if chosen := _cut(file, method, f"piece{number}", random):
            kind, cut = chosen
            try:
                file = parse(edit(engine, path, file, [cut]).text)
                outcome.extracted[kind] += 1
            except RefusalError as refusal:
                outcome.refusals.append(f"P{seed}, {kind}: {refusal}")
    return file.source.text


def _cut(file: JavaFile, method: Method, name: str, random: Random) -> tuple[str, Proposal] | None:
    """Rare kinds of span are tried as often as common ones."""
    by_kind = defaultdict[str, list[Span]](list)
    for span in (*candidates(method), *conditions(method)):
        by_kind[_kind(span)].append(span)
    if not by_kind:
        return None
    kind = random.choice(sorted(by_kind))
    span = random.choice(by_kind[kind])
    others = tuple(o for o in duplicates(file, span) if re.fullmatch(r"m\d+", o.method.name))
    return "with duplicates" if others else kind, proposal_for(span, (name,), others)


def _kind(span: Span) -> str:
    if span.kept:
        return "with a moved declaration"
    if span.shape != "plain":
        return span.shape
    return "ending early" if span.exits else "with an output" if span.outputs else "plain"


def _output(java: Path, folder: Path, programs: list[str], seeds: range) -> list[str]:
    folder.mkdir()
    for seed, text in zip(seeds, programs, strict=True):
        (folder / f"P{seed}.java").write_text(text)
    calls = " ".join(f"P{seed}.main(null);" for seed in seeds)
    path = folder / "All.java"
    path.write_text(f"class All {{ public static void main(String[] a) {{ {calls} }} }}")
    # javac 25 writes wrong stack maps for some of these programs, before any extraction.
    unverified = ["-XX:+UnlockDiagnosticVMOptions", "-XX:-BytecodeVerificationRemote"]
    command = [str(java), "-XX:TieredStopAtLevel=1", "-XX:+UseSerialGC", *unverified, str(path)]
    done = subprocess.run(command, capture_output=True, text=True, timeout=120, check=False)
    return (done.stderr if done.returncode else done.stdout).splitlines()


if __name__ == "__main__":
    sys.exit(main())
