"""The candidates for each cut's name, with the verdicts that they were given."""

from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from cleave.analysis.spans.selection import span_of_lines
from cleave.java.outline import parse
from cleave.java.words import subtokens
from cleave.naming.candidates import candidates_for
from cleave.naming.conventions import conventions_of
from cleave.naming.features import Features
from cleave.naming.verbs import Words
from cleave.refusals import RefusalError
from model_export.mining.positions import extracted_span, indexed_files
from model_export.ranker.cuts import indexed_cuts

VERDICTS = Path(__file__).with_name("verdicts.csv")
_DEVELOPERS = Path(__file__).with_name("developers.csv.gz")


class Example(NamedTuple):
    repository: str
    features: dict[Words, Features]
    verdicts: dict[Words, str]
    """`keep`, `vague` or `misleading`, for some of the candidates."""
    round: int
    """That of the review; 0 for a name that a developer chose."""


def reviewed(clones: Path) -> Iterator[Example]:
    for span, rows in indexed_cuts(clones, VERDICTS):
        [candidates], spell = candidates_for([span]), conventions_of(span.method).spell
        said = {row["name"]: row["verdict"] for row in rows}
        if features := candidates.free():
            verdicts = {words: said[spell(words)] for words in features if spell(words) in said}
            yield Example(rows[0]["repository"], features, verdicts, int(rows[0]["round"]))


def chosen_by_developers(clones: Path) -> Iterator[Example]:
    """Only where the developer's name is a candidate: it is kept, and those unlike it are not."""
    for row, text in indexed_files(clones, _DEVELOPERS):
        try:
            [candidates] = candidates_for([span_of_lines(parse(text), *extracted_span(row))])
        except RefusalError:
            continue
        if (real := tuple(subtokens(row["name"]))) in candidates.features:
            unlike = (words for words in candidates.features if words[1:] != real[1:])
            verdicts = dict.fromkeys(unlike, "vague") | {real: "keep"}
            yield Example(row["repository"], candidates.features, verdicts, 0)
