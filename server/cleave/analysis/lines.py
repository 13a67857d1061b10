"""Line numbers as messages give them."""

from collections.abc import Iterable


def line_range(first: int, last: int) -> str:
    return f"{first}–{last}" if last > first else str(first)


def line_ranges(stretches: Iterable[tuple[int, int]]) -> str:
    return ", ".join(line_range(first, last) for first, last in stretches)
