"""Fixes random methods over 15 as `cleave fix` does, and counts those that it brings under.

Usage: `python -m benchmarks.fixing FOLDER [--count N] [--all | --save FILE] [--classpath PATHS]`
"""

import argparse
import shutil
import sys
import tempfile
import time
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median

from benchmarks import pmd
from benchmarks.changes import Change, save
from benchmarks.corpus import Corpus
from cleave.analysis.cognitive import cognitive_complexity
from cleave.java.edits import apply, moved
from cleave.java.model import JavaFile, Method
from cleave.java.outline import parse
from cleave.java.positions import encode
from cleave.jdt.engine import Engine
from cleave.planning.plans import plan
from cleave.planning.review import FINDINGS_ONLY, review
from cleave.project.settings import Settings
from cleave.rules.complex_method import ComplexMethod
from cleave.rules.model import Advice
from cleave.workspace.fixing import Fixing, Offer
from cleave.workspace.targets import Target

_LIMIT = 15
_MOST_PER_FILE = 3
_SETTINGS = Settings()


def main() -> int:
    corpus = Corpus(__doc__, 200, _flags())
    arguments, tally = corpus.arguments, Tally()
    if not (drawn := _drawn(corpus)):
        sys.exit(f"{arguments.folder} holds no method over {_LIMIT}")
    before = {path: advice[0].method.source.text for path, advice in drawn.items()}
    errors = corpus.errors(before)
    planning = [_planning_time(each, arguments.all) for own in drawn.values() for each in own]
    after, start = {}, time.perf_counter()
    with Engine(corpus.options) as engine:
        for path, advice in drawn.items():
            after[path] = tally.fix(engine, path, [each.method for each in advice], arguments.all)
    seconds = time.perf_counter() - start

    if arguments.save:
        save((change.shown(origin) for origin, change in tally.changes.items()), arguments.save)
    if arguments.keep:
        _write(before, arguments.keep / "before")
        _write(after, arguments.keep / "after")
    # Where a type is missing, each new mention of it repeats an error that the file had.
    broken = [p for p, found in corpus.errors(after).items() if found.keys() - errors.get(p, ())]
    print(*(f"BROKEN {path}\n" for path in broken), sep="", end="")
    print(f"Brought to {_LIMIT} or under: {tally.resolved(cognitive_complexity)}")
    if shutil.which("pmd"):
        print(f"The same by PMD's count: {tally.resolved(_pmd_count(tally.methods()))}")
    print(f"Left over {_LIMIT}: {_listed(tally.reasons)}")
    print(f"Changes: {_listed(tally.kinds)}")
    print(f"Files: {len(drawn)}, of which {len(errors)} did not compile; broken: {len(broken)}")
    print(f"Per method: {seconds / len(planning):.2f} s")
    print(f"Median planning: {1000 * median(planning):.1f} ms")
    return bool(broken)


@dataclass
class Tally:
    """What became of the methods that were drawn."""

    outcomes: dict[Method, list[Method]] = field(default_factory=dict)
    """Each as it is afterwards, with its new methods."""
    changes: dict[str, Change] = field(default_factory=dict)
    """By `PATH:LINE`."""
    reasons: Counter[str] = field(default_factory=Counter)
    kinds: Counter[str] = field(default_factory=Counter)

    def fix(self, engine: Engine, path: Path, methods: Sequence[Method], is_thorough: bool) -> str:
        """Fixes methods of one file, and returns its new text without writing it."""
        changes: dict[int, Change] = {}

        def note(offer: Offer) -> Offer:
            changes.update((change.host.start, change) for change in _changes_of(offer))
            self.kinds[_kind_of(offer)] += 1
            return offer

        lines = tuple(method.first_line for method in methods)
        fixing = Fixing(engine, Target(str(path), lines), _SETTINGS, is_thorough=is_thorough)
        fixing.run(note)
        for method in methods:
            origin, now = f"{path}:{method.first_line}", [method]
            if change := changes.get(method.start):
                self.changes[origin], now = change, [change.successor, *change.new_methods()]
            self.outcomes[method] = now
            if max(map(cognitive_complexity, now)) > _LIMIT:
                own = (each for each in fixing.left(False) if each.line == method.first_line)
                code, why = next(((o.reason, o.message) for o in own), ("unexplained", ""))
                self.reasons[code] += 1
                print(f"{origin}: {method.name}: {code}: {why}")
        return fixing.outcome.editing.text

    def methods(self) -> list[Method]:
        return [each for method, now in self.outcomes.items() for each in (method, *now)]

    def resolved(self, count: Callable[[Method], int]) -> str:
        """Tells how many of those that the count puts over the limit are no longer so."""
        worst = [max(map(count, now)) for old, now in self.outcomes.items() if count(old) > _LIMIT]
        under = sum(score <= _LIMIT for score in worst)
        return f"{under} of {len(worst)} ({under / max(len(worst), 1):.1%})"


def _flags() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(add_help=False)
    either = parser.add_mutually_exclusive_group()
    either.add_argument("--all", action="store_true", help="as `cleave fix --all`")
    either.add_argument("--save", type=Path, metavar="FILE", help="the changes, for a review")
    return parser


def _drawn(corpus: Corpus) -> dict[Path, list[Advice]]:
    """Draws a few methods from each of random files, and groups the files by project."""
    random, wanted, found = Random(corpus.arguments.seed), corpus.arguments.count, []
    for path, file in corpus.shuffled():
        if over := _over_limit(file):
            chosen = random.sample(over, min(len(over), _MOST_PER_FILE, wanted))
            found.append((hash(corpus.project_of(path, file)), path, chosen))
            wanted -= len(chosen)
        if not wanted:
            break
    return {path: chosen for _, path, chosen in sorted(found, key=lambda item: item[:2]) if chosen}


def _over_limit(file: JavaFile) -> list[Advice]:
    flagged = review(file, _SETTINGS, FINDINGS_ONLY).advice
    return [each for each in flagged if any(f.rule == ComplexMethod.id for f in each.findings)]


def _planning_time(advice: Advice, is_thorough: bool) -> float:
    start = time.perf_counter()
    plan(advice, _SETTINGS, is_thorough=is_thorough)
    return time.perf_counter() - start


def _changes_of(offer: Offer) -> Iterable[Change]:
    """Gives one for each method that it edits, as if no other offer had been accepted."""
    editing = offer.outcome.editing
    edits = editing.edits_of(offer.draft)
    after = parse(apply(editing.file.source, edits))
    by_start = {method.start: method for method in after.methods}
    for host in offer.draft.excerpt.hosts:
        yield Change(editing.file, host, after, by_start[moved(host.start, edits)])


def _kind_of(offer: Offer) -> str:
    cuts = [proposal.kind == "extract-method" for proposal, _ in offer.draft.made]
    return "cuts only" if all(cuts) else "both" if any(cuts) else "rewrites only"


def _pmd_count(methods: Iterable[Method]) -> Callable[[Method], int]:
    sources = list(dict.fromkeys(method.source for method in methods))
    with tempfile.TemporaryDirectory() as scratch:
        texts = {Path(f"{number}.java"): source.text for number, source in enumerate(sources)}
        copies = _write(texts, Path(scratch).resolve())
        scores = pmd.complexities(copies)
    copy_of = dict(zip(sources, copies, strict=True))
    return lambda m: scores.get((copy_of[m.source], m.source.line_at(m.name_start)), 0)


def _write(texts: Mapping[Path, str], folder: Path) -> list[Path]:
    folder.mkdir(parents=True, exist_ok=True)
    copies = [folder / f"{number}-{path.name}" for number, path in enumerate(texts)]
    for copy, text in zip(copies, texts.values(), strict=True):
        copy.write_bytes(encode(text))
    return copies


def _listed(counts: Counter[str]) -> str:
    return ", ".join(f"{count} {what}" for what, count in counts.most_common()) or "none"


if __name__ == "__main__":
    sys.exit(main())
