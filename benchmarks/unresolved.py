"""Runs `fix` on random complex methods, and counts those that it leaves for unresolved types.

Point `HOME` at an empty folder to measure with empty caches.

Usage: `python -m benchmarks.unresolved FOLDER [--count N] [--all]`
"""

import argparse
from collections import Counter
from pathlib import Path
from random import Random

from benchmarks.corpus import Corpus
from benchmarks.extracting import listed
from cleave.jdt.engine import Engine
from cleave.planning.review import FINDINGS_ONLY, review
from cleave.project.settings import Settings
from cleave.rules.complex_method import ComplexMethod
from cleave.workspace.fixing import Fixing
from cleave.workspace.targets import Target

_CHANCE = 1 / 3
"""That a method of a file is drawn. All are equally likely, and few share a file."""


def main() -> None:
    flags = argparse.ArgumentParser(add_help=False)
    flags.add_argument("--all", action="store_true", help="as `cleave fix --all`")
    corpus, outcomes = Corpus(__doc__, 50, flags), Counter[str]()
    with Engine(corpus.options) as engine:
        for path, lines in sorted(_drawn(corpus).items()):
            target = Target(str(path), tuple(lines))
            fixing = Fixing(engine, target, Settings(), is_thorough=corpus.arguments.all)
            fixing.run()
            for line in lines:
                left = {str(each.reason): each for each in fixing.left(False) if each.line == line}
                reason = "unresolved-type" if "unresolved-type" in left else next(iter(left), "")
                outcomes[reason or "fixed"] += 1
                if reason not in ("", "no-good-cut"):
                    print(f"{path}:{line}: {reason}: {left[reason].message}", flush=True)
    unresolved, total = outcomes["unresolved-type"], outcomes.total()
    print(f"Outcomes: {listed(outcomes)}")
    print(f"Left for unresolved types: {unresolved} of {total} ({unresolved / max(total, 1):.1%})")


def _drawn(corpus: Corpus) -> dict[Path, list[int]]:
    random, wanted, drawn = Random(corpus.arguments.seed), corpus.arguments.count, {}
    for path, file in corpus.shuffled():
        lines = [
            each.method.first_line
            for each in review(file, Settings(), FINDINGS_ONLY).advice
            if any(finding.rule == ComplexMethod.id for finding in each.findings)
            and random.random() < _CHANCE
        ]
        if lines:
            drawn[path] = lines[:wanted]
            wanted -= len(drawn[path])
        if not wanted:
            break
    return drawn


if __name__ == "__main__":
    main()
