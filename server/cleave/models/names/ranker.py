"""Tells what a reviewer would say of a name, by a logistic regression on verdicts."""

import json
from collections.abc import Mapping
from functools import cache
from math import exp
from pathlib import Path
from typing import NamedTuple

PATH = Path(__file__).with_name("ranker.json")
BIAS = "bias"
_NO_WEIGHT = (0.0, 0.0)


class Ranker(NamedTuple):
    weights: Mapping[str, tuple[float, float]]
    """By feature: what it adds to the log-odds of `keep` and of `misleading`, against `vague`."""

    def chances(self, features: Mapping[str, float]) -> tuple[float, float]:
        """That the name is kept, and that it misleads."""
        weights = self.weights
        kept, misleads = weights[BIAS]
        for name, value in features.items():
            for_kept, for_misleads = weights.get(name, _NO_WEIGHT)
            kept += for_kept * value
            misleads += for_misleads * value
        kept, misleads = exp(kept), exp(misleads)
        return kept / (1 + kept + misleads), misleads / (1 + kept + misleads)


@cache
def shipped() -> Ranker:
    return Ranker(json.loads(PATH.read_bytes()))
