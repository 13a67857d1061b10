"""The rewrites that simplify a method where it stands. Finding them needs no compiler.

Each has a module with a function that takes a `Site`, and gives a `Replacement` if it applies.
"""

from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from pathlib import Path

from cleave.analysis.cognitive import cost
from cleave.java import lexer
from cleave.java.edits import Edit
from cleave.java.model import JavaFile, Method, TooComplexError
from cleave.java.outline import parse
from cleave.java.style import Layout, layout_of
from cleave.refactorings.changes import FileChange, Move
from cleave.refactorings.proposals import Kind, Proposal, Request
from cleave.refactorings.rewrites.drop_else import drop_else
from cleave.refactorings.rewrites.else_if import else_if
from cleave.refactorings.rewrites.guard_clause import guard_clause
from cleave.refactorings.rewrites.habits import Habits, habits_of
from cleave.refactorings.rewrites.merge_arms import merge_arms
from cleave.refactorings.rewrites.merge_ifs import merge_ifs
from cleave.refactorings.rewrites.return_condition import return_condition
from cleave.refactorings.rewrites.sites import Replacement, Site, sites_in
from cleave.refactorings.rewrites.switch import switch
from cleave.refusals import RefusalError

REWRITES: Mapping[Kind, Callable[[Site], Replacement | None]] = {
    "guard-clause": guard_clause,
    "merge-ifs": merge_ifs,
    "drop-else": drop_else,
    "else-if": else_if,
    "merge-arms": merge_arms,
    "return-condition": return_condition,
    "switch": switch,
}
# Neither whether a rewrite applies nor its gain depends on style, and a file's is slow to read.
_ANY_LAYOUT = Layout("\n", "    ", 100, False, False, "")
_ANY_HABITS = Habits("braced", False, True, True)


def rewrites_of(method: Method) -> list[Proposal]:
    """Finds every rewrite, in source order. They may overlap. Raises `TooComplexError`."""
    sites = sites_in(method, _ANY_LAYOUT, _ANY_HABITS)
    return [found for site in sites for kind in REWRITES if (found := _proposal(kind, site))]


def propose_rewrite(kind: Kind, file: JavaFile, request: Request) -> Proposal:
    """Finds the rewrite of a statement that starts on the first line. Raises `RefusalError`."""
    start = request.offsets.start
    line = file.source.line_at(start)
    for site in _sites_at(file, range(start, file.source.line_end(line)), None):
        if found := _proposal(kind, site):
            return found
    raise RefusalError("not-statements", f"no {kind} rewrite fits a statement on line {line}")


def edits_of(proposal: Proposal, file: JavaFile, path: Path) -> list[Edit]:
    """Gives the edits, which no compiler has seen yet. Raises `RefusalError`."""
    return list(change_of(proposal, file, path).edits)


def change_of(proposal: Proposal, file: JavaFile, path: Path) -> FileChange:
    """Judges it anew, since a proposal may have been anywhere meanwhile. Raises `RefusalError`."""
    for site in _sites_at(file, range(proposal.start, proposal.start + 1), path):
        if found := _replacement(proposal.kind, site):
            edit = Edit(site.start, found.end, found.code.text)
            move = Move(found.code.kept, edit)
            return FileChange(path, file, (edit,), moves=(move,), reshaped=(site.chain_start,))
    raise RefusalError("stale-step", f"the {proposal.kind} rewrite no longer fits the code")


def _sites_at(file: JavaFile, starts: range, path: Path | None) -> Iterator[Site]:
    for method in file.methods:
        if method.start < starts.stop and starts.start < method.end:
            with suppress(TooComplexError):
                sites = sites_in(method, layout_of(method, path), habits_of(file.source.whole))
                yield from (site for site in sites if site.start in starts)


def _proposal(kind: Kind, site: Site) -> Proposal | None:
    if (found := _replacement(kind, site)) and (gain := _gain(site, found)) >= 0:
        # It may take in later statements, so that rewrites which do not overlap are independent.
        taken = (each.end for each in site.following if each.end <= found.end)
        return Proposal(
            kind,
            site.start,
            max(taken, default=site.statement.end),
            wording=found.wording,
            gain=gain,
            is_debatable=found.is_debatable,
        )
    return None


def _replacement(kind: Kind, site: Site) -> Replacement | None:
    """Lets no rewrite lose a comment, or put one in front of code."""
    found = REWRITES[kind](site)
    if found is None or site.method.has_disguised_names:
        return None
    if any(variable.is_closed_by_lombok for variable in site.method.body.variables):
        return None
    old, new = site.source.slice(site.start, found.end), found.code.text
    if _words(lexer.comments(old)) - _words(lexer.comments(new)):
        return None
    rest = site.source.slice(found.end, site.source.line_end(site.source.line_at(found.end)))
    return None if rest.strip() and lexer.tokens(f"{new} x")[-1] != "x" else found


def _words(comments: list[str]) -> set[tuple[str, ...]]:
    return {tuple(comment.split()) for comment in comments}


def _gain(site: Site, replacement: Replacement) -> int:
    """Measures the new code alone, which is far quicker than measuring its method again."""
    chain = "if (a) {} else " * site.is_else_if
    alone = parse(f"class A {{ void a() {{ {chain}{replacement.code.text}\n}} }}")
    new = alone.methods[0].body.branches[site.is_else_if :]
    old = site.method.body.branches_in(site.start, replacement.end)
    return cost(old) - cost(new, unnested_by=-site.block.nesting)
