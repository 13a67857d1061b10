"""The words that the pointer network knows, and the numbers they go by."""

from functools import cache, lru_cache
from pathlib import Path

from cleave.java.words import subtokens

PATH = Path(__file__).with_name("vocabulary.txt")
PADDING, UNKNOWN = 0, 1


@lru_cache(maxsize=20_000)
def numbers_of(name: bytes) -> tuple[int, ...]:
    """One for each word of the identifier, and at least one."""
    known = _numbers()
    return tuple([known.get(word, UNKNOWN) for word in subtokens(name.decode())]) or (UNKNOWN,)


@cache
def words() -> list[str]:
    """By number."""
    return ["", "unknown word", *PATH.read_text("ascii").split()]


@cache
def _numbers() -> dict[str, int]:
    return {word: number for number, word in enumerate(words())}
