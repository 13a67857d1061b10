"""The numbers that describe each span, beyond those of its statements."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from cleave.analysis.spans.model import Span
from cleave.models.pointer import statement_counts
from cleave.models.pointer.outline import Outline

_SHAPES = ("returning", "leaving", "guard", "record")
FLOW = (
    *(
        "lines",
        "lines_before",
        "lines_after",
        "siblings",
        "inputs",
        "outputs",
        "scratch",
        "redeclared",
        "kept",
        "exits",
    ),
    *("parameter_inputs", "inputs_dying", "inputs_from_previous", "inputs_just_made"),
    *("outputs_declared", "outputs_passed_in", "outputs_from_first", "outputs_from_last"),
    *("outputs_read_next", "outputs_only_read_next", "next_reads_inputs", *_SHAPES),
)
_SHARING = tuple(
    f"{kind}_{relation}"
    for relation in (
        "used",
        "private",
        "earlier",
        "later",
        "previous",
        "next",
        "first",
        "last",
        "repeated",
    )
    for kind in ("variables", "names")
)
_OF_SIBLINGS = (
    *("declarations", "conditionals", "loops", "blank_before", "comments_before"),
    *("like_previous", "reads_previous", "complexity"),
)
COLUMNS = FLOW + _SHARING + _OF_SIBLINGS

_SIBLING_COLUMNS = [statement_counts.COLUMNS.index(column) for column in _OF_SIBLINGS]
# What relates the first statement to the one before it lies outside the span.
_COUNTS_FIRST = np.array([not name.endswith(("_before", "_previous")) for name in _OF_SIBLINGS])
_SHAPE_FLAGS = {shape: tuple(shape == other for other in _SHAPES) for shape in ("plain", *_SHAPES)}
# Past this many, names share columns, which keeps the work linear in the method's size.
_NAME_COLUMNS = 192


def flow_counts(spans: Sequence[Span]) -> list[tuple[int, ...]]:
    """How values pass in and out of each span."""
    method, counts = spans[0].method, []
    for span in spans:
        flow, inputs, outputs = span.flow, span.inputs, span.outputs
        siblings, after = flow.block.statements, span.last + 1
        first, last = siblings[span.first], siblings[span.last]
        made_before = siblings[span.first - 1].writes if span.first else 0
        read_next = siblings[after].mentions if after < len(siblings) else 0
        dying = inputs & ~flow.live[after]
        counts.append(
            (
                span.last_line - span.first_line + 1,
                span.first_line - method.first_line,
                method.last_line - span.last_line,
                after - span.first,
                inputs.bit_count(),
                outputs.bit_count(),
                span.scratch.bit_count(),
                span.redeclared.bit_count(),
                len(span.kept),
                len(span.exits),
                (inputs & method.body.parameters).bit_count(),
                dying.bit_count(),
                (inputs & made_before).bit_count(),
                (dying & made_before).bit_count(),
                (outputs >> first.first_variable).bit_count(),
                (outputs & inputs).bit_count(),
                (outputs & first.writes).bit_count(),
                (outputs & last.writes).bit_count(),
                (outputs & read_next).bit_count(),
                (outputs & read_next & ~flow.live[after + 1]).bit_count() if read_next else 0,
                (inputs & read_next).bit_count(),
                *_SHAPE_FLAGS[span.shape],
            )
        )
    return counts


def sibling_counts(
    counts: NDArray[np.int32], links: NDArray[np.int32], bounds: NDArray[np.int32]
) -> NDArray[np.int32]:
    """Sums over each span's own statements, without those nested in them."""
    by_owner = np.argsort(links[:, 2], kind="stable")
    place = np.argsort(by_owner)
    values = counts[:, _SIBLING_COLUMNS]
    totals = values[by_owner].cumsum(0, dtype=np.int32)[place]
    first, last = bounds.T
    sums: NDArray[np.int32] = totals[last] - totals[first] + values[first] * _COUNTS_FIRST
    return sums


def sharing_counts(
    outline: Outline, links: NDArray[np.int32], bounds: NDArray[np.int32]
) -> NDArray[np.float32]:
    """How many of each span's variables, and of its other names, stand in the code around it."""
    uses, kinds = _uses(outline)
    previous, following, _, end = links.T
    first, last = bounds.T
    before, through = uses[first], uses[end[last]]
    inside = through - before
    own = uses[end] - uses[:-1]
    own[0] = 0
    earlier, later = before > 0, through < uses[-1]
    relations = np.stack(
        [
            inside > 0,
            ~(earlier | later),
            earlier,
            later,
            own[previous[first]] > 0,
            own[following[last]] > 0,
            (own[first] > 0) & (inside > own[first]),
            (own[last] > 0) & (inside > own[last]),
            inside > 1,
        ]
    )
    relations &= relations[0]
    return np.hstack([relation.astype(np.float32) @ kinds for relation in relations])


def _uses(outline: Outline) -> tuple[NDArray[np.int16], NDArray[np.float32]]:
    """How many rows before each row use each name, and whether that is a variable or not."""
    columns: dict[bytes, int] = {}
    rows = [number + 1 for number, names in enumerate(outline.names) for _ in names]
    used = [columns.setdefault(name, len(columns)) for names in outline.names for name in names]
    width = min(len(columns), _NAME_COLUMNS) or 1
    uses = np.zeros((len(outline.rows) + 1, width), np.int16)
    uses[rows, np.array(used, np.intp) % width] = 1
    kinds = np.zeros((width, 2), np.float32)
    kinds[: len(columns), 0] = [name in outline.variables for name in columns][:width]
    kinds[:, 1] = 1 - kinds[:, 0]
    return uses.cumsum(0, dtype=np.int16), kinds
