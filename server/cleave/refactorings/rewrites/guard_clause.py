"""Deals with the lesser case first and leaves, so that the main one is not nested.

    for (Item item : items) {            for (Item item : items) {
        if (item.isDue()) {                  if (!item.isDue()) {
            …                                    continue;
        }                                    }
    }                                        …
                                         }

The lesser case may also be a short `else`, a short first branch, or the jump after the `if`.
"""

from collections.abc import Sequence

from cleave.java.body import Block, Statement
from cleave.java.conditions import negated
from cleave.java.snippets import Snippet, joined
from cleave.java.style import after_comments
from cleave.java.syntax import Constant, Leave, Name
from cleave.refactorings.rewrites.sites import Replacement, Site, is_short, leaves, returned
from cleave.refactorings.rewrites.writing import (
    braced,
    carried,
    content,
    guarded,
    if_head,
    is_wieldy,
    newline,
)

_LINES_WORTH_A_GUARD = 5
_PLAIN_STATEMENTS_WORTH_A_GUARD = 5


def guard_clause(site: Site) -> Replacement | None:
    if not site.is_if or site.is_else_if:
        return None
    if site.otherwise and is_short(site.then.statements):
        return _leaving_first_branch(site, site.otherwise)
    # A comment on the `if` may well state its condition.
    if not _is_main(site.then) or site.is_commented or not site.may_unwrap(site.then):
        return None
    opposite, lesser = negated(site.condition), _lesser_case(site)
    if lesser is None or not is_wieldy(site, opposite):
        return None
    jump, end = lesser
    code = _followed_by(site, guarded(site, if_head(site, opposite), jump), site.then)
    return Replacement("Invert the if on {lines} into a guard clause", end, code)


def _lesser_case(site: Site) -> tuple[Snippet, int] | None:
    """Gives the guard's body, and the end of the code that the rewrite replaces."""
    finish, following = _finish(site), site.following
    if otherwise := site.otherwise:
        if not is_short(otherwise.statements) or not (leaves(otherwise) or finish):
            return None
        ending = "" if leaves(otherwise) else newline(site, 1) + finish
        return content(site, otherwise, 1) + ending, site.end
    if not following:
        return (Snippet(finish), site.end) if finish else None
    if not is_short(following) or not leaves(following[-1]):
        return None
    if any(statement.kind.endswith("_declaration") for statement in following):
        return None  # which a later `case` may use
    end = after_comments(site.source, following[-1].end)
    jump = carried(site, following[0].start, end, 1)
    if leaves(site.then):
        return None if _is_failure(site, site.then.statements) else (jump, end)
    is_repeatable = _is_trivial(site, following[0]) and end == following[0].end
    return (jump, site.end) if is_repeatable else None


def _leaving_first_branch(site: Site, otherwise: Block) -> Replacement | None:
    finish = _finish(site)
    if not finish or leaves(site.then) or otherwise.kind != "else" or not _is_main(otherwise):
        return None
    head = carried(site, site.start, site.syntax.children[0].end)
    guard = head + braced(site, content(site, site.then, 1) + newline(site, 1) + finish)
    wording = "Turn the if on {lines} into a guard clause"
    return Replacement(wording, site.end, _followed_by(site, guard, otherwise))


def _followed_by(site: Site, guard: Snippet, main: Block) -> Snippet:
    rest = content(site, main)
    has_paragraphs = any(not line.strip() for line in rest.text.splitlines())
    return joined(site.layout.newline * has_paragraphs + newline(site), [guard, rest])


def _finish(site: Site) -> str:
    """Gives the jump that means the same as reaching the end of the site, if there is one."""
    kind = "" if site.following else site.block.kind
    may_return = kind == "method" and site.method.kind in ("method", "constructor")
    return "continue;" if kind == "loop" else "return;" if may_return or kind == "lambda" else ""


def _is_main(block: Block) -> bool:
    """Tells whether it is big enough to gain from losing a level."""
    statements = block.statements
    if block.bare or not any(statement.blocks for statement in statements):
        return len(statements) >= _PLAIN_STATEMENTS_WORTH_A_GUARD
    return statements[-1].last_line - statements[0].first_line + 1 >= _LINES_WORTH_A_GUARD


def _is_failure(site: Site, statements: Sequence[Statement]) -> bool:
    """Tells whether they end as a guard clause does, so that the `if` is one already."""
    last = site.method.syntax_of(statements[-1])
    value = returned(last)
    return last.kind == "throw_statement" or bool(value and value.kind in ("null_literal", "false"))


def _is_trivial(site: Site, jump: Statement) -> bool:
    code = site.method.syntax_of(jump)
    if not isinstance(code, Leave) or code.kind != "return_statement":
        return False
    return (
        code.value is None or isinstance(code.value, Constant | Name) or code.value.kind == "this"
    )
