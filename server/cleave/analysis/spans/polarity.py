"""What `true` means for a guard's method. Its name and its call must agree on that."""

from collections.abc import Iterator

from cleave.analysis.early_exits import FAILURES, literal_of, only_reports
from cleave.analysis.spans.model import Span
from cleave.java.body import Block, Statement


def leaves_on_true(span: Span) -> bool:
    """Tells whether it leaves with its work done, as in `if (handle(x)) continue;`.

    Otherwise the call reads `if (!isValid(x))`.
    """
    method = span.method
    value = next(literal_of(method, j.statement) for j in span.jumps if j.exit == span.leaves_by)
    if value == "true" or value in FAILURES:
        return value == "true"
    return all(
        block.kind != "catch" and not all(only_reports(method, s) for s in block.statements[:-1])
        for _, block in leaving_blocks(span)
    )


def leaving_blocks(span: Span) -> Iterator[tuple[Statement, Block]]:
    """Yields the blocks that end with a jump that the caller repeats, each after its owner."""
    jumps = {jump.statement for jump in span.jumps if jump.exit == span.leaves_by}
    owners = list(span.statements)
    for owner in owners:
        for block in owner.blocks:
            owners += block.statements
            if jumps.intersection(block.statements):
                yield owner, block
