"""Where each rule starts to flag a method."""

from dataclasses import dataclass

FEWEST_TANGLED_LINES = 25


@dataclass(frozen=True, slots=True)
class Thresholds:
    """docs/rules.md tells where each default comes from."""

    cognitive: int = 15
    """The highest cognitive complexity that passes."""
    lines: int = 40
    """The most lines of code that pass."""
    maintainability: float = 35
    """The lowest maintainability index that passes."""
    tangled: float = 0.5
    """The tangle score, from 0 to 1, at which a method is flagged."""
