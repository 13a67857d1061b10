"""Names for intents. They only label a warning, so they get less effort than a new method's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain

from cleave.java.model import Method
from cleave.models.names import Proposal, propose
from cleave.models.names.features import read
from cleave.models.names.passages import Stretch, passage_of_stretches
from cleave.models.runtime import Device
from cleave.naming.conventions import conventions_of
from cleave.naming.facts import Facts
from cleave.naming.variations import told_apart
from cleave.naming.verbs import Words
from cleave.naming.wordings import evident_wordings, fitting, proposed_wordings, wordings_for


def names_of_intents(
    intents: Sequence[tuple[Method, Sequence[Stretch]]], device: Device = "auto"
) -> list[str]:
    """No two intents of one method get the same name.

    The network is slow, so it is asked only about those whose comment or result does not name them.
    """
    facts = [
        Facts(method, [*chain(*stretches)], passage_of_stretches(method, stretches))
        for method, stretches in intents
    ]
    unclear = [each for each in facts if not any(fitting(evident_wordings(each), each))]
    # Told the host's name, the network likes to repeat it, which tells no two intents apart.
    answers = propose([read(each.passage._replace(host="")) for each in unclear], device)
    proposals = dict(zip(unclear, answers, strict=True))
    used, names = defaultdict[Method, set[str]](set), []
    for (method, _), own in zip(intents, facts, strict=True):
        conventions = conventions_of(method)
        offered = map(conventions.spell, _wordings(own, proposals.get(own, []), conventions.verbs))
        names.append(next(name for name in offered if name not in used[method]))
        used[method].add(names[-1])
    return names


def _wordings(facts: Facts, proposals: list[Proposal], verbs: frozenset[str]) -> Iterator[Words]:
    """Best first, and endless."""
    # Beam search favours short names.
    proposals = sorted(proposals, key=lambda each: -each.probability * 2 ** len(each.words))
    quick = chain(evident_wordings(facts), proposed_wordings(facts, proposals))
    yield from (each.words for each in fitting(quick, facts, verbs))
    others = [each.words for each in wordings_for(facts, proposals, verbs)]
    yield from chain(others, told_apart(others[:1], facts.topics))
