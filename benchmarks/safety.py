"""Applies the top three suggestions of flagged methods, and has javac judge each result.

A result must compile, and its class files must refer to the same fields and methods as before.

Usage: `python -m benchmarks.safety FOLDER [--count N] [--classpath PATHS] [--shard K/N]`
"""

import sys
import tempfile
import time
from collections import Counter, defaultdict
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import median
from typing import NamedTuple

from benchmarks import javac
from benchmarks.corpus import Corpus
from benchmarks.extracting import Cut, extract, keep, listed, merges
from benchmarks.references import differences
from cleave.java.model import JavaFile
from cleave.jdt.engine import Engine
from cleave.planning.review import Detail, review
from cleave.project.build.model import Project
from cleave.project.settings import Settings
from cleave.refusals import RefusalError

_METHODS_PER_FILE = 2


class Subject(NamedTuple):
    path: Path
    file: JavaFile
    cuts: list[Cut]
    """Each is made in the file as it is."""


@dataclass
class Outcome:
    tried: Counter[bool] = field(default_factory=Counter)
    """By whether the file compiled before."""
    applied: Counter[bool] = field(default_factory=Counter)
    refusals: Counter[str] = field(default_factory=Counter)
    """By code."""
    seconds: list[float] = field(default_factory=list)
    compared: int = 0
    """The results whose class files were held against those before."""
    broken: int = 0
    changed: int = 0


def main() -> int:
    corpus, outcome = Corpus(__doc__, default_count=400), Outcome()
    folder = corpus.arguments.keep or Path(tempfile.mkdtemp(prefix="cleave-safety-"))
    with Engine(corpus.options) as engine:
        for project, subjects in _subjects(corpus).items():
            try_project(engine, project, subjects, folder, outcome)
    for compiles, label in ((True, "that compile"), (False, "that lack part of their class path")):
        print(f"In files {label}: {outcome.applied[compiles]} of {outcome.tried[compiles]} applied")
    print(f"Refusals: {listed(outcome.refusals)}")
    print(f"New compile errors: {outcome.broken}")
    print(f"Other references: {outcome.changed} of {outcome.compared} compared")
    print(f"Median extraction: {median(outcome.seconds or [0]):.2f} s. Failures are in {folder}")
    return bool(outcome.broken or outcome.changed)


def try_project(
    engine: Engine, project: Project, subjects: list[Subject], folder: Path, outcome: Outcome
) -> None:
    """Makes and judges the cuts. One launch of javac takes one result of every file."""
    originals = {subject.path: subject.file.source.text for subject in subjects}
    before = javac.compile_all(originals, project)
    rounds = defaultdict[int, dict[Path, tuple[Cut, str]]](dict)
    for subject in subjects:
        compiles = not before[subject.path].errors
        for index, result in enumerate(_results(engine, subject, compiles, outcome)):
            rounds[index][subject.path] = result
    for results in rounds.values():
        after = _compiled({path: text for path, (_, text) in results.items()}, before, project)
        for path, (cut, text) in results.items():
            if faults := _faults(before[path], after[path], cut, outcome):
                print(f"FAILED {_place(path, cut)}: {faults[0]}", flush=True)
                name = f"{path.parent.name}-{path.stem}-{cut.span.first_line}-{cut.span.last_line}"
                old, new = {path.name: originals[path]}, {path.name: text}
                keep(folder / name, old, new, [_place(path, cut), *faults])


def _subjects(corpus: Corpus) -> dict[Project, list[Subject]]:
    """Grouped by project, which spares JDT LS from changing between them."""
    subjects, total = defaultdict[Project, list[Subject]](list), 0
    for path, file in corpus.shuffled():
        flagged = review(file, Settings(), Detail(intents=False)).advice[:_METHODS_PER_FILE]
        if cuts := [Cut(each.span, each.names) for one in flagged for each in one.suggestions]:
            subjects[corpus.project_of(path, file)].append(Subject(path, file, cuts))
            total += len(cuts)
        if total >= corpus.arguments.count:
            break
    return subjects


def _results(
    engine: Engine, subject: Subject, compiles: bool, outcome: Outcome
) -> list[tuple[Cut, str]]:
    results = []
    for cut in subject.cuts:
        start = time.perf_counter()
        outcome.tried[compiles] += 1
        try:
            results.append((cut, extract(engine, subject.path, subject.file, cut).source.text))
            outcome.applied[compiles] += 1
            outcome.seconds.append(time.perf_counter() - start)
        except RefusalError as refusal:
            outcome.refusals[refusal.code] += 1
            if compiles or refusal.code not in ("unresolved-type", "already-broken"):
                print(f"{_place(subject.path, cut)}: {refusal.code}: {refusal}", flush=True)
    return results


def _compiled(
    texts: dict[Path, str], before: dict[Path, javac.Compiled], project: Project
) -> dict[Path, javac.Compiled]:
    """Keeps apart the files that gave no classes before, which would cost the others theirs."""
    sound = {path: text for path, text in texts.items() if before[path].classes}
    rest = javac.errors_in({path: texts[path] for path in texts if path not in sound}, project)
    compiled = javac.compile_all(sound, project) if sound else {}
    return compiled | {path: javac.Compiled(errors, []) for path, errors in rest.items()}


def _faults(before: javac.Compiled, after: javac.Compiled, cut: Cut, outcome: Outcome) -> list[str]:
    if errors := after.errors.keys() - before.errors.keys():  # A missing type's may repeat.
        outcome.broken += 1
        return list(errors)
    if not (before.classes and after.classes):
        return []
    found = differences(before.classes, after.classes, partial(merges, cut))
    outcome.compared += 1
    outcome.changed += bool(found)
    return found


def _place(path: Path, cut: Cut) -> str:
    return f"{path}:{cut.span.first_line}-{cut.span.last_line}"


if __name__ == "__main__":
    sys.exit(main())
