"""Fits the two regressions of `tangled-method`, and tabulates the rules' thresholds.

python -m model_export.rules CLONES DATA MLCQ
"""

import argparse
import json
from collections.abc import Iterator
from pathlib import Path

import numpy as np
from scipy.optimize import minimize
from sklearn.metrics import roc_auc_score

from cleave.models.intents import calibration
from cleave.rules.catalog import Thresholds
from model_export.corpus import store
from model_export.repositories import find_repositories
from model_export.rules.evidence import weigh
from model_export.rules.interest import fit_interest
from model_export.rules.mlcq import f1, read_mlcq
from model_export.rules.survey import Survey, survey_of
from model_export.split import part_of

_FILES = 200
_CANDIDATES: dict[str, tuple[float, ...]] = {
    "cognitive": (10, 15, 20, 25),
    "lines": (30, 35, 40, 50, 60),
    "maintainability": (40, 35, 30),
    "tangled": (0.3, 0.4, 0.5, 0.6),
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    for name in ("clones", "data", "mlcq"):
        parser.add_argument(name, type=Path)
    arguments = parser.parse_args()
    _calibrate(arguments.data)
    fit_interest(arguments.clones)

    reviews = read_mlcq(arguments.mlcq, "train")
    labelled = Survey([review.method for review in reviews])
    projects = [
        survey_of(repository, _FILES)
        for name, repository in find_repositories(arguments.clones).items()
        if part_of(name) == "validation"
    ]
    print("| Threshold | Its rule flags | Any rule flags | Precision on MLCQ | F1 of all rules |")
    for setting, rule, thresholds in _settings():
        rates = [np.median([p.flags(thresholds, r).mean() for p in projects]) for r in (rule, None)]
        agreed = np.array([review.is_long for review in reviews])[labelled.flags(thresholds, rule)]
        quality = f"{agreed.mean():.2f} | {f1(reviews, labelled.flags(thresholds).tolist()):.2f}"
        print(f"| {setting} | {rates[0]:.1%} | {rates[1]:.1%} | {quality} |")


def _calibrate(data: Path) -> None:
    """No sign of tangling gets a negative weight: more of it must never clear a method."""
    evidence, split = weigh(store.read_part(data, "pairs", "validation"))
    signs = np.array(evidence)
    fitted = minimize(
        lambda w: np.logaddexp(0, np.where(split, -1, 1) * (w[0] + signs @ w[1:])).sum(),
        np.zeros(1 + signs.shape[1]),
        bounds=[
            (0 if 0 < i <= calibration.SIGNS else None, None) for i in range(1 + signs.shape[1])
        ],
    )
    bias, *weights = fitted.x.round(4).tolist()
    stored = {"bias": bias, "weights": calibration.Evidence(*weights)._asdict()}
    calibration.PATH.write_text(json.dumps(stored, indent=2) + "\n")
    print(f"{len(split) // 2} pairs, AUC {roc_auc_score(split, signs @ weights):.3f}: {stored}")


def _settings() -> Iterator[tuple[str, str, Thresholds]]:
    """The defaults, with one threshold changed at a time."""
    rules = ("complex-method", "long-method", "low-maintainability", "tangled-method")
    for rule, (key, values) in zip(rules, _CANDIDATES.items(), strict=True):
        for value in values:
            yield f"{key} {value}", rule, Thresholds().updated({key: value})


if __name__ == "__main__":
    main()
