"""What to extract: one cut, or a plan of several."""

from dataclasses import dataclass

from cleave.analysis.spans.model import Span


@dataclass(frozen=True, slots=True)
class Cut:
    span: Span
    names: tuple[str, ...]
    """The first that clashes with nothing is used."""
    duplicates: tuple[Span, ...] = ()
    """Other places that will call the new method too."""
    exact_name: bool = False
    """The user chose the name, so a clash is a refusal and no variation of it will do."""


@dataclass(frozen=True, slots=True)
class Plan:
    cuts: tuple[Cut, ...]
    """Of one method, disjoint or nested, in source order."""
    complexity: int
    """The highest cognitive complexity among the method and its new pieces, afterwards."""
    obstacle: str = ""
    """What keeps the plan from meeting the thresholds; empty if it meets them."""
