"""Analyses methods once, so that the rules can be tried on them with many thresholds."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cleave.analysis.metrics import measure
from cleave.java.model import Method
from cleave.java.outline import parse
from cleave.planning.prices import good_cuts
from cleave.planning.suggestions import weighed_spans
from cleave.rules.catalog import Thresholds, metric_findings
from cleave.rules.intents import structures_of
from cleave.rules.tangled_method import may_be_tangled
from cleave.rules.tangles import is_tangled, is_worth_telling
from model_export.corpus.sources import typical_files
from model_export.repositories import Repository


class Survey:
    def __init__(self, methods: Sequence[Method | None]) -> None:
        self.methods = methods
        self.metrics = {method: measure(method) for method in methods if method}
        suspects = [m for m, metrics in self.metrics.items() if may_be_tangled(m, metrics)]
        self.structures = dict(zip(suspects, structures_of(suspects), strict=True))
        weighed = dict(zip(suspects, weighed_spans(suspects), strict=True))
        self.worth_telling = {
            method
            for method, structure in self.structures.items()
            if is_worth_telling(structure, self.metrics[method], good_cuts(method, weighed[method]))
        }

    def flags(self, thresholds: Thresholds, rule: str | None = None) -> NDArray[np.bool_]:
        """For each method, whether that rule fires, or any."""
        found = (self.rules(method, thresholds) if method else [] for method in self.methods)
        return np.array([rule in rules if rule else bool(rules) for rules in found])

    def rules(self, method: Method, thresholds: Thresholds) -> list[str]:
        metrics = self.metrics[method]
        rules: list[str] = [f.rule for f in metric_findings(method, metrics, thresholds)]
        if method in self.worth_telling and is_tangled(
            self.structures[method], metrics, thresholds["tangled"]
        ):
            rules.append("tangled-method")
        return rules


def survey_of(repository: Repository, files: int) -> Survey:
    return Survey([m for _, text in typical_files(repository, files) for m in parse(text).methods])
