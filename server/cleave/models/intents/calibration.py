"""The logistic regressions that weigh the signs of a tangled method."""

import json
from collections.abc import Mapping
from functools import cache
from math import tanh
from pathlib import Path
from typing import NamedTuple

PATH = Path(__file__).with_name("calibration.json")
INTEREST_PATH = PATH.with_name("interest.json")
SIGNS = 4


class Evidence(NamedTuple):
    """The first `SIGNS` fields count against a method; the rest say what kind of method it is."""

    split_odds: float
    complexity: float
    separation: float
    intents: float
    log_lines: float
    visibility: float
    """1 for public, -1 for private."""
    overrides: float
    parameters: float


class Appeal(NamedTuple):
    """What makes a reviewer act on the warning about a tangled method."""

    split_odds: float
    separation: float
    log_volume: float
    log_lines: float
    log_lines_of_second_intent: float
    log_lines_of_cuts: float
    log_gain_of_cuts: float
    log_loops: float


def tangle_score(evidence: Evidence) -> float:
    """The chance that developers split this method, if they split either it or one as long."""
    return _chance(PATH, evidence._asdict())


def interest(appeal: Appeal) -> float:
    """The chance that a reviewer acts on the warning."""
    return _chance(INTEREST_PATH, appeal._asdict())


def _chance(path: Path, signs: Mapping[str, float]) -> float:
    bias, weights = _shipped(path)
    odds = bias + sum(weight * signs[name] for name, weight in weights.items())
    return (1 + tanh(odds / 2)) / 2


@cache
def _shipped(path: Path) -> tuple[float, dict[str, float]]:
    stored = json.loads(path.read_bytes())
    return stored["bias"], stored["weights"]
