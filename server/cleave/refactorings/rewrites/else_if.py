"""Makes an `else` that holds only an `if` part of the chain.

    } else {                             } else if (isLate) {
        if (isLate) {                        …
            …                            }
        }
    }

The inner `if` may have arms of its own.
"""

from cleave.java import lexer
from cleave.refactorings.rewrites.sites import Replacement, Site
from cleave.refactorings.rewrites.writing import carried


def else_if(site: Site) -> Replacement | None:
    otherwise = site.otherwise
    if not otherwise or otherwise.kind != "else" or len(otherwise.statements) != 1:
        return None
    inner = site.at(otherwise)
    if not inner.is_if or _mirrors(site, inner):
        return None
    keyword = next(site.syntax.tokens(range(site.then.end, otherwise.start)))
    if lexer.comments(site.source.slice(keyword.end, inner.start)):
        return None
    code = carried(site, site.start, keyword.end, like=site.chain_start)
    code += " " + carried(site, inner.start, inner.end)
    return Replacement(
        "Turn the else that holds only an if on {lines} into else if", site.end, code
    )


def _mirrors(site: Site, inner: Site) -> bool:
    """Tells whether both branches make a choice of their own, so that the nesting shows a table."""
    statements = site.then.statements
    return len(statements) == 1 and statements[0].kind == inner.statement.kind
