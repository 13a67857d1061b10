"""Joins the conditions of `if`s that hold nothing but each other.

    if (user != null) {                  if (user != null && user.isActive()) {
        if (user.isActive()) {               greet(user);
            greet(user);                 }
        }
    }

None of them may have an `else`.
"""

from cleave.java.conditions import junction
from cleave.java.snippets import Snippet, joined
from cleave.refactorings.rewrites.sites import Replacement, Site
from cleave.refactorings.rewrites.writing import (
    body_of,
    braced,
    carried,
    content,
    if_head,
    is_wieldy,
    newline,
)


def merge_ifs(site: Site) -> Replacement | None:
    if not site.is_if or site.otherwise or not site.lone_if:
        return None
    last, condition, above = site, site.condition, list[Snippet]()
    while inner := last.lone_if:
        # An assignment is easily missed on the right of `&&`.
        if inner.statement.condition and inner.statement.condition.writes:
            break
        longer = junction("&&", [condition, inner.condition])
        bindings = site.bindings(site.start, inner.then.start)
        if not is_wieldy(site, longer) or len(set(bindings)) < len(bindings):
            break
        # One comment can stand for the whole, but two would run together.
        if inner.is_commented:
            if above or site.is_else_if or site.is_commented:
                break
            comments = site.source.data[last.then.start + 1 : inner.start]
            start = inner.start - len(comments.lstrip())
            above = [carried(site, start, start + len(comments.strip()), like=inner.start)]
        last, condition = inner, longer
    if last is site:
        return None
    needs_braces = last.then.bare and not site.then.bare
    body = braced(site, content(site, last.then, 1)) if needs_braces else body_of(site, last)
    code = joined(newline(site), [*above, if_head(site, condition) + body])
    return Replacement("Merge the nested ifs on {lines}", site.end, code)
