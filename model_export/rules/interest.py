"""Fits the chance that a reviewer acts on `tangled-method`, and tries it on unseen repositories."""

import json
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GroupKFold, cross_val_predict

from cleave.analysis.metrics import measure
from cleave.java.outline import parse
from cleave.models.intents.calibration import INTEREST_PATH, Appeal
from cleave.planning.prices import good_cuts
from cleave.planning.suggestions import weighed_spans
from cleave.rules.catalog import Thresholds
from cleave.rules.intents import structures_of
from cleave.rules.tangles import appeal_of, is_tangled
from model_export.mining.positions import Row, files_of, read_index
from model_export.repositories import find_repositories

VERDICTS = Path(__file__).with_name("verdicts.csv")
_FOLDS = 5
_LEAST_CHANCES = (0, 0.3, 0.4, 0.5, 0.6)


class _Verdict(NamedTuple):
    repository: str
    appeal: Appeal
    acts: bool
    is_tangled: bool


def fit_interest(clones: Path) -> None:
    verdicts = _verdicts(clones)
    repositories, appeals, acts, are_tangled = map(np.array, zip(*verdicts, strict=True))
    model, folds = LogisticRegression(C=3, max_iter=1000), GroupKFold(_FOLDS)
    chances = cross_val_predict(
        model, appeals, acts, groups=repositories, cv=folds, method="predict_proba"
    )[:, 1]
    print("| Least chance | Verdicts on tangled methods | Acted on |")
    for least in _LEAST_CHANCES:
        told = acts[are_tangled & (chances >= least)]
        print(f"| {least} | {len(told)} | {told.mean():.0%} |")
    model.fit(appeals, acts)
    weights = Appeal(*model.coef_[0].round(4).tolist())._asdict()
    stored = {"bias": round(float(model.intercept_[0]), 4), "weights": weights}
    INTEREST_PATH.write_text(json.dumps(stored, indent=2) + "\n")


def _verdicts(clones: Path) -> Iterator[_Verdict]:
    """A method that no longer has two intents or a good cut is passed over."""
    for row, text in _cloned(clones):
        method = parse(text).method_at(int(row["start"]))
        if method is None:
            sys.exit(f"{VERDICTS} points at no method in {row}")
        [structure], [weighed] = structures_of([method]), weighed_spans([method])
        if len(structure.parts) > 1 and (cuts := good_cuts(method, weighed)):
            metrics = measure(method)
            appeal = appeal_of(structure, metrics, cuts)
            fires = is_tangled(structure, metrics, Thresholds()["tangled"])
            for verdict in row["verdicts"].split():
                yield _Verdict(row["repository"], appeal, verdict == "act", fires)


def _cloned(clones: Path) -> Iterator[tuple[Row, str]]:
    """The verdicts are spread over most of the corpus, and a trial has only a part of that."""
    index, found = read_index(VERDICTS), find_repositories(clones)
    print(f"{len(index.keys() & found)} of the {len(index)} repositories with verdicts are cloned")
    for name in sorted(index.keys() & found):
        yield from zip(index[name], files_of(found[name], index[name]), strict=True)
