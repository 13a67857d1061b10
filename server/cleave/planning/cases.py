"""What is asked about a method, and what its review has found so far."""

from __future__ import annotations

from dataclasses import dataclass
from math import nan
from typing import TYPE_CHECKING

from cleave.analysis.metrics import Metrics
from cleave.java.model import Method
from cleave.planning.simplifying import excess_of
from cleave.project.settings import Settings
from cleave.rules.catalog import metric_findings
from cleave.rules.model import Advice, Intent
from cleave.rules.tangled_method import TangledMethod, may_be_tangled

if TYPE_CHECKING:
    from cleave.planning.suggestions import Weighed
    from cleave.rules.intents import Structure


@dataclass(frozen=True, slots=True)
class Detail:
    """How much advice the caller will show."""

    healthy: bool = False
    """Advise on methods without a finding too."""
    top: int = 3
    """The most suggestions per method."""
    intents: bool = True
    """Give every method its intents, with names."""
    intent_complexity: bool = True
    """Measure it even in methods that cannot be tangled. Naming the intents does so too."""


class Case:
    """What the models say is missing until they are asked."""

    structure: Structure | None = None
    weighed: Weighed | None = None
    intents: tuple[Intent, ...] = ()

    def __init__(self, method: Method, metrics: Metrics, settings: Settings) -> None:
        self.method = method
        self.metrics = metrics
        self.settings = settings
        found = metric_findings(method, metrics, settings.thresholds)
        self.findings = tuple(each for each in found if each.rule not in settings.disabled)
        self.excess = excess_of(self.findings, metrics, settings.thresholds)
        self.suspect = TangledMethod.id not in settings.disabled and may_be_tangled(method, metrics)

    @property
    def intent_complexity(self) -> float:
        return self.structure.complexity if self.structure else nan

    def advice(self) -> Advice:
        """Gives it without suggestions."""
        facts = self.method, self.metrics, self.intent_complexity
        return Advice(*facts, self.findings, self.intents, (), self.excess)
