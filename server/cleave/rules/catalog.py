"""All the rules. A new one is a module with a subclass of `Rule`, and a line here."""

from collections.abc import Container, Mapping
from dataclasses import dataclass

from cleave.analysis.metrics import Bounds, Metrics
from cleave.analysis.routines import is_object_contract
from cleave.java.model import Method
from cleave.rules.complex_method import ComplexMethod
from cleave.rules.long_method import LongMethod
from cleave.rules.low_maintainability import LowMaintainability
from cleave.rules.model import Finding, MethodRule, Rule
from cleave.rules.tangled_class import TangledClass
from cleave.rules.tangled_method import TangledMethod

METHOD_RULES: tuple[MethodRule, ...] = (
    TangledMethod(),
    ComplexMethod(),
    LongMethod(),
    LowMaintainability(),
)
"""In the order in which a method's findings are told."""

CATALOG: tuple[Rule, ...] = (*METHOD_RULES, TangledClass())
RULES = frozenset(rule.id for rule in CATALOG)


@dataclass(frozen=True, slots=True)
class Thresholds:
    """Where each rule starts to flag."""

    values: tuple[tuple[str, float], ...] = tuple(
        (rule.threshold.key, rule.threshold.default) for rule in CATALOG
    )

    def __getitem__(self, key: str) -> float:
        for known, value in self.values:
            if known == key:
                return value
        raise KeyError(key)

    def of(self, rule: Rule | type[Rule]) -> float:
        return self[rule.threshold.key]

    def updated(self, values: Mapping[str, float]) -> "Thresholds":
        return Thresholds(tuple((key, values.get(key, old)) for key, old in self.values))


def may_be_flagged(method: Method, thresholds: Thresholds, disabled: Container[str] = ()) -> bool:
    """Says no only if no rule can fire. It does not walk the method's body."""
    bounds = Bounds(method)
    for rule, (_, threshold) in zip(METHOD_RULES, thresholds.values, strict=False):
        if rule.id not in disabled and rule.may_flag(bounds, threshold):
            return True
    return False


def metric_findings(
    method: Method, metrics: Metrics, thresholds: Thresholds
) -> tuple[Finding, ...]:
    """Gives the findings that need no model."""
    if is_object_contract(method):
        return ()
    faults = ((rule, rule.fault(method, metrics, thresholds.of(rule))) for rule in METHOD_RULES)
    return tuple(rule.finding(method, fault) for rule, fault in faults if fault)
