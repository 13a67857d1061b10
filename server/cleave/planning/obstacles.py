"""Says what keeps a method from being split well enough."""

from collections.abc import Sequence

from cleave.analysis.cognitive import cost
from cleave.analysis.flow import flows
from cleave.analysis.spans.model import Span
from cleave.analysis.spans.runs import Run
from cleave.analysis.spans.verdicts import judge
from cleave.java.model import Method
from cleave.models.pointer.choices import MOST_PARAMETERS

NO_GOOD_PART = "no further part of it would make a good method"
_WORTH_NAMING = 4


def obstacle(method: Method, cuts: Sequence[Span]) -> str:
    """Names the most complex statement that cannot move, and why."""
    found = []
    for flow in flows(method):
        for index, statement in enumerate(flow.block.statements):
            points = cost(method.body.branches_in(statement.start, statement.end))
            is_cut = any(cut.start <= statement.start and statement.end <= cut.end for cut in cuts)
            if points >= _WORTH_NAMING and not is_cut and flow.block.kind != "labeled":
                run = Run.of(method, flow, index, index)
                if reason := _reason(run):
                    lines = f"lines {statement.first_line}–{statement.last_line}"
                    found.append((points, f"{lines} cannot move, since {reason}"))
    return max(found)[1] if found else NO_GOOD_PART


def _reason(run: Run) -> str:
    verdict = judge(run)
    if not isinstance(verdict, Span):
        return verdict.explain(run.method)
    count = verdict.inputs.bit_count()
    return f"it would need {count} parameters" if count > MOST_PARAMETERS else ""
