"""MLCQ's long-method labels (Madeyski and Lewowski), as split by Kovačević et al."""

import json
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from cleave.java.model import Method
from cleave.java.outline import parse


class Review(NamedTuple):
    method: Method | None
    """None if it has no body or does not parse; no rule flags it then."""
    is_long: bool


def read_mlcq(path: Path, split: Literal["train", "test"]) -> list[Review]:
    cases = map(json.loads, path.read_bytes().splitlines())
    return [
        Review(next(iter(parse(case["source"]).methods), None), case["long"])
        for case in cases
        if case["split"] == split
    ]


def f1(reviews: Sequence[Review], flagged: Sequence[bool]) -> float:
    hits = sum(review.is_long and flag for review, flag in zip(reviews, flagged, strict=True))
    return 2 * hits / (sum(review.is_long for review in reviews) + sum(flagged))
