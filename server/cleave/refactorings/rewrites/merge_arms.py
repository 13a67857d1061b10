"""Joins neighbouring conditions that lead to the same code.

    if (user == null) {                  if (user == null || user.isLocked()) {
        return;                              return;
    }                                    }
    if (user.isLocked()) {
        return;
    }

They may be arms of one chain, or else `if`s in a row that always leave.
"""

from collections.abc import Iterator
from itertools import islice, takewhile

from cleave.analysis.spans.duplicates import has_identity
from cleave.java import lexer
from cleave.java.conditions import depth, junction
from cleave.java.style import after_comments
from cleave.refactorings.rewrites.sites import Replacement, Site, leaves
from cleave.refactorings.rewrites.writing import body_of, if_head, is_wieldy


def merge_arms(site: Site) -> Replacement | None:
    if not site.is_if or not site.then.statements:
        return None
    run = [site, *takewhile(lambda other: _does_the_same(site, other), _rivals(site))]
    last = run[-1]
    # A comment on one of them would seem to be about them all.
    if last is site or any(each.is_commented for each in run):
        return None
    # Merging only some of a run would look arbitrary.
    previous = site.previous
    if previous and previous.is_if and _does_the_same(previous, site):
        return None
    condition = junction("||", (each.condition for each in run))
    if depth(condition) > 1 or not is_wieldy(site, condition):
        return None
    if site.bindings(site.start, last.then.start):
        return None
    if has_identity(site.method, range(site.then.start, site.then.end)):
        return None
    end = after_comments(site.source, last.then.end)
    wording = "Merge the if on {lines} with those after it that do the same"
    if site.otherwise:
        wording = "Merge the arms that do the same on {lines}"
    return Replacement(wording, end, if_head(site, condition) + body_of(site, site))


def _rivals(site: Site) -> Iterator[Site]:
    """Yields the `if`s that are each tried just when all before them have failed."""
    if site.otherwise:
        yield from islice(site.arms, 1, None)
    elif leaves(site.then):
        other = site.next
        while other and other.is_if and not other.otherwise:
            yield other
            other = other.next


def _does_the_same(one: Site, other: Site) -> bool:
    """Their comments must agree too: one that fits only one of the cases would mislead."""
    if [s.syntax for s in one.then.statements] != [s.syntax for s in other.then.statements]:
        return False
    first, second = (
        arm.source.slice(arm.then.start, after_comments(arm.source, arm.then.end))
        for arm in (one, other)
    )
    return all(read(first) == read(second) for read in (lexer.tokens, lexer.comments))
