"""EM-Assist's metric: a suggestion hits if its ends are within the tolerance of the real ones."""

from collections.abc import Iterable, Iterator, Sequence
from math import inf, sqrt

import numpy as np
from numpy.typing import NDArray

from cleave.models.pointer.ranking import Pick, picks, tolerance
from model_export.pointer.dataset import Example

Lines = tuple[int, int]
TOP = 5
_Z_95 = 1.96


def hit_rank(suggested: Iterable[Lines], extracted: Lines, host_lines: int) -> float:
    """Counted from 1; infinite without a hit."""
    for rank, (first, last) in enumerate(suggested, 1):
        if abs(first - extracted[0]) + abs(last - extracted[1]) <= tolerance(host_lines):
            return rank
    return inf


def outcomes(
    examples: Sequence[Example], chances: Sequence[NDArray[np.float32]]
) -> Iterator[tuple[list[Pick], float]]:
    """For each extraction, what Cleave would list given those chances, and the rank of the hit."""
    for example, chance in zip(examples, chances, strict=True):
        found = picks(example.lines, chance * example.presentable, example.host_lines, TOP)
        suggested = [example.lines[pick.choice].tolist() for pick in found]
        for extracted in example.extracted:
            yield found, hit_rank(suggested, extracted, example.host_lines)


def recall_cells(ranks: Sequence[float]) -> str:
    """Recall at 1 and at 5 with their 95% Wilson intervals, as two cells of a Markdown table."""
    return " | ".join(
        share_cell(sum(rank <= top for rank in ranks), len(ranks)) for top in (1, TOP)
    )


def overlap_cells(cases: Iterable[tuple[list[Lines], Lines, int]]) -> str:
    """The mean share of a host's lines that are rightly in or out, and the mean Jaccard index."""
    scores = []
    for suggested, (first, last), host_lines in cases:
        ours = {line for start, end in suggested for line in range(start, end + 1)}
        theirs = set(range(first, last + 1))
        accuracy = max(0, 1 - len(ours ^ theirs) / host_lines)
        scores.append((accuracy, len(ours & theirs) / len(ours | theirs)))
    return " | ".join(f"{mean:.3f}" for mean in np.mean(scores, 0))


def share_cell(hits: int, cases: int) -> str:
    middle = (hits + _Z_95**2 / 2) / (cases + _Z_95**2)
    margin = _Z_95 * sqrt(hits * (cases - hits) / cases + _Z_95**2 / 4) / (cases + _Z_95**2)
    return f"{hits / cases:.3f} ({middle - margin:.2f}–{middle + margin:.2f})"
