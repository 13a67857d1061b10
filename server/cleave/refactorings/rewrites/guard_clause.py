"""Deals with the lesser case first and leaves, so that the main one is not nested.

    for (Item item : items) {            for (Item item : items) {
        if (item.isDue()) {                  if (!item.isDue()) {
            …                                    continue;
        }                                    }
    }                                        …
                                         }

The lesser case may also be a short `else`, a short first branch, or the jump after the `if`.
`if`s that hold only each other become one guard clause each.
"""

from collections.abc import Iterator, Sequence

from cleave.java import lexer
from cleave.java.body import Block, Statement
from cleave.java.conditions import Junction, negated, terms
from cleave.java.snippets import Snippet
from cleave.java.style import after_comments
from cleave.java.syntax import Binary, Constant, Name, Unary
from cleave.refactorings.rewrites.sites import Replacement, Site, is_short, leaves, returned
from cleave.refactorings.rewrites.writing import (
    braced,
    carried,
    content,
    guarded,
    if_head,
    is_wieldy,
    newline,
    unwrapped_after,
)

_LINES_WORTH_A_GUARD = 5
_PLAIN_STATEMENTS_WORTH_A_GUARD = 5


def guard_clause(site: Site) -> Replacement | None:
    if not site.is_if or site.is_else_if:
        return None
    if site.otherwise and is_short(site.then.statements):
        return _leaving_first_branch(site, site.otherwise)
    if not _is_main(site.then) or not (lesser := _lesser_case(site)):
        return None
    if site.continues_a_series or not _may_invert(site, site) or not _outweighs_what_precedes(site):
        return None
    jump, end = lesser
    ifs = [site] if site.otherwise else list(_nested_ifs(site))
    if len(ifs) > 1 and site.next and leaves(ifs[-1].then):
        end = site.next.end  # Nothing reaches the repeated jump any more.
    guards = [guarded(site, if_head(site, negated(each.condition)), jump) for each in ifs]
    wording = "the if on {lines} into a guard clause"
    if len(ifs) > 1:
        wording = "the nested ifs on {lines} into guard clauses"
    is_debatable = (
        _hides_a_choice(site, site.otherwise)
        or _returns_result_unset(site)
        or any(map(_is_a_double_negative, ifs))
    )
    code = unwrapped_after(site, guards, ifs[-1].then)
    return Replacement(f"Invert {wording}", end, code, is_debatable)


def _hides_a_choice(site: Site, lesser: Block | None) -> bool:
    """A `continue` reads as "skip this", which is wrong after other work or before a test."""
    if site.block.kind != "loop" or (lesser and leaves(lesser)):
        return False
    loop = site.method.syntax.at(site.block.start, site.block.end).parent
    return lesser is not None or (loop is not None and loop.kind == "do_statement")


def _returns_result_unset(site: Site) -> bool:
    """As in `T result = null; if (…) { result = …; } return result;`."""
    value = returned(site.method.syntax_of(site.following[0])) if site.following else None
    written = site.method.body.among(site.statement.writes)
    return value is not None and any(variable.name == value.text for variable in written)


def _is_a_double_negative(site: Site) -> bool:
    """As `!a && !b` is, for `a || b`."""
    opposite = negated(site.condition)
    negations = (t for t in terms(opposite) if t.is_negated and not isinstance(t.code, Binary))
    return isinstance(opposite, Junction) and opposite.operator == "&&" and len(list(negations)) > 1


def _may_invert(site: Site, one: Site) -> bool:
    """Asks about the site's own `if`, or one in it. A comment on that may state its condition."""
    if not _is_main(one.then) or one.is_commented:
        return False
    return is_wieldy(site, negated(one.condition)) and site.may_unwrap(one.then)


def _outweighs_what_precedes(site: Site) -> bool:
    """The last of several steps is no main case, and a jump would skip any step added after it."""
    if site.otherwise or leaves(site.then):
        return True
    earlier = (site.at(site.block, index) for index in range(site.index))
    steps = [each.statement for each in earlier if not (each.is_if and leaves(each.then))]
    return sum(map(_lines, steps)) <= _lines(site.statement)


def _lines(statement: Statement) -> int:
    return statement.last_line - statement.first_line + 1


def _nested_ifs(site: Site) -> Iterator[Site]:
    """Yields the site, and the `if`s that are all there is to it, while they can be inverted."""
    outer = site
    yield outer
    while (inner := outer.lone_if) and _may_invert(site, inner):
        trailing = lexer.comments(site.source.slice(inner.statement.end, outer.then.end))
        if trailing or _is_failure(site, inner.then.statements):
            break
        yield (outer := inner)


def _lesser_case(site: Site) -> tuple[Snippet, int] | None:
    """Gives the guard's body, and the end of the code that the rewrite replaces."""
    finish = _finish(site)
    if otherwise := site.otherwise:
        if not is_short(otherwise.statements) or not (leaves(otherwise) or finish):
            return None
        ending = "" if leaves(otherwise) else newline(site, 1) + finish
        return content(site, otherwise, 1) + ending, site.end
    if _is_failure(site, site.then.statements):
        return None
    if site.following:
        return _following_jump(site, site.following)
    return (Snippet(finish), site.end) if finish else None


def _following_jump(site: Site, following: list[Statement]) -> tuple[Snippet, int] | None:
    """Moves it if only a false condition leads there, and else repeats it if it is trivial."""
    if not is_short(following) or not leaves(following[-1]):
        return None
    if any(statement.kind.endswith("_declaration") for statement in following):
        return None  # which a later `case` may use
    end = after_comments(site.source, following[-1].end)
    start = end - len(site.source.data[site.end : end].lstrip())
    jump = carried(site, start, end, 1, like=following[0].start)
    if leaves(site.then):
        return jump, end
    is_repeatable = _is_trivial(site, following[0]) and not lexer.comments(jump.text)
    return (jump, site.end) if is_repeatable else None


def _leaving_first_branch(site: Site, otherwise: Block) -> Replacement | None:
    finish = _finish(site)
    if not finish or leaves(site.then) or otherwise.kind != "else" or not _is_main(otherwise):
        return None
    if site.continues_a_series:
        return None
    head = carried(site, site.start, site.syntax.children[0].end)
    guard = head + braced(site, content(site, site.then, 1) + newline(site, 1) + finish)
    wording = "Turn the if on {lines} into a guard clause"
    code = unwrapped_after(site, [guard], otherwise)
    return Replacement(wording, site.end, code, _hides_a_choice(site, site.then))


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
    value = returned(site.method.syntax_of(jump))
    if value is None:
        return jump.kind == "return_statement"
    value = value.operand if isinstance(value, Unary) else value
    return isinstance(value, Constant | Name) or value.kind == "this"
