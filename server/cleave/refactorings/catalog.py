"""Every refactoring, by the kind of its proposals."""

from collections.abc import Callable, Mapping
from functools import partial
from typing import NamedTuple

from cleave.java.model import JavaFile
from cleave.refactorings.context import Context
from cleave.refactorings.extract_method.building import extract_method
from cleave.refactorings.extract_method.proposals import propose_extraction
from cleave.refactorings.proposals import Kind, Proposal, Request
from cleave.refactorings.rewrites import REWRITES, propose_rewrite
from cleave.refactorings.rewrites.building import build_rewrite
from cleave.refactorings.verification import Verified


class Refactoring(NamedTuple):
    """Both functions raise `RefusalError`."""

    propose: Callable[[JavaFile, Request], Proposal]
    build: Callable[[Proposal, JavaFile, Context], Verified]


REFACTORINGS: Mapping[Kind, Refactoring] = {
    "extract-method": Refactoring(propose_extraction, extract_method),
    **{kind: Refactoring(partial(propose_rewrite, kind), build_rewrite) for kind in REWRITES},
}
