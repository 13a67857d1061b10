"""The candidates for each cut's name, with the verdicts that they were given."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cleave.naming.candidates import candidates_for
from cleave.naming.conventions import conventions_of
from cleave.naming.features import Features
from cleave.naming.verbs import Words
from model_export.names.cuts import indexed_cuts

VERDICTS = Path(__file__).with_name("verdicts.csv")


class Example(NamedTuple):
    repository: str
    features: dict[Words, Features]
    verdicts: dict[Words, str]
    """`keep`, `vague` or `misleading`, for some of the candidates."""


def reviewed(clones: Path) -> Iterator[Example]:
    for span, rows in indexed_cuts(clones, VERDICTS):
        [candidates], spell = candidates_for([span]), conventions_of(span.method).spell
        said = {row["name"]: row["verdict"] for row in rows}
        if features := candidates.free():
            verdicts = {words: said[spell(words)] for words in features if spell(words) in said}
            yield Example(rows[0]["repository"], features, verdicts)
