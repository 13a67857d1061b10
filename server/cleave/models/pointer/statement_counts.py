"""The numbers that describe each statement of an outline."""

from cleave.analysis.cognitive import cost
from cleave.java.positions import Source
from cleave.models.pointer.outline import Outline, Row

ADDITIVE = (
    *("statements", "calls", "strings", "lambdas", "assignments", "names", "declarations"),
    *("conditionals", "loops", "tries", "jumps", "throws", "blank_before", "comments_before"),
    *("same_shape", "same_text", "same_pair", "seen_before", "like_previous"),
)
"""Of the statement alone, so that they can be summed over nested statements and over spans."""
PLACING = (
    *("lines", "complexity", "depth", "siblings_before", "siblings_after", "bare"),
    *("reads", "writes", "declares", "reads_previous", "dots", "has_value"),
)
COLUMNS = ADDITIVE + PLACING

_FAMILIES = (
    ("local_variable_declaration",),
    ("if_statement", "switch_expression"),
    ("for_statement", "enhanced_for_statement", "while_statement", "do_statement"),
    ("try_statement", "try_with_resources_statement"),
    ("return_statement", "break_statement", "continue_statement", "yield_statement"),
    ("throw_statement",),
)
_FAMILY = {
    kind: tuple(family is other for other in _FAMILIES) for family in _FAMILIES for kind in family
}
_NO_FAMILY = (False,) * len(_FAMILIES)


def statement_counts(outline: Outline) -> list[tuple[int, ...]]:
    """A value of each of `COLUMNS` for each row."""
    body, source = outline.method.body, outline.method.source
    counts = []
    for row, repeats in zip(outline.rows, outline.repeats(), strict=True):
        statement, text = row.statement, row.text
        previous = outline.rows[row.previous].statement
        outer = (1 << statement.first_variable) - 1
        counts.append(
            (
                1,
                text.count(b"("),
                text.count(b'"') // 2,
                text.count(b"->"),
                b" = " in text,
                len(row.names),
                *_FAMILY.get(statement.kind, _NO_FAMILY),
                *(_gap_before(source, row, previous.last_line) if row.depth else (0, 0)),
                *repeats,
                statement.last_line - statement.first_line + 1,
                cost(body.branches_in(statement.start, statement.end)) if statement.blocks else 0,
                row.depth,
                row.position,
                len(row.block.statements) - row.position - 1,
                row.block.bare,
                (statement.mentions & outer).bit_count(),
                (statement.writes & outer).bit_count(),
                statement.next_variable - statement.first_variable,
                (statement.mentions & previous.writes).bit_count(),
                text.count(b"."),
                bool(statement.writes),
            )
        )
    return counts


def _gap_before(source: Source, row: Row, previous_line: int) -> tuple[bool, int]:
    """Whether a blank line stands directly above the statement or its comments, and their lines."""
    above = previous_line if row.position else source.line_at(row.block.start)
    if row.statement.first_line - above <= 1:
        return False, 0
    gap = source.data[source.line_start(above + 1) : source.line_start(row.statement.first_line)]
    lines = gap.splitlines()
    comments = sum(map(bool, map(bytes.strip, lines)))
    return comments < len(lines), comments
