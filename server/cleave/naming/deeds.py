"""What statements do, read from their syntax: their calls, writes and throws, and on which path."""

from collections.abc import Iterable, Sequence
from typing import Literal, NamedTuple

from cleave.java.body import Block, Statement
from cleave.java.model import Method
from cleave.java.syntax import Assignment, Call, Creation, Declarator, Syntax, Unary
from cleave.naming.nouns import noun_of, words_of
from cleave.naming.verbs import CHECKING, MUTATING, Words

Kind = Literal["call", "assign", "ask", "create", "log", "complain"]
"""A `call` discards its value, and an `ask` uses it. To throw is to `complain`."""

_LOGGERS = frozenset({"log", "logger", "logging"})
_LOGGING = frozenset({"log", "debug", "trace", "info", "warn"})
_OBJECTING = CHECKING | {"assert", "require", "fail"}
_FAULTS = frozenset({"error", "errors", "warning", "warnings", "problem", "problems"})
_SHARES = {"catch": 0.1, "finally": 0.15, "loop": 1.3, "else": 0.5, "else-if": 0.7}
MAKING = frozenset({"new", "create", "build", "make", "open"})
_ARMS = frozenset({"else", "else-if", "case"})
_ACTING = frozenset({"expression_statement", "throw_statement"})
_GIVING = frozenset({"local_variable_declaration", "return_statement", "yield_statement"})
_WORKING = frozenset(
    {"method_invocation", "object_creation_expression", "array_creation_expression"}
)


class Deed(NamedTuple):
    kind: Kind
    words: Words
    """Of the called method, the assigned field, or the created or thrown type."""
    target: Words
    """What receives the call, or the value."""
    argument: Words
    share: float
    """About how often it is done in one run of the statements."""
    is_aside: bool
    """It lies in one branch of several, or in a `catch` or `finally`."""
    escapes: bool
    """It changes something that the statements neither made nor return."""


def deeds_of(method: Method, statements: Sequence[Statement], fresh: Iterable[str]) -> list[Deed]:
    """In source order. `fresh` names the variables whose objects the statements are to make."""
    reader = _Reader(method, set(fresh))
    reader.read(statements)
    return reader.deeds


def deeds_of_expression(method: Method, expression: Syntax, variable: str) -> list[Deed]:
    """`variable` receives its value, and may be empty."""
    reader = _Reader(method, set())
    reader.value(expression, variable)
    reader.changes_in(expression)
    return reader.deeds


class _Reader:
    def __init__(self, method: Method, own: set[str]) -> None:
        self.deeds: list[Deed] = []
        self._syntax, self._own = method.syntax, own
        self._locals = {variable.name for variable in method.body.variables}
        self._share, self._is_aside = 1.0, False

    def read(self, statements: Sequence[Statement]) -> None:
        pending = [(statement, 1.0, False) for statement in reversed(statements)]
        while pending:
            statement, self._share, self._is_aside = pending.pop()
            if statement.kind in _ACTING or (
                statement.kind in _GIVING and not _WORKING.isdisjoint(statement.syntax)
            ):
                self._statement(self._syntax.at(statement.start, statement.end))
            elif (test := statement.condition) and "method_invocation" in statement.syntax:
                self.changes_in(self._syntax.at(test.start, test.end))
            has_arms = any(block.kind in _ARMS for block in statement.blocks)
            for block in reversed(statement.blocks):
                share = self._share * _share_of(block, statement)
                is_aside = self._is_aside or has_arms or block.kind in ("catch", "finally")
                pending += ((each, share, is_aside) for each in reversed(block.statements))

    def changes_in(self, expression: Syntax) -> None:
        for call in expression.find(Call):
            self.value(call, "", only_changes=True)

    def _statement(self, node: Syntax) -> None:
        for part in node.children:
            if node.kind == "throw_statement":
                thrown = words_of(part.type_name) if isinstance(part, Creation) else ()
                self._add("complain", thrown)
            elif isinstance(part, Declarator):
                if value := part.value:
                    self.value(value, part.name.text)
            elif node.kind != "expression_statement":
                self.value(part, "")
            elif isinstance(part, Call):
                self._call(part)
            elif isinstance(part, Assignment):
                self._assign(part.target)
                self.value(part.value, part.target.text)
            elif part.kind == "update_expression":
                self._assign(part.children[0])

    def _assign(self, target: Syntax) -> None:
        root = _root_of(target)
        if target.kind != "identifier" or root not in self._locals:
            self._add("assign", noun_of(target), words_of(root), escapes=root not in self._own)

    def value(self, value: Syntax, variable: str, only_changes: bool = False) -> None:
        value = value.unwrapped
        if isinstance(value, Unary) or value.kind == "cast_expression":
            value = value.children[-1].unwrapped
        if isinstance(value, Call):
            words = words_of(value.name)
            verb = words[-1] if words[:1] == ("try",) else "".join(words[:1])
            changes = verb in MUTATING and _root_of(value) not in self._own
            if variable in self._locals and verb in MAKING:
                self._own.add(variable)
            if words and (changes or not only_changes):
                self._add("ask", words, words_of(variable), escapes=changes)
        elif isinstance(value, Creation) or value.kind == "array_creation_expression":
            if variable in self._locals:
                self._own.add(variable)
            made = words_of(value.type_name) if isinstance(value, Creation) else ("array",)
            self._add("create", made, words_of(variable))

    def _call(self, call: Call) -> None:
        words, receiver, root = words_of(call.name), call.receiver, _root_of(call)
        if not words:
            return
        # A chain of calls works on what it starts from, or on what a getter gives.
        while isinstance(receiver, Call) and not receiver.name.text.startswith("get"):
            words = words_of(receiver.name) or words
            receiver = receiver.receiver
        is_helper, arguments = not root or root[0].isupper(), call.arguments
        is_static = is_helper and receiver and receiver.text == root and not root.isupper()
        target = () if is_static else noun_of(receiver)
        argument = noun_of(arguments[-1]) if arguments and not _is_constant(arguments[-1]) else ()
        if words[0] in _LOGGING or call.name.text in _LOGGING or _is_log(words, noun_of(receiver)):
            self._add("log", ("log",))
        elif words[0] in _OBJECTING or (words[0] != "set" and _FAULTS & {words[-1], *target}):
            self._add("complain", words, target, argument)
        else:
            touched = [each.text for each in arguments] if is_helper else [root]
            self._add("call", words, target, argument, escapes=self._own.isdisjoint(touched))

    def _add(
        self,
        kind: Kind,
        words: Words,
        target: Words = (),
        argument: Words = (),
        escapes: bool = False,
    ) -> None:
        self.deeds.append(Deed(kind, words, target, argument, self._share, self._is_aside, escapes))


def _share_of(block: Block, owner: Statement) -> float:
    if block.kind == "case":
        return 1 / len(owner.blocks)
    if block.kind == "then":
        return 0.8 if len(owner.blocks) == 1 else 0.5
    return _SHARES.get(block.kind, 1.0)


def _is_log(called: Words, target: Words) -> bool:
    return not _LOGGERS.isdisjoint(target) or called == ("print", "stack", "trace")


def _is_constant(expression: Syntax) -> bool:
    return expression.kind == "field_access" and expression.children[-1].text.isupper()


def _root_of(expression: Syntax) -> str:
    """`a` of `a.b[0].c()`; empty for a call without a receiver."""
    while inner := expression.field("object") or expression.field("array"):
        expression = inner
    return expression.text if expression.kind == "identifier" else ""
