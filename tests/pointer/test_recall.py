from math import inf

import pytest

from model_export.pointer.recall import hit_rank, overlap_cells, recall_cells


@pytest.mark.parametrize(("host_lines", "rank"), [(33, inf), (34, 2), (67, 1)])
def test_the_tolerance_is_three_percent_of_the_host_rounded_down(host_lines, rank):
    assert hit_rank([(9, 21), (10, 21)], (10, 20), host_lines) == rank


def test_recall_counts_misses_and_gives_wilson_intervals():
    assert recall_cells([1] * 20 + [5] * 30 + [inf] * 50) == "0.200 (0.13–0.29) | 0.500 (0.40–0.60)"


def test_line_accuracy_flatters_where_jaccard_does_not():
    assert overlap_cells([([(1, 5)], (6, 10), 100)]) == "0.900 | 0.000"
