"""Names for a guard. Each must agree with what `true` means at its call."""

from collections.abc import Sequence

from cleave.analysis.early_exits import FAILURES, literal_of, only_asks, only_leaves
from cleave.analysis.spans.model import Span
from cleave.analysis.spans.polarity import leaves_on_true, leaving_blocks
from cleave.java.body import Block, Statement
from cleave.java.syntax import Binary, Name, Syntax, Unary
from cleave.java.words import subtokens
from cleave.naming.subjects import host_action, subject_of
from cleave.naming.verbs import CHECKING, Words, gerund, is_action, object_of

_LACKING = frozenset({"empty", "blank", "closed"})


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
    gives_up = all(_gives_up(span, owner, block) for owner, block in leaving_blocks(span))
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


def _gives_up(span: Span, owner: Statement, block: Block) -> bool:
    method = span.method
    if block.kind == "catch" or literal_of(method, block.statements[-1]) in FAILURES:
        return True
    if not owner.condition or not only_leaves(method, block.statements):
        return False
    lacks = any(map(_tests_for_a_lack, method.syntax_of(owner.condition).find(Syntax)))
    return lacks == (block.kind == "then")


def _tests_for_a_lack(test: Syntax) -> bool:
    """As do `!ready`, `list.isEmpty()`, `found == null`, `size <= 0` and `got != wanted`."""
    if isinstance(test, Name):
        return not _LACKING.isdisjoint(subtokens(test.text))
    if isinstance(test, Unary):
        return test.operator == "!"
    if not isinstance(test, Binary):
        return False
    left, right = (operand.text for operand in test.operands)
    if test.operator in ("==", "!="):
        nothing = {"null", "-1", "0"} if test.operator == "==" else {"null"}
        return nothing.isdisjoint((left, right)) == (test.operator == "!=")
    return test.operator in ("<", "<=") and right == "0"
