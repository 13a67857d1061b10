"""Random programs whose methods are thick with `if`s, and with all that makes them hard to rewrite.

Fields share their names with local variables and pattern bindings, so a name that escapes from its
block still compiles, and prints something else.
"""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import count
from random import Random
from textwrap import indent
from typing import NamedTuple

NAME = "Program"

_FRAME = """import java.util.Arrays;
import java.util.List;
import java.util.function.Supplier;

class Program {
    enum Kind { A, B, C, D, E }
    static final int FIVE = 5, ONE = 1;
    static final String KEY = "c";
    static final boolean OFF = false;
    static final double[] REALS = {Double.NaN, 0.0, -0.0, 1.5, -2, Double.NaN, 7};
    static final String[] WORDS = {null, "a", "b", "c", "d", "", "e"};
    static final Boolean[] FLAGS = {true, false, true, null, false, true, false, true};
    static final Kind[] KINDS = {Kind.A, null, Kind.B, Kind.C, Kind.D, Kind.E};
    static final StringBuilder LOG = new StringBuilder();
    static String p0 = "P0", p1 = "P1", p2 = "P2";
    static double t0 = Double.NaN, t1 = 0.5, t2 = Double.NaN;
    static int ticks;

    static int log(Object value) { LOG.append(value).append(' '); return ++ticks; }
    static boolean odd(int n) { return (log(n) + n) %% 2 != 0; }
    static double size() { return REALS[ticks %% 7]; }
    %(newest)s

%(methods)s
    static void run(Supplier<Object> subject) {
        ticks = 0;
        try {
            log(subject.get());
        } catch (RuntimeException e) {
            log(e);
        }
    }

    public static void main(String[] arguments) {
        for (int number = 0; number < %(count)d; number++) {
            java.util.Random random = new java.util.Random(number);
            for (int input = 0; input < 150; input++) {
                int a = random.nextInt(8) - 1;
                long n = a + (random.nextBoolean() ? 0 : 1L << 32);
                char c = (char) ('a' + random.nextInt(6));
                Integer k = random.nextInt(8) == 0 ? null : random.nextInt(6);
                double d = REALS[random.nextInt(7)];
                String s = WORDS[random.nextInt(7)];
                Boolean f = FLAGS[random.nextInt(8)];
                Kind e = KINDS[random.nextInt(6)];
                Object o = random.nextBoolean() ? WORDS[random.nextInt(7)] : k;
                List<String> l = Arrays.asList(WORDS).subList(0, random.nextInt(3));
%(calls)s
            }
            System.out.println(LOG.toString().replace('\\n', '|'));
            LOG.setLength(0);
        }
    }
}
"""
_PARAMETERS = "int a, long n, char c, Integer k, double d, String s, Boolean f, Kind e, Object o"
_ARGUMENTS = "a, n, c, k, d, s, f, e, o, l"
_NEWEST = {
    8: "",
    16: "record Sixteen() {}",
    21: "static int newest(Object o) { return switch (o) { case Long x -> 1; default -> 0; }; }",
}
_VALUES = {
    "void": [""],
    "int": ["a", "0", "-1", "ticks", "log(a)", "k", "c"],
    "long": ["a", "n", "1L", "k", "c"],
    "double": ["1.5", "0.1f", "2.0", "16777217", "d"],
    "boolean": ["true", "false", "true", "false", "f", "odd(a)"],
    "Boolean": ["true", "false", "true", "false", "f", "null"],
    "String": ["s", "null", '"x"', "p0", "p1"],
    "Object": ["1", "2.5", "'c'", "k", "t0", "n", "true", "false"],
}
_TERMS = (
    *("a > 2", "a <= 4", "a + 1 >= k", "n < 3", "c > 'b'", "(a & 1) == 0", "k != null", "k < 3"),
    *("d > 0", "d <= a", "d == d", "d != 0", "a * d < 1", "size() > 0", "t0 < 4", "t1 >= 1"),
    *("f", "f", "!f", "f == null", "f != odd(1)", "s == null", "s != null", "s.length() > 0"),
    *("l.size() < 2", "odd(a)", "odd(2)", "!odd(3)", "ticks++ < 3", "(ticks += a) > 4", "!OFF"),
    *(
        "(odd(4) ? f : a > 1)",
        "(odd(5) ^ f)",
        "(f & odd(6))",
        "o instanceof Integer",
        "(int) d < 1",
    ),
)
_SUBJECTS = (
    (["a == %s", "%s == a"], ["0", "1", "2", "3", "-1", "0x4", "FIVE", "ONE", "'\\0'"]),
    (["c == %s"], ["'a'", "'b'", "'c'", "'d'", "97", "101", "-1"]),
    (["k == %s"], ["0", "1", "2", "3", "FIVE", "'a'"]),
    (["n == %s"], ["0", "1", "2", "3"]),
    (["e == %s"], ["Kind.A", "Kind.B", "Kind.C", "Kind.D", "Kind.E"]),
    (["s.equals(%s)"], ['"a"', '"b"', '"c"', '"d"', '""', "KEY"]),
    (["%s.equals(s)"], ['"a"', '"b"', '"c"', '"d"', '""', "KEY", '"\\141"']),
    (["%s.equals(s)", "s.equals(%s)"], ['"a"', '"b"', '"c"', '"d"', '"e"']),
    (["%s.equals(o)"], ['"a"', '"b"', '"c"', '"d"']),
)
_DEEPEST = 3


def program(seed: int, methods: int) -> str:
    """Its subjects are the methods `m0`, `m1` and so on; it prints one line for each."""
    random = Random(seed)
    release = random.choice([8, 8, 16, 21])
    bodies, calls = [], []
    for number in range(methods):
        result = random.choice([*_VALUES, "void", "void", "boolean", "boolean"])
        body = _Writer(random, release).function(_Scope(result))
        bodies.append(f"static {result} m{number}({_PARAMETERS}, List<String> l) {body}\n")
        call = f"m{number}({_ARGUMENTS})"
        call = f"{{ {call}; return 0; }}" if result == "void" else call
        calls.append(f"if (number == {number}) run(() -> {call});")
    return _FRAME % {
        "newest": _NEWEST[release],
        "methods": indent("\n".join(bodies), " " * 4),
        "count": methods,
        "calls": indent("\n".join(calls), " " * 16),
    }


@dataclass(frozen=True)
class _Scope:
    result: str
    jumps: tuple[str, ...] = ()
    declared: frozenset[str] = frozenset()
    depth: int = 0

    def inner(self, *jumps: str) -> _Scope:
        return replace(self, jumps=(*self.jumps, *jumps), depth=self.depth + 1)


class _Code(NamedTuple):
    text: str
    leaves: bool = False


def _braced(text: str) -> str:
    return f"{{\n{indent(text, '    ')}\n}}"


class _Writer:
    """Of one method."""

    def __init__(self, random: Random, release: int) -> None:
        self.random = random
        self.numbers = count()
        self.bindings = ["p0", "p1", "p2"] if release >= 16 else []

    def chance(self, share: float) -> bool:
        return self.random.random() < share

    def function(self, scope: _Scope) -> str:
        ending = "" if scope.result == "void" else self.leave(scope)
        if "true" in _VALUES[scope.result] and self.chance(0.7):
            ending = (
                _Writer(self.random, 8).verdict(scope).text
            )  # without patterns, as it may repeat
        if self.chance(0.3):
            main = self.sequence(scope, ending * self.chance(0.5)).text
            for _ in range(self.random.choice([1, 1, 2])):
                main = f"if ({self.condition(1)}) {_braced(main)}"
            return _braced(f"{main}\n{ending}".rstrip())
        return _braced(self.sequence(scope, ending).text)

    def sequence(self, scope: _Scope, ending: str = "") -> _Code:
        lines = []
        for _ in range(self.random.choice([1, 1, 2, 3] if scope.depth < 2 else [1, 1, 2])):
            name = self.random.choice(["t0", "t1", "t2"])
            if name not in scope.declared and self.chance(0.3):
                lines.append(f"int {name} = log(a);")
                scope = replace(scope, declared=scope.declared | {name})
            code = self.statement(scope)
            if not code.leaves and self.chance(0.15):
                code = _Code(f"{code.text}\nlog(p0 + p1 + p2 + t0 + t1 + t2);")
            lines.append(f"// note {next(self.numbers)}\n" * self.chance(0.06) + code.text)
            if code.leaves:
                return _Code("\n".join(lines), leaves=True)
        return _Code("\n".join([*lines, *filter(None, [ending])]), bool(ending))

    def statement(self, scope: _Scope) -> _Code:
        if self.chance([0.1, 0.35, 0.65, 1][min(scope.depth, _DEEPEST)]):
            return _Code(self.action())
        makers: list[Callable[[_Scope], _Code]] = [
            *(self.lone_if, self.lone_if, self.if_else, self.if_else, self.nested_ifs),
            *(self.twins, self.comparisons, self.comparisons, self.verdict, self.ladder),
            *(self.loop, self.loop, self.enclosure),
        ]
        return self.random.choice(makers)(scope)

    def action(self) -> str:
        value = self.random.choice(["p0 + p1 + p2 + t0 + t1 + t2", f"{next(self.numbers)}"])
        if self.chance(0.03):
            return 'log("""\n    text\n      block""");' if self.bindings else "log('\\n');"
        return f"log({value});" + f" // said {next(self.numbers)}" * self.chance(0.05)

    def leave(self, scope: _Scope) -> str:
        return f"return {self.random.choice(_VALUES[scope.result])};".replace(" ;", ";")

    def jump(self, scope: _Scope) -> str:
        throw = f'throw new IllegalStateException("{next(self.numbers)}");'
        return self.random.choice([self.leave(scope), self.leave(scope), throw, *scope.jumps])

    def condition(self, levels: int = 2) -> str:
        if levels and self.chance(0.3):
            operator = self.random.choice([" && ", " || "])
            both = operator.join(self.condition(levels - 1) for _ in range(2))
            return self.random.choice([both, both, f"({both})", f"!({both})"])
        if self.bindings and self.chance(0.2):
            test = f"o instanceof String {self.bindings.pop()}"
            return self.random.choice([test, f"!({test})"])
        return self.random.choice(_TERMS)

    def body(self, scope: _Scope, leaving: float = 0.3) -> _Code:
        ending = self.jump(scope) * self.chance(leaving)
        if self.chance(0.3):
            lone = ending or self.action()
            return _Code(
                f"\n{indent(lone, '    ')}" if self.chance(0.4) else f" {_braced(lone)}",
                bool(ending),
            )
        code = self.sequence(scope.inner(), ending)
        return _Code(f" {_braced(code.text)}", code.leaves)

    def chain(self, tests: list[str], bodies: list[_Code]) -> _Code:
        """With a body to spare, it has an `else`."""
        heads = [f"if ({tests[0]})", *(f"else if ({test})" for test in tests[1:]), "else"]
        arms = [head + body.text for head, body in zip(heads, bodies, strict=False)]
        text = "".join(arm + (" " if arm.endswith("}") else "\n") for arm in arms).rstrip()
        return _Code(text, len(bodies) > len(tests) and all(body.leaves for body in bodies))

    def lone_if(self, scope: _Scope) -> _Code:
        return self.chain([self.condition()], [self.body(scope)])

    def if_else(self, scope: _Scope) -> _Code:
        tests = [self.condition() for _ in range(self.random.choice([1, 1, 1, 2]))]
        bodies = [self.body(scope, 0.5) for _ in range(len(tests) + 1)]
        if self.chance(0.3):
            inner = self.random.choice([self.lone_if, self.if_else])(scope.inner())
            bodies[-1] = _Code(f" {_braced(inner.text)}", inner.leaves)
        return self.chain(tests, bodies)

    def nested_ifs(self, scope: _Scope) -> _Code:
        inner = "// inner\n" * self.chance(0.1) + self.lone_if(scope.inner()).text
        return _Code(f"if ({self.condition()}) {_braced(inner)}")

    def twins(self, scope: _Scope) -> _Code:
        text = self.random.choice([self.action(), self.jump(scope), self.jump(scope)])
        same = _Code(f" {_braced(text)}", not text.startswith("log"))
        tests = [self.condition() for _ in range(self.random.choice([2, 2, 3]))]
        if self.chance(0.5):
            return _Code("\n".join(f"if ({test}){same.text}" for test in tests))
        first = self.body(scope) if len(tests) > 2 else same
        return self.chain(
            tests, [first, *[same] * (len(tests) - 1), *[self.body(scope)] * self.chance(0.5)]
        )

    def verdict(self, scope: _Scope) -> _Code:
        if "true" not in _VALUES[scope.result]:
            return self.lone_if(scope)
        one, other = self.random.sample(["return true;", "return false;"], 2)
        test = self.random.choice(
            [self.condition() if self.chance(0.7) else "f", self.random.choice(_TERMS), "!f"]
        )
        rest = f" else {_braced(other)}" if self.chance(0.5) else f"\n{other}"
        return _Code(f"if ({test}) {_braced(one)}{rest}", leaves=True)

    def tests_of_one_value(self) -> list[str]:
        forms, constants = self.random.choice(_SUBJECTS)
        chosen = self.random.sample(constants, self.random.choice([3, 4]))
        tests = [self.random.choice(forms) % constant for constant in chosen]
        return [*tests[:2], " || ".join(tests[2:])] if self.chance(0.5) else tests

    def comparisons(self, scope: _Scope) -> _Code:
        tests, leaving = self.tests_of_one_value(), self.random.choice([0, 0.4, 1])
        bodies = [self.body(scope.inner(), leaving) for _ in range(len(tests) + self.chance(0.7))]
        code = self.chain(tests, bodies)
        subject = self.random.choice("se")
        guard = f"if ({subject} == null) {_braced(self.jump(scope))}\n" * self.chance(0.3)
        return code._replace(text=guard + code.text)

    def ladder(self, scope: _Scope) -> _Code:
        if scope.result == "void":
            return self.comparisons(scope)
        values = [
            value for value in _VALUES[scope.result] if value != "null" or scope.result == "String"
        ]
        steps = (f"{test} ? {self.random.choice(values)}" for test in self.tests_of_one_value())
        return _Code("return " + "\n    : ".join([*steps, self.random.choice(values)]) + ";", True)

    def loop(self, scope: _Scope) -> _Code:
        i, label = f"i{next(self.numbers)}", f"outer{next(self.numbers)}"
        inner = scope.inner("break;", "continue;", f"break {label};", f"continue {label};")
        body = _braced(self.sequence(inner).text)
        if self.chance(0.5):
            return _Code(f"{label}:\nfor (String {i} : l) {body}")
        return _Code(f"{label}:\nfor (int {i} = 0; {i} < 3; log({i}++)) {body}")

    def enclosure(self, scope: _Scope) -> _Code:
        form = self.random.choice(["try", "lambda", "switch"])
        if form == "try":
            code = self.sequence(scope.inner())
            return _Code(f"try {_braced(code.text)} finally {_braced(self.action())}", code.leaves)
        if form == "lambda":
            result = self.random.choice(["void", "Object"])
            body = self.function(replace(scope.inner(), result=result, jumps=()))
            return _Code(
                f"((Runnable) () -> {body}).run();" if result == "void" else f"run(() -> {body});"
            )
        first = self.sequence(scope.inner("break;"), "break;" * self.chance(0.5)).text
        cases = f"case 0:\n{indent(first, '    ')}\ncase 1:\n    log(p1);"
        return _Code(f"switch (a & 3) {_braced(cases)}")
