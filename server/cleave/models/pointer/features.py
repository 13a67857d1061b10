"""The pointer network's input. Training builds it with the same code."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cleave.analysis.spans.model import Span
from cleave.models.pointer.outline import Outline
from cleave.models.pointer.span_counts import flow_counts, sharing_counts, sibling_counts
from cleave.models.pointer.statement_counts import statement_counts

_LARGEST_COUNT = 255


class Features(NamedTuple):
    """Of one method, or of several end to end."""

    symbols: NDArray[np.int16]
    counts: NDArray[np.uint8]
    links: NDArray[np.int32]
    """These three have a row per statement."""
    bounds: NDArray[np.int32]
    """The rows of each span's first statement, last statement and signature."""
    span_counts: NDArray[np.uint8]


def features_of(spans: Sequence[Span]) -> Features:
    """For one or more runs of statements of a single method."""
    outline = Outline(spans[0].method)
    row_of = {row.statement: number for number, row in enumerate(outline.rows)}
    links = _table(outline.links())
    bounds = _table(
        [
            (row_of[siblings[span.first]], row_of[siblings[span.last]], 0)
            for span in spans
            for siblings in [span.flow.block.statements]
        ]
    )
    counts, ends = _table(statement_counts(outline)), bounds[:, :2]
    span_counts = np.hstack(
        [
            _table(flow_counts(spans)),
            sharing_counts(outline, links, ends),
            sibling_counts(counts, links, ends),
        ]
    )
    symbols = _table(outline.symbols()).astype(np.int16)
    return Features(symbols, _capped(counts), links, bounds, _capped(span_counts))


def joined(methods: Sequence[Features]) -> Features:
    """A batch needs no padding: its methods only have to point at their own rows."""
    symbols, counts, links, bounds, span_counts = map(np.concatenate, zip(*methods, strict=True))
    rows = [len(method.links) for method in methods]
    offsets = np.cumsum([0, *rows[:-1]], dtype=np.int32)[:, None]
    links += offsets.repeat(rows, axis=0)
    bounds += offsets.repeat([len(method.bounds) for method in methods], axis=0)
    return Features(symbols, counts, links, bounds, span_counts)


def _table(rows: Sequence[tuple[int, ...]]) -> NDArray[np.int32]:
    return np.fromiter(chain.from_iterable(rows), np.int32).reshape(len(rows), -1)


def _capped(counts: NDArray[np.number]) -> NDArray[np.uint8]:
    return np.asarray(np.minimum(counts, _LARGEST_COUNT), np.uint8)
