"""Weighs what the models say of a method for the rule `tangled-method`."""

from collections.abc import Sequence
from math import log

from cleave.analysis.metrics import Metrics
from cleave.analysis.spans.model import Span
from cleave.models.intents.calibration import Appeal, Evidence, interest, tangle_score
from cleave.rules.intents import Structure, lines_of
from cleave.rules.tangled_method import may_be_tangled

_LEAST_SEPARATION = 1.7
"""Intents that lie closer mostly read as stages of one job. A single intent has none."""
_LEAST_INTEREST = 0.5
# Too few of the methods that the score was fitted on lie beyond these.
_MOST_INTENTS = 5
_LONGEST_KNOWN = 100
_MOST_PARAMETERS = 6


def is_tangled(structure: Structure, metrics: Metrics, threshold: float) -> bool:
    """The rule also asks `is_worth_telling`, which needs the costlier cuts."""
    if structure.separation < _LEAST_SEPARATION:
        return False
    score = tangle_score(evidence_of(structure, metrics.lines))
    return score >= threshold and may_be_tangled(structure.method, metrics)


def is_worth_telling(structure: Structure, metrics: Metrics, cuts: Sequence[Span]) -> bool:
    """Of a tangled method, given its good cuts: would a reviewer act on the warning?"""
    can_be_told = bool(cuts) and len(structure.parts) > 1
    return can_be_told and interest(appeal_of(structure, metrics, cuts)) >= _LEAST_INTEREST


def appeal_of(structure: Structure, metrics: Metrics, cuts: Sequence[Span]) -> Appeal:
    """For a method with two intents or more."""
    *_, second, _ = sorted(sum(map(lines_of, part)) for part in structure.parts)
    return Appeal(
        structure.split_odds,
        structure.separation,
        log_volume=log(metrics.halstead_volume),
        log_lines=log(metrics.lines),
        log_lines_of_second_intent=log(second),
        log_lines_of_cuts=log(1 + sum(cut.last_line - cut.first_line + 1 for cut in cuts)),
        log_gain_of_cuts=log(1 + max(0, sum(cut.gain for cut in cuts))),
        log_loops=log(1 + sum(each.kind == "loop" for each in structure.method.body.branches)),
    )


def evidence_of(structure: Structure, lines: int) -> Evidence:
    method = structure.method
    _, annotations, modifiers = method.preamble
    return Evidence(
        structure.split_odds,
        structure.complexity,
        structure.separation,
        intents=min(len(structure.parts), _MOST_INTENTS),
        log_lines=log(min(lines, _LONGEST_KNOWN)),
        visibility=("public" in modifiers) - ("private" in modifiers),
        overrides="@Override" in annotations,
        parameters=min(len(method.parameters), _MOST_PARAMETERS),
    )
