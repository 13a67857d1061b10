"""Further names for when the good ones are taken. They differ by words, never by a number."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count, product

from cleave.analysis.spans.model import Span
from cleave.naming.conventions import conventions_of
from cleave.naming.nouns import is_vague, stems, variable_noun, words_of
from cleave.naming.verbs import LINKS, Words

_ORDINALS = "second third fourth fifth sixth seventh eighth ninth tenth".split()  # noqa: SIM905


def variations_of(names: Sequence[str], span: Span) -> Iterator[str]:
    """Each name told apart by the span's inputs, and then the first by an ordinal. Endless."""
    nouns = list(map(variable_noun, span.parameters))
    return map(conventions_of(span.method).spell, told_apart(list(map(words_of, names)), nouns))


def told_apart(wordings: Sequence[Words], nouns: Iterable[Words]) -> Iterator[Words]:
    """`add rows for table`, and at last `add rows in second step`. Endless."""
    telling = [noun for noun in nouns if not is_vague(noun) and noun[-1] not in LINKS]
    for words, noun in product(filter(None, wordings), telling):
        if LINKS.isdisjoint(words[1:]) and stems(words).isdisjoint(stems(noun)):
            yield (*words, "for", *noun)
    first = next(filter(None, wordings), ("handle",))
    for length in count(1):
        yield from ((*first, "in", *each, "step") for each in product(_ORDINALS, repeat=length))
