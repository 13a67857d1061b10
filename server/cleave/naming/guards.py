"""Names for a guard. Each must agree with what `true` means at its call."""

from collections.abc import Sequence

from cleave.analysis.early_exits import FAILURES, literal_of, only_asks, only_leaves
from cleave.analysis.spans.model import Span
from cleave.analysis.spans.polarity import leaves_on_true, leaving_blocks
from cleave.java.body import Block, Statement
from cleave.java.syntax import Binary, Call, Name, Syntax, Unary
from cleave.java.words import subtokens
from cleave.naming.facts import Facts
from cleave.naming.subjects import host_action, subject_of
from cleave.naming.verbs import CHECKING, Words, is_action, object_of
from cleave.naming.wordings import Wording

_LACKING = frozenset({"empty", "blank", "closed"})
_MOST_TOPICS = 3


def guard_names(span: Span, facts: Facts, wordings: Sequence[Wording]) -> list[Wording]:
    """`wordings` are those that the code would have if it never left early. Never empty."""
    subject = facts.topics.element or subject_of(span)
    objects = dict.fromkeys(
        tuple(word for word in object_of(each.words) if word != "valid") for each in wordings
    )
    topics = [*filter(None, list(objects)[:_MOST_TOPICS]), subject]
    actions = [each for each in wordings if is_action(each.words[0])]
    asks = not facts.writes and all(only_asks(span.method, each) for each in span.statements)
    if leaves_on_true(span):
        return _for_leaving(span, [] if asks else actions, topics, asks)
    # If it may leave because all is well, `try` and `check` would say the opposite.
    gives_up = all(_gives_up(span, owner, block) for owner, block in leaving_blocks(span))
    if asks:
        return _for_permitting(span, topics, gives_up)
    if not gives_up:  # A name for what it tests would get false where that succeeded.
        actions = [each for each in actions if each.words[0] not in _verbs_tested(span)]
    framed = (
        each.framed("try") if gives_up and each.words[0] not in CHECKING else each.framed()
        for each in actions
    )
    return [*framed, Wording(("process", *subject), "plain")]


def _for_leaving(
    span: Span, actions: Sequence[Wording], topics: list[Words], asks: bool
) -> list[Wording]:
    """The call reads `if (name()) return;`: the case was found, or dealt with."""
    if asks:
        return [Wording(("matches", *topic), "match") for topic in topics]
    special = Wording(("handle", "special", *topics[-1]), "special")
    if not any(jump.statement.start >= span.statements[-1].start for jump in span.jumps):
        # The actions describe the work after the exit, which is done when it gives false.
        return [special]
    return [*(each.framed(*frame) for each in actions for frame in (["try"], [])), special]


def _for_permitting(span: Span, topics: list[Words], gives_up: bool) -> list[Wording]:
    """The call reads `if (!name()) return;`, and changes nothing."""
    way = span.leaves_by.kind if span.leaves_by else ""
    found = []
    if (action := host_action(span)) and way != "continue":
        found += [Wording((verb, *action), "permission") for verb in ("should", "can")]
    if gives_up:
        found += [Wording(("is", "valid", *topic), "validity") for topic in topics]
        found += [Wording(("check", *topic), "check") for topic in topics]
    onward = ("should", "process") if way == "continue" else ("should", "continue", "with")
    return [*found, Wording((*onward, *topics[-1]), "onward" if way != "continue" else "element")]


def _verbs_tested(span: Span) -> set[str]:
    tests = (owner.condition for owner, _ in leaving_blocks(span) if owner.condition)
    calls = (call for test in tests for call in span.method.syntax_of(test).find(Call))
    return {verb for call in calls for verb in subtokens(call.name.text)[:1]}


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
