"""Has Cleave's changes judged blindly, among changes that developers made.

python -m benchmarks.review draw SAVED... --clones FOLDER --index CSV --sheets FOLDER --key FILE
python -m benchmarks.review score KEY VERDICTS...

SAVED files come from `benchmarks.fixing --save`. A reviewer gets the sheets, and nothing else.
"""

import argparse
import json
import sys
from collections.abc import Iterator, Mapping, Sequence
from pathlib import Path
from random import Random
from typing import NamedTuple

from benchmarks.changes import Shown, load
from benchmarks.developers import extractions
from cleave.java.positions import decode, encode
from model_export.pointer.recall import share_cell

_CLEAVE, _DEVELOPERS = "Cleave", "Developers"
_MOST_LINES = 150
_CHANGES_PER_SHEET = 12
_CUT, _NAME = ("good", "bad"), ("keep", "vague", "misleading")
_WORDING, _RESTRUCTURING = ("clean", "untidy"), ("good", "bad", "none")
_RUBRIC = """\
You are a strict senior reviewer of the project that each change belongs to. Read each change whole.
Copy its ANSWER lines to a verdict file, leaving one word of each choice. A remark may follow a `#`.
For example: `0.1 good vague # says too little` and `0 clean none`.

For each new method:
Cut. `good` if the moved code is one job that a reader would want to see under a name, and the
  caller reads better for it. Otherwise `bad`: an arbitrary stretch or tail, a fragment not worth a
  call, a value threaded in and out, a boolean that only steers the caller, too many parameters, or
  a place where a simpler rewrite was the right fix.
Name. `keep` if you would not ask for another. `vague` if it is true but you would ask for a better
  one. `misleading` if a reader who trusted it would be wrong about what the code does.

For the change as a whole:
Wording. `clean` if nothing is left to tidy: no stranded comment, needless variable or modifier, and
  the project's style holds. Otherwise `untidy`. Judge only what the change did.
Restructuring, such as an inverted or merged `if`. `good` if the code reads better for it, otherwise
  `bad`. `none` if the change only moves code to new methods.
"""


class Entry(NamedTuple):
    """What the key says of a change."""

    author: str
    origin: str
    cuts: int


class Verdict(NamedTuple):
    cuts: list[str]
    names: list[str]
    wording: str
    restructuring: str

    @property
    def needs_only_names(self) -> bool:
        return "bad" not in (*self.cuts, self.restructuring) and self.wording == "clean"

    @property
    def is_mergeable(self) -> bool:
        return self.needs_only_names and all(name == "keep" for name in self.names)


def main(words: Sequence[str] | None = None) -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    commands = parser.add_subparsers(required=True)
    draw = commands.add_parser("draw", help="write the sheets and their key")
    draw.add_argument("saved", type=Path, nargs="+")
    draw.add_argument("--clones", type=Path, required=True, help="of repositories in the index")
    draw.add_argument("--index", type=Path, required=True, help="mined extractions, with commits")
    draw.add_argument("--sheets", type=Path, required=True, help="a new folder")
    draw.add_argument("--key", type=Path, required=True, help="a new file, outside that folder")
    draw.add_argument("--count", type=int, default=120, help="how many of Cleave's changes")
    draw.add_argument("--seed", type=int, default=1)
    draw.set_defaults(run=_draw)
    score = commands.add_parser("score", help="print the shares, with 95%% intervals")
    score.add_argument("key", type=Path)
    score.add_argument("verdicts", type=Path, nargs="+")
    score.set_defaults(run=_score)
    arguments = parser.parse_args(words)
    arguments.run(arguments)


def _draw(arguments: argparse.Namespace) -> None:
    sheets, key, random = arguments.sheets, arguments.key, Random(arguments.seed)
    if sheets.exists() or key.exists():
        sys.exit("the sheets or the key exist already, and verdicts may depend on them")
    if key.resolve().is_relative_to(sheets.resolve()):
        sys.exit("the key must lie outside the folder of the sheets")
    ours = {change.origin: change for path in arguments.saved for change in load(path)}
    theirs = list(extractions(arguments.clones, arguments.index))
    drawn = _sample(_CLEAVE, sorted(ours.values()), arguments.count, random)
    drawn += _sample(_DEVELOPERS, theirs, round(arguments.count / 3), random)
    random.shuffle(drawn)

    entries = {n: Entry(who, c.origin, len(c.new_names)) for n, (who, c) in enumerate(drawn, 1)}
    sheets.mkdir(parents=True)
    key.parent.mkdir(parents=True, exist_ok=True)
    key.write_text(json.dumps({n: entry._asdict() for n, entry in entries.items()}, indent=1))
    pages = [_page(str(number), change) for number, (_, change) in enumerate(drawn, 1)]
    for number, first in enumerate(range(0, len(pages), _CHANGES_PER_SHEET), 1):
        text = "\n".join([_RUBRIC, *pages[first : first + _CHANGES_PER_SHEET]])
        (sheets / f"sheet-{number:02}.txt").write_bytes(encode(text))


def _sample(author: str, pool: list[Shown], count: int, random: Random) -> list[tuple[str, Shown]]:
    short = [change for change in pool if change.lines <= _MOST_LINES]
    left_out = f"{len(pool) - len(short)} left out as over {_MOST_LINES} lines"
    print(f"{author}: {len(pool)} changes, {left_out}, {count} to draw")
    if len(short) < count:
        sys.exit(f"{author}: only {len(short)} changes to draw {count} from")
    return [(author, change) for change in random.sample(short, count)]


def _page(number: str, change: Shown) -> str:
    remarks = [*change.new_names, "wording, restructuring"]
    questions = _questions(number, len(change.new_names)).items()
    answers = [
        f"{id_} {' '.join(map('|'.join, choices))} # {remark}"
        for (id_, choices), remark in zip(questions, remarks, strict=True)
    ]
    parts = ["--- BEFORE", change.before, "--- AFTER", change.after, "--- ANSWER", *answers]
    return "\n".join([f"=== Change {number}, in {change.owner}", *parts, ""])


def _questions(number: str, cuts: int) -> dict[str, tuple[Sequence[str], Sequence[str]]]:
    """Gives the choices by id. Whoever made a change with cuts may have restructured it too."""
    whole = _WORDING, _RESTRUCTURING if cuts else _RESTRUCTURING[:-1]
    return {**{f"{number}.{cut}": (_CUT, _NAME) for cut in range(1, cuts + 1)}, number: whole}


def _score(arguments: argparse.Namespace) -> None:
    key = {n: Entry(**entry) for n, entry in json.loads(arguments.key.read_bytes()).items()}
    verdicts = _verdicts(key, arguments.verdicts)
    ours = [verdicts[number] for number, entry in key.items() if entry.author == _CLEAVE]
    groups = {
        _CLEAVE: ours,
        "With cuts": [verdict for verdict in ours if verdict.cuts],
        "Without cuts": [verdict for verdict in ours if not verdict.cuts],
        _DEVELOPERS: [verdicts[n] for n, entry in key.items() if entry.author == _DEVELOPERS],
    }
    columns = [dict(_measures(group)) for group in groups.values()]
    rows = [["Share (95% interval)", *groups], ["---"] * (len(groups) + 1)]
    rows += [[measure, *(_cell(column[measure]) for column in columns)] for measure in columns[0]]
    print(*(f"| {' | '.join(row)} |" for row in rows), sep="\n")


def _verdicts(key: Mapping[str, Entry], paths: Sequence[Path]) -> dict[str, Verdict]:
    """Exits unless every question has exactly one answer, since a gap would falsify the shares."""
    asked = {i: c for n, entry in key.items() for i, c in _questions(n, entry.cuts).items()}
    answers: dict[str, list[str]] = {}
    for path in paths:
        for number, line in enumerate(decode(path.read_bytes(), "utf-8-sig").splitlines(), 1):
            if not (words := line.partition("#")[0].split()):
                continue
            id_, *given = words
            if id_ not in asked or id_ in answers:
                sys.exit(f"{path}:{number}: {id_} is not on the sheets, or is answered twice")
            if len(given) != 2 or any(w not in c for w, c in zip(given, asked[id_], strict=True)):
                sys.exit(f"{path}:{number}: expected {' '.join(map('|'.join, asked[id_]))}")
            answers[id_] = given
    if missing := [id_ for id_ in asked if id_ not in answers]:
        sys.exit(f"no verdict on {', '.join(missing)}")
    verdicts = {}
    for id_, entry in key.items():
        *cuts, whole = (answers[each] for each in _questions(id_, entry.cuts))
        verdicts[id_] = Verdict([cut for cut, _ in cuts], [name for _, name in cuts], *whole)
    return verdicts


def _measures(verdicts: Sequence[Verdict]) -> Iterator[tuple[str, list[bool]]]:
    yield "Good cuts", [cut == "good" for verdict in verdicts for cut in verdict.cuts]
    for label, word in zip(("kept", "vague", "misleading"), _NAME, strict=True):
        yield f"Names {label}", [name == word for verdict in verdicts for name in verdict.names]
    restructured = [v.restructuring for v in verdicts if v.restructuring != "none"]
    yield "Good restructuring", [word == "good" for word in restructured]
    yield "Clean wording", [verdict.wording == "clean" for verdict in verdicts]
    yield "Mergeable as is", [verdict.is_mergeable for verdict in verdicts]
    yield "Mergeable as is or after a rename", [verdict.needs_only_names for verdict in verdicts]


def _cell(hits: Sequence[bool]) -> str:
    return f"{sum(hits)}/{len(hits)} = {share_cell(sum(hits), len(hits))}" if hits else "–"


if __name__ == "__main__":
    main()
