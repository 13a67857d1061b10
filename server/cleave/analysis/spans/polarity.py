"""What `true` means for a guard's method. Its name and its call must agree on that."""

import re

from cleave.analysis.spans.model import Span
from cleave.java.body import Block

_FAILURE = re.compile(r"(?:return|yield)\s+(?:false|null|-1)\s*;")
_SUCCESS = re.compile(r"(?:return|yield)\s+true\s*;")
_COMPLAINT = re.compile(r"(?i)log|warn|err|debug|trace|fail|report")


def leaves_on_true(span: Span) -> bool:
    """`if (handle(x)) continue;` where it leaves with its work done; else `if (!isValid(x))`."""
    source = span.method.source
    jumps = {jump.statement for jump in span.jumps if jump.exit == span.leaves_by}
    text = next(source.slice(jump.start, jump.end) for jump in jumps)
    if _SUCCESS.match(text) or _FAILURE.match(text):
        return bool(_SUCCESS.match(text))

    def does_work(block: Block) -> bool:
        work = (source.slice(each.start, each.end) for each in block.statements[:-1])
        return block.kind != "catch" and not all(
            _COMPLAINT.search(w.partition("(")[0]) for w in work
        )

    blocks = [block for statement in span.statements for block in statement.blocks]
    for block in blocks:
        blocks += [inner for statement in block.statements for inner in statement.blocks]
    return all(does_work(block) for block in blocks if jumps.intersection(block.statements))
