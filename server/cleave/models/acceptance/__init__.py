"""Tells how likely a reviewer is to accept a cut, by a logistic regression on reviews."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np
from numpy.typing import NDArray

from cleave.analysis.spans.model import Span
from cleave.models.acceptance.features import COLUMNS, condition_features, run_features

PATH = Path(__file__).with_name("weights.json")
Subject = Literal["runs", "conditions"]


def of_runs(spans: Sequence[Span], chances: NDArray[np.float32]) -> list[float]:
    """For runs of one method's statements, given the pointer network's chance of each."""
    return _acceptance("runs", run_features(spans, chances)) if spans else []


def of_conditions(spans: Sequence[Span]) -> list[float]:
    return _acceptance("conditions", condition_features(spans)) if spans else []


def _acceptance(subject: Subject, features: NDArray[np.float32]) -> list[float]:
    bias, weights = _shipped(subject)
    accepted: list[float] = (1 / (1 + np.exp(-bias - features @ weights))).tolist()
    return accepted


@cache
def _shipped(subject: Subject) -> tuple[float, NDArray[np.float64]]:
    stored = json.loads(PATH.read_bytes())[subject]
    return stored["bias"], np.array([stored["weights"][column] for column in COLUMNS[subject]])
