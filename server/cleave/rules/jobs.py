"""The jobs of a class: groups of its members that could be a class of their own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress, islice

from cleave.analysis.classes import own_fields
from cleave.analysis.moving.design import Design, design_of, feasible_part
from cleave.java.classes import JavaClass, Member
from cleave.models.classes import ALIKE, MOST_METHODS, Ranking, bonds_of, rank
from cleave.models.classes.features import Features, features_of
from cleave.models.classes.groups import Bonds, with_helpers
from cleave.models.runtime import Device
from cleave.naming.classes import class_names
from cleave.refusals import RefusalError

_FEWEST_METHODS = 6
_MOST_TRIED = 6
_MOST_JOBS = 3


class Job:
    def __init__(self, methods: Sequence[Member], confidence: float) -> None:
        self.methods = methods
        self.confidence = confidence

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
        return class_names(self.methods, self.fields)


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

    @cached_property
    def separate(self) -> list[Job]:
        """The jobs that deserve a warning. They share no member."""
        if not self._is_ranked:
            return []
        features, _ = self._reading
        groups, chances = self._ranking
        is_whole = (with_helpers(groups, features) == groups).all(1)
        is_large = (groups.sum(1) >= 3) & (groups @ features.lines >= 40)
        worthy = is_whole & is_large
        found: list[Job] = []
        for job in islice(self._jobs(Ranking(groups[worthy], chances[worthy])), _MOST_TRIED):
            is_apart = all(set(job.methods).isdisjoint(other.methods) for other in found)
            if is_apart and job.confidence >= 0.1 and job.design:
                found.append(job)
        return found[:_MOST_JOBS]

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
