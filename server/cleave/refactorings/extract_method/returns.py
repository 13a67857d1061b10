"""Has a new method return its result where that is known, instead of keeping it until the end."""

from typing import NamedTuple

from cleave.analysis.spans.accumulators import uses
from cleave.analysis.spans.model import Span
from cleave.java.body import Block, Statement, Variable
from cleave.java.edits import Edit
from cleave.java.effects import NORMAL, Exit
from cleave.java.style import after_comments
from cleave.java.syntax import Assignment, Syntax, VariableDeclaration
from cleave.refactorings.extract_method.extent import removal
from cleave.refactorings.extract_method.tidying import is_literal

_LOOPS = ("while_statement", "for_statement", "enhanced_for_statement")
_TRIES = ("try_statement", "try_with_resources_statement")
_PASS_ON = ("if_statement", "block", "synchronized_statement", "labeled_statement")
_JUMPS = ("break_statement", "continue_statement", "return_statement")


class Returns(NamedTuple):
    edits: list[Edit]
    dropped: list[Statement]
    """The jumps that nothing reaches any more."""
    otherwise: str
    """The result wherever the span still ends without one."""
    completes: bool
    """Whether the end of the span can still be reached."""
    needs_variable: bool = True


def as_written(span: Span) -> Returns:
    """Leaves the span as it is."""
    names = ", ".join(variable.name for variable in span.results)
    return Returns([], [], names, NORMAL in span.statements[-1].effect.exits)


def early_returns(span: Span, counts_from_zero: bool) -> Returns:
    """Turns each last `x = e;` into `return e;`, which converts the value in the same way."""
    if len(span.results) != 1:
        return as_written(span)
    variable = span.results[0]
    found = _Search(span, variable, "+=" if counts_from_zero else "=")
    exits = found.in_sequence(
        span.statements, frozenset({NORMAL, *(() if span.is_guarded else span.exits)})
    )
    converted = [range(edit.start, edit.end) for edit in found.edits]
    others = [
        name
        for name in uses(span.method, range(span.start, span.end), variable)
        if not any(name.start in at for at in converted)
    ]
    made = Returns(
        [*found.edits, *(removal(span.method.source, jump) for jump in found.dropped)],
        found.dropped,
        variable.name,
        NORMAL in exits,
    )
    if not found.edits or (others and counts_from_zero):
        return as_written(span)
    if counts_from_zero:
        return made._replace(otherwise="0", needs_variable=False)
    if not others:
        return made._replace(needs_variable=False)
    if [name.start for name in others] == [variable.start]:
        return _without_declaration(span, variable, made, bool(exits)) or as_written(span)
    return as_written(span) if exits else made


def _without_declaration(
    span: Span, variable: Variable, made: Returns, needs_default: bool
) -> Returns | None:
    statement = next(each for each in span.statements if variable.start < each.end)
    declaration, source = span.method.syntax_of(statement), span.method.source
    if not _is_plain(declaration) or statement is span.statements[-1]:
        return None
    assert isinstance(declaration, VariableDeclaration)
    value = declaration.declarators[0].value
    rest = range(statement.start, after_comments(source, statement.end))
    if span.method.syntax.comments(rest) or not (is_literal(value) if value else not needs_default):
        return None
    gone = Edit(statement.start, span.end - len(source.data[statement.end : span.end].lstrip()), "")
    otherwise = value.text if value else ""
    return made._replace(edits=[gone, *made.edits], otherwise=otherwise, needs_variable=False)


def _is_plain(declaration: Syntax) -> bool:
    is_one = isinstance(declaration, VariableDeclaration) and len(declaration.declarators) == 1
    return is_one and isinstance(declaration, VariableDeclaration) and not declaration.annotations


class _Search:
    """Finds the assignments after which nothing more happens in the span.

    `ends` are the ways out of some code that lead straight to the span's end. The answer is how
    the code may still be left afterwards; it errs only towards more ways.
    """

    def __init__(self, span: Span, variable: Variable, operator: str) -> None:
        self.method = span.method
        self.variable = variable
        self.operator = operator
        self.edits: list[Edit] = []
        self.dropped: list[Statement] = []

    def in_sequence(self, statements: list[Statement], ends: frozenset[Exit]) -> set[Exit]:
        exits = {NORMAL}
        for index, statement in enumerate(statements):
            if NORMAL not in exits:
                self.dropped.append(statement)
                break
            rest = statements[index + 1 : index + 3]
            is_last = _only_ends(rest, ends) if rest else NORMAL in ends
            own = self._in_statement(statement, ends | {NORMAL} if is_last else ends - {NORMAL})
            exits = exits - {NORMAL} | own
            if NORMAL not in own and not is_last and rest:
                exits.add(NORMAL)  # What follows is no mere jump, so it must stay.
        return exits

    def _in_statement(self, statement: Statement, ends: frozenset[Exit]) -> set[Exit]:
        unchanged = set(statement.effect.exits)
        if not statement.writes & self.variable.bit:
            return unchanged
        if NORMAL in ends and (value := self._assigned(statement)):
            self.edits.append(Edit(statement.start, value.start, "return "))
            return set()
        if not self._may_enter(statement):
            return unchanged
        stop, skip = Exit("break", statement.start), Exit("continue", statement.start)
        ends |= {stop} if NORMAL in ends else set()
        exits = {NORMAL} if self._may_run_no_block(statement) else set()
        for block in statement.blocks:
            if block.kind != "finally":
                exits |= self._in_block(block, ends)
        return {NORMAL if way == stop else way for way in exits} - {skip}

    def _in_block(self, block: Block, ends: frozenset[Exit]) -> set[Exit]:
        if block.kind == "loop" or (block.kind == "case" and not block.finish):
            return self.in_sequence(block.statements, ends - {NORMAL}) - {NORMAL}
        if block.kind == "case" and block.bare:  # No `return` may follow an arrow.
            return set(block.effect.exits)
        return self.in_sequence(block.statements, ends)

    def _assigned(self, statement: Statement) -> Syntax | None:
        code, value = self.method.syntax_of(statement), None
        if isinstance(code, VariableDeclaration) and _is_plain(code):
            declarator = code.declarators[0]
            value = declarator.value if declarator.start == self.variable.start else None
        elif code.kind == "expression_statement" and isinstance(a := code.children[0], Assignment):
            is_own = (a.target.text, a.operator) == (self.variable.name, self.operator)
            value = a.value if is_own else None
        if value is None or value.kind in ("array_initializer", "assignment_expression"):
            return None
        return None if code.comments(range(code.start, value.start)) else value

    def _may_enter(self, statement: Statement) -> bool:
        """The blocks of a lambda or switch expression in its header would pass for its own."""
        if "lambda_expression" in statement.syntax or "switch_expression" in statement.syntax:
            return False
        if statement.kind in _TRIES:
            return self._has_last_word(statement)
        return statement.kind in (*_PASS_ON, *_LOOPS, "switch_expression")

    def _has_last_word(self, attempt: Statement) -> bool:
        """Tells whether no handler can meet the value that was assigned last.

        A `catch` can only if a resource or a `finally` block throws after the assignment.
        """
        bit, code = self.variable.bit, self.method.syntax_of(attempt)
        for block in attempt.blocks:
            is_apart = not any(statement.mentions & bit for statement in block.statements)
            if block.kind == "finally" and not (is_apart and set(block.effect.exits) == {NORMAL}):
                return False
        body = attempt.blocks[0]
        kinds = {each.kind for each in code.find(Syntax, range(attempt.start, body.end))}
        return kinds.isdisjoint(("resource", "finally_clause")) or all(
            not effect.exposed & bit and all(assigned & bit for assigned in effect.exits.values())
            for effect in (block.effect for block in attempt.blocks if block.kind == "catch")
        )

    def _may_run_no_block(self, statement: Statement) -> bool:
        code = self.method.syntax_of(statement)
        if statement.kind == "switch_expression":
            cases = code.children[-1].children
            labels = (c for case in cases for c in case.children if c.kind == "switch_label")
            return not any(label.text == "default" for label in labels)
        if statement.kind in ("while_statement", "for_statement"):
            condition = code.field("condition")
            return condition is not None and condition.unwrapped.kind != "true"
        is_lone_if = statement.kind == "if_statement" and len(statement.blocks) == 1
        return is_lone_if or statement.kind == "enhanced_for_statement"


def _only_ends(rest: list[Statement], ends: frozenset[Exit]) -> bool:
    jump, *others = rest
    return not others and jump.kind in _JUMPS and not jump.syntax and ends >= set(jump.effect.exits)
