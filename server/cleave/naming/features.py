"""What the ranker knows of each candidate for a name."""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from itertools import pairwise
from math import log

from cleave.java.words import subtokens
from cleave.models.names import Proposal
from cleave.naming.deeds import Deed
from cleave.naming.facts import Facts
from cleave.naming.nouns import VAGUE, stems
from cleave.naming.verbs import CHECKING, LINKS, PRODUCING, QUESTIONS, Words, is_action
from cleave.naming.wordings import FILLERS, Wording

Features = dict[str, float]
"""One that is left out is 0."""

_GENERAL = CHECKING | QUESTIONS | {"handle", "process", "update", "apply", "init", "configure"}
_UNLIKELY = 0.002
_ONE_BRANCH = 0.6
"""More than a `catch` does."""


def features_of(
    wordings: Iterable[Wording],
    facts: Facts,
    proposals: Sequence[Proposal],
    file_verbs: frozenset[str],
) -> dict[Words, Features]:
    """A name's features are those of its verb, its object, and each source that gives it."""
    judge = _Judge(facts, proposals, file_verbs)
    found: dict[Words, Features] = {}
    for wording in wordings:
        words, source, frame = wording
        if words not in found:
            found[words] = judge.features(wording.action)
        if frame is not None:
            found[words][" ".join(("answers by", *frame, "action"))] = 1
        verb, crossed, noun = source.partition("+")
        for name in (f"verb from {verb}", f"noun from {noun}") if crossed else (f"from {source}",):
            found[words][name] = 1
    return found


class _Judge:
    def __init__(
        self, facts: Facts, proposals: Sequence[Proposal], file_verbs: frozenset[str]
    ) -> None:
        self._facts, self._file_verbs = facts, file_verbs
        self._chances = dict(proposals)
        self._support = defaultdict[str, float](float)
        total = sum(proposal.probability for proposal in proposals)
        for words, probability in proposals:
            for word in stems(words):
                self._support[word] += probability / total
        self._proposed = [stems(words[1:]) for words, _ in proposals if words[1:]]
        self._code = facts.passage.code.lower()
        told = f"{self._code}.{facts.passage.comment}.{facts.passage.occasion}".lower()
        self._text = told.replace("_", "").replace(" ", "")
        self._host, self._product = stems(facts.host), stems(facts.product)
        self._pairs = {
            (deed.words[0], noun[-1] + ending)
            for deed in facts.deeds
            for noun in (deed.words[1:], deed.target, deed.argument)
            for ending in ("", "s")
            if deed.words and noun
        }
        self._main = stems(w for d in facts.deeds if not d.is_aside for w in _words_in(d))
        self._aside = stems(w for d in facts.deeds for w in _words_in(d)) - self._main
        self._branches = sum(deed.share for deed in facts.deeds if deed.is_aside) > _ONE_BRANCH
        self._named = {tuple(sibling.words[1:]) for sibling in facts.passage.siblings}
        self._done = {deed.words for deed in facts.deeds if not deed.is_aside}
        self._comment = stems(subtokens(facts.passage.comment))
        self._occasion = stems(facts.topics.occasion)
        self._topics = stems(word for topic in facts.topics for word in topic)
        self._shared: Features = {
            "network is sure": log(max(proposals[0].probability, _UNLIKELY)) / 3,
            "many deeds": log(1 + len(facts.deeds)) / 2,
            "gives and writes": facts.writes and facts.result != "void",
            f"gives {facts.passage.outcome}": 1,
        }
        self._verbs: dict[str, Features] = {}
        self._objects: dict[Words, Features] = {}

    def features(self, words: Words) -> Features:
        verb, rest = words[0], words[1:]
        if verb not in self._verbs:
            self._verbs[verb] = _given(self._of_verb(verb))
        if rest not in self._objects:
            self._objects[rest] = _given(self._of_object(rest))
        features = self._verbs[verb] | self._objects[rest]
        if (chance := self._chances.get(words, 0)) > _UNLIKELY:
            features["network's chance"] = log(chance / _UNLIKELY) / 3
        if "object is the host's" in features and (verb in self._host or verb in FILLERS):
            features["repeats the host"] = 1
        if (work := self._facts.work) and work.words == words:
            features["is the main call"] = 1
        if words in self._done:
            features["is a call on the main path"] = 1
        if (verb, words[-1]) in self._pairs:
            features["verb is done to the object"] = 1
        elif verb in self._facts.verbs:
            features["verb is done to something else"] = 1
        if words == self._facts.comment or words in self._facts.messages:
            features["is said so"] = 1
        return features

    def _of_verb(self, verb: str) -> Features:
        facts = self._facts
        is_done, gives = verb in facts.verbs, facts.result != "void"
        makes, asks = verb in PRODUCING, verb in QUESTIONS
        return self._shared | {
            f"verb {verb}": 0.5,
            "verb's support": self._support.get(verb.removesuffix("s"), 0),
            "verb's part of the deeds": facts.verbs.get(verb, 0),
            "verb on the main path": verb in facts.main_verbs,
            "verb in a branch only": is_done and verb not in facts.main_verbs,
            "verb not in the code": verb not in self._code,
            "verb in the comment": verb in self._comment,
            "verb in a message": any(each[0] == verb for each in facts.messages),
            "verb of the file": verb in self._file_verbs,
            "specific verb, not done here": not (is_done or makes or verb in _GENERAL),
            "host's verb, not done here": verb in self._host and not is_done,
            "plain verb for an occasion": verb == "handle" and bool(self._occasion),
            "making verb for a result": makes and gives and not facts.writes,
            "making verb for writes": makes and facts.writes,
            "plain verb for a result": gives and verb in ("handle", "process"),
            "acting verb for a result": gives and not (makes or asks or facts.writes),
            "question for the host's answer": asks and facts.passage.outcome == "return",
        }

    def _of_object(self, rest: Words) -> Features:
        facts, code = self._facts, self._code
        own = stems(word for word in rest if word not in LINKS) or {""}
        size, mentions = len(own), [code.count(word[:4]) for word in own]
        support = sum(self._support.get(word, 0) for word in own)
        features: Features = {
            f"object of {min(len(rest), 4)} words": 1,
            "object's support": support / size,
            "object's total support": support / 2,
            "a proposal says more": any(map(own.__lt__, self._proposed)),
            "says more than a proposal": any(map(own.__gt__, self._proposed)),
            "object's salience": sum(facts.salience.get(word, 0) for word in own) / size,
            "object not in the code": mentions.count(0) / size,
            "rarest word's mentions": log(1 + min(mentions)) / 2,
            "object in the comment": len(own & self._comment) / size,
            "object in the topics": len(own & self._topics) / size,
            "phrase in the code": size > 1 and "".join(rest).removesuffix("s") in code,
            "words that stand together": sum(map(self._stand_together, pairwise(rest))) / size,
            "words that never meet": not all(map(self._stand_together, pairwise(rest))),
            "ends as the host does": size > 1 and rest[-1:] == facts.host[-1:],
            "object is the host's": own <= self._host,
            "object from a branch only": self._branches and not own.isdisjoint(self._aside),
            "object on the main path": len(own & self._main) / size,
            "object is a sibling's": rest in self._named,
            "a word of the host only": any(w in self._host and w[:4] not in code for w in own),
            "ends vaguely": rest[-1] in VAGUE,
            "abbreviates": min(map(len, own)) < 4,
            **{f"link {word}": 1 for word in LINKS.intersection(rest)},
            "second verb": is_action(rest[0]) or rest[0] in QUESTIONS,
            "ends in an adjective": rest[-1].endswith(("ed", "able", "ing", "ly")),
            "misses the occasion": bool(self._occasion) and own.isdisjoint(self._occasion),
        }
        if facts.is_conditional:
            features["tells of a condition" if "if" in rest else "hides a condition"] = 1
        if self._product:
            features["names the product"] = len(own & self._product) / len(own | self._product)
            features["misses the product"] = own.isdisjoint(self._product)
        elif facts.is_loop:
            is_plural = rest[-1].endswith(("s", "children"))
            features["plural for a loop" if is_plural else "singular for a loop"] = 1
        return features

    def _stand_together(self, pair: Words) -> bool:
        return not LINKS.isdisjoint(pair) or "".join(pair).removesuffix("s") in self._text


def _words_in(deed: Deed) -> Words:
    return (*deed.words, *deed.target, *deed.argument)


def _given(features: Features) -> Features:
    return {name: value for name, value in features.items() if value}
