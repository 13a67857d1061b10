"""Collects the naming model's lessons from real extractions and labelled cuts."""

from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from cleave.java.outline import parse
from cleave.java.words import subtokens
from cleave.models.names.features import PassageFeatures, read
from cleave.models.names.passages import passage_of_span
from cleave.naming.truth import reads_well
from cleave.naming.wordings import FILLERS
from model_export.corpus import store
from model_export.mining.positions import Row, extracted_span, files_of
from model_export.names.cuts import cuts_in
from model_export.names.examples import Example, extracted
from model_export.repositories import Repository

LABELS = Path(__file__).with_name("labels.csv.gz")
"""Names that a language model gave to cuts such as plans make. The best of a cut's comes first."""


class Lesson(NamedTuple):
    reading: PassageFeatures
    name: list[str]


def collect(repository: Repository, extractions: list[Row], labels: list[Row], data: Path) -> None:
    """Keeps what is there already."""
    name = repository.name
    if not store.path_of(data, "extracted", name).exists():
        store.write(data, "extracted", name, lessons(_extractions(repository, extractions)))
    if not store.path_of(data, "labelled", name).exists():
        store.write(data, "labelled", name, lessons(_labelled(repository, labels)))


def lessons(examples: Iterable[Example]) -> list[Lesson]:
    """A name that Cleave would never offer, such as `init` or `doRun`, teaches nothing."""
    named = ((passage, subtokens(name)) for passage, name in examples)
    return [
        Lesson(read(passage), words)
        for passage, words in named
        if words and reads_well(tuple(words)) and FILLERS.isdisjoint(words)
    ]


def _extractions(repository: Repository, rows: list[Row]) -> Iterator[Example]:
    last, file = "", parse("")
    for row, text in zip(rows, files_of(repository, rows), strict=True):
        last, file = text, file if text == last else parse(text)
        if passage := extracted(file, *extracted_span(row)):
            yield Example(passage, row["name"])


def _labelled(repository: Repository, rows: list[Row]) -> Iterator[Example]:
    for span, own in cuts_in(zip(rows, files_of(repository, rows), strict=True)):
        passage = passage_of_span(span)
        yield from (Example(passage, row["name"]) for row in own)
