"""Builds a rewrite's change, and has it verified."""

from functools import partial

from cleave.java.model import JavaFile
from cleave.refactorings.changes import Change
from cleave.refactorings.context import Context
from cleave.refactorings.fallback import verified, with_or_without_types
from cleave.refactorings.proposals import Proposal
from cleave.refactorings.rewrites import change_of
from cleave.refactorings.verification import Verified

_NEED_NO_TYPES = frozenset(
    {"guard-clause", "merge-ifs", "drop-else", "else-if", "merge-arms", "return-condition"}
)
"""They only rearrange statements, and negate and join conditions."""


def build_rewrite(proposal: Proposal, file: JavaFile, context: Context) -> Verified:
    """Raises `RefusalError`."""
    change = Change((change_of(proposal, file, context.path),))
    if proposal.kind not in _NEED_NO_TYPES:
        return verified(change, context)
    host = file.method_at(proposal.start)
    assert host is not None
    return with_or_without_types(
        partial(verified, change), file, range(host.start, host.end), context
    )
