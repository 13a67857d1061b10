"""Checks that a comparison is turned around only where neither side can be NaN."""

from cleave.java.edits import Edit, apply, placed
from cleave.java.syntax import Binary, Constant, Syntax
from cleave.refactorings.verification.trial import Trial
from cleave.refusals import RefusalError

_ORDERINGS = ("<", "<=", ">", ">=")


def check_comparisons(trial: Trial, moved_tokens: list[tuple[Syntax, Syntax]]) -> None:
    """Raises `RefusalError`."""
    after, carried = (
        trial.file.after,
        {new.parent for _, new in moved_tokens if new.kind in _ORDERINGS},
    )
    operands = [
        operand
        for at in trial.file.written.values()
        for each in after.syntax.find(Binary, at)
        if each.operator in _ORDERINGS and each not in carried
        for operand in each.children
        if not (isinstance(operand, Constant) and "floating" not in operand.kind)
    ]
    if not operands:
        return
    # Only a whole number can be shifted.
    edits = [Edit(each.start, each.start, "((") for each in operands]
    edits += [Edit(each.end, each.end, ") << 0)") for each in operands]
    marks = [at for _, at in placed(edits)]
    for error in trial.among_new_files().compile(apply(after.source, edits)):
        if error.is_error and any(error.start in at for at in marks):
            reason = "a comparison would be turned around that may be one with NaN"
            raise RefusalError("would-change-meaning", reason)
