"""Phrases that several features share."""


def count(number: int, noun: str) -> str:
    return f"{number} {noun}{'' if number == 1 else 's'}"


def line_range(first: int, last: int) -> str:
    return f"{first}–{last}" if last > first else str(first)
