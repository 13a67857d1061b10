"""Applies the top three suggestions of flagged methods, and compiles each result with javac.

Usage: `python -m benchmarks.safety FOLDER [--count N] [--classpath PATHS]`
"""

import re
import sys
import time
from collections import Counter, defaultdict
from pathlib import Path
from statistics import median

from benchmarks.corpus import Corpus
from cleave.java.model import JavaFile
from cleave.jdt.engine import Engine
from cleave.planning.review import Detail, review
from cleave.project.settings import Settings
from cleave.refactorings.extract_method.proposals import proposal_for
from cleave.refusals import RefusalError
from cleave.rules.model import Suggestion
from cleave.workspace.editing import edit

_METHODS_PER_FILE = 2


def main() -> int:
    corpus = Corpus(__doc__, default_count=400)
    work = _suggestions(corpus)
    before = corpus.errors({path: file.source.text for path, file, _ in work})
    results = defaultdict[Path, list[str]](list)
    tried, applied, seconds = Counter[bool](), Counter[bool](), []
    with Engine(corpus.options) as engine:
        for path, file, suggestion in work:
            compiles, start = path not in before, time.perf_counter()
            tried[compiles] += 1
            try:
                cut = proposal_for(suggestion.span, suggestion.names)
                results[path].append(edit(engine, path, file, [cut]).text)
                applied[compiles] += 1
                seconds.append(time.perf_counter() - start)
            except RefusalError as refusal:
                if compiles or not re.search("cannot resolve|other errors", str(refusal)):
                    print(f"{path}:{suggestion.span.first_line}-{suggestion.span.last_line}: {refusal}")

    broken = 0
    for index in range(max(map(len, results.values()), default=0)):
        texts = {path: own[index] for path, own in results.items() if index < len(own)}
        for path, errors in corpus.errors(texts).items():
            if added := errors - before.get(path, Counter()):
                print(f"BROKEN {path}, result {index + 1}: {next(iter(added))}")
                broken += 1
    for compiles, label in ((True, "that compile"), (False, "that lack part of their class path")):
        print(f"In files {label}: {applied[compiles]} of {tried[compiles]} applied")
    print(f"New compile errors: {broken}. Median extraction: {median(seconds):.2f} s")
    return bool(broken)


def _suggestions(corpus: Corpus) -> list[tuple[Path, JavaFile, Suggestion]]:
    """Grouped by project, which spares JDT LS from changing between them."""
    work: list[tuple[int, Path, JavaFile, Suggestion]] = []
    for path, file in corpus.shuffled():
        flagged = review(file, Settings(), Detail(intents=False)).advice[:_METHODS_PER_FILE]
        project = hash(corpus.project_of(path, file)) if flagged else 0
        work += [(project, path, file, each) for advice in flagged for each in advice.suggestions]
        if len(work) >= corpus.arguments.count:
            break
    return [item[1:] for item in sorted(work, key=lambda item: item[:2])]


if __name__ == "__main__":
    sys.exit(main())
