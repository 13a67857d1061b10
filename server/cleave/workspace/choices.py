"""One thing that a user could do to a method, and its wording in every view."""

from collections.abc import Iterator
from typing import NamedTuple

from cleave.analysis.cognitive import cognitive_complexity
from cleave.analysis.metrics import code_lines
from cleave.java.model import Method
from cleave.refactorings.proposals import Proposal


class Choice(NamedTuple):
    """A suggestion, a plan or a selection. Its proposals are made together."""

    proposals: tuple[Proposal, ...]
    complexity: int
    """Of the method afterwards; for a plan, the highest among it and its new methods."""
    obstacle: str = ""
    """What keeps a plan from meeting the thresholds."""
    goes_on: bool = False
    """Its proposals are rewrites, and further steps are planned once those are made."""

    def title(self, method: Method) -> str:
        if self.goes_on:
            return f"Simplify and split {method.name}"
        if len(self.proposals) == 1:
            return self.proposals[0].title(method.source)
        if count := len(self.extractions):
            return f"Split {method.name} into {count + 1} methods"
        return f"Simplify {method.name} in {len(self.proposals)} steps"

    def gain(self, method: Method) -> str:
        """Words what gets better, such as "complexity 23 → 9"."""
        if self.goes_on:
            return f"{self._gain(method)}, then lower"
        return self._gain(method) + ", still flagged" * bool(self.obstacle)

    def _gain(self, method: Method) -> str:
        before = cognitive_complexity(method)
        if self.complexity < before:
            return f"complexity {before} → {self.complexity}"
        inner = {each for outer in self.extractions for each in self.within(outer)}
        texts = (method.source.slice(*e.offsets) for e in self.extractions if e not in inner)
        moved, lines = sum(code_lines(text) - 1 for text in texts), code_lines(method.text)
        return f"{lines} → {lines - moved} lines" if moved else "same complexity"

    @property
    def extractions(self) -> list[Proposal]:
        return [each for each in self.proposals if each.kind == "extract-method"]

    def within(self, outer: Proposal) -> Iterator[Proposal]:
        """Finds its other proposals that lie in that one."""
        others = (each for each in self.proposals if each.offsets != outer.offsets)
        return (each for each in others if outer.start <= each.start and each.end <= outer.end)

    def shifted(self, by: int) -> "Choice":
        return self._replace(proposals=tuple(each.shifted(by) for each in self.proposals))
