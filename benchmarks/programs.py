"""Random Java programs that compile, end, and print all that their methods do."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from itertools import count
from random import Random
from textwrap import indent

_FRAME = """import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.*;

class %(name)s {
    record Point(int x, int y) {}
    interface Subject { Object run(int a, int b) throws IOException; }
    static final StringBuilder LOG = new StringBuilder();
    static int ticks;

    static int log(Object value) { LOG.append(value).append(' '); return ++ticks; }
    static int risky(int n) {
        if (n %% 9 == 3) throw new IllegalStateException("" + n);
        return n + 1;
    }
    static int checked(int n) throws IOException {
        if (n %% 13 == 4) throw new IOException("" + n);
        return n;
    }
    static Object thing(int n) { return n %% 3 == 0 ? "s" : n %% 3 == 1 ? n : new Point(n, -n); }
    static java.io.Closeable resource(int n) { return () -> log("close" + checked(n)); }

%(methods)s
    public static void main(String[] arguments) {
        for (Subject subject : List.<Subject>of(%(subjects)s)) {
            for (int input = 0; input < 60; input++) {
                ticks = 0;
                try {
                    log(subject.run(input %% 11 - 2, input / 3));
                } catch (IOException | RuntimeException e) {
                    log(e);
                }
            }
            System.out.println(LOG);
            LOG.setLength(0);
        }
    }
}
"""
_DEEPEST = 3


def program(name: str, seed: int, methods: int) -> str:
    """Its subjects are the methods `m0`, `m1` and so on; it prints one line for each."""
    writer = _Writer(Random(seed))
    bodies, subjects = [], []
    for number in range(methods):
        result = writer.random.choice(["int", "void", "boolean", "String"])
        bodies.append(indent(writer.method(f"m{number}", result), "    "))
        call = f"m{number}(a, b)"
        subjects.append(f"(a, b) -> {f'{{ {call}; return 0; }}' if result == 'void' else call}")
    return _FRAME % {"name": name, "methods": "\n".join(bodies), "subjects": ", ".join(subjects)}


@dataclass(slots=True)
class _Scope:
    result: str
    """The type that `return` gives, or that `yield` does; `jumps` has the keyword."""
    jumps: list[str]
    mutable: list[str] = field(default_factory=list)
    fixed: list[str] = field(default_factory=list)
    lists: list[str] = field(default_factory=list)
    may_throw_checked: bool = True
    depth: int = 0

    def inner(self, *fixed: str, jumps: tuple[str, ...] = ()) -> _Scope:
        return replace(
            self,
            jumps=[*self.jumps, *jumps],
            mutable=[*self.mutable],
            fixed=[*self.fixed, *fixed],
            lists=[*self.lists],
            depth=self.depth + 1,
        )


class _Writer:
    def __init__(self, random: Random) -> None:
        self.random = random
        self.numbers = count()
        self.simple: list[Callable[[_Scope], str]] = [
            *[self.declaration, self.assignment, self.assignment, self.logging] * 2,
            *(self.late_assignment, self.constant, self.collection, self.early_exit),
            *(self.early_exit, self.flowing_pattern),
        ]
        self.compound: list[Callable[[_Scope], str]] = [
            *[self.conditional, self.loop, self.attempt] * 2,
            *(self.switch, self.switch_expression, self.pattern, self.function, self.labeled),
        ]

    def method(self, name: str, result: str) -> str:
        scope = _Scope(result, ["return"], mutable=["a"], fixed=["b"])
        body = self.statements(scope, 7) + [self.jump(scope)] * (result != "void")
        return f"static {result} {name}(int a, int b) throws IOException {_braced(body)}\n"

    def statements(self, scope: _Scope, most: int) -> list[str]:
        written: list[str] = []
        for _ in range(self.random.randint(max(most // 2, 1), most)):
            nests = scope.depth < _DEEPEST and self.random.random() < 0.45
            visible = len(scope.mutable + scope.fixed + scope.lists)
            written.append(self.random.choice(self.compound if nests else self.simple)(scope))
            declares = visible != len(scope.mutable + scope.fixed + scope.lists)
            if not declares and self.random.random() < 0.06:
                written.append(written[-1])
        return written

    def block(self, scope: _Scope, may_leave: bool = False) -> str:
        body = self.statements(scope, 3)
        return _braced(body + [self.jump(scope)] * (may_leave and self.random.random() < 0.3))

    def name(self, into: list[str] | None = None) -> str:
        name = f"v{next(self.numbers)}"
        if into is not None:
            into.append(name)
        return name

    def atom(self, scope: _Scope) -> str:
        recent = [*scope.mutable[-4:] * 2, *scope.fixed[-3:], "ticks"]
        return self.random.choice([*recent, str(self.random.randrange(9))])

    def value(self, scope: _Scope) -> str:
        x, y = self.atom(scope), self.atom(scope)
        forms = [x, f"{x} + {y}", f"{x} * 3 - {y}", f"risky({x})", f"({x} > {y} ? {x} : 7)"]
        forms += [f"checked({x})"] * scope.may_throw_checked
        return self.random.choice(forms + [f"{name}.size()" for name in scope.lists[-1:]])

    def test(self, scope: _Scope) -> str:
        def simple() -> str:
            return f"({self.value(scope)} + ticks) % {self.random.randint(2, 4)} == 0"

        forms = [simple(), simple(), f"{simple()} && {simple()} || {simple()}"]
        if scope.mutable:
            target = self.random.choice(scope.mutable)
            forms.append(f"{simple()} && ({target} = {self.value(scope)}) > 2")
        return self.random.choice(forms)

    def jump(self, scope: _Scope) -> str:
        keyword = self.random.choice(scope.jumps)
        if keyword not in ("return", "yield") or scope.result == "void":
            return f"{keyword};"
        values = {
            "int": ["-1", self.atom(scope), self.value(scope)],
            "boolean": ["true", "false", f"{self.atom(scope)} > 2"],
            "String": ["null", f'"r" + {self.atom(scope)}', '"done"'],
        }
        return f"{keyword} {self.random.choice(values[scope.result])};"

    def declaration(self, scope: _Scope) -> str:
        value, type_ = self.value(scope), self.random.choice(["int", "int", "int", "var"])
        return f"{type_} {self.name(self.random.choice([scope.mutable, scope.fixed]))} = {value};"

    def constant(self, scope: _Scope) -> str:
        name, text = self.name(scope.fixed), self.name()
        uses = [f"log(ticks > 3 ? 'x' : {name});", f'log({text} + "b" == "ab");', f"log({text});"]
        return f'final int {name} = 65;\nfinal String {text} = "a";\n{self.random.choice(uses)}'

    def collection(self, scope: _Scope) -> str:
        if scope.lists and self.random.random() < 0.7:
            return f"{self.random.choice(scope.lists)}.add({self.value(scope)});"
        return f"List<Integer> {self.name(scope.lists)} = new ArrayList<>();"

    def assignment(self, scope: _Scope) -> str:
        if not scope.mutable:
            return self.declaration(scope)
        target, value = self.random.choice(scope.mutable[-4:]), self.value(scope)
        forms = [f"{target} = {value};"] * 3 + [f"{target} += {value};", f"log({target}++);"]
        return self.random.choice(forms)

    def late_assignment(self, scope: _Scope) -> str:
        name, one, two = self.name(), self.value(scope), self.atom(scope)
        leave = self.random.choice([self.jump(scope), f"{name} = {two};"])
        first, second = _braced([f"{name} = {one};"]), _braced([leave])
        forms = [
            f"if ({self.test(scope)}) {first} else {second}",
            f"try {first} catch (RuntimeException e{name}) {second}",
            f"log({two});\n{name} = {one};",
        ]
        scope.mutable.append(name)
        return f"int {name};\n{self.random.choice(forms)}"

    def logging(self, scope: _Scope) -> str:
        return f"log({self.value(scope)});"

    def early_exit(self, scope: _Scope) -> str:
        throw = f'throw new IllegalArgumentException("" + {self.atom(scope)});'
        jump = self.random.choice([self.jump(scope)] * 4 + [throw])
        body = self.random.choice([f"\n    {jump}", " " + _braced([self.logging(scope), jump])])
        return f"if ({self.test(scope)}){body}"

    def flowing_pattern(self, scope: _Scope) -> str:
        leave = self.random.choice([self.jump(scope), "throw new IllegalStateException();"])
        test = f"!(thing({self.atom(scope)} * 3 + 1) instanceof Integer {self.name(scope.fixed)})"
        return f"if ({test}) {_braced([leave])}"

    def conditional(self, scope: _Scope) -> str:
        text = f"if ({self.test(scope)}) {self.block(scope.inner(), may_leave=True)}"
        if self.random.random() < 0.3:
            text += f" else if ({self.test(scope)}) {self.block(scope.inner(), may_leave=True)}"
        return text + f" else {self.block(scope.inner())}" * (self.random.random() < 0.4)

    def loop(self, scope: _Scope) -> str:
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

    def labeled(self, scope: _Scope) -> str:
        label = self.name()
        return f"{label}: {self.block(scope.inner(jumps=(f'break {label}',)))}"

    def attempt(self, scope: _Scope) -> str:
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
            text += f" catch ({caught} {name}) {_braced(body)}"
        return text + f" finally {self.block(scope.inner())}" * clauses[1]

    def switch(self, scope: _Scope) -> str:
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
        return f"switch (({self.value(scope)}) & 3) {_braced(cases)}"

    def switch_expression(self, scope: _Scope) -> str:
        inner = replace(scope.inner(), result="int", jumps=["yield"])
        body = _braced([*self.statements(inner, 3), self.jump(inner)])
        cases = _braced([f"case 0 -> {self.value(scope)};", f"default -> {body}"])
        return f"int {self.name(scope.mutable)} = switch (ticks & 1) {cases};"

    def pattern(self, scope: _Scope) -> str:
        held, x, y, value = self.name(), self.name(), self.name(), self.value(scope)
        guard = f"{x} > {self.random.choice(scope.fixed)}"
        cases = [
            f"case Integer {x} when {guard} -> {self.block(scope.inner(x))}",
            f"case Point(int {x}, var {y}) -> {self.block(scope.inner(x, y))}",
            "default -> log(0);",
        ]
        forms = [
            f"if ({held} instanceof Integer {x} && {guard}) {self.block(scope.inner(x), True)}",
            f"switch ({held}) {_braced(cases)}",
        ]
        return _braced([f"Object {held} = thing({value});", "log(2);", self.random.choice(forms)])

    def function(self, scope: _Scope) -> str:
        name, result = self.name(), self.random.choice(["int", "void"])
        inner = replace(scope.inner(name), result=result, jumps=["return"], mutable=[])
        inner.may_throw_checked = False
        # A captured variable of another type shows whether the parameter keeps its own.
        scale, argument = self.name(), self.atom(scope)
        lines = [f"log({name} / 2 * {scale});", *self.statements(inner, 4)]
        body = _braced(lines + [self.jump(inner)] * (result == "int"))
        calls = {
            "void": f"List.of({argument}, 2).forEach({name} -> {body});",
            "int": f"log(((IntUnaryOperator) {name} -> {body}).applyAsInt({argument}));",
        }
        return _braced([f"double {scale} = ticks;", calls[result]])


def _braced(statements: list[str]) -> str:
    return "{\n" + indent("\n".join(statements), "    ") + "\n}"
