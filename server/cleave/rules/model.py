"""The advice on one method, as both the editor and the command line show it."""

from dataclasses import dataclass
from typing import Literal, get_args

from cleave.analysis.metrics import Metrics
from cleave.analysis.spans.model import Span
from cleave.java.model import Method

Rule = Literal["tangled-method", "complex-method", "long-method", "low-maintainability"]
RULES: frozenset[Rule] = frozenset(get_args(Rule))


@dataclass(frozen=True, slots=True)
class Finding:
    rule: Rule
    message: str

    @property
    def is_hint(self) -> bool:
        """Length alone is no fault, so it is not worth a warning."""
        return self.rule == "long-method"


@dataclass(frozen=True, slots=True)
class Intent:
    """One thing that a method does."""

    name: str
    lines: tuple[tuple[int, int], ...]
    """The first and last line of each of its stretches."""


@dataclass(frozen=True, slots=True)
class Suggestion:
    span: Span
    confidence: float
    names: tuple[str, ...]
    """One to three, best first."""


@dataclass(frozen=True, slots=True)
class Advice:
    method: Method
    metrics: Metrics
    intent_complexity: float
    findings: tuple[Finding, ...]
    intents: tuple[Intent, ...]
    suggestions: tuple[Suggestion, ...]
    """Best first."""
