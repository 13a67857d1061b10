"""Fits the acceptance model to the reviews in `verdicts.csv`, and tabulates its floors.

python -m model_export.reviews CLONES
"""

import argparse
import json
from collections import defaultdict
from collections.abc import Iterator
from itertools import groupby
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import roc_auc_score
from sklearn.model_selection import LeaveOneGroupOut, cross_val_predict
from sklearn.pipeline import Pipeline, make_pipeline
from sklearn.preprocessing import StandardScaler

from cleave.analysis.spans.candidates import conditions
from cleave.java.model import JavaFile
from cleave.java.outline import parse
from cleave.models import acceptance
from cleave.models.acceptance.features import COLUMNS, condition_features, run_features
from cleave.planning.suggestions import weighed_spans
from model_export.mining.positions import Row, indexed_files

VERDICTS = Path(__file__).with_name("verdicts.csv")
_FLOORS = (0.3, 0.4, 0.5, 0.6, 0.7)


class _Example(NamedTuple):
    features: NDArray[np.float32]
    is_good: bool
    repository: str


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    examples = defaultdict[str, list[_Example]](list)
    for text, listed in groupby(
        indexed_files(parser.parse_args().clones, VERDICTS), lambda e: e[1]
    ):
        for subject, example in _examples(parse(text), [row for row, _ in listed]):
            examples[subject].append(example)
    fitted = {subject: _fitted(subject, examples[subject]) for subject in COLUMNS}
    acceptance.PATH.write_text(json.dumps(fitted, indent=2) + "\n")


def _examples(file: JavaFile, rows: list[Row]) -> Iterator[tuple[str, _Example]]:
    """A cut that can no longer be made is passed over."""
    wanted = {(int(row["start"]), int(row["end"])): row for row in rows}
    for method in file.methods:
        if not any(method.start < start < method.end for start, _ in wanted):
            continue
        [(runs, chances)], tests = weighed_spans([method]), conditions(method)
        for subject, spans, features in (
            ("runs", runs, run_features(runs, chances) if runs else ()),
            ("conditions", tests, condition_features(tests)),
        ):
            for span, own in zip(spans, features, strict=True):
                if row := wanted.get((span.start, span.end)):
                    yield subject, _Example(own, row["verdict"] == "good", row["repository"])


def _fitted(subject: str, examples: list[_Example]) -> dict[str, object]:
    """Each repository is judged by a model that has not seen it."""
    features, is_good, repositories = map(np.array, zip(*examples, strict=True))
    model: Pipeline = make_pipeline(StandardScaler(), LogisticRegression(C=0.05, max_iter=1000))
    held_out = cross_val_predict(
        model, features, is_good, groups=repositories, cv=LeaveOneGroupOut(), method="predict_proba"
    )[:, 1]
    quality = f"{is_good.mean():.0%} good, AUC {roc_auc_score(is_good, held_out):.3f}"
    print(f"{len(examples)} {subject}, {quality}\n| Floor | Cuts above it | Good among those |")
    for floor in _FLOORS:
        if (above := held_out >= floor).any():
            print(f"| {floor} | {above.mean():.0%} | {is_good[above].mean():.0%} |")
    scaler, regression = model.fit(features, is_good)
    weights = regression.coef_[0] / scaler.scale_
    bias = regression.intercept_[0] - weights @ scaler.mean_
    named = dict(zip(COLUMNS[subject], weights.round(4).tolist(), strict=True))
    return {"bias": round(float(bias), 4), "weights": named}


if __name__ == "__main__":
    main()
