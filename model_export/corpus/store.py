"""Keeps examples on disk, one file for each kind and repository."""

import pickle
from collections.abc import Iterable
from pathlib import Path
from typing import Any, Literal

from model_export.files import write_whole
from model_export.split import Part, part_of

Kind = Literal[
    "plain",
    "woven",
    "passages",
    "extracted",
    "labelled",
    "documented",
    "fingerprints",
    "pairs",
]


def path_of(data: Path, kind: Kind, repository: str) -> Path:
    return data / kind / f"{repository.replace('/', '+')}.pickle"


def write(data: Path, kind: Kind, repository: str, examples: Iterable[object]) -> None:
    write_whole(path_of(data, kind, repository), pickle.dumps(list(examples)))


def read(data: Path, kind: Kind, repository: str) -> list[Any]:
    examples: list[Any] = pickle.loads(path_of(data, kind, repository).read_bytes())
    return examples


def repositories(data: Path, kind: Kind, part: Part) -> list[str]:
    names = (path.stem.replace("+", "/") for path in sorted((data / kind).glob("*.pickle")))
    return [name for name in names if part_of(name) == part]


def read_part(data: Path, kind: Kind, part: Part) -> list[Any]:
    return [found for name in repositories(data, kind, part) for found in read(data, kind, name)]
