"""Words for what a span works on, and for what its method does."""

from collections.abc import Sequence
from typing import NamedTuple

from cleave.analysis.spans.model import Span
from cleave.java.body import Statement, Variable
from cleave.java.model import Method
from cleave.java.syntax import Binary, Call, Catch, Constant, Syntax
from cleave.naming.nouns import is_vague, noun_of, plural, type_noun, variable_noun, words_of
from cleave.naming.verbs import Words, is_action

_LOOPS = ("enhanced_for_statement", "for_statement", "while_statement", "do_statement")
_KINDS_OF_LABEL = frozenset({"action", "command", "cmd", "type", "state", "mode", "op"})
_FRAMES = ("block", "switch_block", "try_statement", "synchronized_statement")


class Topics(NamedTuple):
    """What the statements are about, as their surroundings and outline tell. Each may be empty."""

    occasion: Words = ()
    """The constant or type that leads to the branch that they fill."""
    element: Words = ()
    """That of the loop whose body they fill."""
    collection: Words = ()
    """What their main loop runs over."""
    members: Words = ()
    """The plural of that loop's element."""
    tested: Words = ()
    """What their main `if` or `switch` looks at."""
    condition: Words = ()
    """What the `if` around them looks at, where that is no label or type."""


def topics_of(method: Method, statements: Sequence[Statement]) -> Topics:
    if not statements:
        return Topics()
    start, end = statements[0].start, statements[-1].end
    first = method.syntax.at(start, statements[0].end)
    topics = _from_around(first, end - start)
    main = max(statements, key=lambda statement: statement.end - statement.start)
    if 2 * (main.end - main.start) < end - start:
        return topics
    while True:
        node = method.syntax.at(main.start, main.end)
        if main.kind in _LOOPS:
            members = plural(_element_of(node))
            return topics._replace(collection=_collection_of(node), members=members)
        if not topics.tested and (test := node.field("condition")):
            topics = topics._replace(tested=_tested_by(test))
        blocks = [block for block in main.blocks if block.kind not in ("catch", "finally")]
        if len(blocks) != 1 or not blocks[0].statements:
            return topics
        inner = max(blocks[0].statements, key=lambda statement: statement.end - statement.start)
        if 2 * (inner.end - inner.start) < main.end - main.start:
            return topics
        main = inner


def label_tested_by(test: Syntax) -> Words:
    """`Circle` of `shape instanceof Circle`, and `RED` of `color == RED`; else empty."""
    if test.kind == "instanceof_expression":
        return type_noun(test.children[1].text)
    sides: Sequence[Syntax | None] = ()
    if isinstance(test, Binary) and test.operator == "==":
        sides = test.operands
    elif isinstance(test, Call) and test.name.text.startswith(("equals", "startsWith")):
        sides = (test.receiver, *test.arguments)
    return next((_label_of(side) for side in sides if side and _is_label(side)), ())


def subject_of(span: Span) -> Words:
    """The input that it uses most; of equals, the one declared last."""
    uses = {variable: _uses(variable, span) for variable in span.parameters}
    inputs = sorted(uses, key=lambda variable: (-uses[variable], -variable.start))
    return next(filter(None, map(variable_noun, inputs)), ("state",))


def host_action(span: Span) -> Words:
    """Its method's name, if that can follow `should`: `flushBuffer` can, `size` cannot."""
    words = words_of(span.method.name)
    if len(words) > 1 and words[0] in ("do", "maybe", "try"):
        words = words[1:]
    if words[:1] == ("on",):
        words = ("handle", *words[1:])
    named = span.method.kind == "method" and not span.in_lambda and span.method.name.isascii()
    return words[:4] if named and words and is_action(words[0]) else ()


def _uses(variable: Variable, span: Span) -> int:
    """Counts how often it is a receiver, an argument or a whole condition."""
    code = span.method.syntax.at(span.start, span.end)
    names = (name for name in code.names(variable.name) if span.start <= name.start < span.end)
    users = ((name, name.parent) for name in names if not name.is_qualified)
    return sum(
        user.field("object") == name or user.kind in ("argument_list", "parenthesized_expression")
        for name, user in users
        if user
    )


def _from_around(first: Syntax, size: int) -> Topics:
    """Only code that makes up most of a branch or loop is what that is for."""
    inner = first
    for outer in first.ancestors():
        if outer.kind in _LOOPS:
            return Topics(element=_element_of(outer))
        if isinstance(outer, Catch):
            return Topics(type_noun(outer.types[0].text))
        if outer.kind == "if_statement":
            test = outer.field("condition")
            if not test or inner != outer.field("consequence"):
                break
            if label := label_tested_by(_first_operand(test)):
                return Topics(label)
            is_negated = test.unwrapped.kind == "unary_expression"
            return Topics(condition=() if is_negated else _tested_by(test))
        if outer.kind in ("switch_block_statement_group", "switch_rule"):
            labels = outer.children[0].children
            return Topics(_label_of(labels[0]) if labels else ())
        if outer.kind not in _FRAMES or 2 * size < outer.end - outer.start:
            break
        inner = outer
    return Topics()


def _tested_by(test: Syntax) -> Words:
    test = _first_operand(test)
    if isinstance(test, Binary) and test.operator == "==":
        left, right = test.operands
        return label_tested_by(test) or (noun_of(right) or noun_of(left))[-3:]
    return label_tested_by(test) or noun_of(test)[-3:]


def _first_operand(test: Syntax) -> Syntax:
    test = test.unwrapped
    while isinstance(test, Binary) and test.operator in ("&&", "||"):
        test = test.operands[0]
    return test


def _is_label(side: Syntax) -> bool:
    if side.kind == "string_literal":
        return len(words_of(side)) in (1, 2, 3)
    return side.text.rpartition(".")[2].isupper()


def _label_of(label: Syntax) -> Words:
    if label.kind == "pattern":
        return type_noun(label.children[0].children[0].text)
    if isinstance(label, Constant):
        return words_of(label)[:3] if label.kind == "string_literal" else ()
    words = noun_of(label)
    return tuple(word for word in words if word not in _KINDS_OF_LABEL)[-3:] or words


def _element_of(loop: Syntax) -> Words:
    """Without a loop variable, it is the first that the body declares."""
    declaration: Syntax | None = loop
    if loop.kind != "enhanced_for_statement":
        body = loop.field("body")
        declaration = next(iter(body.children), None) if body else None
    if not declaration or not (type_ := declaration.field("type")):
        return ()
    name = (declaration.field("declarator") or declaration).field("name")
    words = words_of(name) if name and len(name.text) > 3 else ()
    return (type_noun(type_.text) or words if is_vague(words) else words)[-3:]


def _collection_of(loop: Syntax) -> Words:
    if test := loop.field("condition"):
        test = test.unwrapped
        is_bound = isinstance(test, Binary) and test.operator == "<"
        words = noun_of(test.children[1]) if is_bound else ()
    else:
        words = noun_of(loop.field("value"))
    is_plural = words and (plural(words) == words or words[-1] == "list")
    return words[-3:] if is_plural else ()
