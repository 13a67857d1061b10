"""Takes away an `else` that follows a jump.

    if (name == null) {                  if (name == null) {
        return NONE;                         return NONE;
    } else {                             }
        …                                …
    }

In a chain, every arm must leave.
"""

from cleave.java.style import after_comments
from cleave.refactorings.rewrites.sites import Replacement, Site, is_short, leaves
from cleave.refactorings.rewrites.writing import carried, unwrapped_after


def drop_else(site: Site) -> Replacement | None:
    if not site.is_if or site.is_else_if or not site.otherwise:
        return None
    arms = list(site.arms)
    last = arms[-1].otherwise
    if not last or not last.statements or not all(leaves(arm.then) for arm in arms):
        return None
    # After a long branch, the `else` shows two alternatives; only less nesting is worth that.
    is_flat = not any(statement.blocks for statement in last.statements)
    if is_flat and not all(is_short(arm.then.statements) for arm in arms):
        return None
    if not site.may_unwrap(last):
        return None
    ends = [after_comments(site.source, arm.then.end) for arm in arms]
    # When nested, an `if` costs more than an `else if`. But only an `if` passes its bindings on.
    if site.block.nesting and not site.bindings(site.then.end, arms[-1].then.start):
        ifs = [carried(site, site.start, ends[-1])]
    else:
        ifs = [
            carried(site, a.start, end, like=site.start) for a, end in zip(arms, ends, strict=True)
        ]
    code = unwrapped_after(site, ifs, last)
    return Replacement("Drop the else after the jump on {lines}", site.end, code)
