"""Extracts one random group from each of many real classes, and has javac judge the results.

A result must compile, and refer to the same fields and methods of other classes as before.

With `--warnings` the groups are those that the rule `tangled-class` names.

Usage: `python -m benchmarks.moving.real FOLDER [--count N] [--classpath PATHS] [--warnings]`
"""

import argparse
import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks import javac
from benchmarks.classfiles import ClassFile, Member
from benchmarks.corpus import Corpus
from benchmarks.extracting import listed
from benchmarks.moving.groups import random_design, shape_of
from cleave.analysis.moving.design import Design, design_of
from cleave.java.classes import classes_of
from cleave.java.model import JavaFile
from cleave.jdt.engine import Engine
from cleave.project.build.model import Project
from cleave.project.settings import Settings
from cleave.refusals import RefusalError
from cleave.workspace.classes import large_classes
from cleave.workspace.moving import MovedClass, extract_class

_FEWEST_METHODS = 8


def main() -> int:
    flags = argparse.ArgumentParser(add_help=False)
    flags.add_argument("--warnings", action="store_true", help="take the jobs of flagged classes")
    corpus = Corpus(__doc__, 100, flags)
    shapes, refusals = Counter[str](), Counter[str]()
    # One launch of javac takes one result of every file.
    rounds = defaultdict[tuple[Project, int], dict[Path, MovedClass]](dict)
    made = Counter[Path]()
    with Engine(corpus.options) as engine:
        for project, path, (design, names) in _groups(corpus):
            offsets = [member.name_start for member in design.members]
            try:
                moved = extract_class(engine, path, design.host.file, offsets, names)
            except RefusalError as refusal:
                refusals[refusal.code] += 1
                lines = ",".join(str(member.line) for member in design.members)
                print(f"{path} --members {lines}: {refusal.code}: {refusal}", flush=True)
                continue
            while any(m.name == moved.name for m in rounds[project, made[path]].values()):
                made[path] += 1
            rounds[project, made[path]][path] = moved
            made[path] += 1
            shapes[shape_of(design)] += 1
    judged = [each for (project, _), moves in rounds.items() for each in _judged(project, moves)]
    for path, fault in (each for each in judged if each[1]):
        print(f"FAILED {path}: {fault}")
    if folder := corpus.arguments.keep:
        folder.mkdir(parents=True, exist_ok=True)
        for moved in (each for moves in rounds.values() for each in moves.values()):
            (folder / f"{moved.host}-{moved.name}.diff").write_bytes(moved.diff)
    faults = sum(bool(fault) for _, fault in judged)
    print(f"{shapes.total()} applied: {listed(shapes)}")
    print(f"{refusals.total()} refused: {listed(refusals)}")
    print(f"{faults} faults in the {len(judged)} whose files javac compiled before")
    return bool(faults)


class _Group(NamedTuple):
    design: Design
    names: Sequence[str] = ()


def _groups(corpus: Corpus) -> list[tuple[Project, Path, _Group]]:
    """Sorted by project, which spares JDT LS from changing between them."""
    found: list[tuple[Project, Path, _Group]] = []
    random = Random(corpus.arguments.seed)
    for path, file in corpus.shuffled():
        if not file.problems:
            groups = _warned_of(file) if corpus.arguments.warnings else _at_random(file, random)
            found += ((corpus.project_of(path, file), path, group) for group in groups)
        if len(found) >= corpus.arguments.count:
            break
    return sorted(found, key=lambda each: (each[0].roots, each[1]))


def _at_random(file: JavaFile, random: Random) -> Iterator[_Group]:
    large = [each for each in classes_of(file) if len(each.methods) >= _FEWEST_METHODS]
    if large and (design := random_design(random.choice(large), random)):
        yield _Group(design)


def _warned_of(file: JavaFile) -> Iterator[_Group]:
    for advised in large_classes(file, Settings()):
        for job in advised.record().jobs:
            starts = {member.name_start for member in job.members}
            members = [each for each in advised.host.members if each.name_start in starts]
            yield _Group(design_of(advised.host, members), job.names)


def _judged(project: Project, moves: dict[Path, MovedClass]) -> Iterator[tuple[Path, str]]:
    """Gives each file that compiled before, with its fault if it has one."""
    before = javac.compile_all({path: moved.before for path, moved in moves.items()}, project)
    sound = {path: moved for path, moved in moves.items() if before[path].classes}
    texts = {path: moved.text for path, moved in sound.items()}
    texts |= {moved.new_path: moved.new_text for moved in sound.values()}
    after = javac.compile_all(texts, project) if texts else {}
    for path, moved in sound.items():
        both = after[path], after[moved.new_path]
        old = _references(before[path].classes)
        new = _references([file for each in both for file in each.classes])
        errors = [error for each in both for error in each.errors]
        yield path, "; ".join(errors or map(str, sorted(old ^ new)))


def _references(files: list[ClassFile]) -> set[Member]:
    """Collects what the classes use and do not declare, but for what javac writes by itself."""
    own = {file.name for file in files}
    declared = {(f.name, m.name, m.descriptor) for f in files for m in f.methods}
    return {
        member
        for member in _used(files)
        if member not in declared
        if member.owner not in own or member.descriptor.startswith("(")
        if member[:2]
        not in (("java/lang/Object", "<init>"), ("java/util/Objects", "requireNonNull"))
    }


def _used(files: Iterable[ClassFile]) -> Iterator[Member]:
    for reference in (each for f in files for method in f.methods for each in method.references):
        yield from [member for _, member in reference.handles] or [reference.member]


if __name__ == "__main__":
    sys.exit(main())
