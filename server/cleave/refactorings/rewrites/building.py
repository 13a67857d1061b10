"""Builds a rewrite's change, and has it verified."""

from cleave.java.model import JavaFile
from cleave.refactorings.changes import Change
from cleave.refactorings.context import Context
from cleave.refactorings.proposals import Proposal
from cleave.refactorings.rewrites import change_of
from cleave.refactorings.verification import Verified, verify


def build_rewrite(proposal: Proposal, file: JavaFile, context: Context) -> Verified:
    """Raises `RefusalError`."""
    return verify(Change((change_of(proposal, file, context.path),)), context.compiler)
