"""Chooses groups of members at random, so that the checks see more than a model would propose."""

from random import Random

from cleave.analysis.moving.design import Design, feasible_part
from cleave.java.classes import JavaClass

_TRIES = 8


def random_design(class_: JavaClass, random: Random) -> Design | None:
    """Takes a few methods, some of those that they call, and most of the fields that they use."""
    found = None
    for _ in range(_TRIES if class_.methods else 0):
        first = random.randrange(len(class_.methods))
        group = set(class_.methods[first : first + random.randint(1, 3)])
        for _ in range(2):
            group |= {called for m in group for called in m.calls if random.random() < 0.6}
        used = {field for member in group for field in member.reads | member.writes}
        own = {
            field
            for field in used
            if group.issuperset(u for u in class_.users_of(field) if u.kind == "method")
        }
        group |= own | {field for field in used if random.random() < 0.25}
        found = feasible_part(class_, group) or found
        # Groups with fields of their own are the rarest, and have most that can go wrong.
        if found and (_has_state(found) or random.random() < 0.3):
            break
    return found


def _has_state(design: Design) -> bool:
    return any(not field.is_static for field in design.fields)


def shape_of(design: Design) -> str:
    holding = design.holding
    traits = ["own fields"] * _has_state(design) + ["shared fields"] * bool(holding.copied)
    return " + ".join([holding.kind, *traits, *["host"] * holding.needs_host])
