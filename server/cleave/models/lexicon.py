"""The words that the intent, naming and search models know, and the numbers they go by."""

from functools import cache
from pathlib import Path
from zlib import crc32

PATH = Path(__file__).with_name("lexicon.txt")
KNOWN_WORDS = 14_000
_BUCKETS = 1_000
SIZE = 1 + KNOWN_WORDS + _BUCKETS
"""Number 0 pads. Unknown words share the last numbers, so that a rare word still equals itself."""


def number_of(word: str) -> int:
    return _numbers().get(word) or 1 + KNOWN_WORDS + crc32(word.encode()) % _BUCKETS


@cache
def words() -> list[str]:
    """By number."""
    return ["", *PATH.read_text("ascii").split()]


@cache
def _numbers() -> dict[str, int]:
    return {word: number for number, word in enumerate(words())}
