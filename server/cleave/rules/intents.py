"""Groups a method's statements into intents, and measures how far apart those lie."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import accumulate, chain, groupby, repeat

import numpy as np
from numpy.typing import NDArray

from cleave.analysis.routines import only_guards
from cleave.analysis.steps import Step, steps_of
from cleave.java.model import Method
from cleave.models.intents import APART, Encoding, encode
from cleave.models.names.passages import Stretch
from cleave.models.runtime import Device
from cleave.naming.intents import Part, labels_of_intents, names_of_intents, part_from
from cleave.rules.model import Intent

Matrix = NDArray[np.float32]

_FEWEST_STATEMENTS = 4
_FEWEST_LINES = 6


@dataclass(frozen=True, slots=True)
class Structure:
    method: Method
    parts: tuple[tuple[Stretch, ...], ...]
    """The stretches of each intent that deserves a name, in source order."""
    complexity: float
    """Intent Complexity: the largest Hausdorff distance between two intents of any size."""
    separation: float
    """By how much statements of different parts lie further apart than those of one part."""
    split_odds: float
    """As in `Encoding`."""


def structures_of(methods: Sequence[Method], device: Device = "auto") -> list[Structure]:
    """Raises `TooComplexError`."""
    return list(map(structure_of, methods, encode(methods, device)))


def labelled_intents(structures: Sequence[Structure]) -> list[tuple[Intent, ...]]:
    """Gives them as a warning tells them, without names."""
    return _intents(structures, _parts(structures), repeat(""))


def named_intents(
    structures: Sequence[Structure], device: Device = "auto"
) -> list[tuple[Intent, ...]]:
    parts = _parts(structures)
    return _intents(structures, parts, iter(names_of_intents(parts, device)))


def _parts(structures: Sequence[Structure]) -> list[Part]:
    return [part_from(each.method, stretches) for each in structures for stretches in each.parts]


def _intents(
    structures: Sequence[Structure], parts: list[Part], names: Iterator[str]
) -> list[tuple[Intent, ...]]:
    labels = iter(labels_of_intents(parts))
    return [
        tuple(
            Intent(
                next(names), tuple((s[0].first_line, s[-1].last_line) for s in part), next(labels)
            )
            for part in structure.parts
        )
        for structure in structures
    ]


def structure_of(method: Method, encoding: Encoding) -> Structure:
    steps, rows = _encoded_steps(method, encoding)
    if not steps:
        return Structure(method, (), 0.0, 0.0, encoding.split_odds)
    vectors = encoding.vectors[[row for own in rows for row in own]]
    norms = (vectors * vectors).sum(1)
    distances = np.sqrt(np.maximum(norms[:, None] + norms - 2 * vectors @ vectors.T, 0))
    sizes = np.array([len(own) for own in rows])
    labels = _cluster(_totals(np.tanh(APART - distances), sizes))

    order = np.argsort(np.repeat(labels, sizes), kind="stable")
    distances = distances[order][:, order]
    counts = np.bincount(labels, sizes).astype(int)
    stretches = _stretches(steps, labels)
    working = {label for label, step in zip(labels, steps, strict=True) if not step.cleans_up}
    large = [
        label for label in sorted(working) if _deserves_a_name(stretches[label], counts[label])
    ]
    parts = sorted(
        (_without_strays(stretches[label]) for label in large), key=lambda p: p[0][0].start
    )
    measures = _largest_hausdorff(distances, counts), _separation(distances, counts, large)
    return Structure(method, tuple(parts), *measures, encoding.split_odds)


def _encoded_steps(method: Method, encoding: Encoding) -> tuple[list[Step], list[range]]:
    """Each step with the rows of its statements. Only in a huge method can a step have none."""
    starts = [statement.start for statement in encoding.statements]
    steps, rows = [], []
    for step in steps_of(method):
        first, end = step.statement.start, step.statement.end
        if own := range(bisect_left(starts, first), bisect_left(starts, end)):
            steps.append(step)
            rows.append(own)
    return steps, rows


def _totals(pairs: Matrix, sizes: NDArray[np.int_]) -> Matrix:
    """Sums a matrix over consecutive groups of rows and of columns."""
    starts = sizes.cumsum() - sizes
    return np.add.reduceat(np.add.reduceat(pairs, starts, 0), starts, 1)


def _cluster(affinity: Matrix) -> list[int]:
    """Each step's intent. Neighbours are grouped first; then a run may rejoin an earlier one."""
    sizes = _best_runs(affinity)
    between = _totals(affinity, np.array(sizes)).tolist()
    labels: list[int] = []
    for pulls in between:
        pull = [0.0] * (max(labels, default=-1) + 1)
        for label, amount in zip(labels, pulls, strict=False):
            pull[label] += amount
        strongest = max(pull, default=0.0)
        labels.append(pull.index(strongest) if strongest > 0 else len(pull))
    return [label for label, size in zip(labels, sizes, strict=True) for _ in range(size)]


def _best_runs(affinity: Matrix) -> list[int]:
    """The lengths of the consecutive runs that have the most affinity within them."""
    best, starts = [0.0], [0]
    within: list[float] = []
    for last, row in enumerate(affinity.tolist()):
        added = reversed([0.0, *accumulate(reversed(row[:last]))])
        within = [total + more for total, more in zip([*within, 0.0], added, strict=True)]
        scores = [before + total for before, total in zip(best, within, strict=True)]
        best.append(max(scores))
        starts.append(scores.index(best[-1]))
    sizes, end = [], len(affinity)
    while end:
        sizes.append(end - starts[end])
        end = starts[end]
    return sizes[::-1]


def _stretches(steps: list[Step], labels: list[int]) -> list[tuple[Stretch, ...]]:
    found: list[list[Stretch]] = [[] for _ in range(max(labels) + 1)]
    for (label, _), run in groupby(zip(labels, steps, strict=True), lambda p: (p[0], p[1].block)):
        found[label].append(tuple(step.statement for _, step in run))
    return list(map(tuple, found))


def _deserves_a_name(stretches: tuple[Stretch, ...], statements: int) -> bool:
    large = statements >= _FEWEST_STATEMENTS and max(map(lines_of, stretches)) >= _FEWEST_LINES
    return large and not only_guards(chain(*stretches))


def _without_strays(stretches: tuple[Stretch, ...]) -> tuple[Stretch, ...]:
    """A lone line, mostly a declaration, only clutters a message."""
    return tuple(stretch for stretch in stretches if lines_of(stretch) > 1)


def lines_of(stretch: Stretch) -> int:
    return stretch[-1].last_line - stretch[0].first_line + 1


def _largest_hausdorff(distances: Matrix, counts: NDArray[np.int_]) -> float:
    """The furthest that any statement lies from the nearest one of some other intent."""
    if len(counts) == 1:
        return 0.0
    return float(np.minimum.reduceat(distances, counts.cumsum() - counts, 1).max())


def _separation(distances: Matrix, counts: NDArray[np.int_], large: list[int]) -> float:
    if len(large) < 2:
        return 0.0
    totals, sizes = _totals(distances, counts)[large][:, large], counts[large]
    pairs_within = (sizes * sizes).sum()
    between = (totals.sum() - totals.trace()) / (sizes.sum() ** 2 - pairs_within)
    return float(between - totals.trace() / (pairs_within - sizes.sum()))
