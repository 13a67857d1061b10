"""Draws cuts of flagged methods onto sheets for a reviewer, and lists where they lie.

python -m model_export.reviews.sheets CLONES FOLDER --methods 900 --seed 1
"""

import argparse
import csv
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random
from string import ascii_uppercase

from cleave.analysis.spans.model import Span
from cleave.java.outline import parse
from cleave.java.positions import encode
from cleave.planning.plans import plan
from cleave.planning.prices import accepted_spans, complex_conditions
from cleave.planning.review import Detail, review
from cleave.planning.suggestions import weighed_spans
from cleave.project.settings import Settings
from cleave.refactorings.extract_method.design import repeated_jump, text_of
from cleave.refactorings.extract_method.proposals import span_of
from cleave.rules.model import Advice
from model_export.mining.positions import BLOB_DIGITS, PLACE
from model_export.repositories import Repository, find_repositories
from model_export.split import part_of

_MOST_LINES = 110
_MOST_CUTS = 5
_METHODS_PER_SHEET = 25
_SHARE_OF_OTHER_FINDINGS = 0.25
"""Long methods far outnumber complex ones, and would crowd them out."""


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--methods", type=int, default=900)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    random, found = Random(arguments.seed), find_repositories(arguments.clones)
    repositories = [each for name, each in found.items() if part_of(name) != "test"]
    share = arguments.methods // len(repositories)
    drawn = [one for each in repositories for one in islice(_drawn(each, random), share)]
    random.shuffle(drawn)

    arguments.folder.mkdir(parents=True)
    with (arguments.folder / "cuts.csv").open("w", newline="") as index:
        rows = csv.writer(index)
        rows.writerow(("id", *PLACE))
        for number, (repository, blob, spans) in enumerate(drawn):
            cuts = {f"{number}{mark}": s for mark, s in zip(ascii_uppercase, spans, strict=False)}
            rows.writerows(
                (id_, repository, blob[:BLOB_DIGITS], s.start, s.end) for id_, s in cuts.items()
            )
            sheet = arguments.folder / f"sheet-{number // _METHODS_PER_SHEET:02}.txt"
            with sheet.open("ab") as text:
                text.write(encode(_shown(cuts)))


def _drawn(repository: Repository, random: Random) -> Iterator[tuple[str, str, list[Span]]]:
    """One method of each file at most, since those of a file are often alike."""
    blobs = [blob for path, blob in repository.java_files().items() if "test" not in path.lower()]
    random.shuffle(blobs)
    for blob, text in zip(blobs, repository.read(blobs), strict=True):
        file = parse(text)
        methods = [m for m in file.methods if 15 < m.last_line - m.first_line < _MOST_LINES]
        flagged = review(file, Settings(), Detail(top=0, intents=False), methods).advice
        complex_ = [each for each in flagged if each.metrics.cognitive > 15]
        if complex_ or (flagged and random.random() < _SHARE_OF_OTHER_FINDINGS):
            chosen = random.choice(complex_ or flagged).method
            [advice] = review(file, Settings(), Detail(top=2), [chosen]).advice
            planned = [
                span_of(each, file) for each in plan(advice, Settings(), is_thorough=True).proposals
            ]
            if spans := _cuts(advice, planned, random):
                yield repository.name, blob, spans


def _cuts(advice: Advice, planned: list[Span], random: Random) -> list[Span]:
    """Those of the plan, the likeliest, and others, so that the labels also cover what may win."""
    method = advice.method
    accepted = accepted_spans(method, weighed_spans([method])[0])
    helpful = [span for span, _ in sorted(accepted, key=lambda each: -each[1]) if span.gain >= 3]
    others = [random.choice(each) for each in (helpful[:8], helpful) if each]
    wanted = [*planned[:3], *(each.span for each in advice.suggestions), *others]
    distinct = list({(span.start, span.end): span for span in wanted}.values())
    spans = distinct[: _MOST_CUTS - 1] + distinct[_MOST_CUTS - 1 :][-1:]
    tests = list(complex_conditions(method))
    spans += [random.choice(tests)] if tests else []
    by_place = {(span.start, span.end): span for span in spans}
    return [by_place[place] for place in sorted(by_place)]


def _shown(cuts: dict[str, Span]) -> str:
    method = next(iter(cuts.values())).method
    numbers = range(method.first_line, method.last_line + 1)
    lines = [method.source.line(n).expandtabs(4) for n in numbers]
    # Half the indentation shows the same structure in far fewer characters.
    halved = (" " * ((len(line) - len(line.lstrip())) // 2) + line.strip() for line in lines)
    code = [f"{n} {line}" for n, line in enumerate(halved, 1)]
    offered = [
        f"> {id_}: lines {span.first_line - numbers[0] + 1}-{span.last_line - numbers[0] + 1}"
        f" become: {call_of(span)}"
        for id_, span in cuts.items()
    ]
    return "\n".join([f"=== in class {method.owner.name}", *code, *offered, "", ""])


def call_of(span: Span) -> str:
    call = f"NEW({', '.join(variable.name for variable in span.arguments)})"
    results = ", ".join(variable.name for variable in span.results)
    kept = "".join(f"{text_of(span, declaration)} " for declaration in span.kept)
    if span.shape == "predicate":
        return f"if ({call}), only the condition moving"
    if span.shape == "guard":
        return f"{kept}if ({call}) {repeated_jump(span)} with NEW returning true or false"
    if span.shape == "record":
        return f"a new record ({results}) = {call}; unpacked in the caller"
    if span.shape == "returning":
        return f"return {call};"
    jump = f" {repeated_jump(span)}" if span.shape == "leaving" else ""
    return f"{kept}{results}{(' += ' if span.accumulates else ' = ') * bool(results)}{call};{jump}"


if __name__ == "__main__":
    main()
