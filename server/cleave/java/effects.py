"""What running a piece of code does to local variables, and how such pieces combine.

One summary answers both of the language's flow questions: read forwards it gives definite
assignment and reachability (JLS 16 and 14.22), read backwards it gives liveness.
"""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

Variables: TypeAlias = int
"""A set of a method's variables: bit `i` stands for `Body.variables[i]`."""

ALL: Variables = -1
"""Assigned on a path that cannot be taken: there, vacuously, every variable is."""


class Exit(NamedTuple):
    """A way to leave a piece of code."""

    kind: str
    target: int = 0
    """The offset of the statement or lambda that a jump belongs to; 0 for the method."""


NORMAL = Exit("normal")
TRUE = Exit("true")
FALSE = Exit("false")
THROW = Exit("throw")
"""Any code may take this exit at any point, so effects do not list it."""


@dataclass(slots=True, eq=False)
class Effect:
    """Never changed once made; a frozen class would take three times as long to make."""

    exposed: Variables
    """Read, on some path, before being assigned."""
    exits: dict[Exit, Variables]
    """Each way out, with what is definitely assigned on the way to it."""

    def then(self, following: Effect, via: Exit = NORMAL) -> Effect:
        """This code, continuing with `following` wherever it leaves by `via`."""
        assigned = self.exits.get(via)
        if assigned is None:
            return self
        if not assigned and len(self.exits) == 1:  # as after most statements
            return Effect(self.exposed | following.exposed, following.exits)
        exits = self.exits.copy()
        del exits[via]
        for way, more in following.exits.items():
            exits[way] = exits[way] & (assigned | more) if way in exits else assigned | more
        return Effect(self.exposed | following.exposed & ~assigned, exits)

    def catching(self, way: Exit) -> Effect:
        """This code as the target of a jump, which thereby completes it normally."""
        return self.then(NOTHING, way)

    def without(self, way: Exit) -> Effect:
        return self.then(DEAD_END, way)

    def live_before(self, live_at: Mapping[Exit, Variables]) -> Variables:
        """The variables whose values may be read from here on, given those at each exit."""
        live = self.exposed | live_at[THROW]
        for way, assigned in self.exits.items():
            live |= live_at.get(way, 0) & ~assigned
        return live


def either(choices: Iterable[Effect]) -> Effect:
    exposed = 0
    exits: dict[Exit, Variables] = {}
    for choice in choices:
        exposed |= choice.exposed
        for way, assigned in choice.exits.items():
            exits[way] = exits.get(way, ALL) & assigned
    return Effect(exposed, exits)


def leaving(way: Exit) -> Effect:
    return Effect(0, {way: 0})


def assigning(variables: Variables) -> Effect:
    return Effect(0, {NORMAL: variables})


NOTHING = assigning(0)
DEAD_END = Effect(0, {})
