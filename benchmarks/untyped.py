"""Edits files with an empty class path, and has javac compile the results with the full one.

It makes a random cut or rewrite in each method of the files that import from a jar.

Usage: `python -m benchmarks.untyped FOLDER --classpath JARS [--count N]`
"""

import sys
import tempfile
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random
from unittest.mock import patch

from benchmarks import javac
from benchmarks.corpus import Corpus
from benchmarks.extracting import keep, listed
from cleave.analysis.spans.candidates import candidates, conditions
from cleave.java.excerpts import outermost
from cleave.java.model import JavaFile, Method
from cleave.jdt.engine import Engine
from cleave.refactorings import fallback
from cleave.refactorings.extract_method.proposals import proposal_for
from cleave.refactorings.proposals import Proposal
from cleave.refactorings.rewrites import rewrites_of
from cleave.refactorings.verification import verify_untyped
from cleave.refusals import RefusalError
from cleave.workspace.editing import Editing

_FEWEST_LINES = 8


def main() -> int:
    corpus = Corpus(__doc__, default_count=200)
    arguments, made, refused = corpus.arguments, Counter[str](), Counter[str]()
    if not corpus.options.classpath:
        sys.exit("--classpath must name the project's jars")
    random, before, after = Random(arguments.seed), dict[Path, str](), dict[Path, str]()
    with (
        tempfile.TemporaryDirectory() as empty,
        Engine(replace(corpus.options, classpath=(Path(empty),))) as engine,
    ):
        files = [(path, file) for path, file in corpus.shuffled() if engine.lacks([path])]
        projects = {path: corpus.project_of(path, file) for path, file in files}
        # Changing the project costs JDT LS more than an edit does.
        homes = list(dict.fromkeys(project.home for project in projects.values()))
        for path, file in sorted(files, key=lambda each: homes.index(projects[each[0]].home)):
            if made.total() < arguments.count:
                text = _edited(engine, path, file, random, made, refused)
                if text != file.source.text:
                    before[path], after[path] = file.source.text, text
    if not after:
        sys.exit("No edit was made")
    roots = tuple({root: None for path in after for root in projects[path].roots})
    whole = replace(projects[next(iter(after))], roots=roots)
    errors = {path: found for path, found in javac.errors_in(after, whole).items() if found}
    old = javac.errors_in({path: before[path] for path in errors}, whole)
    broken = [path for path in errors if not old[path]]
    for path in broken:
        print(f"BROKEN {path}: {next(iter(errors[path]))}")
        if arguments.keep:
            was, now = ({path.name: texts[path]} for texts in (before, after))
            keep(arguments.keep / path.stem, was, now, errors[path])
    print(f"Edits: {made.total()} ({listed(made)})\nRefusals: {listed(refused)}")
    print(f"Files: {len(after)}; did not compile before: {len(errors) - len(broken)}")
    print(f"Broken: {len(broken)}")
    return bool(errors)


def _edited(
    engine: Engine,
    path: Path,
    file: JavaFile,
    random: Random,
    made: Counter[str],
    refused: Counter[str],
) -> str:
    editing = Editing(engine, path, file, may_add_api=False)
    for method in outermost(file.methods):
        if proposal := _random_edit(method, random):
            try:
                with patch.object(fallback, "verify_untyped", wraps=verify_untyped) as spy:
                    editing.accept(editing.draft([proposal]))
            except RefusalError as refusal:
                refused[refusal.code] += 1
                continue
            kind = "cuts" if proposal.kind == "extract-method" else "rewrites"
            made[f"{kind} {'without' if spy.called else 'with'} types"] += 1
    return editing.text


def _random_edit(method: Method, random: Random) -> Proposal | None:
    if method.last_line - method.first_line < _FEWEST_LINES:
        return None
    if (rewrites := rewrites_of(method)) and random.getrandbits(1):
        return random.choice(rewrites)
    spans = [*candidates(method, fewest_lines=2), *conditions(method)]
    return proposal_for(random.choice(spans), [f"piece{method.first_line}"]) if spans else None


if __name__ == "__main__":
    sys.exit(main())
