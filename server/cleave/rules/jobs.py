"""The jobs of a class: groups of its members that could be a class of their own."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import compress
from math import sqrt

import numpy as np

from cleave.analysis.classes import own_fields
from cleave.analysis.moving.design import Design, design_of
from cleave.analysis.moving.separable import design_for
from cleave.java.classes import JavaClass, Member
from cleave.models.classes import ALIKE, MOST_METHODS, Ranking, bonds_of, rank
from cleave.models.classes.features import Features, features_of
from cleave.models.classes.groups import Bonds
from cleave.models.runtime import Device
from cleave.naming.classes import class_names
from cleave.refusals import RefusalError

_FEWEST_METHODS = 6
_LEAST_CONFIDENCE = 0.15
_USUAL_METHODS = 25


class Job:
    def __init__(self, methods: Sequence[Member], confidence: float) -> None:
        self.methods = methods
        self.confidence = confidence
        self.beside: Sequence[Job] = ()
        """Those that may move out too, and have chosen their names first."""

    @cached_property
    def design(self) -> Design | None:
        """None if Cleave cannot move it."""
        return design_for(self.methods)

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

    def separate(self, designs: Sequence[Design]) -> list[Job]:
        """Picks those that developers would be likely to move. They share no member."""
        if not self._is_ranked:
            return []
        methods, found = self._host.methods, list[Job]()
        groups = np.array([[method in each.methods for method in methods] for each in designs])
        # The more methods a class has, the more moves share the chances.
        least = _LEAST_CONFIDENCE * sqrt(_USUAL_METHODS / len(methods))
        for index, confidence in self._ranking.judge(groups):
            job = Job(designs[index].methods, confidence)
            if confidence >= least and all(set(job.methods).isdisjoint(j.methods) for j in found):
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
