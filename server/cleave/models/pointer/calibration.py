"""Maps the network's chance for a span to how often such a span proved right."""

import json
from functools import cache
from math import exp, log
from pathlib import Path
from typing import NamedTuple

PATH = Path(__file__).with_name("calibration.json")
_EDGE = 1e-4


class Calibration(NamedTuple):
    """A logistic curve over the log-odds, fitted on validation repositories."""

    slope: float
    offset: float

    def confidence(self, chance: float) -> float:
        return 1 / (1 + exp(-self.slope * log_odds(chance) - self.offset))


def log_odds(chance: float) -> float:
    return log((chance + _EDGE) / (max(1 - chance, 0) + _EDGE))


@cache
def shipped() -> Calibration:
    return Calibration(**json.loads(PATH.read_bytes()))
