"""Prints cuts onto sheets, to be named or to have their candidates judged, and lists them.

python -m model_export.names.sheets CLONES FOLDER --cuts 200 --seed 1
"""

import argparse
import csv
from collections.abc import Iterator
from itertools import islice
from pathlib import Path
from random import Random

from cleave.analysis.spans.model import Span
from cleave.java.positions import encode
from cleave.naming.candidates import candidates_for
from cleave.naming.conventions import conventions_of
from cleave.naming.ranking import ranked
from model_export.mining.positions import PLACE, read_index
from model_export.names.cuts import drawn_cuts, shown
from model_export.names.lessons import LABELS
from model_export.ranker.examples import VERDICTS
from model_export.repositories import find_repositories
from model_export.split import part_of

_CUTS_PER_SHEET = 100
_BEST, _OTHERS = 5, 2


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    add = parser.add_argument
    add("clones", type=Path)
    add("folder", type=Path)
    add("--cuts", type=int, default=200, help="the most from one repository")
    add("--seed", type=int, default=1)
    add("--candidates", action="store_true", help="list names under each cut, for verdicts")
    options = parser.parse_args()
    random = Random(options.seed)
    options.folder.mkdir(parents=True)
    with (options.folder / "cuts.csv").open("w", newline="") as index:
        rows = csv.writer(index)
        rows.writerow(("cut", *PLACE, "candidates"))
        for number, (place, span) in enumerate(_drawn(options.clones, options.cuts, random)):
            names = " ".join(_offered(span, random)) if options.candidates else ""
            rows.writerow((number, *place, names))
            with (options.folder / f"sheet-{number // _CUTS_PER_SHEET:03}.txt").open("ab") as sheet:
                sheet.write(encode(f"#{number} {shown(span)}{names and f'NAMES {names}'}\n"))


def _drawn(clones: Path, most: int, random: Random) -> Iterator[tuple[tuple[object, ...], Span]]:
    """Those that have neither a label nor a verdict yet."""
    rows = (
        row for index in (LABELS, VERDICTS) for own in read_index(index).values() for row in own
    )
    known = {tuple(row[column] for column in PLACE) for row in rows}
    for name, repository in find_repositories(clones).items():
        if part_of(name) != "test":
            cuts = drawn_cuts(repository, random)
            yield from islice((cut for cut in cuts if tuple(map(str, cut[0])) not in known), most)


def _offered(span: Span, random: Random) -> list[str]:
    """The best and some others, in an order that tells the reviewer nothing."""
    [candidates], spell = candidates_for([span]), conventions_of(span.method).spell
    names = [spell(each.words) for each in ranked(candidates.free())]
    rest = names[_BEST:]
    return sorted(names[:_BEST] + random.sample(rest, min(_OTHERS, len(rest))))


if __name__ == "__main__":
    main()
