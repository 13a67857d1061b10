"""Subtoken F1, as Fold2Vec and code2vec define it."""

from collections.abc import Iterable, Sequence


def subtoken_f1(pairs: Iterable[tuple[Sequence[str], Sequence[str]]]) -> float:
    """Each pair is the words proposed and the developer's. Counts are summed over all pairs."""
    shared = total = 0
    for proposed, real in pairs:
        shared += len(set(proposed) & set(real))
        total += len(set(proposed)) + len(set(real))
    return 2 * shared / total
