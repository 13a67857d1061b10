"""Prints good cuts with candidates for their names onto sheets, and lists what was printed.

python -m model_export.ranker.sheets CLONES FOLDER --cuts 250 --seed 1
"""

import argparse
import csv
from pathlib import Path
from random import Random

from cleave.analysis.spans.model import Span
from cleave.java.positions import encode
from cleave.models.names.passages import comment_above
from cleave.naming.candidates import candidates_for
from cleave.naming.conventions import conventions_of
from cleave.naming.ranking import ranked
from model_export.ranker.cuts import PLACE, Cut, indexed_cuts
from model_export.ranker.examples import VERDICTS
from model_export.reviews.sheets import call_of

_REVIEWED_CUTS = Path(__file__).parents[1] / "reviews" / "verdicts.csv"
_CUTS_PER_SHEET = 100
_BEST, _OTHERS = 5, 2
_MOST_LINES = 40


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("folder", type=Path)
    parser.add_argument("--cuts", type=int, default=250)
    parser.add_argument("--seed", type=int, default=1)
    arguments = parser.parse_args()
    random = Random(arguments.seed)
    cuts = _drawn(arguments.clones, random)[: arguments.cuts]

    arguments.folder.mkdir(parents=True)
    with (arguments.folder / "names.csv").open("w", newline="") as index:
        rows = csv.writer(index)
        rows.writerow(("cut", "number", *PLACE, "name"))
        for number, cut in enumerate(cuts):
            names = _offered(cut, random)
            rows.writerows((number, n, *cut.place, name) for n, name in enumerate(names, 1))
            sheet = arguments.folder / f"sheet-{number // _CUTS_PER_SHEET:02}.txt"
            with sheet.open("ab") as text:
                text.write(encode(_shown(number, cut.span, names)))


def _drawn(clones: Path, random: Random) -> list[Cut]:
    """Those whose names have no verdicts yet."""
    with VERDICTS.open(newline="") as file:
        judged = {tuple(row[column] for column in PLACE) for row in csv.DictReader(file)}
    cuts = [
        cut
        for cut in indexed_cuts(clones, _REVIEWED_CUTS)
        if cut.rows[0]["verdict"] == "good"
        and cut.place not in judged
        and cut.span.last_line - cut.span.first_line < _MOST_LINES
    ]
    random.shuffle(cuts)
    return cuts


def _offered(cut: Cut, random: Random) -> list[str]:
    """The best and some others, in an order that tells the reviewer nothing."""
    [candidates], spell = candidates_for([cut.span]), conventions_of(cut.span.method).spell
    names = [spell(each.words) for each in ranked(candidates.free())]
    rest = names[_BEST:]
    return sorted(names[:_BEST] + random.sample(rest, min(_OTHERS, len(rest))))


def _shown(number: int, span: Span, names: list[str]) -> str:
    method, source = span.method, span.method.source
    owner = max(
        (s.first_line for s in method.body.statements() if s.start < span.start < s.end), default=0
    )
    around = source.line(owner).strip() if owner and not span.is_expression else ""
    last = span.last_line + 3 * span.is_expression
    code = " ".join(
        f"{line} ¶" if "//" in line else line
        for line in (source.line(n).strip() for n in range(span.first_line, last + 1))
    )
    lines = (
        f"#{number} {method.owner.name}.{method.name} | {around} | {call_of(span)}",
        f"{comment_above(method, span.first_line)} ¶ {code}".removeprefix(" ¶ "),
        " ".join(f"{n}:{name}" for n, name in enumerate(names, 1)),
    )
    return "\n".join(lines) + "\n"


if __name__ == "__main__":
    main()
