"""Findings that a team has accepted, and how a method is known again after the code moved."""

from collections.abc import Sequence
from hashlib import blake2b
from math import floor
from typing import NamedTuple

from cleave.analysis.metrics import Metrics
from cleave.java import lexer
from cleave.java.model import JavaFile, Method, TypeDeclaration
from cleave.rules.model import Advice, Finding, Rule


class Accepted(NamedTuple):
    """One method's entry in a baseline."""

    method: str
    """Its `signature`."""
    shape: str
    levels: tuple[tuple[Rule, int], ...]
    """How bad each finding was."""


class Baseline(NamedTuple):
    """What a baseline holds for one file."""

    own: tuple[Accepted, ...] = ()
    homeless: tuple[Accepted, ...] = ()
    """Entries whose files are gone, and may have become this one."""

    def news(
        self, findings: Sequence[Finding], method: Method, metrics: Metrics, file: JavaFile
    ) -> tuple[Finding, ...]:
        """The findings that are new, or worse than when they were accepted."""
        if not findings or not (self.own or self.homeless):
            return tuple(findings)
        levels = [level for entry in self._entries(method, file) for level in entry.levels]
        return tuple(
            finding
            for finding in findings
            if not any(
                rule == finding.rule and _is_no_worse(rule, _level(rule, metrics), accepted)
                for rule, accepted in levels
            )
        )

    def _entries(self, method: Method, file: JavaFile) -> list[Accepted]:
        name, own_shape = signature(method, file), shape(method)
        # A new anonymous class renumbers its twins, so their shapes tell them apart.
        same = [e for e in self.own if e.method.partition("#")[0] == _header(method)]
        claimed = set(map(shape, _twins(method, file)))
        if exact := [e for e in same if e.shape == own_shape] or [
            e for e in same if e.method == name and e.shape not in claimed
        ]:
            return exact
        # Only what has vanished can have been renamed: a copy of an old method is a new finding.
        present = set(map(_header, file.methods))
        vanished = [e for e in self.own if e.method.partition("#")[0] not in present]
        vanished += self.homeless
        return [e for e in vanished if e.shape == own_shape] or [
            e for e in vanished if e.method.partition("(")[0] == qualified_name(method)
        ]


def accept(advice: Advice, file: JavaFile) -> Accepted:
    levels = sorted((f.rule, _level(f.rule, advice.metrics)) for f in advice.findings)
    return Accepted(signature(advice.method, file), shape(advice.method), tuple(levels))


def signature(method: Method, file: JavaFile) -> str:
    """Such as `Invoice.print(Writer, int)`. Twins, in anonymous classes, are numbered."""
    number = _twins(method, file).index(method) + 1
    return _header(method) + (f"#{number}" if number > 1 else "")


def qualified_name(method: Method) -> str:
    names = [method.name]
    owner: TypeDeclaration | None = method.owner
    while owner:
        if owner.name or owner.outer:
            names.append(owner.name or "$")
        owner = owner.outer
    return ".".join(reversed(names))


def shape(method: Method) -> str:
    """A digest of the code that no renaming, comment or formatting changes."""
    kinds = (
        "n" if lexer.is_identifier(token) else token[0] if token[0] in "\"'" else token
        for token in method.tokens
    )
    return blake2b(" ".join(kinds).encode(), digest_size=6).hexdigest()


def _level(rule: Rule, metrics: Metrics) -> int:
    """Never a model's score, which the next release may shift."""
    if rule == "low-maintainability":
        return floor(metrics.maintainability_index)
    return metrics.cognitive if rule == "complex-method" else metrics.lines


def _is_no_worse(rule: Rule, level: int, accepted: int) -> bool:
    return level >= accepted if rule == "low-maintainability" else level <= accepted


def _header(method: Method) -> str:
    types = ", ".join("".join(parameter.type.split()) for parameter in method.parameters)
    return f"{qualified_name(method)}({types})"


def _twins(method: Method, file: JavaFile) -> list[Method]:
    header = _header(method)
    return [m for m in file.methods if m.name == method.name and _header(m) == header]
