"""Extracts from random programs, and compares what they print and refer to before and after.

Each program, with its cuts, follows from its seed alone. So a run resumes, and runs share the work,
by `--seed`: 5,000 extractions take about 500 seeds.

Usage: `python -m benchmarks.equivalence [--extractions N] [--seed N] [--only SHAPE]`
"""

import argparse
import sys
import tempfile
from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from itertools import islice, zip_longest
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.extracting import Cut, Files, extract, keep, listed, merges, save
from benchmarks.programs import program_files
from benchmarks.programs.features import DUPLICATES, FEATURES, INHERITANCE, NON_ASCII
from benchmarks.programs.frame import INHERITED_NAMES
from benchmarks.references import differences
from benchmarks.running import Run, run_all
from benchmarks.shapes import SHAPES, shapes_of, spans_of
from cleave.analysis.spans.duplicates import duplicates
from cleave.analysis.spans.model import Span
from cleave.java.model import JavaFile, Method
from cleave.java.outline import parse
from cleave.java.positions import encode
from cleave.jdt.engine import Engine
from cleave.jdt.install import install
from cleave.project.build.options import EngineOptions
from cleave.refusals import RefusalError

_NAME = "Program"
_FILE = f"{_NAME}.java"
_PROGRAMS_AT_ONCE = 25
_SUBJECTS = ("m0", "m1", "m2")
_CUTS_PER_PROGRAM = 12
_FEATURES_PER_PROGRAM = 4
_TAKEN_NAMES = {INHERITANCE: ("greet", "step"), "overloads": ("pick", "pair"), NON_ASCII: ("測る",)}


@dataclass
class Outcome:
    kinds: Counter[str] = field(default_factory=Counter)
    """The extractions, by kind of span."""
    features: Counter[str] = field(default_factory=Counter)
    """The extractions that touched each."""
    shapes: Counter[str] = field(default_factory=Counter)
    """The extractions that showed each."""
    refusals: Counter[str] = field(default_factory=Counter)
    """By code."""
    unread: list[int] = field(default_factory=list)
    """The seeds of the programs, all valid, in which Cleave sees a syntax error."""
    invalid: list[int] = field(default_factory=list)
    """The seeds of the programs that javac rejects as they were generated. None is used."""
    differences: list[str] = field(default_factory=list)
    """The first of each program."""


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--extractions", type=int, default=5000)
    parser.add_argument("--seed", type=int, default=1, help="that of the first program")
    parser.add_argument("--keep", type=Path, help="a folder for the failures and the refusals")
    parser.add_argument("--features", nargs="*", choices=FEATURES, default=list(FEATURES))
    parser.add_argument("--only", choices=SHAPES, default="", help="a shape or wording to aim for")
    arguments = parser.parse_args()
    folder = arguments.keep or Path(tempfile.mkdtemp(prefix="cleave-equivalence-"))
    seed = arguments.seed
    with Engine(EngineOptions()) as engine:
        trial = Trial(
            engine, install(print).java.executable, folder, arguments.features, arguments.only
        )
        outcome = trial.outcome
        while (missing := arguments.extractions - trial.count) > 0:
            seeds = range(seed, seed + min(_PROGRAMS_AT_ONCE, -(-missing // _CUTS_PER_PROGRAM)))
            trial.try_programs(seeds)
            seed = seeds.stop
            print(f"{trial.count} extractions; to resume: --seed {seed}", flush=True)
    print(f"Kinds: {listed(outcome.kinds)}")
    print("Features:", ", ".join(f"{key} {outcome.features[key]}" for key in arguments.features))
    print("Shapes:", ", ".join(f"{key} {outcome.shapes[key]}" for key in SHAPES))
    print(f"{outcome.refusals.total()} refusals: {listed(outcome.refusals)}")
    print(f"Programs that Cleave could not read whole: {outcome.unread or 'none'}")
    print(f"Programs that javac rejects before any change: {outcome.invalid or 'none'}")
    print(f"{len(outcome.differences)} of {seed - arguments.seed} programs differ; see {folder}")
    return bool(outcome.differences)


class _Step(NamedTuple):
    cut: Cut
    files: Files
    """The program afterwards."""


@dataclass
class Trial:
    engine: Engine
    java: Path
    folder: Path
    """Receives `programs/`, `refusals.txt`, and a folder for each failure, named by its seed."""
    features: Sequence[str]
    only: str = ""
    """One of the `SHAPES`. Then all cuts aim for it, and only those that show it count."""
    outcome: Outcome = field(default_factory=Outcome)

    @property
    def count(self) -> int:
        return self.outcome.shapes[self.only] if self.only else self.outcome.kinds.total()

    def try_programs(self, seeds: range) -> None:
        """Makes several cuts in each program, and runs them all together."""
        self.folder.mkdir(parents=True, exist_ok=True)
        programs = {seed: self._program(seed) for seed in seeds}
        originals = run_all(self.java, _NAME, [files for files, _, _ in programs.values()])
        befores = {seed: run for seed, run in zip(seeds, originals, strict=True) if not run.failure}
        self.outcome.invalid += (seed for seed in seeds if seed not in befores)
        if len(self.outcome.invalid) > _PROGRAMS_AT_ONCE and not befores:
            raise AssertionError(f"the generator is at fault: {originals[0].failure}")
        histories = {
            seed: steps for seed in befores if (steps := self._steps(seed, *programs[seed]))
        }
        afters = run_all(self.java, _NAME, [steps[-1].files for steps in histories.values()])
        for (seed, steps), after in zip(histories.items(), afters, strict=True):
            if faults := _faults(befores[seed], after, [step.cut for step in steps]):
                self._report(seed, programs[seed][0], steps, faults)

    def _program(self, seed: int) -> tuple[Files, Sequence[str], Random]:
        random = Random(seed)
        chosen = random.sample(self.features, min(_FEATURES_PER_PROGRAM, len(self.features)))
        aim = self.only or random.choice(list(SHAPES))
        extras = SHAPES[aim].constructs * (12 if self.only else 2) if self.features else ()
        return program_files(_NAME, seed, len(_SUBJECTS), chosen, extras), chosen, random

    def _steps(
        self, seed: int, files: Files, features: Sequence[str], random: Random
    ) -> list[_Step]:
        path = self.folder / "programs" / str(seed) / _FILE
        save(path.parent, files)
        file, steps = parse(files[_FILE]), []
        if file.problems:
            self.outcome.unread.append(seed)
        for number in range(_CUTS_PER_PROGRAM):
            if not (cut := _cut(file, f"piece{number}", features, random, self.only)):
                continue
            before = file
            try:
                file = extract(self.engine, path, file, cut)
            except RefusalError as refusal:
                self.outcome.refusals[refusal.code] += 1
                with (self.folder / "refusals.txt").open("ab") as log:
                    log.write(encode(f"## {seed}: {refusal.code}: {refusal}\n{cut.span.text}\n"))
                continue
            steps.append(_Step(cut, {**files, _FILE: file.source.text}))
            self.outcome.kinds[_kind(cut.span)] += 1
            self.outcome.shapes.update(shapes_of(cut.span, before, file))
            self.outcome.features.update(key for key in features if _touches(cut, key))
        return steps

    def _report(self, seed: int, files: Files, steps: list[_Step], faults: list[str]) -> None:
        """Keeps the first step that is at fault, or else the whole series."""
        stages = [files, *(step.files for step in steps)]
        runs, before, after = run_all(self.java, _NAME, stages), files, stages[-1]
        for index, (cut, _) in enumerate(steps):
            if own := _faults(runs[index], runs[index + 1], [cut]):
                place = f"lines {cut.span.first_line}-{cut.span.last_line} as {cut.names[0]}"
                faults, before, after = [f"{place}: {f}" for f in own], *stages[index : index + 2]
                break
        keep(self.folder / str(seed), before, after, faults)
        self.outcome.differences.append(f"program {seed}, {faults[0].splitlines()[0]}")
        print(f"FAILED {self.outcome.differences[-1]}", flush=True)


def _faults(before: Run, after: Run, cuts: list[Cut]) -> list[str]:
    if after.failure:
        return [after.failure]
    found = differences(before.classes, after.classes, lambda m: any(merges(c, m) for c in cuts))
    if before.output != after.output:
        pairs = enumerate(zip_longest(before.output, after.output))
        start = max(next(index for index, (old, new) in pairs if old != new) - 20, 0)
        old, new = (run.output[start : start + 60] for run in (before, after))
        found.insert(0, f"prints {new!r} for {old!r}")
    return found


def _cut(
    file: JavaFile, name: str, features: Sequence[str], random: Random, only: str
) -> Cut | None:
    """Every feature, and every kind of span, is tried about as often as any other."""
    subjects = [method for method in file.methods if method.name in _SUBJECTS]
    methods = [m for m in file.methods if any(s.start <= m.start < s.end for s in subjects)]
    spans = []
    if only:
        shuffled = random.sample(methods, len(methods))
        spans = next(filter(None, (spans_of(file, m, random, only) for m in shuffled)), [])
    elif features and random.random() < 0.7:
        spans = _touching(file, methods, random.choice(features), random)
    if not spans and subjects and not only:
        spans = spans_of(file, random.choice(subjects), random)
    if not spans:
        return None
    by_kind = defaultdict[str, list[Span]](list)
    for span in spans:
        by_kind[_kind(span)].append(span)
    span = random.choice(by_kind[random.choice(sorted(by_kind))])
    names = (*_tempting_names(span, features, random), name)
    return Cut(span, names, _duplicates(file, span, methods))


def _tempting_names(span: Span, features: Sequence[str], random: Random) -> list[str]:
    """Now and then, one under which the new method would capture calls or hide another."""
    taken = [name for key in features for name in _TAKEN_NAMES.get(key, ())]
    if INHERITANCE in features and span.result_type in INHERITED_NAMES:
        taken += [INHERITED_NAMES[span.result_type]] * 3
    return [random.choice(taken)] if taken and random.random() < 0.3 else []


def _touching(file: JavaFile, methods: list[Method], key: str, random: Random) -> list[Span]:
    """Returns a few spans that touch the feature."""
    spans = [span for method in methods for span in spans_of(file, method, random)]
    random.shuffle(spans)
    touching = filter(FEATURES[key].touches, spans)
    if key == DUPLICATES:
        touching = filter(lambda s: _is_renamed(s, _duplicates(file, s, methods)), touching)
    return list(islice(touching, 8))


def _duplicates(file: JavaFile, span: Span, methods: Collection[Method]) -> tuple[Span, ...]:
    return tuple(other for other in duplicates(file, span) if other.method in methods)


def _is_renamed(span: Span, others: tuple[Span, ...]) -> bool:
    """Tells whether one of its duplicates has other variables."""
    own = [variable.name for variable in span.parameters]
    return any([variable.name for variable in other.parameters] != own for other in others)


def _touches(cut: Cut, key: str) -> bool:
    if key == DUPLICATES:
        return _is_renamed(cut.span, cut.duplicates)
    return FEATURES[key].touches(cut.span)


def _kind(span: Span) -> str:
    if span.kept:
        return "with a moved declaration"
    if span.shape != "plain":
        return span.shape
    return "ending early" if span.exits else "with an output" if span.outputs else "plain"


if __name__ == "__main__":
    sys.exit(main())
