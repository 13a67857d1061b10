"""Finds the methods of a class that have many private helpers all to themselves.

Few classes have one, and a search for the helpers' names tells so without reading any method.
"""

from bisect import bisect
from collections import defaultdict
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cleave.java.classes import JavaClass, Member

_FEWEST_METHODS = 4
_FEWEST_NAMES = 3


class Core(NamedTuple):
    """A method with its overloads, and the private ones that are reached only through it."""

    head: str
    methods: frozenset[Member]


def cores(host: JavaClass, least_lines: float) -> Iterator[Core]:
    """Goes by names alone, so a namesake in another class counts as a use."""
    callers = _callers(host)
    callees = defaultdict[str, list[str]](list)
    for helper, users in callers.items():
        for user in users:
            callees[user].append(helper)
    for head in filter(None, list(callees)):
        names = [head]
        for name in names:
            names += (c for c in callees[name] if c not in names and callers[c] <= set(names))
        methods = frozenset(m for name in names for m in host.named(name) if m.kind == "method")
        is_many = len(methods) >= _FEWEST_METHODS and len(names) >= _FEWEST_NAMES
        if is_many and lines_of(methods) >= least_lines:
            yield Core(head, methods)


def lines_of(members: Iterable[Member]) -> int:
    return sum(member.last_line - member.first_line + 1 for member in members)


def _callers(host: JavaClass) -> dict[str, set[str]]:
    """For each name that only private methods have, the other methods that use it. Any other
    member counts as one without a name."""
    members, found = host.members, {}
    starts = [member.start for member in members]
    names = [member.name * (member.kind == "method") for member in members]
    shared = {method.name for method in host.methods if not method.is_private}
    for helper in dict.fromkeys(method.name for method in host.methods):
        if helper not in shared:
            uses = (use for use in host.syntax.body.names(helper) if use.role == "method")
            found[helper] = {names[bisect(starts, use.start) - 1] for use in uses} - {helper}
    return found
