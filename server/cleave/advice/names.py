"""Chooses names for new methods: fitting, in the file's style, legal, and not yet in use."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import product

from cleave.advice.naming.conventions import Conventions, conventions_of
from cleave.java.model import Method
from cleave.models.names import Proposal, propose
from cleave.models.names.passages import Stretch, passage_of_span, passage_of_stretches
from cleave.models.runtime import Device
from cleave.models.words import subtokens
from cleave.spans.model import Span

Names = tuple[str, ...]
"""One to three, best first."""

_MOST_NAMES = 3


def names_for(spans: Sequence[Span], device: Device = "auto") -> list[Names]:
    """Each span is named by itself, so rival spans may get the same name."""
    return [
        _free(options, conventions_of(span.method), set())
        for span, options in zip(spans, _options(spans, device), strict=True)
    ]


def distinct_names(
    spans: Sequence[Span], taken: Iterable[str] = (), device: Device = "auto"
) -> list[Names]:
    """For spans that are all to be extracted: no name is offered twice, and none is taken."""
    used, found = set(taken), []
    for span, options in zip(spans, _options(spans, device), strict=True):
        found.append(_free(options, conventions_of(span.method), used))
        used.update(found[-1])
    return found


def names_of_intents(
    intents: Sequence[tuple[Method, Sequence[Stretch]]], device: Device = "auto"
) -> list[str]:
    """No two intents of one method get the same name."""
    passages = [passage_of_stretches(method, stretches) for method, stretches in intents]
    used, found = defaultdict[Method, set[str]](set), []
    for (method, _), proposals in zip(intents, propose(passages, device), strict=True):
        found.append(_free(proposals, conventions_of(method), used[method])[0])
        used[method].add(found[-1])
    return found


def _options(spans: Sequence[Span], device: Device) -> list[list[Proposal]]:
    passages = [passage_of_span(span) for span in spans]
    return [
        [p._replace(words=("try", *p.words)) for p in own] if span.shape == "guard" else own
        for span, own in zip(spans, propose(passages, device), strict=True)
    ]


def _free(options: list[Proposal], conventions: Conventions, used: set[str]) -> Names:
    spelled = dict.fromkeys(conventions.spell(option.words) for option in options)
    free = [name for name in spelled if conventions.allows(name) and name not in used]
    spare = map(conventions.spell, _spare())
    return tuple(free[:_MOST_NAMES]) or (
        next(name for name in spare if conventions.allows(name) and name not in used),
    )


def _spare() -> Iterator[tuple[str, ...]]:
    for count in range(1, 9):
        yield from (("do", *w) for w in product(subtokens("step next main last"), repeat=count))
