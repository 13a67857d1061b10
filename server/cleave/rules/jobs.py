"""The jobs of a class: groups of its members that could be a class of their own."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress, takewhile
from math import sqrt

from cleave.analysis.classes import own_fields
from cleave.analysis.moving.design import Design, design_of, feasible_part
from cleave.java.classes import JavaClass, Member
from cleave.java.words import subtokens
from cleave.models.classes import ALIKE, MOST_METHODS, Ranking, bonds_of, rank
from cleave.models.classes.features import Features, features_of
from cleave.models.classes.groups import Bonds, with_helpers
from cleave.models.runtime import Device
from cleave.naming.classes import class_names
from cleave.naming.verbs import LINKS
from cleave.refusals import RefusalError

_FEWEST_METHODS = 6
_FEWEST_IN_A_JOB = 4
_LARGEST_SHARE = 0.6
_LEAST_PRIVATE = 0.5
_LEAST_CONFIDENCE = 0.15
_USUAL_METHODS = 25
_LEAST_TOGETHER = 0.75
_MOST_CALLBACKS = 2
_MOST_SHARED = 7


class Job:
    def __init__(self, methods: Sequence[Member], confidence: float) -> None:
        self.methods = methods
        self.confidence = confidence
        self.beside: Sequence[Job] = ()
        """Those that may move out too, and have chosen their names first."""

    @cached_property
    def design(self) -> Design | None:
        """None if Cleave cannot move it."""
        return feasible_part(self.methods[0].owner, [*self.methods, *own_fields(self.methods)])

    @property
    def fields(self) -> list[Member]:
        return self.design.fields if self.design else own_fields(self.methods)

    @property
    def obstacle(self) -> str:
        """Why Cleave cannot move it; or nothing."""
        try:
            self.design or design_of(self.methods[0].owner, self.methods)
        except RefusalError as refusal:
            return refusal.message
        return ""

    def is_like(self, other: Job) -> bool:
        own, theirs = set(self.methods), set(other.methods)
        return len(own & theirs) >= ALIKE * len(own | theirs)

    @cached_property
    def names(self) -> tuple[str, ...]:
        return class_names(self.methods, self.fields, [job.names[0] for job in self.beside])


class Jobs:
    """Those of one class. The models run when they are first needed."""

    def __init__(self, host: JavaClass, device: Device = "auto") -> None:
        self._host, self._device = host, device

    def likeliest(self, given: Sequence[Member] = ()) -> Iterator[Job]:
        """Yields different jobs, best first; or only those that hold the given methods."""
        if self._is_ranked:
            places = [self._host.methods.index(method) for method in given]
            ranking = rank(*self._reading, places, self._device) if given else self._ranking
            yield from self._jobs(ranking)

    def separate(self, least_lines: float) -> list[Job]:
        """Finds the jobs that deserve a warning. They share no member."""
        if not self._is_ranked:
            return []
        features, _ = self._reading
        groups, chances = self._ranking
        sizes, lines = groups.sum(1), groups @ features.lines
        worthy = (
            (with_helpers(groups, features) == groups).all(1)
            & (sizes >= _FEWEST_IN_A_JOB)
            & (lines >= least_lines)
            & (lines <= _LARGEST_SHARE * features.lines.sum())
            # Any other method leaves a delegate, so the class would offer as much as before.
            & (groups @ features.is_private >= _LEAST_PRIVATE * sizes)
        )
        ranked = self._jobs(Ranking(groups[worthy], chances[worthy]))
        found: list[Job] = []
        # The more methods a class has, the more moves share the chances.
        least = _LEAST_CONFIDENCE * sqrt(_USUAL_METHODS / len(self._host.methods))
        for job in takewhile(lambda job: job.confidence >= least, ranked):
            is_apart = all(set(job.methods).isdisjoint(other.methods) for other in found)
            if (
                is_apart
                and _holds_together(job.methods)
                and job.design
                and _stands_alone(job.design)
            ):
                job.beside = tuple(found)
                found.append(job)
        return found

    def _jobs(self, ranking: Ranking) -> Iterator[Job]:
        for index, confidence in ranking.best():
            yield Job(list(compress(self._host.methods, ranking.groups[index])), confidence)

    @property
    def _is_ranked(self) -> bool:
        has_code = self._host.kind not in ("interface", "annotation_type")
        return has_code and _FEWEST_METHODS <= len(self._host.methods) <= MOST_METHODS

    @cached_property
    def _reading(self) -> tuple[Features, Bonds]:
        features = features_of(self._host, self._device)
        return features, bonds_of(features, self._device)

    @cached_property
    def _ranking(self) -> Ranking:
        return rank(*self._reading, device=self._device)


def _holds_together(methods: Sequence[Member]) -> bool:
    """Nearly all are linked by calls and fields of their own, or have a word in common."""
    own = {*methods, *own_fields(methods)}
    parts: list[set[Member]] = []
    for method in methods:
        linked = {method, *(method.used & own)}
        apart = [part for part in parts if part.isdisjoint(linked)]
        parts = [*apart, linked.union(*(part for part in parts if part not in apart))]
    words = Counter(word for method in methods for word in {*subtokens(method.name)[1:]} - LINKS)
    most = max(*(len(part.intersection(methods)) for part in parts), 0, *words.values())
    return most >= _LEAST_TOGETHER * len(methods)


def _stands_alone(design: Design) -> bool:
    """It needs little of its host, and is more than overloads, or the start of a program."""
    names = {method.name for method in design.methods}
    needed = {link.mention.name for link in design.links if design.route(link) == "object"}
    return (
        len(needed) <= _MOST_CALLBACKS
        and len(design.widened) + len(design.holding.copied) <= _MOST_SHARED
        and len(names) >= _FEWEST_IN_A_JOB - 1
        and "main" not in names
    )
