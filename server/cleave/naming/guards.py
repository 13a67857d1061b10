"""Names for a guard. Each must agree with what `true` means at its call."""

import re
from collections.abc import Iterator, Sequence

from cleave.analysis.spans.model import Span
from cleave.analysis.spans.polarity import leaves_on_true
from cleave.java.body import Block, Statement
from cleave.naming.exits import only_asks, only_leaves, returned
from cleave.naming.subjects import host_action, subject_of
from cleave.naming.verbs import CHECKING, Words, gerund, is_action, object_of

_FAILURES = ("false", "null", "-1")
_LACK = re.compile(r"![\w(]|== ?(?:null|-1|0\b)|<=? ?0|[eE]mpty|[bB]lank|[cC]losed|!= ?(?!null| )")


def guard_names(span: Span, actions: Sequence[Words]) -> list[Words]:
    """`actions` are the names that the code would have if it never left early. Never empty."""
    topics = [topic for words in actions if (topic := object_of(words))]
    if leaves_on_true(span):
        return _for_leaving(span, actions, topics)
    return _for_carrying_on(span, actions, topics)


def _for_leaving(span: Span, actions: Sequence[Words], topics: list[Words]) -> list[Words]:
    """The call reads `if (name()) return;`: the case was found, or dealt with."""
    subject = subject_of(span)
    if all(only_asks(span.method, statement) for statement in span.statements):
        return [("matches", *topic) for topic in topics] + [("accepts", *subject)]
    special = ("handle", "special", *subject)
    if not any(jump.statement.start >= span.statements[-1].start for jump in span.jumps):
        # The actions describe the work after the exit, which is done when it gives false.
        return [special]
    return [*(("try", *words) for words in actions if is_action(words[0])), special]


def _for_carrying_on(span: Span, actions: Sequence[Words], topics: list[Words]) -> list[Words]:
    """The call reads `if (!name()) return;`."""
    checks = [words for words in actions if words[0] in CHECKING and len(words) > 1]
    checks += [("check", *topic) for topic in (*topics, subject_of(span))]
    # If it may leave because all is well, `try` and `check` would say the opposite.
    gives_up = all(_gives_up(span, owner, block) for owner, block in _exits(span))
    if all(only_asks(span.method, statement) for statement in span.statements):
        onward = [("should", "continue", "with", *t[-2:]) for t in (subject_of(span), *topics)]
        return [*_permission(span), *(checks if gives_up else onward)]
    if not gives_up:
        done = [(gerund(w[0]), *w[1:3]) for w in actions if is_action(w[0])] or [subject_of(span)]
        return [("can", "continue", "after", *words) for words in done]
    return [*filter(None, map(_attempt, actions)), *checks]


def _attempt(action: Words) -> Words:
    if action[0] in CHECKING or action[0] == "try":
        return action
    return ("try", *action) if is_action(action[0]) else ()


def _permission(span: Span) -> list[Words]:
    way = span.leaves_by.kind if span.leaves_by else ""
    if way == "continue":
        return [("should", "process", *subject_of(span))]
    action = host_action(span)
    return [("should", *action)] if action and way == "return-void" else []


def _exits(span: Span) -> Iterator[tuple[Statement, Block]]:
    """The blocks that end with a jump that the caller repeats, each with its owner."""
    jumps = {jump.statement for jump in span.jumps if jump.exit == span.leaves_by}
    owners = list(span.statements)
    for owner in owners:
        for block in owner.blocks:
            owners += block.statements
            if jumps.intersection(block.statements):
                yield owner, block


def _gives_up(span: Span, owner: Statement, block: Block) -> bool:
    method = span.method
    value = returned(method, block.statements[-1])
    if block.kind == "catch" or value in _FAILURES:
        return True
    if not owner.condition or not only_leaves(method, block.statements):
        return False
    lacks = _LACK.search(method.source.slice(owner.condition.start, owner.condition.end))
    return bool(lacks) == (block.kind == "then")
