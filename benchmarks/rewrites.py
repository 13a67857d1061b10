"""Rewrites random methods, and compares what they print before and after.

A run is one rewrite of one method, which is then called with 150 inputs. Most runs skip Cleave's
verifier, so that they show each rewrite to be right by itself.

Usage: `python -m benchmarks.rewrites [--runs N] [--seed N]`
"""

import argparse
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from itertools import count
from pathlib import Path
from random import Random

from benchmarks.extracting import listed
from benchmarks.programs.branching import NAME, program
from benchmarks.running import run_all
from cleave.analysis.cognitive import cognitive_complexity
from cleave.java.edits import apply
from cleave.java.model import JavaFile, Method
from cleave.java.outline import parse
from cleave.jdt.engine import Engine
from cleave.jdt.install import install
from cleave.project.build.options import EngineOptions
from cleave.refactorings.proposals import Proposal
from cleave.refactorings.rewrites import REWRITES, edits_of, rewrites_of
from cleave.refusals import RefusalError
from cleave.workspace.editing import Editing

_FILE = f"{NAME}.java"
_PROGRAMS_AT_ONCE = 10
_METHODS = 40
_ROUNDS = 2


@dataclass
class Outcome:
    runs: Counter[str] = field(default_factory=Counter)
    verified: Counter[str] = field(default_factory=Counter)
    """Both by kind."""
    faults: list[str] = field(default_factory=list)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=1000, help="for each rewrite")
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    outcome, java = Outcome(), install(print).java.executable
    with Engine(EngineOptions()) as engine:
        for seed in count(arguments.seed, _PROGRAMS_AT_ONCE):
            if outcome.faults or min(outcome.runs[kind] for kind in REWRITES) >= arguments.runs:
                break
            try_programs(engine, java, range(seed, seed + _PROGRAMS_AT_ONCE), outcome)
    print(f"runs: {listed(outcome.runs)}", f"verified: {listed(outcome.verified)}", sep="\n")
    print(*outcome.faults, f"{len(outcome.faults)} faults", sep="\n")
    return bool(outcome.faults)


def try_programs(engine: Engine, java: Path, seeds: range, outcome: Outcome) -> None:
    """Each round rewrites every method once more, and is compiled and run."""
    histories = {seed: _history(engine, seed, outcome) for seed in seeds}
    programs = [{_FILE: file.source.text} for files in histories.values() for file in files]
    runs = iter(run_all(java, NAME, programs))
    for seed, files in histories.items():
        first, *later = (next(runs) for _ in files)
        expected = first.output.splitlines()
        assert not first.failure, f"seed {seed} makes a program that {first.failure}"
        for before, after, run in zip(files, files[1:], later, strict=False):
            if run.failure:
                outcome.faults.append(f"seed {seed}: the result {run.failure}")
                break
            if run.output != first.output:
                lines = enumerate(zip(expected, run.output.splitlines(), strict=False))
                number = next(number for number, (old, new) in lines if old != new)
                old, new = (_subjects(file)[number].text for file in (before, after))
                outcome.faults.append(f"seed {seed}: these differ:\n{old}\n{new}")
                break


def _history(engine: Engine, seed: int, outcome: Outcome) -> list[JavaFile]:
    random, files = Random(seed), [parse(program(seed, _METHODS))]
    for round_ in range(_ROUNDS):
        file = files[-1]
        chosen = [_choose(method, random, outcome) for method in _subjects(file)]
        edits = [edit for each in chosen if each for edit in edits_of(each, file, Path(_FILE))]
        files.append(parse(apply(file.source, edits)))
        for each, old, new in zip(chosen, _subjects(file), _subjects(files[-1]), strict=True):
            if each and cognitive_complexity(old) - cognitive_complexity(new) != each.gain:
                outcome.faults.append(f"seed {seed}: {each} misstates its gain in {old.name}")
        if round_ == 0:
            sample = min(filter(None, chosen), key=lambda each: outcome.verified[each.kind])
            _verify(engine, file, sample, outcome)
    return files


def _choose(method: Method, random: Random, outcome: Outcome) -> Proposal | None:
    """Prefers the kind that has had the fewest runs."""
    proposals = rewrites_of(method)
    random.shuffle(proposals)
    chosen = min(proposals, key=lambda proposal: outcome.runs[proposal.kind], default=None)
    outcome.runs.update([chosen.kind] if chosen else [])
    return chosen


def _verify(engine: Engine, file: JavaFile, proposal: Proposal, outcome: Outcome) -> None:
    """The checked change must be the very one that is run."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, _FILE)
        path.write_bytes(file.saved)
        editing = Editing(engine, path, file)
        try:
            if editing.edits_of(editing.draft([proposal])) != edits_of(proposal, file, path):
                outcome.faults.append(f"{proposal} is built differently with the verifier")
        except RefusalError as refusal:
            code = file.source.slice(*proposal.offsets)
            outcome.faults.append(f"{proposal.kind} is refused: {refusal}\n{code}")
    outcome.verified[proposal.kind] += 1


def _subjects(file: JavaFile) -> list[Method]:
    return [method for method in file.methods if method.name[1:].isdecimal()]


if __name__ == "__main__":
    sys.exit(main())
