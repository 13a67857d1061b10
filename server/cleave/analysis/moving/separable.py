"""Picks the groups of methods that could leave a class without taking much of it along."""

from collections.abc import Collection, Iterable, Iterator

from cleave.analysis.classes import own_fields
from cleave.analysis.cores import Core, lines_of
from cleave.analysis.moving.construction import is_assigned
from cleave.analysis.moving.design import Design, feasible_part
from cleave.java.classes import Member

_LARGEST_SHARE = 0.6
_LEAST_PRIVATE = 0.5
_MOST_CALLERS = 2
_MOST_CALLBACKS = 2
_MOST_SHARED = 7


def design_for(methods: Collection[Member]) -> Design | None:
    """Takes along the fields that only they need, and that can go."""
    return feasible_part(next(iter(methods)).owner, [*methods, *own_fields(methods)])


def separable(cores: Iterable[Core]) -> list[Design]:
    """Tries each core alone, and with its callers. Only a likely one has the whole class read."""
    groups = (g for core in cores if _is_likely(core.methods) for g in _around(core))
    designs = map(design_for, filter(_is_likely, dict.fromkeys(groups)))
    return [design for design in designs if design and _stands_alone(design)]


def _around(core: Core) -> Iterator[frozenset[Member]]:
    yield core.methods
    host = next(iter(core.methods)).owner
    callers = {user for head in host.named(core.head) for user in host.users_of(head)}
    group = core.methods | callers
    if len(callers - core.methods) <= _MOST_CALLERS and all(
        each.kind == "method" and each.calls <= group for each in callers
    ):
        yield group


def _is_likely(group: frozenset[Member]) -> bool:
    """A method that is not private leaves a delegate, so the class offers as much as before."""
    host = next(iter(group)).owner
    if (
        lines_of(group) > _LARGEST_SHARE * lines_of(host.methods)
        or sum(method.is_private for method in group) < _LEAST_PRIVATE * len(group)
        or any(method.name == "main" for method in group)
    ):
        return False
    needed = set[str]()
    for method in sorted(group, key=lambda method: method.index):
        needed.update(each.name for each in method.used - group if _ties_to_host(each, group))
        if len(needed) > _MOST_CALLBACKS:
            return False
    return True


def _ties_to_host(member: Member, group: Collection[Member]) -> bool:
    """It is a method of the host's object, or a variable that another method assigns."""
    if member.is_static or member.kind != "field":
        return member.kind == "method" and not member.is_static
    if member.is_final or not member.is_private:
        return not member.is_final
    host = member.owner
    targets = (name for name in host.syntax.body.names(member.name) if is_assigned(name))
    users = filter(None, (host.member_at(name.start) for name in targets))
    return any(user.kind == "method" and user not in group for user in users)


def _stands_alone(design: Design) -> bool:
    needed = {link.mention.name for link in design.links if design.route(link) == "object"}
    shared = len(design.widened) + len(design.holding.copied)
    return len(needed) <= _MOST_CALLBACKS and shared <= _MOST_SHARED
