"""What the models say about methods that developers split, and about their controls."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cleave.analysis.metrics import code_lines
from cleave.models.intents.calibration import Evidence
from cleave.rules.intents import structures_of
from cleave.rules.tangles import evidence_of
from model_export.intents.pairs import Pair


def weigh(pairs: Sequence[Pair]) -> tuple[list[Evidence], NDArray[np.bool_]]:
    """Each method's evidence, and whether it was split."""
    methods = [method for pair in pairs for method in pair.methods()]
    evidence = [
        evidence_of(structure, code_lines(structure.method.text))
        for structure in structures_of(methods)
    ]
    return evidence, np.tile([True, False], len(pairs))
