"""Names for a condition. The worst would say its opposite, so most tell what it leads to."""

from collections.abc import Iterator, Sequence

from cleave.analysis.early_exits import literal_of, only_leaves, value_of
from cleave.analysis.spans.model import Span
from cleave.java.body import Statement
from cleave.java.syntax import Binary, Call, Creation, Lambda, Syntax, Unary
from cleave.naming.nouns import noun_of, words_of
from cleave.naming.subjects import host_action, label_tested_by, subject_of
from cleave.naming.verbs import CHECKING, QUESTIONS, Words, is_action
from cleave.naming.wordings import Wording

_NO_DECISION = CHECKING | {"get", "throw", "find", "handle", "process", "resolve", "compute"}
_VERDICTS = {"true": "accept", "false": "reject", "null": "skip", "-1": "reject"}
_MEANINGS_OF_TRUE = {
    "removeIf": ("should", "remove"),
    "dropWhile": ("should", "skip"),
    **dict.fromkeys(("filter", "takeWhile"), ("should", "include")),
    **dict.fromkeys(("anyMatch", "allMatch", "noneMatch"), ("is", "matching")),
}


def consequence_of(span: Span) -> tuple[Statement, ...]:
    """What is done when the condition holds."""
    branches = (block for block in span.statements[0].blocks if block.kind == "then")
    return tuple(next(branches).statements)


def decision_names(span: Span, actions: Sequence[Wording]) -> list[Wording]:
    """Names a condition by its consequence, which the `actions` name. Never empty."""
    consequence = consequence_of(span)
    if only_leaves(span.method, consequence) and (decision := _by_jump(span, consequence[-1])):
        return [Wording(decision, consequence[-1].kind.replace("_", " "))]
    decided = (w for w in actions if is_action(w.words[0]) and w.words[0] not in _NO_DECISION)
    plain = Wording(("should", "handle", *subject_of(span)), "plain")
    return [*(each.framed("should") for each in decided), plain]


def question_names(span: Span, wordings: Sequence[Wording]) -> list[Wording]:
    """Names a condition by what it asks."""
    test = span.syntax
    # The network copies `isOpen` from `!isOpen()` or from one of several alternatives.
    is_plain = not any(map(_negates_or_offers_a_choice, test.find(Syntax)))
    asked = [
        each
        for each in wordings
        if each.words[0] in QUESTIONS and (is_plain or each.source == "question")
    ]
    return [*asked, *_by_operands(test.unwrapped)]


def filter_names(span: Span) -> list[Wording]:
    """Names the answer of a lambda given to `removeIf` or the like; nothing for other code."""
    if not span.in_lambda or not (span.shape in ("returning", "guard") or span.is_expression):
        return []
    code = span.syntax
    function = next((each for each in code.ancestors() if isinstance(each, Lambda)), None)
    if not function or (span.is_expression and function.body.unwrapped != code.unwrapped):
        return []
    user = function.parent.parent if function.parent else None
    if not isinstance(user, Call) or not (meaning := _MEANINGS_OF_TRUE.get(user.name.text)):
        return []
    if span.shape == "guard":
        ways = {
            literal_of(span.method, j.statement) for j in span.jumps if j.exit == span.leaves_by
        }
        if ways != {"true"} and ways != {"false"}:
            return []
        # To pass a guard against `false` only leaves the answer open.
        meaning = meaning if ways == {"true"} else ("can", meaning[1].removesuffix("ing"))
    element = function.children[0].text.strip("()").split()[-1:]
    named = words_of(element[0]) if element and len(element[0]) > 2 else ()
    return [Wording((*meaning, *(named or ("element",))), "filter")]


def _by_operands(test: Syntax) -> Iterator[Wording]:
    """What holds if it is true: any operand of `&&`, but only what those of `||` share."""
    operator = test.operator if isinstance(test, Binary) and test.operator == "||" else "&&"
    operands = _operands(test, operator)
    if operator == "||":
        nouns = [label_tested_by(each) or noun_of(each) for each in operands]
        shared = tuple(word for word in nouns[0] if all(word in noun for noun in nouns))
        if shared and all(map(label_tested_by, operands)):
            yield Wording(("is", *shared), "alternatives")
        elif len(nouns) == 2 and all(map(label_tested_by, operands)):
            yield Wording(("is", *nouns[0][-2:], "or", *nouns[1][-2:]), "either")
        return
    for operand in operands:
        if label := label_tested_by(operand):
            yield Wording(("is", *label), "label")
        elif isinstance(operand, Call) and (words := words_of(operand.name))[1:]:
            if words[0] in ("is", "has", "can"):
                yield Wording((*words, *noun_of(operand.receiver)[-1:]), "operand")
        elif _is_present(operand):
            yield Wording(("has", *noun_of(operand)[-3:]), "presence")


def _is_present(test: Syntax) -> bool:
    return isinstance(test, Binary) and (test.operator, test.operands[1].text) == ("!=", "null")


def _operands(test: Syntax, operator: str) -> list[Syntax]:
    found: list[Syntax] = []
    while isinstance(test, Binary) and test.operator == operator:
        test, right = test.operands
        found.append(right)
    return [test, *reversed(found)]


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
