"""Orders the model's proposals by how much they would tell a reader."""

from collections.abc import Sequence
from math import log

from cleave.advice.naming.verbs import Result, Words, object_of, with_fitting_verb
from cleave.models.names import Proposal
from cleave.models.names.passages import Passage
from cleave.models.words import subtokens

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

# Log-odds, beside those of the model.
_PER_WORD = 0.6
_AGREEMENT = 4.0
_MENDED = -1.5
_BARE_VERB = -2.0
_ECHO = -2.0
_FILE_VERB = 0.3


def ranked(
    passage: Passage, proposals: Sequence[Proposal], file_verbs: frozenset[str]
) -> list[Words]:
    """Each starts with a verb that fits the result; `file_verbs` are those that the file uses."""
    result, host = result_of(passage), frozenset(subtokens(passage.host))
    total = sum(proposal.probability for proposal in proposals)
    scores: dict[Words, float] = {}
    for proposal in proposals:
        words = with_fitting_verb(_trimmed(proposal.words), result)
        score = log(proposal.probability) + _MENDED * (words != proposal.words)
        score += (
            _AGREEMENT * sum(p.probability * _overlap(words, p.words) for p in proposals) / total
        )
        score += _telling(words, host) + _FILE_VERB * (words[0] in file_verbs)
        words = (_as_in_file(words[0], file_verbs, result), *words[1:])
        scores[words] = max(score, scores.get(words, score))
    return sorted(scores, key=lambda words: -scores[words])


def result_of(passage: Passage) -> Result:
    if passage.outcome == "nothing" or passage.result_type == "void":
        return "void"
    return "boolean" if passage.result_type.lower() == "boolean" else "value"


def _trimmed(words: Words) -> Words:
    kept = [word for word in words if word not in _FORBIDDEN] or ["handle"]
    while len(kept) > 1 and (kept[-1] in _DANGLING or kept[-1] in _FILLERS):
        kept.pop()
    return tuple(kept)


def _telling(words: Words, host: frozenset[str]) -> float:
    """Beam search favours short names, and developers often just call `run`'s helper `doRun`."""
    bare = all(len(word) == 1 for word in object_of(words))
    echo = host.issuperset(word for word in words if word not in _FILLERS)
    return _PER_WORD * len(words) + _BARE_VERB * bare + _ECHO * echo


def _overlap(one: Words, other: Words) -> float:
    return 2 * len(set(one).intersection(other)) / (len(one) + len(other))


def _as_in_file(verb: str, file_verbs: frozenset[str], result: Result) -> str:
    usual = next((group & file_verbs for group in _SYNONYMS if verb in group), frozenset())
    if verb in usual or not usual:
        return verb
    return min(usual) if with_fitting_verb((min(usual),), result)[0] in usual else verb
