"""Names for a condition. The worst would say its opposite, so most tell what it leads to."""

from collections.abc import Sequence

from cleave.analysis.early_exits import literal_of, only_leaves, value_of
from cleave.analysis.spans.model import Span
from cleave.java.body import Statement
from cleave.java.syntax import Binary, Call, Creation, Declarator, Syntax, Unary
from cleave.java.words import subtokens
from cleave.naming.subjects import host_action, subject_of
from cleave.naming.verbs import CHECKING, QUESTIONS, Words, is_action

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
    asked = _trusted(span, questions)
    consequence = consequence_of(span)
    if only_leaves(span.method, consequence) and (decision := _by_jump(span, consequence[-1])):
        return [decision, *asked]
    decisions = [("should", *w) for w in actions if is_action(w[0]) and w[0] not in _NO_DECISION]
    return [*asked[:1], *decisions, *asked[1:], ("should", "handle", *subject_of(span))]


def question_names(span: Span, questions: Sequence[Words]) -> list[Words]:
    """Names a test that decides no `if` by itself. Never empty."""
    user, own = span.syntax.parent, list[Words]()
    if isinstance(user, Declarator) and len(user.name.text) > 2 and user.name.text.isascii():
        words = tuple(subtokens(user.name.text))
        own = (
            [
                words
                if words[0] in QUESTIONS
                else ("should" if is_action(words[0]) else "is", *words)
            ]
            if words
            else []
        )
    return [*own, *_trusted(span, questions), ("meets", *subject_of(span), "condition")]


def _trusted(span: Span, questions: Sequence[Words]) -> list[Words]:
    """The model copies `isOpen` from `!isOpen()` or from one of several alternatives."""
    if any(map(_negates_or_offers_a_choice, span.syntax.find(Syntax))):
        return []
    return [words for words in questions if words[0] in QUESTIONS and len(words) > 2]


def _negates_or_offers_a_choice(test: Syntax) -> bool:
    if not isinstance(test, Binary):
        return isinstance(test, Unary) and test.operator == "!"
    kinds = {operand.kind for operand in test.operands}
    if test.operator == "==":
        return not kinds.isdisjoint(("null_literal", "false"))
    return test.operator == "||" or (test.operator == "!=" and "null_literal" not in kinds)


def _by_jump(span: Span, jump: Statement) -> Words:
    """Empty for a `return` that computes its value: that is work like any other."""
    subject = subject_of(span)
    if jump.kind == "throw_statement":
        return ("is", "invalid", *subject)
    if jump.kind == "continue_statement":
        return ("should", "skip", *subject)
    if jump.kind == "break_statement":
        return ("should", "stop", "at", *subject)
    value = value_of(span.method, jump)
    if value is None:
        return ("should", "skip", *(host_action(span) or subject))
    if verdict := _VERDICTS.get(literal_of(span.method, jump)):
        return ("should", verdict, *subject)
    computes = any(isinstance(part, Call | Creation) for part in value.find(Syntax))
    return () if computes else ("should", "return", "early")
