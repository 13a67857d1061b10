"""Fixes whole files, and has PMD count the methods over 15 before and after.

Usage: `python -m benchmarks.fixing FOLDER [--count N] [--classpath PATHS]`
"""

import sys
import tempfile
import time
from collections import Counter
from collections.abc import Mapping
from pathlib import Path
from statistics import median

from benchmarks import pmd
from benchmarks.corpus import Corpus
from cleave.java.model import JavaFile
from cleave.java.positions import encode
from cleave.jdt.engine import Engine
from cleave.planning.plans import plan
from cleave.planning.review import FINDINGS_ONLY, review
from cleave.project.settings import Settings
from cleave.workspace.fixing import Fixing
from cleave.workspace.targets import Target

_LIMIT = 15
_SETTINGS = Settings(disabled=frozenset({"long-method", "low-maintainability", "tangled-method"}))


def main() -> int:
    corpus = Corpus(__doc__, default_count=200)
    files, planning = _complex_files(corpus)
    before = {path: file.source.text for path, file in files.items()}
    errors = corpus.errors(before)
    after, cuts, start = {}, [], time.perf_counter()
    with Engine(corpus.options) as engine:
        for path in files:
            fixing = Fixing(engine, Target(str(path)), _SETTINGS)
            fixing.run()
            after[path] = fixing.outcome.editing.text
            cuts += [len(change.steps) for change in fixing.outcome.changes]
            for left in fixing.left(is_written=False):
                print(f"{path}: {left.target}: {left.reason}: {left.message}")
    seconds = time.perf_counter() - start

    broken = [p for p, found in corpus.errors(after).items() if found - errors.get(p, Counter())]
    print(*(f"BROKEN {path}\n" for path in broken), sep="", end="")
    with tempfile.TemporaryDirectory() as scratch:
        folder = corpus.arguments.keep or Path(scratch)
        old, new = _over_limit(before, folder / "before"), _over_limit(after, folder / "after")
    print(f"Over {_LIMIT} by PMD: {old} before, {new} after ({1 - new / old:.1%} fewer)")
    print(f"Files: {len(files)}, of which {len(errors)} did not compile; broken: {len(broken)}")
    print(f"Splits: {len(cuts)}, a median of {median(cuts)} cuts, {seconds / len(cuts):.2f} s each")
    print(f"Median planning: {1000 * median(planning):.1f} ms")
    return bool(broken)


def _complex_files(corpus: Corpus) -> tuple[dict[Path, JavaFile], list[float]]:
    """Grouped by project; and how long each of their methods took to plan."""
    found, seconds = [], []
    for path, file in corpus.shuffled():
        flagged = review(file, _SETTINGS, FINDINGS_ONLY).advice
        for advice in flagged:
            start = time.perf_counter()
            plan(advice, _SETTINGS)
            seconds.append(time.perf_counter() - start)
        if flagged:
            found.append((hash(corpus.project_of(path, file)), path, file))
        if len(seconds) >= corpus.arguments.count:
            break
    return {path: file for _, path, file in sorted(found, key=lambda item: item[:2])}, seconds


def _over_limit(texts: Mapping[Path, str], folder: Path) -> int:
    folder.mkdir(parents=True, exist_ok=True)
    copies = [folder / f"{number}-{path.name}" for number, path in enumerate(texts)]
    for copy, text in zip(copies, texts.values(), strict=True):
        copy.write_bytes(encode(text))
    return sum(score > _LIMIT for score in pmd.complexities(copies).values())


if __name__ == "__main__":
    sys.exit(main())
