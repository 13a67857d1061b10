"""Names for intents. They only label a warning, so they get less effort than a new method's."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from cleave.java.model import Method
from cleave.models.names import Proposal, propose
from cleave.models.names.passages import Stretch, passage_of_stretches
from cleave.models.runtime import Device
from cleave.naming.conventions import conventions_of
from cleave.naming.facts import Facts
from cleave.naming.nouns import is_vague
from cleave.naming.phrases import heading_of
from cleave.naming.variations import told_apart
from cleave.naming.verbs import Words
from cleave.naming.wordings import evident_wordings, fitting, proposed_wordings, wordings_for


class Part(NamedTuple):
    """An intent's code, read once for both its label and its name."""

    method: Method
    facts: Facts


def part_from(method: Method, stretches: Sequence[Stretch]) -> Part:
    passage = passage_of_stretches(method, stretches)
    return Part(method, Facts(method, [*chain(*stretches)], passage))


def labels_of_intents(parts: Sequence[Part]) -> list[str]:
    """As in `Intent`. No network is asked, since few of its names can be trusted."""
    used, labels = defaultdict[Method, set[str]](set), []
    for method, facts in parts:
        name = "" if facts.comment else _after_result(method, facts)
        is_free = name and name != method.name and name not in used[method]
        used[method].add(name)
        labels.append(name if is_free else heading_of(facts.passage.comment))
    return labels


def names_of_intents(parts: Sequence[Part], device: Device = "auto") -> list[str]:
    """No two intents of one method get the same name.

    The network is slow, so it is asked only about those whose comment or result does not name them.
    """
    unclear = [facts for _, facts in parts if not any(fitting(evident_wordings(facts), facts))]
    # Told the host's name, the network likes to repeat it, which tells no two intents apart.
    answers = propose([each.passage._replace(host="") for each in unclear], device)
    proposals = dict(zip(unclear, answers, strict=True))
    used, names = defaultdict[Method, set[str]](set), []
    for method, facts in parts:
        conventions, proposed = conventions_of(method), proposals.get(facts, [])
        offered = map(conventions.spell, _wordings(facts, proposed, conventions.verbs))
        name = next(name for name in offered if name not in used[method])
        used[method].add(name)
        names.append(name)
    return names


def _after_result(method: Method, facts: Facts) -> str:
    """A comment's words mislead too often once they are made a name; a result's seldom do."""
    if not (made := list(evident_wordings(facts))):
        return ""
    conventions = conventions_of(method)
    fit = (each.words for each in fitting(made, facts, conventions.verbs))
    return next((conventions.spell(words) for words in fit if not is_vague(words[1:])), "")


def _wordings(facts: Facts, proposals: list[Proposal], verbs: frozenset[str]) -> Iterator[Words]:
    """Best first, and endless."""
    # Beam search favours short names.
    proposals = sorted(proposals, key=lambda each: -each.probability * 2 ** len(each.words))
    quick = chain(evident_wordings(facts), proposed_wordings(facts, proposals))
    yield from (each.words for each in fitting(quick, facts, verbs))
    others = [each.words for each in wordings_for(facts, proposals, verbs)]
    yield from chain(others, told_apart(others[:1], facts.topics))
