"""The logistic regression that weighs the signs of a tangled method."""

import json
from functools import cache
from math import tanh
from pathlib import Path
from typing import NamedTuple

PATH = Path(__file__).with_name("calibration.json")
SIGNS = 5


class Evidence(NamedTuple):
    """The first `SIGNS` fields count against a method; the rest say what kind of method it is."""

    split_odds: float
    complexity: float
    separation: float
    confidence: float
    intents: float
    log_lines: float
    visibility: float
    """1 for public, -1 for private."""
    overrides: float
    parameters: float


def tangle_score(evidence: Evidence) -> float:
    """The chance that developers split this method, if they split either it or one as long."""
    bias, weights = _shipped()
    odds = bias + sum(weight * sign for weight, sign in zip(weights, evidence, strict=True))
    return (1 + tanh(odds / 2)) / 2


@cache
def _shipped() -> tuple[float, Evidence]:
    stored = json.loads(PATH.read_bytes())
    return stored["bias"], Evidence(**stored["weights"])
