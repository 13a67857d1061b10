"""Extracts classes from random ones, and compares what the programs print before and after.

Usage: `python -m benchmarks.moving.generated [--extractions N] [--seed N] [--keep FOLDER]`
"""

import argparse
import sys
import tempfile
from collections import Counter
from dataclasses import dataclass, field
from itertools import count, zip_longest
from pathlib import Path
from random import Random

from benchmarks.extracting import Files, keep, listed, save
from benchmarks.moving.classes import program
from benchmarks.moving.groups import random_design, shape_of
from benchmarks.running import Run, run_all
from cleave.java.classes import classes_of
from cleave.java.outline import parse
from cleave.jdt.engine import Engine
from cleave.jdt.install import install
from cleave.project.build.options import EngineOptions
from cleave.refusals import RefusalError
from cleave.workspace.moving import extract_class

_CLASSES_PER_PROGRAM = 25
_EXTRACTIONS_PER_CLASS = 2


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--extractions", type=int, default=1000)
    parser.add_argument("--seed", type=int, default=1, help="that of the first program")
    parser.add_argument("--keep", type=Path, help="a folder for the programs and the failures")
    arguments = parser.parse_args()
    folder = arguments.keep or Path(tempfile.mkdtemp(prefix="cleave-moving-"))
    with Engine(EngineOptions()) as engine:
        trial = Trial(engine, folder)
        for seed in count(arguments.seed):
            if trial.shapes.total() >= arguments.extractions:
                break
            trial.change(seed, _CLASSES_PER_PROGRAM)
    faults = trial.faults(install(print).java.executable)
    print(*faults, sep="\n")
    print(f"Shapes: {listed(trial.shapes)}\nFeatures: {listed(trial.features)}")
    print(f"{trial.refusals.total()} refusals: {listed(trial.refusals)}")
    print(f"{len(faults)} faults after {trial.shapes.total()} extractions; see {folder}")
    return bool(faults)


@dataclass
class Trial:
    engine: Engine
    folder: Path
    shapes: Counter[str] = field(default_factory=Counter)
    features: Counter[str] = field(default_factory=Counter)
    refusals: Counter[str] = field(default_factory=Counter)
    """Of groups against which the file alone had nothing, by code."""
    programs: dict[int, tuple[Files, Files]] = field(default_factory=dict)
    """Before and after, by seed."""

    def change(self, seed: int, classes: int) -> None:
        before, features = program(seed, classes)
        root, random = self.folder / "programs" / str(seed), Random(seed)
        save(root, before)
        for name, own in features.items():
            for number in range(_EXTRACTIONS_PER_CLASS):
                if self._extract(root / "p" / f"{name}.java", f"{name}Job{number}", random):
                    self.features.update(own)
        after = {str(path.relative_to(root)): path.read_text() for path in root.rglob("*.java")}
        self.programs[seed] = before, after

    def faults(self, java: Path) -> list[str]:
        """Runs all the programs in one launch of Java."""
        runs = run_all(
            java, "Program", [files for pair in self.programs.values() for files in pair]
        )
        found = []
        for seed, before, after in zip(self.programs, runs[::2], runs[1::2], strict=True):
            if faults := _differences(before, after):
                keep(self.folder / str(seed), *self.programs[seed], faults)
                found += [f"Seed {seed}: {fault[:500]}" for fault in faults]
        return found

    def _extract(self, path: Path, name: str, random: Random) -> bool:
        file = parse(path.read_text())
        if (design := random_design(classes_of(file)[0], random)) is None:
            return False
        offsets = [member.name_start for member in design.members]
        try:
            extract_class(self.engine, path, file, offsets, [name]).write()
        except RefusalError as refusal:
            self.refusals[refusal.code] += 1
            with (self.folder / "refusals.txt").open("a") as log:
                print(path, *(m.line for m in design.members), refusal.code, refusal, file=log)
            return False
        self.shapes[shape_of(design)] += 1
        return True


def _differences(before: Run, after: Run) -> list[str]:
    if before.failure or after.failure:
        return [f"the original {before.failure}" if before.failure else f"it {after.failure}"]
    lines = zip_longest(before.output.splitlines(), after.output.splitlines(), fillvalue="")
    return [f"{old}\nbecame\n{new}" for old, new in lines if old != new]


if __name__ == "__main__":
    sys.exit(main())
