"""Lists the groups of methods that are worth scoring, and describes each in numbers."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cleave.models.classes.features import Features, Table

Groups = NDArray[np.bool_]
"""Groups × methods."""

LARGEST_SHARE = 0.7
_MOST_METHODS = 40
_SEEDS = 28
_NEIGHBOURS = 6
_ALWAYS_TRIED = 3
_STEEPEST_DROPS = 4
_RUNS = 60
_FAR = 1e4


class Bonds(NamedTuple):
    """What the first network makes of a class."""

    leaving: Table
    """For each method, the log of its share in the chance of moving."""
    following: Table
    """Methods × methods: the log-odds that the second moves, given that the first does."""


def candidates(features: Features, bonds: Bonds, given: Sequence[int] = ()) -> Groups:
    """Grows groups from the methods that are likeliest to move, and from the given ones."""
    count = len(bonds.leaving)
    largest = min(int(LARGEST_SHARE * count), _MOST_METHODS)
    if largest < 2:
        return np.zeros((0, count), bool)
    near = [np.argsort(-bonds.following[each])[:_NEIGHBOURS] for each in given]
    seeds = np.unique(np.concatenate([np.argsort(-bonds.leaving)[:_SEEDS], given, *near]))
    alone = np.eye(count, dtype=bool)[seeds.astype(int)]
    grown = [_grown(alone, bonds.following, largest, pull) for pull in (0, 1)]
    groups = np.concatenate([alone, *grown, _runs(bonds, largest)])
    groups = np.concatenate([groups, with_helpers(groups, features)])
    sizes = groups.sum(1)
    groups = groups[(sizes > 1) & (sizes <= largest)]
    keys = np.packbits(groups, 1)
    _, firsts = np.unique(keys.view(f"V{keys.shape[1]}"), return_index=True)
    distinct: Groups = groups[firsts]
    return distinct


def with_helpers(groups: Groups, features: Features) -> Groups:
    """Adds to each the private methods that nothing else calls."""
    callers = features.calls.sum(0)
    is_helper = (features.is_private > 0) & (callers > 0)
    while (more := is_helper & ~groups & (groups @ features.calls == callers)).any():
        groups = groups | more
    return groups


def _grown(alone: Groups, following: Table, largest: int, pull: int) -> Groups:
    """Adds the best follower, again and again, and stops before each steep drop. With `pull`, those
    that have joined have as much say as the seed."""
    seeds = np.arange(len(alone))
    joined, total = np.where(alone, 0, largest), alone @ following
    strengths = np.empty((len(alone), largest), np.float32)
    for step in range(1, largest + 1):
        best = np.where(joined < step, -_FAR, total).argmax(1)
        strengths[:, step - 1] = total[seeds, best] / (1 + pull * (step - 1))
        joined[seeds, best] = step
        total += pull * following[best]
    drops = strengths[:, :-1] - strengths[:, 1:]
    drops[:, :_ALWAYS_TRIED] = _FAR
    steps = 1 + np.argsort(-drops, 1)[:, : _ALWAYS_TRIED + _STEEPEST_DROPS]
    groups: Groups = (joined[:, None] <= steps[..., None]).reshape(-1, len(following))
    return groups


def _runs(bonds: Bonds, largest: int) -> Groups:
    """Picks the stretches of neighbours that hold together best."""
    count = len(bonds.leaving)
    first, last = np.triu_indices(count + 1, 2)
    first, last = first[last - first <= largest], last[last - first <= largest]
    chances = _chances(bonds.following) * np.exp(bonds.leaving / 2)[:, None]
    sums = np.zeros((count + 1, count + 1))
    sums[1:, 1:] = chances.cumsum(0).cumsum(1)
    within = sums[last, last] - sums[first, last] - sums[last, first] + sums[first, first]
    touching = sums[last, -1] - sums[first, -1]
    best = np.argsort(-(within**2) / touching / (last - first) / (last - first - 1))[:_RUNS]
    index = np.arange(count)
    groups: Groups = (first[best, None] <= index) & (index < last[best, None])
    return groups


def described(groups: Groups, features: Features, bonds: Bonds) -> Table:
    """Gives groups × numbers."""
    member = groups.astype(np.float32)
    sizes, lines = member.sum(1), member @ features.lines
    columns = [
        np.log(sizes),
        sizes == 2,
        sizes / groups.shape[1],
        np.log(lines) - 3,
        lines / features.lines.sum(),
        np.log((groups[:, 1:] > groups[:, :-1]).sum(1) + groups[:, 0]),
        *_bonding(groups, member, bonds),
        *_calling(groups, member, features),
    ]
    bags = features.bags
    for bag in (*bags[:6], bags.inherited, bags.name):
        columns += _owning(member, bag)
    means = member @ features.methods / sizes[:, None]
    return np.column_stack([*columns, means]).astype(np.float32)


def _bonding(groups: Groups, member: Table, bonds: Bonds) -> list[Table]:
    sizes, count = member.sum(1), groups.shape[1]
    odds = bonds.following * (1 - np.eye(count, dtype=np.float32))
    chances = _chances(bonds.following)
    pull = member @ odds / (sizes[:, None] - member)
    inner = member @ chances
    within, leaving = (inner * member).sum(1), np.broadcast_to(bonds.leaving, groups.shape)
    # For each method as the seed, how likely the first network finds just this group.
    fits = (member @ odds.T + np.log1p(-chances).sum(1)).clip(max=0)
    outsiders = np.partition(np.where(groups, -_FAR, pull), -2, 1)[:, -2:].clip(-8)
    return [
        (pull * member).sum(1) / sizes / 2,
        np.where(groups, pull, _FAR).min(1) / 2,
        *(outsiders.T / 2),
        within / (inner.sum(1) + 1e-3),
        np.log1p(inner.sum(1) - within),
        np.log1p(-(fits * member).sum(1) / sizes),
        np.log1p(-np.where(groups, fits, -_FAR).max(1)),
        member @ bonds.leaving / sizes + np.log(count),
        np.where(groups, leaving, _FAR).min(1) + np.log(count),
        np.where(groups, leaving, -_FAR).max(1) + np.log(count),
        member @ np.exp(bonds.leaving),
    ]


def _calling(groups: Groups, member: Table, features: Features) -> list[Table]:
    calls, others = features.calls, 1 - member
    called, calling = member @ calls, member @ calls.T
    called_back = (called > 0) & ~groups
    counts = [
        called_back,
        called_back * features.is_private,
        called_back & (called == calls.sum(0)),
        (calling > 0) & ~groups,
        (others @ calls > 0) & groups,
        (others @ calls > 0) * member * features.is_private,
        (called > 0) & groups,
        (called + calling == 0) & groups,
    ]
    return [np.log1p(each.sum(1, dtype=np.float32)) for each in counts]


def _owning(member: Table, bag: Table) -> list[Table]:
    """Tells how many things the group has to itself or shares, and if one thing marks it out."""
    users = bag.sum(0)
    own = member @ bag[:, users == 1].sum(1)
    bag, users = bag[:, users > 1], users[users > 1]
    inside = member @ bag
    whole = (inside == users).sum(1)
    marking = (2 * inside / (users + member.sum(1, keepdims=True))).max(1, initial=0)
    return [np.log1p(own), np.log1p(whole), np.log1p((inside > 0).sum(1) - whole), 2 * marking]


def _chances(odds: Table) -> Table:
    """No method follows itself."""
    chances: Table = (1 - np.eye(len(odds), dtype=np.float32)) / (1 + np.exp(-odds.clip(-12, 8)))
    return chances
