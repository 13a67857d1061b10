"""Orders the model's proposals by how much they would tell a reader."""

from collections.abc import Sequence
from functools import cached_property
from math import log

from cleave.java import lexer
from cleave.java.words import subtokens
from cleave.models.names import Proposal
from cleave.models.names.passages import Passage
from cleave.naming.verbs import (
    CHECKING,
    PRODUCING,
    QUESTIONS,
    Result,
    Words,
    fits,
    object_of,
    with_fitting_verb,
)

_FILLERS = frozenset({"do", "internal", "impl", "helper", "inner", "real", "actual", "it"})
_DANGLING = frozenset(
    """a an the and or if of to in on at by for from with is not no as into when that
    """.split()  # noqa: SIM905
)
_FORBIDDEN = frozenset({"extracted", "todo", "fixme"})
_SYNONYMS = (
    frozenset({"create", "build", "make", "new", "construct"}),
    frozenset({"compute", "calculate", "calc"}),
    frozenset({"init", "initialize", "initialise"}),
    frozenset({"check", "validate", "verify"}),
)
_VAGUE_RESULTS = frozenset({"result", "results", "ret", "res", "value", "val", "tmp", "temp"})
_OBJECTIONS = (
    *("throw", "assert", "check", "valid", "invalid", "verif", "ensure", "require"),
    *("error", "warn", "fail", "return"),
)
_RESULT_CHANCE = 0.03

# Log-odds, beside those of the model.
_PER_WORD = 0.6
_AGREEMENT = 6.0
_MENDED = -2.5
_BARE_VERB = -2.0
_ECHO = -2.0
_MISLEADING = -2.5
_ON_TOPIC = 1.0
_FILE_VERB = 0.3


def ranked(
    passage: Passage, proposals: Sequence[Proposal], file_verbs: frozenset[str]
) -> list[Words]:
    """Each starts with a verb that fits the result; `file_verbs` are those that the file uses."""
    judge, total = _Judge(passage), sum(proposal.probability for proposal in proposals)
    scores: dict[Words, float] = {}
    for proposed, probability in (*proposals, *judge.by_result()):
        trimmed = _trimmed(proposed)
        words = with_fitting_verb(trimmed, judge.result)
        agreement = sum(p.probability * _overlap(words, p.words) for p in proposals) / total
        score = log(probability) + _AGREEMENT * agreement + judge.merit(words)
        score += _MENDED * (words != trimmed) + _FILE_VERB * (words[0] in file_verbs)
        words = (_as_in_file(words[0], file_verbs, judge.result), *words[1:])
        scores[words] = max(score, scores.get(words, score))
    return sorted(scores, key=lambda words: -scores[words])


class _Judge:
    """What a reviewer would ask of a name, and the model does not."""

    def __init__(self, passage: Passage) -> None:
        self.passage = passage
        self.result = _result_of(passage)
        self.host = frozenset(subtokens(passage.host))
        topic = subtokens(" ".join(passage.results) or passage.occasion)
        self.topic = {word for word in topic if len(word) > 2} - _VAGUE_RESULTS - self.host

    @cached_property
    def tokens(self) -> list[str]:
        return lexer.tokens(self.passage.code)

    @cached_property
    def objects(self) -> bool:
        """The code may complain or give up, to judge by its keywords and names."""
        names = " ".join(token for token in set(self.tokens) if token[0] not in "\"'")
        return any(word.startswith(_OBJECTIONS) for word in subtokens(names))

    def by_result(self) -> list[Proposal]:
        """A variable that its author named well names the code that fills it."""
        passage = self.passage
        if passage.outcome != "value" or self.result != "value" or not self.topic:
            return []
        if not passage.results[0].isascii():
            return []
        tokens = self.tokens if "new" in passage.code else []
        triples = zip(tokens, tokens[1:], tokens[2:], strict=False)
        created = (passage.results[0], "=", "new") in triples
        verb = "build" if created else "compute" if passage.result_type.islower() else "resolve"
        return [Proposal((verb, *subtokens(passage.results[0])[-3:]), _RESULT_CHANCE)]

    def merit(self, words: Words) -> float:
        """Beam search favours short names, and developers often call `run`'s helper `doRun`."""
        bare = all(len(word) == 1 for word in object_of(words))
        echo = self.host.issuperset(word for word in words if word not in _FILLERS)
        merit = _PER_WORD * len(words) + _BARE_VERB * bare + _ECHO * echo
        merit += _ON_TOPIC * (not self.topic.isdisjoint(words))
        return merit + _MISLEADING * self._misleads(words[0])

    def _misleads(self, verb: str) -> bool:
        if verb in CHECKING:
            return self.result == "void" and not self.objects
        if self.passage.outcome == "value" and verb in self.host and verb not in PRODUCING:
            # Adding up a total is no printing, even in `print`.
            return verb not in f"{self.passage.comment} {self.passage.code}".lower()
        # What such a passage returns is its host's answer, not that of a question in its code.
        return verb in QUESTIONS and self.passage.outcome == "return" and verb not in self.host


def _result_of(passage: Passage) -> Result:
    if passage.outcome == "nothing" or passage.result_type == "void":
        return "void"
    return "boolean" if passage.result_type.lower() == "boolean" else "value"


def _trimmed(words: Words) -> Words:
    kept = [word for word in words if word not in _FORBIDDEN] or ["handle"]
    while len(kept) > 1 and (kept[-1] in _DANGLING or kept[-1] in _FILLERS):
        kept.pop()
    return tuple(kept)


def _overlap(one: Words, other: Words) -> float:
    return 2 * len(set(one).intersection(other)) / (len(one) + len(other))


def _as_in_file(verb: str, file_verbs: frozenset[str], result: Result) -> str:
    usual = next((group & file_verbs for group in _SYNONYMS if verb in group), frozenset())
    if verb in usual or not usual:
        return verb
    return min(usual) if fits(min(usual), result) else verb
