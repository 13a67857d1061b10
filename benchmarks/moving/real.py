"""Extracts one random group from each of many real classes, and has javac judge the results.

A result must compile, and refer to the same fields and methods of other classes as before.

Usage: `python -m benchmarks.moving.real FOLDER [--count N] [--classpath PATHS] [--keep FOLDER]`
"""

import sys
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from pathlib import Path
from random import Random

from benchmarks import javac
from benchmarks.classfiles import ClassFile, Member
from benchmarks.corpus import Corpus
from benchmarks.extracting import listed
from benchmarks.moving.groups import random_design, shape_of
from cleave.analysis.moving.design import Design
from cleave.java.classes import classes_of
from cleave.jdt.engine import Engine
from cleave.project.build.model import Project
from cleave.refusals import RefusalError
from cleave.workspace.moving import MovedClass, extract_class

_FEWEST_METHODS = 8
_NAMES = ("Part", "Share")


def main() -> int:
    corpus = Corpus(__doc__, default_count=100)
    shapes, refusals = Counter[str](), Counter[str]()
    made = defaultdict[Project, dict[Path, MovedClass]](dict)
    with Engine(corpus.options) as engine:
        for project, path, design in _designs(corpus):
            offsets = [member.name_start for member in design.members]
            names = [path.stem + name for name in _NAMES]
            try:
                made[project][path] = extract_class(engine, path, design.host.file, offsets, names)
                shapes[shape_of(design)] += 1
            except RefusalError as refusal:
                refusals[refusal.code] += 1
                lines = ",".join(str(member.line) for member in design.members)
                print(f"{path} --members {lines}: {refusal.code}: {refusal}", flush=True)
    judged = [each for project, moves in made.items() for each in _judged(project, moves)]
    for path, fault in (each for each in judged if each[1]):
        print(f"FAILED {path}: {fault}")
    if folder := corpus.arguments.keep:
        folder.mkdir(parents=True, exist_ok=True)
        for moved in (each for moves in made.values() for each in moves.values()):
            (folder / f"{moved.name}.diff").write_bytes(moved.diff)
    faults = sum(bool(fault) for _, fault in judged)
    print(f"{shapes.total()} applied: {listed(shapes)}")
    print(f"{refusals.total()} refused: {listed(refusals)}")
    print(f"{faults} faults in the {len(judged)} whose files javac compiled before")
    return bool(faults)


def _designs(corpus: Corpus) -> list[tuple[Project, Path, Design]]:
    """Sorted by project, which spares JDT LS from changing between them."""
    found, random = [], Random(corpus.arguments.seed)
    for path, file in corpus.shuffled():
        large = [each for each in classes_of(file) if each.method_count >= _FEWEST_METHODS]
        if large and not file.problems and (design := random_design(random.choice(large), random)):
            found.append((corpus.project_of(path, file), path, design))
        if len(found) == corpus.arguments.count:
            break
    return sorted(found, key=lambda each: (each[0].roots, each[1]))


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
