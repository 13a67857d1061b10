"""Findings that a team has accepted, and how a method is known again after the code moved."""

from collections.abc import Callable, Iterable, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from math import inf
from typing import Protocol, TypeVar

from cleave.analysis.classes import class_lines
from cleave.analysis.metrics import measure
from cleave.java import lexer
from cleave.java.classes import JavaClass, classes_of
from cleave.java.model import JavaFile, Method, TooComplexError
from cleave.java.positions import encode
from cleave.java.signatures import qualified_name, signature
from cleave.rules.allowance import Accepted, agreements, beyond, holds, is_stub, level_of, tolerated
from cleave.rules.catalog import Thresholds, may_be_flagged, metric_findings
from cleave.rules.model import Advice, Finding
from cleave.rules.tangled_class import TangledClass

T = TypeVar("T")


@dataclass(frozen=True)
class Vanished:
    """Entries whose methods are gone, and may live on under another name or in another file."""

    entries: tuple[Accepted, ...] = ()

    @cached_property
    def by_sign(self) -> dict[str, list[Accepted]]:
        """Each entry under its signature with its shape, its shape, its qualified name, and its
        signature without its class."""
        return _grouped(
            (entry for entry in self.entries if not entry.is_class),
            lambda entry: entry.method + entry.shape,
            lambda entry: entry.shape,
            _name_in,
            lambda entry: _unqualified(entry.method),
        )


class OtherFiles(Protocol):
    """The rest of a baseline, for a method that has moved out of a file that is still there."""

    def with_sign(self, sign: str) -> Iterable[Accepted]:
        """Finds entries by one of their `signs_of`."""

    def is_vacated(self, entry: Accepted) -> bool:
        """Reads the entry's file, and tells whether it is among those `vacated_in` it."""


@dataclass(frozen=True)
class Baseline:
    """What a baseline holds for one file. An entry accepts one method, never its copies too."""

    own: tuple[Accepted, ...] = ()
    homeless: Vanished = field(default_factory=Vanished)
    """Entries whose files are gone, and may have become this one."""
    others: OtherFiles | None = field(default=None, compare=False)
    taken: frozenset[tuple[str, str]] = frozenset()
    """The keys of those that other files have adopted."""
    adopted: set[tuple[str, str]] = field(default_factory=set, init=False, compare=False)
    """The keys of those that `news` has used."""
    _matched: dict[JavaFile, "_Matching"] = field(
        default_factory=dict, init=False, compare=False, repr=False
    )

    def news(self, advice: Advice, file: JavaFile, thresholds: Thresholds) -> tuple[Finding, ...]:
        """Keeps the findings of a method that is new, or worse than when it was accepted."""
        if not advice.findings or not (self.own or self.others):
            return advice.findings
        if (matched := self._matched.get(file)) is None:
            self._matched.clear()
            matched = self._matched[file] = _Matching(self, file, thresholds)
        if not (entries := matched.entries_of(advice)):
            is_piece = advice.method in matched.pieces
            return tuple(map(tolerated, advice.findings)) if is_piece else advice.findings
        if not (self.own and self.own[0].path == entries[0].path):
            self.adopted.add(entries[0].key)
        return beyond(entries, advice, shape(advice.method), thresholds)

    def accepted_lines(self, host: JavaClass) -> int:
        """Tells how long a class was when it was accepted, perhaps under another name; or 0."""
        entries = [e for e in self.own if e.method == host.qualified_name] or self._earlier(host)
        return max((entry.lines or 0 for entry in entries), default=0)

    def _earlier(self, host: JavaClass) -> list[Accepted]:
        """Finds the entry of a vanished class that had its name, or the same members."""
        free = [e for e in (*self.own, *self.homeless.entries) if e.is_class]
        if not free:
            return []
        present = {each.qualified_name for each in classes_of(host.file)} - {host.qualified_name}
        signs = host.qualified_name, _class_shape(host)
        vanished = (e for e in free if e.method not in present and e.key not in self.taken)
        found = [e for e in vanished if e.method in signs or e.shape in signs][:1]
        self.adopted.update(entry.key for entry in found if entry not in self.own)
        return found


def accept(advice: Advice, file: JavaFile) -> Accepted:
    method, metrics = advice.method, advice.metrics
    levels = tuple(sorted((f.rule, level_of(f.rule, metrics)) for f in advice.findings))
    return Accepted(
        signature(method, file), shape(method), levels, metrics.cognitive, metrics.lines
    )


def accept_class(host: JavaClass) -> Accepted:
    lines = class_lines(host)
    levels = ((TangledClass.id, lines),)
    return Accepted(host.qualified_name, _class_shape(host), levels, None, lines)


def signs_of(entry: Accepted) -> tuple[str, str]:
    """Gives what a method keeps when it moves to another class: its name, or its shape."""
    return _name_in(entry).rpartition(".")[2], entry.shape


def vacated_in(file: JavaFile, entries: Sequence[Accepted]) -> set[Accepted]:
    """Picks those of a file's entries whose methods have left it, or only a stub behind."""
    if file.problems:
        return set()
    matched = _Matching(Baseline(tuple(entries)), file, Thresholds()).entries
    vacated = {entry for entry in entries if not entry.is_class}
    for method in (method for method in file.methods if method.start in matched):
        try:
            vacated -= {e for e in matched[method.start] if not is_stub(e, measure(method))}
        except TooComplexError:
            vacated -= set(matched[method.start])
    return vacated


def shape(method: Method) -> str:
    """A digest of the code that no renaming, comment or formatting changes."""
    kinds = (
        "n" if lexer.is_identifier(token) else token[0] if token[0] in "\"'" else token
        for token in method.tokens
    )
    return _digest(kinds)


def _class_shape(host: JavaClass) -> str:
    return _digest(sorted(method.name for method in host.methods))


def _digest(words: Iterable[str]) -> str:
    from hashlib import blake2b  # Slow to import, and many runs have no baseline.

    return blake2b(encode(" ".join(words)), digest_size=6).hexdigest()


class _Matching:
    """Gives each entry to one method, from the surest sign of being the same to the weakest."""

    def __init__(self, baseline: Baseline, file: JavaFile, thresholds: Thresholds) -> None:
        self.entries: dict[int, list[Accepted]] = {}
        """By the start of their method."""
        self._names = {method: signature(method, file) for method in file.methods}
        self._taken = set(baseline.taken)
        self._thresholds = thresholds
        self._baseline = baseline
        self._match_in_place(baseline.own)
        # Only what has vanished can have been renamed: a copy of an old method is a new finding.
        present = {_unnumbered(name) for name in self._names.values()}
        methods = (entry for entry in baseline.own if not entry.is_class)
        own = Vanished(tuple(e for e in methods if _unnumbered(e.method) not in present))
        if vanished := [each for each in (own, baseline.homeless) if each.entries]:
            self._match_renamed(vanished)
            self._match_renamed_and_edited(own, baseline.homeless)

    def entries_of(self, advice: Advice) -> list[Accepted]:
        """Also looks in other files, which is too slow to do for methods that are not flagged."""
        method, own, others = advice.method, self._baseline.own, self._baseline.others
        if others and method.start not in self.entries and method not in self.pieces:
            namesakes = others.with_sign(method.name)
            alike = [*others.with_sign(shape(method))]
            alike += [entry for entry in namesakes if any(agreements(entry, advice.metrics))]
            free = [entry for entry in alike if entry.key not in self._taken and entry not in own]
            if first := next(filter(others.is_vacated, free), None):
                self._adopt(method, first, dict.fromkeys(free))
        return self.entries.get(method.start, [])

    @cached_property
    def pieces(self) -> set[Method]:
        """The flagged methods that seem split off an accepted one, and add nothing to it."""
        free = _grouped(self._unmatched(self._names), lambda method: method.name)
        pieces: set[Method] = set()
        for host in (method for method in self._names if method.start in self.entries):
            with suppress(TooComplexError):
                whole = {host: measure(host)}
                for caller in (callers := [host]):
                    for called in (m for name in set(caller.tokens) for m in free.get(name, ())):
                        if called not in whole and self._is_flagged(called):
                            whole[called] = measure(called)
                            callers.append(called)
                if any(holds(entry, whole.values()) for entry in self.entries[host.start]):
                    pieces.update(whole)
        return pieces

    def _is_flagged(self, method: Method) -> bool:
        thresholds = self._thresholds
        return may_be_flagged(method, thresholds) and bool(
            metric_findings(method, measure(method), thresholds)
        )

    def _match_in_place(self, entries: Sequence[Accepted]) -> None:
        """A new anonymous class renumbers its twins, so shapes count for more than numbers."""
        headers = {_unnumbered(entry.method) for entry in entries}
        shapes = {m: shape(m) for m, name in self._names.items() if _unnumbered(name) in headers}
        free = _grouped(entries, lambda entry: entry.method + entry.shape)
        for method, own_shape in shapes.items():
            self._give(method, free.pop(self._names[method] + own_shape, []))
        twins = _grouped(reversed(free.values()), lambda e: _unnumbered(e[0].method) + e[0].shape)
        for method in self._unmatched(shapes):
            if alike := twins.get(_unnumbered(self._names[method]) + shapes[method]):
                self._give(method, alike.pop())
        left = (entry for alike in twins.values() for same in alike for entry in same)
        changed = _grouped(left, lambda entry: entry.method)
        for method in self._unmatched(shapes):
            self._give(method, changed.get(self._names[method], []))

    def _match_renamed(self, vanished: list[Vanished]) -> None:
        def free(sign: str) -> Iterable[Accepted]:
            found = (entry for each in vanished for entry in each.by_sign.get(sign, ()))
            return (entry for entry in found if entry.key not in self._taken)

        shapes = {method: shape(method) for method in self._unmatched(self._names)}
        for prefixes in (self._names, {}):
            for method in self._unmatched(shapes):
                sign = prefixes.get(method, "") + shapes[method]
                if first := next(iter(free(sign)), None):
                    self._adopt(method, first, free(first.method + first.shape))
        for name, overloads in _grouped(self._unmatched(shapes), qualified_name).items():
            pairs = [(method, entry) for entry in free(name) for method in overloads]
            for method, entry in sorted(pairs, key=lambda pair: _distance(*pair)):
                if method.start not in self.entries and entry.key not in self._taken:
                    self._adopt(method, entry, free(name))

    def _match_renamed_and_edited(self, own: Vanished, homeless: Vanished) -> None:
        """Goes by figures: all for a renamed method, and any for one whose class was renamed."""
        for method in self._unmatched(self._names):
            sign = _unqualified(self._names[method])
            namesakes = [*own.by_sign.get(sign, ()), *homeless.by_sign.get(sign, ())]
            if not (namesakes or own.entries) or not may_be_flagged(method, self._thresholds):
                continue
            with suppress(TooComplexError):
                metrics = measure(method)
                alike = [entry for entry in namesakes if any(agreements(entry, metrics))]
                alike += [e for e in own.entries if e.cognitive and all(agreements(e, metrics))]
                if free := [entry for entry in alike if entry.key not in self._taken]:
                    self._adopt(method, free[0], dict.fromkeys(free))

    def _adopt(self, method: Method, entry: Accepted, among: Iterable[Accepted]) -> None:
        self._give(method, [other for other in among if other.key == entry.key])
        self._taken.add(entry.key)

    def _give(self, method: Method, entries: list[Accepted]) -> None:
        if entries:
            self.entries[method.start] = entries

    def _unmatched(self, methods: Iterable[Method]) -> list[Method]:
        return [method for method in methods if method.start not in self.entries]


def _distance(method: Method, entry: Accepted) -> float:
    """Tells how far a method's metrics lie from those of an entry."""
    try:
        metrics = measure(method)
    except TooComplexError:
        return inf
    return sum(abs(level_of(rule, metrics) - level) for rule, level in entry.levels)


def _unnumbered(name: str) -> str:
    return name.partition("#")[0]


def _unqualified(name: str) -> str:
    qualified, parenthesis, parameters = _unnumbered(name).partition("(")
    return qualified.rpartition(".")[2] + parenthesis + parameters


def _name_in(entry: Accepted) -> str:
    return entry.method.partition("(")[0]


def _grouped(items: Iterable[T], *keys: Callable[[T], str]) -> dict[str, list[T]]:
    groups: dict[str, list[T]] = {}
    for item in items:
        for key in keys:
            groups.setdefault(key(item), []).append(item)
    return groups
