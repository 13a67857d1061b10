"""Which repositories a model may learn from. A repository's name alone decides."""

from hashlib import sha256
from typing import Literal

Part = Literal["training", "validation", "test"]

_BENCHMARKS = ("corenlp", "jdk", "openjdk")


def part_of(repository: str) -> Part:
    """The owner is ignored, so a fork falls in the same part as its origin.

    Nothing may be trained, tuned or counted for a vocabulary on the `test` part.
    """
    name = repository.rpartition("/")[2].lower()
    digit = sha256(name.encode()).hexdigest()[0]
    if digit in "01" or name.startswith(_BENCHMARKS):
        return "test"
    return "validation" if digit == "2" else "training"
