"""Fits the curve that turns the network's chances into confidences."""

from collections.abc import Iterable

from sklearn.linear_model import LogisticRegression

from cleave.models.pointer.calibration import Calibration, log_odds
from cleave.models.pointer.ranking import Pick


def calibrated(outcomes: Iterable[tuple[list[Pick], float]]) -> Calibration:
    """From the picks for each extraction, and the rank of the one that was right."""
    judged = [
        ([log_odds(pick.chance)], rank == hit)
        for found, hit in outcomes
        for rank, pick in enumerate(found, 1)
    ]
    curve = LogisticRegression().fit(*zip(*judged, strict=True))
    return Calibration(round(float(curve.coef_[0, 0]), 3), round(float(curve.intercept_[0]), 3))
