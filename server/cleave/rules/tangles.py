"""Weighs what the models say of a method for the rule `tangled-method`."""

from math import log

from cleave.analysis.metrics import Metrics
from cleave.models.intents.calibration import Evidence, tangle_score
from cleave.rules.intents import Structure
from cleave.rules.tangled_method import may_be_tangled

_LEAST_SEPARATION = 1.7
"""Intents that lie closer mostly read as stages of one job. A single intent has none."""
_LIGHT_VOLUME = 1400
_LEAST_SEPARATION_IF_LIGHT = 3.0
"""A method that is read at a glance is worth splitting only if its jobs have nothing in common."""
# Too few of the methods that the score was fitted on lie beyond these.
_MOST_INTENTS = 5
_LONGEST_KNOWN = 100
_MOST_PARAMETERS = 6


def is_tangled(structure: Structure, metrics: Metrics, confidence: float, threshold: float) -> bool:
    """`confidence` is that of the best suggestion; more of it never clears a method.

    The rule also asks for a good cut, of which only the planner knows.
    """
    is_light = metrics.halstead_volume < _LIGHT_VOLUME
    if structure.separation < (_LEAST_SEPARATION_IF_LIGHT if is_light else _LEAST_SEPARATION):
        return False
    score = tangle_score(evidence_of(structure, metrics.lines, confidence))
    return score >= threshold and may_be_tangled(structure.method, metrics)


def evidence_of(structure: Structure, lines: int, confidence: float) -> Evidence:
    method = structure.method
    _, annotations, modifiers = method.preamble
    return Evidence(
        structure.split_odds,
        structure.complexity,
        structure.separation,
        confidence,
        intents=min(len(structure.parts), _MOST_INTENTS),
        log_lines=log(min(lines, _LONGEST_KNOWN)),
        visibility=("public" in modifiers) - ("private" in modifiers),
        overrides="@Override" in annotations,
        parameters=min(len(method.parameters), _MOST_PARAMETERS),
    )
