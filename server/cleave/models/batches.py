"""Runs a network on tables of different lengths, in batches that need little padding."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cleave.models.runtime import Device, Network

Rows = NDArray[np.int16]

_ROWS_PER_BATCH = 768
_MOST_PADDING = 100
"""Rows that cost about as much as another run."""


def run_on_each(
    network: Network, tables: Sequence[Rows], device: Device
) -> list[tuple[NDArray[Any], ...]]:
    """Each table's share of the outputs, padding included. The network's one input is `rows`."""
    found: dict[int, tuple[NDArray[Any], ...]] = {}
    for batch in _batches(tables):
        outputs = network.run({"rows": padded([tables[i] for i in batch])}, device)
        found.update(zip(batch, zip(*outputs, strict=True), strict=True))
    return [found[index] for index in range(len(tables))]


def padded(tables: Sequence[Rows]) -> NDArray[np.int64]:
    """Rows of zeros fill up the shorter tables."""
    batch = np.zeros((len(tables), max(1, *map(len, tables)), tables[0].shape[1]), np.int64)
    for place, table in zip(batch, tables, strict=True):
        place[: len(table)] = table
    return batch


def _batches(tables: Sequence[Rows]) -> Iterator[list[int]]:
    batch: list[int] = []
    filled = 0
    for index in sorted(range(len(tables)), key=lambda index: len(tables[index])):
        length = len(tables[index])
        rows = (len(batch) + 1) * length
        if batch and (rows > _ROWS_PER_BATCH or rows - filled - length > _MOST_PADDING):
            yield batch
            batch, filled = [], 0
        batch.append(index)
        filled += length
    if batch:
        yield batch
