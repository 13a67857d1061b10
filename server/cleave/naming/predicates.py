"""Names for a condition. The worst would say its opposite, so most tell what it leads to."""

import re
from collections.abc import Sequence

from cleave.analysis.spans.model import Span
from cleave.java.body import Statement
from cleave.naming.exits import only_leaves, returned
from cleave.naming.subjects import host_action, subject_of
from cleave.naming.verbs import CHECKING, QUESTIONS, Words, is_action

_NOT_PLAIN = re.compile(r"\|\||!(?!= ?null)|== ?(?:null|false)|null ?==")
_NO_DECISION = CHECKING | {"get", "throw", "find"}
_VERDICTS = {"true": "accept", "false": "reject", "null": "skip", "-1": "reject"}


def consequence_of(span: Span) -> tuple[Statement, ...]:
    """What is done when the condition holds."""
    branches = (block for block in span.statements[0].blocks if block.kind == "then")
    return tuple(next(branches).statements)


def predicate_names(
    span: Span, questions: Sequence[Words], actions: Sequence[Words]
) -> list[Words]:
    """`questions` are proposed for the condition, `actions` for its consequence. Never empty."""
    # The model copies `isOpen` from `!isOpen()` or from one of several alternatives.
    trusted = [] if _NOT_PLAIN.search(span.text) else questions
    asked = [words for words in trusted if words[0] in QUESTIONS and len(words) > 2]
    consequence = consequence_of(span)
    if only_leaves(span.method, consequence) and (decision := _by_jump(span, consequence[-1])):
        return [decision, *asked]
    decisions = [("should", *w) for w in actions if is_action(w[0]) and w[0] not in _NO_DECISION]
    return [*asked[:1], *decisions, *asked[1:], ("should", "handle", *subject_of(span))]


def _by_jump(span: Span, jump: Statement) -> Words:
    """Empty for a `return` that computes its value: that is work like any other."""
    subject = subject_of(span)
    if jump.kind == "throw_statement":
        return ("is", "invalid", *subject)
    if jump.kind == "continue_statement":
        return ("should", "skip", *subject)
    if jump.kind == "break_statement":
        return ("should", "stop", "at", *subject)
    if not jump.syntax:
        return ("should", "skip", *(host_action(span) or subject))
    value = returned(span.method, jump)
    if value in _VERDICTS:
        return ("should", _VERDICTS[value], *subject)
    return () if "(" in value else ("should", "return", "early")
