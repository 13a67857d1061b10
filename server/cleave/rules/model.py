"""What a rule is, and the advice on one method that the rules lead to."""

from abc import ABC, abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from enum import IntEnum
from typing import ClassVar, NamedTuple

from cleave.analysis.metrics import Bounds, Metrics, Size
from cleave.analysis.spans.model import Span
from cleave.java.model import Method


class Severity(IntEnum):
    """How much a finding weighs, in editors and on the command line alike."""

    HINT = 1
    INFO = 2
    WARNING = 3
    ERROR = 4

    @property
    def label(self) -> str:
        return self.name.lower()


class Threshold(NamedTuple):
    """A rule's setting. docs/rules.md tells where each default comes from."""

    key: str
    """Under `[thresholds]`."""
    default: float
    flag: str
    meaning: str
    scale: int | None = None
    """Its highest value; None for a count, which is any whole number from 0."""


class Rule:
    """What settings and formats know of a rule. Each has a module, and a line in `catalog`."""

    id: ClassVar[str]
    summary: ClassVar[str]
    threshold: ClassVar[Threshold]
    severity: ClassVar[Severity]
    """Unless it is set otherwise. By default, `check` fails from `WARNING` up."""
    aliases: ClassVar[tuple[str, ...]] = ()
    """Other tools' names for it, which silence it in `@SuppressWarnings`."""


class MethodRule(Rule, ABC):
    @abstractmethod
    def may_flag(self, bounds: Bounds, threshold: float) -> bool:
        """Says no only where it cannot fire, so that most methods are never measured."""

    @abstractmethod
    def fault(self, method: Method, metrics: Metrics, threshold: float) -> str:
        """Says what the metrics show to be wrong, to follow the method's name; or nothing."""

    @abstractmethod
    def goal(self, metrics: Metrics, threshold: float) -> Size:
        """Gives the size to which a plan should bring a flagged method and its pieces."""

    @classmethod
    def finding(cls, method: Method, fault: str) -> "Finding":
        return Finding(cls.id, f"`{method.name}` {fault}", cls.severity)


@dataclass(frozen=True, slots=True)
class Finding:
    rule: str
    message: str
    severity: Severity


def gravest(findings: Iterable[Finding]) -> Finding:
    """Picks the first of those with the highest severity."""
    return max(findings, key=lambda finding: finding.severity)


@dataclass(frozen=True, slots=True)
class Intent:
    """One thing that a method does."""

    name: str
    """Empty where the caller did without it."""
    lines: tuple[tuple[int, int], ...]
    """The first and last line of each of its stretches."""
    label: str = ""
    """What a warning may call it: its name if that is trusted, else its comment in quotes."""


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
    """NaN where the caller did without it."""
    findings: tuple[Finding, ...]
    intents: tuple[Intent, ...]
    suggestions: tuple[Suggestion, ...]
    """Best first."""
    excess: int = 0
    """By how much it is too complex, if it has that finding."""
