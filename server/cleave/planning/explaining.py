"""Asks the models about methods, in batches, and about each only once."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from itertools import groupby

from cleave.models.runtime import Device
from cleave.naming.methods import names_for
from cleave.planning.cases import Case, Detail
from cleave.planning.prices import good_cuts
from cleave.planning.suggestions import Weighed, best_of, weighed_spans
from cleave.rules.intents import Structure, labelled_intents, named_intents, structures_of
from cleave.rules.model import Advice, Suggestion
from cleave.rules.tangled_method import TangledMethod, tangled_finding
from cleave.rules.tangles import is_tangled, is_worth_telling


def find_tangles(suspects: Iterable[Case]) -> None:
    """Adds the finding `tangled-method` where it is due."""
    for device, cases in _by_device(suspects):
        pairs = zip(cases, _structures(cases, device), strict=True)
        likely = {
            case: structure
            for case, structure in pairs
            if is_tangled(structure, case.metrics, case.settings.thresholds.of(TangledMethod))
        }
        tangled = [
            case
            for case, weighed in zip(likely, _weighed(list(likely), device), strict=True)
            if is_worth_telling(likely[case], case.metrics, good_cuts(case.method, weighed))
        ]
        labelled = labelled_intents([likely[case] for case in tangled])
        for case, intents in zip(tangled, labelled, strict=True):
            case.intents = intents
            case.findings = (tangled_finding(case.method, intents), *case.findings)


def explained(advice: Mapping[Case, Advice], detail: Detail) -> dict[Case, Advice]:
    """Adds the intents and suggestions that will be shown."""
    full = {}
    for device, cases in _by_device(advice):
        if detail.intents:
            named = named_intents(_structures(cases, device), device)
            for case, intents in zip(cases, named, strict=True):
                case.intents = intents
        elif detail.intent_complexity:
            _structures(cases, device)
        for case, suggestions in zip(cases, _suggestions(cases, detail.top, device), strict=True):
            full[case] = replace(
                advice[case],
                intent_complexity=case.intent_complexity,
                intents=case.intents,
                suggestions=suggestions,
            )
    return full


def _by_device(cases: Iterable[Case]) -> Iterator[tuple[Device, list[Case]]]:
    for device, group in groupby(cases, lambda case: case.settings.device):
        yield device, list(group)


def _suggestions(cases: list[Case], top: int, device: Device) -> list[tuple[Suggestion, ...]]:
    if not top:
        return [()] * len(cases)
    pairs = zip(cases, _weighed(cases, device), strict=True)
    best = [best_of(weighed, top, case.excess) for case, weighed in pairs]
    names = iter(names_for([span for spans in best for span, _ in spans], device))
    return [tuple(Suggestion(*pick, next(names)) for pick in picks) for picks in best]


def _structures(cases: list[Case], device: Device) -> list[Structure]:
    new = [case for case in cases if case.structure is None]
    for case, structure in zip(new, structures_of([c.method for c in new], device), strict=True):
        case.structure = structure
    return [case.structure for case in cases if case.structure is not None]


def _weighed(cases: list[Case], device: Device) -> list[Weighed]:
    new = [case for case in cases if case.weighed is None]
    for case, weighed in zip(new, weighed_spans([c.method for c in new], device), strict=True):
        case.weighed = weighed
    return [case.weighed for case in cases if case.weighed is not None]
