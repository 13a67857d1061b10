"""Writes random methods, with every kind of control flow."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random
from textwrap import indent

Construct = Callable[["Writer", "Scope"], str]
"""Writes one or more statements."""

_DEEPEST = 3


@dataclass(slots=True)
class Scope:
    result: str
    """The type that `return` gives, or that `yield` does; `jumps` has the keyword."""
    jumps: list[str]
    mutable: list[str] = field(default_factory=list)
    fixed: list[str] = field(default_factory=list)
    lists: list[str] = field(default_factory=list)
    typed: list[str] = field(default_factory=list)
    """Expressions of any type, made of variables that never change."""
    wild: list[str] = field(default_factory=list)
    """Lists of some unknown kind of number."""
    fields: tuple[str, ...] = ()
    calls: tuple[str, ...] = ()
    """Methods from `int` to `int`."""
    objects: tuple[str, ...] = ()
    """The forms of `this`."""
    may_throw_checked: bool = True
    depth: int = 0

    def inner(self, *fixed: str, jumps: tuple[str, ...] = ()) -> Scope:
        return replace(
            self,
            jumps=[*self.jumps, *jumps],
            mutable=[*self.mutable],
            fixed=[*self.fixed, *fixed],
            lists=[*self.lists],
            typed=[*self.typed],
            wild=[*self.wild],
            depth=self.depth + 1,
        )

    def function(self, parameter: str, result: str = "int") -> Scope:
        """The scope of a lambda, or of a method of a local class."""
        inner = self.inner(parameter)
        return replace(inner, result=result, jumps=["return"], mutable=[], may_throw_checked=False)


class Writer:
    def __init__(
        self, random: Random, constructs: Sequence[Construct], stems: Sequence[str]
    ) -> None:
        """It mixes the constructs in with its own, and starts each name with one of the stems."""
        self.random = random
        self.constructs = constructs
        self.stems = stems
        self.numbers = count()
        self.simple: list[Callable[[Scope], str]] = [
            *[self.declaration, self.assignment, self.assignment, self.logging] * 2,
            *(self.late_assignment, self.constant, self.collection, self.early_exit),
            *(self.early_exit, self.flowing_pattern),
        ]
        self.compound: list[Callable[[Scope], str]] = [
            *[self.conditional, self.loop, self.attempt] * 2,
            *(self.switch, self.switch_expression, self.pattern, self.function, self.labeled),
        ]

    def body(self, scope: Scope, most: int, *first: str) -> str:
        """That of a method or lambda."""
        statements = [*first, *self.statements(scope, most)]
        return braced(statements + [self.jump(scope)] * (scope.result != "void"))

    def statements(self, scope: Scope, most: int) -> list[str]:
        written: list[str] = []
        for _ in range(self.random.randint(max(most // 2, 1), most)):
            if self.constructs and scope.depth <= _DEEPEST and self.random.random() < 0.3:
                written.append(self.random.choice(self.constructs)(self, scope))
                continue
            nests = scope.depth < _DEEPEST and self.random.random() < 0.45
            visible = len(scope.mutable + scope.fixed + scope.lists)
            written.append(self.random.choice(self.compound if nests else self.simple)(scope))
            declares = visible != len(scope.mutable + scope.fixed + scope.lists)
            if not declares and self.random.random() < 0.06:
                written.append(written[-1])
        return written

    def block(self, scope: Scope, may_leave: bool = False) -> str:
        body = self.statements(scope, 3)
        return braced(body + [self.jump(scope)] * (may_leave and self.random.random() < 0.3))

    def name(self, into: list[str] | None = None) -> str:
        number = next(self.numbers)
        name = f"{self.stems[number % len(self.stems)]}{number}"
        if into is not None:
            into.append(name)
        return name

    def atom(self, scope: Scope) -> str:
        recent = [*scope.mutable[-4:] * 2, *scope.fixed[-3:], "ticks", *scope.fields[-2:]]
        return self.random.choice([*recent, str(self.random.randrange(9))])

    def value(self, scope: Scope) -> str:
        x, y = self.atom(scope), self.atom(scope)
        forms = [x, f"{x} + {y}", f"{x} * 3 - {y}", f"risky({x})", f"({x} > {y} ? {x} : 7)"]
        forms += [f"checked({x})"] * scope.may_throw_checked
        forms += [f"{self.random.choice(scope.calls)}({x})"] if scope.calls else []
        return self.random.choice(forms + [f"{name}.size()" for name in scope.lists[-1:]])

    def test(self, scope: Scope) -> str:
        def simple() -> str:
            return f"({self.value(scope)} + ticks) % {self.random.randint(2, 4)} == 0"

        forms = [simple(), simple(), f"{simple()} && {simple()} || {simple()}"]
        if scope.mutable:
            target = self.random.choice(scope.mutable)
            forms.append(f"{simple()} && ({target} = {self.value(scope)}) > 2")
        return self.random.choice(forms)

    def jump(self, scope: Scope) -> str:
        keyword = self.random.choice(scope.jumps)
        if keyword not in ("return", "yield") or scope.result == "void":
            return f"{keyword};"
        values = {
            "int": ["-1", self.atom(scope), self.value(scope)],
            "boolean": ["true", "false", f"{self.atom(scope)} > 2"],
            "String": ["null", f'"r" + {self.atom(scope)}', '"done"'],
        }
        return f"{keyword} {self.random.choice(values[scope.result])};"

    def declaration(self, scope: Scope) -> str:
        value, type_ = self.value(scope), self.random.choice(["int", "int", "int", "var"])
        return f"{type_} {self.name(self.random.choice([scope.mutable, scope.fixed]))} = {value};"

    def constant(self, scope: Scope) -> str:
        name, text = self.name(scope.fixed), self.name()
        uses = [f"log(ticks > 3 ? 'x' : {name});", f'log({text} + "b" == "ab");', f"log({text});"]
        return f'final int {name} = 65;\nfinal String {text} = "a";\n{self.random.choice(uses)}'

    def collection(self, scope: Scope) -> str:
        if scope.lists and self.random.random() < 0.7:
            return f"{self.random.choice(scope.lists)}.add({self.value(scope)});"
        return f"List<Integer> {self.name(scope.lists)} = new ArrayList<>();"

    def assignment(self, scope: Scope) -> str:
        if not scope.mutable:
            return self.declaration(scope)
        target, value = self.random.choice(scope.mutable[-4:]), self.value(scope)
        forms = [f"{target} = {value};"] * 3 + [f"{target} += {value};", f"log({target}++);"]
        return self.random.choice(forms)

    def late_assignment(self, scope: Scope) -> str:
        name, one, two = self.name(), self.value(scope), self.atom(scope)
        leave = self.random.choice([self.jump(scope), f"{name} = {two};"])
        first, second = braced([f"{name} = {one};"]), braced([leave])
        forms = [
            f"if ({self.test(scope)}) {first} else {second}",
            f"try {first} catch (RuntimeException e{name}) {second}",
            f"log({two});\n{name} = {one};",
        ]
        scope.mutable.append(name)
        return f"int {name};\n{self.random.choice(forms)}"

    def logging(self, scope: Scope) -> str:
        return f"log({self.value(scope)});"

    def early_exit(self, scope: Scope) -> str:
        throw = f'throw new IllegalArgumentException("" + {self.atom(scope)});'
        jump = self.random.choice([self.jump(scope)] * 4 + [throw])
        body = self.random.choice([f"\n    {jump}", " " + braced([self.logging(scope), jump])])
        return f"if ({self.test(scope)}){body}"

    def flowing_pattern(self, scope: Scope) -> str:
        leave = self.random.choice([self.jump(scope), "throw new IllegalStateException();"])
        test = f"!(thing({self.atom(scope)} * 3 + 1) instanceof Integer {self.name(scope.fixed)})"
        return f"if ({test}) {braced([leave])}"

    def conditional(self, scope: Scope) -> str:
        text = f"if ({self.test(scope)}) {self.block(scope.inner(), may_leave=True)}"
        if self.random.random() < 0.3:
            text += f" else if ({self.test(scope)}) {self.block(scope.inner(), may_leave=True)}"
        return text + f" else {self.block(scope.inner())}" * (self.random.random() < 0.4)

    def loop(self, scope: Scope) -> str:
        n, label = self.name(), self.name()
        jumps = ("break", "continue", f"break {label}", f"continue {label}")
        body, test = self.block(scope.inner(jumps=jumps)), self.test(scope)
        forms = [
            f"{label}: for (int {n} = 0; {n} < 3; {n}++) {body}",
            f"{label}: for (int {n} : List.of(1, 2)) {body}",
            f"{label}: while (log(0) < 150 && ({test} || ticks % 5 > 0)) {body}",
            f"{label}: do {body} while (log(1) < 150 && ({test}));",
        ]
        return self.random.choice(forms)

    def labeled(self, scope: Scope) -> str:
        label = self.name()
        return f"{label}: {self.block(scope.inner(jumps=(f'break {label}',)))}"

    def attempt(self, scope: Scope) -> str:
        has_resource = scope.may_throw_checked and self.random.random() < 0.25
        text = (
            f"try (var {self.name()} = resource({self.atom(scope)})) " if has_resource else "try "
        )
        text += self.block(scope.inner())
        clauses = self.random.choice([(True, False), (True, True), (False, True)])
        if clauses[0]:
            name, caught = self.name(), self.random.choice(["RuntimeException", "Exception"])
            rethrow = [f"if (ticks % 3 == 0) throw {name};"] * (self.random.random() < 0.3)
            body = [f"log({name}.getMessage());", *self.statements(scope.inner(), 2), *rethrow]
            text += f" catch ({caught} {name}) {braced(body)}"
        return text + f" finally {self.block(scope.inner())}" * clauses[1]

    def switch(self, scope: Scope) -> str:
        labels = ["case 0", "case 1, 2", self.random.choice(["default", "case 3"])]
        shared, has_arrows, cases = self.name(), self.random.random() < 0.3, []
        for index, label in enumerate(labels):
            inner = scope.inner(jumps=("break",))
            if has_arrows:
                cases.append(f"{label} -> {self.block(inner)}")
                continue
            body = [f"{'int ' * (index == 0)}{shared} = {self.value(inner)};"]
            inner.mutable.append(shared)
            body += self.statements(inner, 2) + ["break;"] * (self.random.random() < 0.6)
            cases.append(f"{label}:\n" + indent("\n".join(body), "    "))
        return f"switch (({self.value(scope)}) & 3) {braced(cases)}"

    def switch_expression(self, scope: Scope) -> str:
        inner = replace(scope.inner(), result="int", jumps=["yield"])
        body = braced([*self.statements(inner, 3), self.jump(inner)])
        cases = braced([f"case 0 -> {self.value(scope)};", f"default -> {body}"])
        return f"int {self.name(scope.mutable)} = switch (ticks & 1) {cases};"

    def pattern(self, scope: Scope) -> str:
        held, x, y, value = self.name(), self.name(), self.name(), self.value(scope)
        guard = f"{x} > {self.random.choice(scope.fixed)}"
        cases = [
            f"case Integer {x} when {guard} -> {self.block(scope.inner(x))}",
            f"case Point(int {x}, var {y}) -> {self.block(scope.inner(x, y))}",
            "default -> log(0);",
        ]
        forms = [
            f"if ({held} instanceof Integer {x} && {guard}) {self.block(scope.inner(x), True)}",
            f"switch ({held}) {braced(cases)}",
        ]
        return braced([f"Object {held} = thing({value});", "log(2);", self.random.choice(forms)])

    def function(self, scope: Scope) -> str:
        name, result = self.name(), self.random.choice(["int", "void"])
        # A captured variable of another type shows whether the parameter keeps its own.
        scale, argument = self.name(), self.atom(scope)
        body = self.body(scope.function(name, result), 4, f"log({name} / 2 * {scale});")
        calls = {
            "void": f"List.of({argument}, 2).forEach({name} -> {body});",
            "int": f"log(((IntUnaryOperator) {name} -> {body}).applyAsInt({argument}));",
        }
        return braced([f"double {scale} = ticks;", calls[result]])


def braced(statements: list[str]) -> str:
    return "{\n" + indent("\n".join(statements), "    ") + "\n}"
