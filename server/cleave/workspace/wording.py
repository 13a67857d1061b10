"""Phrases that several views share."""

from cleave.analysis.lines import line_ranges

__all__ = ["counted", "line_ranges"]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"
