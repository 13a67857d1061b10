"""The naming model: proposes names, as lists of words, for passages of code."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from cleave.models.names.passages import Passage
from cleave.models.runtime import Device
from cleave.models.words import subtokens

_CALL = re.compile(r"\b([a-z]+[A-Z]\w*)\(")


class Proposal(NamedTuple):
    words: tuple[str, ...]
    probability: float


def propose(passages: Sequence[Passage], device: Device = "auto") -> list[list[Proposal]]:
    """The likeliest first."""
    return list(map(_by_rule, passages))


def _by_rule(passage: Passage) -> list[Proposal]:
    verb = {"nothing": "process", "condition": "has"}.get(passage.outcome, "compute")
    calls = [subtokens(call)[1:] for call in _CALL.findall(passage.code)]
    topics = [*map(subtokens, passage.results), *calls, *map(subtokens, passage.inputs)]
    return [Proposal((verb, *topic), 1 / rank) for rank, topic in enumerate(topics[:6], 2)]
