"""Joins the conditions of `if`s that hold nothing but each other.

if (user != null) {                  if (user != null && user.isActive()) {
    if (user.isActive()) {               greet(user);
        greet(user);                 }
    }
}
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
    if not site.is_if or site.otherwise:
        return None
    last, condition, above = site, site.condition, list[Snippet]()
    while inner := _only_if_in(last):
        longer = junction("&&", [condition, inner.condition])
        bindings = site.bindings(site.start, inner.then.start)
        if not is_wieldy(site, longer) or len(set(bindings)) < len(bindings):
            break
        # One comment can stand for the whole, but two would run together.
        if inner.is_commented:
            if above or site.is_else_if or site.is_commented:
                break
            comments = site.method.syntax.comments(range(last.then.start, inner.start))
            above = [carried(site, c.start, c.end) for c in comments]
        last, condition = inner, longer
    if last is site:
        return None
    needs_braces = last.then.bare and not site.then.bare
    body = braced(site, content(site, last.then, 1)) if needs_braces else body_of(site, last)
    code = joined(newline(site), [*above, if_head(site, condition) + body])
    return Replacement("Merge the nested ifs on {lines}", site.end, code)


def _only_if_in(outer: Site) -> Site | None:
    if len(outer.then.statements) != 1:
        return None
    inner = outer.at(outer.then)
    if not inner.is_if or inner.otherwise or not inner.then.statements:
        return None
    # An assignment is easily missed on the right of `&&`.
    test = inner.statement.condition
    return None if test and test.writes else inner
