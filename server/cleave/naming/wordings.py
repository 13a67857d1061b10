"""Candidates for the name of statements: the network's, and those that their facts spell out."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import chain
from typing import NamedTuple

from cleave.models.names import Proposal
from cleave.naming.facts import Facts
from cleave.naming.nouns import is_vague, plural, spelt_out
from cleave.naming.truth import GET_OR_CREATE, is_true, reads_well
from cleave.naming.verbs import (
    LINKS,
    PRODUCING,
    QUESTIONS,
    Words,
    is_action,
    is_verb,
    object_of,
    with_fitting_verb,
)

FILLERS = frozenset({"do", "internal", "impl", "helper", "inner", "real", "actual", "it"})
_FORBIDDEN = frozenset({"extracted", "todo", "fixme"})
_SYNONYMS = (
    frozenset({"create", "build", "make", "construct"}),
    frozenset({"compute", "calculate", "calc"}),
    frozenset({"init", "initialize", "initialise"}),
    frozenset({"check", "validate", "verify"}),
)
_SYNONYMS_OF = {verb: group for group in _SYNONYMS for verb in group}
_FILLING = frozenset({"add", "put", "push", "offer"})
_OWN_VERBS = {"put": "add", "set": "apply"}
_PRODUCERS = PRODUCING - {"get", "to", "new"} | {"open", "compile", "unmarshal", "merge"}
_FEW_DEEDS = 3
_NUMBERS = frozenset({"int", "long", "double", "float", "short", "BigDecimal"})


class Wording(NamedTuple):
    words: Words
    source: str
    """Where it comes from, which the ranker weighs."""
    frame: Words | None = None
    """For a name that answers yes or no: the words that were put before an action."""

    @property
    def action(self) -> Words:
        """Without the frame."""
        return self.words[len(self.frame or ()) :]

    def framed(self, *frame: str) -> "Wording":
        return Wording((*frame, *self.words), self.source, frame)


def wordings_for(
    facts: Facts, proposals: Sequence[Proposal], file_verbs: frozenset[str]
) -> list[Wording]:
    """All are true and read well, and there is at least one. Several sources may give the same."""
    proposed = list(proposed_wordings(facts, proposals))
    offered = chain(proposed, _constructed(facts, [each.words for each in proposed]))
    return list(fitting(offered, facts, file_verbs)) or [Wording(("handle", "step"), "plain")]


def proposed_wordings(facts: Facts, proposals: Iterable[Proposal]) -> Iterator[Wording]:
    return (_mended(proposal.words, facts) for proposal in proposals)


def evident_wordings(facts: Facts) -> Iterator[Wording]:
    """What the comment says, and what the result's variable is called."""
    if facts.comment:
        yield Wording(facts.comment, "comment")
    if facts.passage.outcome == facts.result == "value" and not facts.writes:
        yield Wording((_making(facts), *facts.product), "making+product")


def fitting(
    wordings: Iterable[Wording], facts: Facts, file_verbs: frozenset[str] = frozenset()
) -> Iterator[Wording]:
    """Those that are true and read well, spelt out and with the verbs that the file prefers."""
    known: dict[Words, Words] = {}
    for offered, source, _ in wordings:
        if offered not in known:
            words = (_as_in_file(offered[0], file_verbs), *spelt_out(offered[1:]))
            is_fit = _FORBIDDEN.isdisjoint(words) and reads_well(words) and is_true(words, facts)
            known[offered] = words if is_fit else ()
        if words := known[offered]:
            yield Wording(words, source)


def _as_in_file(verb: str, file_verbs: frozenset[str]) -> str:
    usual = _SYNONYMS_OF.get(verb, frozenset()) & file_verbs
    return verb if verb in usual or not usual else min(usual)


def _mended(proposed: Words, facts: Facts) -> Wording:
    kept = [word for word in proposed if word not in _FORBIDDEN] or ["handle"]
    while len(kept) > 1 and (kept[-1] in LINKS or kept[-1] in FILLERS):
        kept.pop()
    words = with_fitting_verb(tuple(kept), facts.result)
    if words[0] == "collect" != kept[0] and _FILLING.isdisjoint(facts.verbs):
        words = ("init", *words[1:])
    return Wording(words, "network" if words[0] == kept[0] else "mended")


def _constructed(facts: Facts, proposed: Sequence[Words]) -> Iterator[Wording]:
    """Each verb that the facts or the network offer meets each of their nouns."""
    likeliest = proposed[0] if proposed else ("handle",)
    yield from evident_wordings(facts)
    yield from (Wording(phrase, "message") for phrase in facts.messages[:2])
    if facts.is_loop and not facts.product and likeliest[1:]:
        yield Wording(plural(likeliest), "plural")
    nouns = [(source, noun) for source, noun in _nouns(facts, likeliest) if not is_vague(noun)]
    for verb_source, verb in _verbs(facts, likeliest):
        for noun_source, noun in nouns:
            yield Wording((verb, *noun), f"{verb_source}+{noun_source}")
    if facts.is_conditional and facts.writes and facts.result == "void":
        always = (words for words in proposed[:2] if LINKS.isdisjoint(words) and words[1:])
        yield from (Wording((*words, "if", "needed"), "condition") for words in always)
    yield from _for_result(facts) if facts.product else ()


def _verbs(facts: Facts, likeliest: Words) -> Iterator[tuple[str, str]]:
    if hosts := [word for word in facts.host[:2] if is_action(word) and word != "do"]:
        yield "host", hosts[0]
    if likeliest[0] not in QUESTIONS:
        yield "network", likeliest[0]
    if facts.product and facts.result == "value":
        yield "making", _making(facts)
    if not facts.product or facts.writes:
        yield from _acting(facts)


def _acting(facts: Facts) -> Iterator[tuple[str, str]]:
    if (work := facts.work) and work.escapes and is_action(work.words[0]):
        yield "work", _OWN_VERBS.get(work.words[0], work.words[0])
    if facts.result == "value" and facts.passage.outcome != "return":
        return
    if facts.only_logs:
        yield "logging", "log"
    elif facts.complains and not facts.writes:
        yield "checking", "validate"
    else:
        yield "plain", "process" if facts.is_loop or facts.topics.element else "handle"
        if facts.verbs.get("set", 0) > 0.4:
            yield "assigning", "init" if facts.initializes else "update"
            yield "setting", "configure" if len(facts.deeds) > _FEW_DEEDS else "apply"


def _nouns(facts: Facts, likeliest: Words) -> Iterator[tuple[str, Words]]:
    topics = facts.topics
    yield "network", object_of(likeliest)
    yield "comment", object_of(facts.comment)[-3:]
    if facts.product:
        yield "product", facts.product[facts.product[0] in QUESTIONS :]
        if not facts.writes and facts.passage.outcome != "return":
            return
    if work := facts.work:
        thing = object_of(work.words)[-3:] if is_verb(work.words[0]) else ()
        yield "work", plural(thing) if facts.is_loop else thing
    yield "occasion", topics.occasion
    yield "condition", topics.condition
    yield "element", topics.element
    yield "collection", topics.collection
    yield "members", topics.members
    if not facts.is_loop:
        yield "tested", topics.tested
    if not (topics.occasion or topics.element or facts.is_loop):
        yield "input", facts.main_input


def _making(facts: Facts) -> str:
    """The verb for how the result comes about."""
    result_type = facts.passage.result_type
    own = [deed for deed in facts.deeds if deed.target == facts.result_name]
    done = {deed.words[0] for deed in own if deed.kind == "call"}
    if done & _FILLING and result_type.endswith(">"):
        return "collect"
    if "append" in facts.verbs or "add" in done:
        return "build"
    if "load" in done:
        return "load"
    asked = {word for deed in own if deed.kind == "ask" for word in deed.words[:2]} & _PRODUCERS
    if len(asked) == 1:
        return min(asked)
    if any(deed.kind == "create" for deed in own):
        return "create"
    if facts.searches or "visit" in facts.verbs:
        return "find"
    return "compute" if result_type in _NUMBERS else "resolve"


def _for_result(facts: Facts) -> Iterator[Wording]:
    product, topics = facts.product, facts.topics
    if facts.result == "boolean":
        is_state = product[-1].endswith(("ed", "able", "valid", "al")) and len(product) < 3
        lead = "should" if is_verb(product[0]) else "is" if is_state else "has"
        yield Wording(product if product[0] in QUESTIONS else (lead, *product), "question")
        if things := topics.collection or topics.members:
            yield Wording(("has", "matching", *things), "search")
    else:
        yield Wording((*GET_OR_CREATE, *product[-3:]), "keeping")
