"""Turns a chain that compares one variable with constants into a `switch`.

    if (op == '+') {                     switch (op) {
        add();                               case '+':
    } else if (op == '-') {                      add();
        subtract();                              break;
    } else if …                              case '-': …

The chain may also be a ladder of `?:` that a method returns.
"""

from collections.abc import Sequence
from typing import NamedTuple

from cleave.analysis.spans.duplicates import has_identity
from cleave.java import lexer
from cleave.java.body import Block
from cleave.java.conditions import Junction, Term, condition_of
from cleave.java.declared_types import locals_named
from cleave.java.snippets import Snippet, copied, joined
from cleave.java.syntax import Binary, Name, Syntax
from cleave.refactorings.rewrites.case_labels import Selection, selection_of
from cleave.refactorings.rewrites.sites import Replacement, Site, is_short, leaves, returned
from cleave.refactorings.rewrites.writing import (
    braced,
    carried,
    content,
    guarded,
    keyword_head,
    newline,
    opening_brace,
)

_FEWEST_CASES = 3
_FEWEST_CASES_WORTH_A_GUARD = 4
_ARROWS = 14
_CASE_NULL = 21
_MAY_HOLD_A_NUMBER = frozenset(
    {"Boolean", "Byte", "Character", "Short", "Integer", "Long", "Float", "Double", "float"}
    | {"Object", "Number", "Comparable", "Serializable", "Constable", "ConstantDesc", "double"}
)

_Body = Block | Syntax
"""An arm's statements, or the value that it returns."""


class _Chain(NamedTuple):
    tests: list[Syntax]
    bodies: Sequence[_Body]
    default: _Body | None


def switch(site: Site) -> Replacement | None:
    chain = _if_chain(site) if site.is_if else _ladder(site)
    if chain is None or len(chain.tests) < _FEWEST_CASES or site.method.body.binds_after_a_loop:
        return None
    selection = selection_of(chain.tests, site.method)
    if selection is None:
        return None
    takes_null = selection.null != "throws" and not _is_never_null(site, selection.subject)
    if takes_null and selection.null == "mixed":
        return None
    if takes_null and site.method.release < _CASE_NULL:
        guard = _null_guard(site, selection.subject, chain.default)
        if guard is None or len(chain.tests) < _FEWEST_CASES_WORTH_A_GUARD:
            return None
        code = guard + newline(site) + _switch(site, chain, selection, "default")
    else:
        code = _switch(site, chain, selection, "case null, default" if takes_null else "default")
    return Replacement("Turn the comparisons on {lines} into a switch", site.statement.end, code)


def _if_chain(site: Site) -> _Chain | None:
    arms = [] if site.is_else_if else list(site.arms)
    if len(arms) < _FEWEST_CASES or site.end != site.statement.end:
        return None
    default = arms[-1].otherwise
    bodies = [arm.then for arm in arms]
    if not all(block.statements for block in (*bodies, *filter(None, [default]))):
        return None
    # The switch would take over a plain `break`.
    jumps = site.method.body.jumps_out_of(site.start, site.end, site.statement.effect.exits)
    breaks = (site.method.syntax_of(jump.statement) for jump in jumps if jump.exit.kind == "break")
    if any(not statement.children for statement in breaks):
        return None
    return _Chain([arm.test for arm in arms], bodies, default)


def _ladder(site: Site) -> _Chain | None:
    if site.statement.kind != "return_statement" or site.block.in_lambda:
        return None
    tests, values = [], []
    rest = returned(site.syntax)
    while rest and rest.kind == "ternary_expression":
        test, value, rest = (part.unwrapped for part in rest.children)
        tests.append(test)
        values.append(value)
    return _Chain(tests, values, rest) if rest and _convert_alike(site, [*values, rest]) else None


def _convert_alike(site: Site, values: list[Syntax]) -> bool:
    """`?:` unboxes its operands and promotes them to one type, and separate returns do not."""
    result = site.method.result_type
    if result == "double":
        return all(value.kind == "decimal_floating_point_literal" for value in values)
    if result[:1].islower() and any(value.kind == "null_literal" for value in values):
        return False
    return _MAY_HOLD_A_NUMBER.isdisjoint(lexer.tokens(result.partition("<")[0]))


def _is_never_null(site: Site, subject: Syntax) -> bool:
    """Tells whether an earlier guard clause has dealt with null."""
    variables = locals_named(subject, site.method) if isinstance(subject, Name) else []
    for index in reversed(range(site.index if variables else 0)):
        earlier = site.at(site.block, index)
        if any(earlier.statement.writes & variable.bit for variable in variables):
            break
        if earlier.is_if and leaves(earlier.then) and _tests_for_null(earlier.test, subject):
            return all(variable.start < earlier.start for variable in variables)
    return False


def _tests_for_null(test: Syntax, subject: Syntax) -> bool:
    condition = condition_of(test)
    is_any = isinstance(condition, Junction) and condition.operator == "||"
    options = condition.operands if isinstance(condition, Junction) and is_any else [condition]
    return any(
        isinstance(code, Binary)
        and code.operator == "=="
        and {operand.text for operand in code.operands} == {subject.text, "null"}
        for code in (option.code.unwrapped for option in options if isinstance(option, Term))
    )


def _null_guard(site: Site, subject: Syntax, default: _Body | None) -> Snippet | None:
    """Repeats the default for null, if that is only a jump."""
    if default is None or has_identity(site.method, range(default.start, default.end)):
        return None
    if isinstance(default, Block) and not (
        len(default.statements) == 1 and is_short(default.statements) and leaves(default)
    ):
        return None
    jump = _statements(site, default, 1)
    if len(jump.text.splitlines()) > 1:
        return None
    return guarded(site, keyword_head(site, "if", copied(subject) + " == null"), jump)


def _switch(site: Site, chain: _Chain, selection: Selection, default: str) -> Snippet:
    level = int(site.habits.indents_cases)
    has_arrows = site.method.release >= _ARROWS
    between = ", " if has_arrows else f":{newline(site, level)}case "
    labels = ["case " + joined(between, own) for own in selection.labels]
    cases = list(zip([*labels, Snippet(default)], [*chain.bodies, chain.default], strict=True))
    values = [value for _, body in cases if body and (value := _value(site, body))]
    is_expression = has_arrows and len(values) == len(cases)
    if is_expression:
        lines = [
            label + " -> " + carried(site, value.start, value.end, level) + ";"
            for (label, _), value in zip(cases, values, strict=True)
        ]
    else:
        write = _rule if has_arrows else _group
        lines = [label + write(site, body, level) for label, body in cases]
    head = keyword_head(site, "switch", copied(selection.subject)) + opening_brace(site)
    code = joined(newline(site, level), [head, *lines]) + newline(site) + "}"
    return "return " + code + ";" if is_expression else code


def _group(site: Site, body: _Body | None, level: int) -> Snippet:
    lines = [_statements(site, body, level + 1)] if body else []
    if body is None or (isinstance(body, Block) and not leaves(body)):
        lines.append(Snippet("break;"))
    code = joined(newline(site, level + 1), lines)
    if isinstance(body, Block) and any(s.kind.endswith("_declaration") for s in body.statements):
        return ":" + braced(site, code, level)
    return ":" + newline(site, level + 1) + code


def _rule(site: Site, body: _Body | None, level: int) -> Snippet:
    if body is None:
        return Snippet(" -> {}")
    code = _statements(site, body, level + 1)
    kinds = [statement.kind for statement in body.statements] if isinstance(body, Block) else []
    is_plain = kinds in (["expression_statement"], ["throw_statement"])
    if is_plain and len(code.text.splitlines()) == 1 and code.text.endswith(";"):
        return " -> " + code
    return " ->" + braced(site, code, level)


def _statements(site: Site, body: _Body, level: int) -> Snippet:
    if isinstance(body, Block):
        return content(site, body, level)
    return "return " + carried(site, body.start, body.end, level) + ";"


def _value(site: Site, body: _Body) -> Syntax | None:
    """Gives what an arm returns, if it does nothing else and has no comment."""
    if not isinstance(body, Block):
        return body
    if len(body.statements) > 1 or site.block.in_lambda or lexer.comments(content(site, body).text):
        return None
    return returned(site.method.syntax_of(body.statements[0]))
