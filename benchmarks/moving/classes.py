"""Generates classes whose every step of initialization and every call is written to a log."""

from dataclasses import dataclass, field
from random import Random

from benchmarks.extracting import Files

_LOG = """package p;
public class Log {
    static int ticks;
    public static int of(String what, int value) {
        System.out.print(what + "=" + value + " ");
        return value + ++ticks % 7;
    }
    public static int tick(String what) { return of(what, 0); }
    public static void run(String what, java.util.concurrent.Callable<Object> code) {
        try {
            System.out.print(what + "->" + code.call() + " ");
        } catch (Throwable thrown) {
            System.out.print(what + "!" + thrown.getClass().getSimpleName() + " ");
        }
    }
    public static void start(String name) { ticks = 0; System.out.print("\\n" + name + ": "); }
    @SuppressWarnings("unchecked")
    public static <T> T copy(T object) throws Exception {
        var bytes = new java.io.ByteArrayOutputStream();
        try (var out = new java.io.ObjectOutputStream(bytes)) { out.writeObject(object); }
        var in = new java.io.ByteArrayInputStream(bytes.toByteArray());
        return (T) new java.io.ObjectInputStream(in).readObject();
    }
    public static int max(int a, int b) { return of("imported", a); }
    public static class Echo {
        int n0 = 77;
        int m0(int a) { return of("echo", a); }
        int go(int a) { return 0; }
    }
}
"""
_IMPORTS = """import static p.Log.max;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntUnaryOperator;"""
FEATURES = {
    "superclass": 0.35,
    "called-early": 0.1,
    "subclass": 0.5,
    "generic": 0.2,
    "serializable": 0.1,
    "cloneable": 0.1,
    "chained-constructor": 0.4,
    "second-constructor": 0.3,
    "constructor-calls": 0.25,
    "static-block": 0.2,
    "nested-class": 0.4,
    "final-class": 0.25,
    "wildcard-import": 0.1,
}
"""With the share of classes that have each."""


def program(seed: int, count: int) -> tuple[Files, dict[str, list[str]]]:
    """Gives `Program`, which prints one line for each class; and the features of each class."""
    hosts = [_Host(f"Host{number}", Random(f"{seed}:{number}")) for number in range(count)]
    files = {name: text for host in hosts for name, text in host.files().items()}
    calls = " ".join(f"p.{host.name}Driver.run();" for host in hosts)
    main = f"public class Program {{ public static void main(String[] all) {{ {calls} }} }}"
    features = {host.name: sorted(host.features) for host in hosts}
    return {"Program.java": main, "p/Log.java": _LOG, **files}, features


@dataclass
class _Scope:
    """What code may use: whole numbers to read, variables to change, and methods to call."""

    values: list[str] = field(default_factory=list)
    variables: list[str] = field(default_factory=list)
    methods: list[str] = field(default_factory=list)


class _Host:
    def __init__(self, name: str, random: Random) -> None:
        self.name, self._random = name, random
        self.features = {key for key, share in FEATURES.items() if random.random() < share}
        if "called-early" in self.features:
            self.features.add("superclass")
        if "final-class" in self.features:
            self.features.discard("subclass")
        self._type = name + "<T>" * ("generic" in self.features)
        self._statics, self._own = _Scope(), _Scope()
        self._assignments: list[str] = []
        self._visible: list[tuple[str, bool]] = []
        """The methods that the driver calls, and whether a subclass may override each."""

    def files(self) -> Files:
        texts = {self.name: self._host(), f"{self.name}Driver": self._driver()}
        if "superclass" in self.features:
            texts[f"{self.name}Base"] = self._base()
        return {f"p/{name}.java": f"package p;\n\n{text}\n" for name, text in texts.items()}

    def _host(self) -> str:
        has, random = self.features.__contains__, self._random
        fields = [self._static_field(n) for n in range(random.randint(1, 4))]
        if has("static-block"):
            block = f'static {{ Log.of("static", {self._statics.values[0]}); }}'
            fields.insert(random.randint(1, len(fields)), block)
        fields += ["private static final long serialVersionUID = 1;"] * has("serializable")
        fields += [self._field(n) for n in range(random.randint(2, 6))]
        methods = [text for n in range(random.randint(6, 11)) for text in self._methods(n)]
        members = ["\n".join(fields), *self._constructors(), *methods, *self._extras()]
        interfaces = ["java.io.Serializable"] * has("serializable") + ["Cloneable"] * has(
            "cloneable"
        )
        head = "public " + "final " * has("final-class") + f"class {self._type}"
        head += f" extends {self.name}Base" * has("superclass")
        head += f" implements {', '.join(interfaces)}" * bool(interfaces)
        body = "\n\n".join("    " + member.replace("\n", "\n    ") for member in members)
        imports = _IMPORTS.replace(".ArrayList;", ".*;") if has("wildcard-import") else _IMPORTS
        return f"{imports}\n\n{head} {{\n{body}\n}}"

    def _static_field(self, number: int) -> str:
        name, scope = f"S{number}", self._statics
        declaration, value = self._random.choice(
            [
                (f"final int {name} = {number + 2}", name),
                (
                    f'final String {name} = "s" + {number}',
                    f'({name} + "x" == "s{number}x" ? 1 : 2)',
                ),
                (f"int {name} = {number}", name),
                (f"int {name}", name),
                (
                    f"final List<Integer> {name} = new ArrayList<>()",
                    f"({name}.add(1) ? {name}.size() : 0)",
                ),
                (f'final int {name} = Log.tick("{name}")', name),
            ]
        )
        scope.values.append(value)
        scope.variables += [name] * (not declaration.startswith("final"))
        return f"private static {declaration};"

    def _field(self, number: int) -> str:
        name, scope, random = f"n{number}", self._own, self._random
        given = random.choice(["a", "a", "b", f'Log.of("{name}", a)', "7"])
        earlier = random.choice([v for v in scope.variables if v.startswith("n")] or ["3"])
        declaration, value = random.choice(
            [
                *[(f"final int {name}", name)] * 3,
                (f"int {name}", name),
                (f"int {name}", f"this.{name}"),
                (f"int {name} = {earlier} + 1", name),
                (f"volatile int {name} = {number}", name),
                (f'final int {name} = Log.tick("{name}")', name),
                (
                    f"final List<Integer> {name} = new ArrayList<>()",
                    f"({name}.add(1) ? {name}.size() : 0)",
                ),
            ]
        )
        if not number and "List" in declaration:  # `Log.Echo` has a whole number of this name.
            declaration, value = f"int {name} = 0", name
        if "=" not in declaration and (declaration.startswith("final") or random.random() < 0.5):
            self._assignments.append(f"this.{name} = {given};")
        scope.values.append(value)
        scope.variables += [name] * (not declaration.startswith("final"))
        return random.choice(["private "] * 6 + ["", "protected "]) + f"{declaration};"

    def _methods(self, number: int) -> list[str]:
        name, random = f"m{number}", self._random
        is_static = random.random() < 0.15
        access = random.choice(["private ", "private ", "public ", "public ", "protected ", ""])
        more = random.choice(["", "", "", "synchronized ", "final "])
        head = access + "static " * is_static + more + f"int {name}"
        parameters = random.choice(
            [["int a"], ["int a"], ["int a", "long wide"], ["int a", "int... rest"]]
        )
        texts = [f"{head}(int a) {{\n{self._body(name, is_static)}\n}}"]
        for other in parameters[1:]:
            body = f'    return Log.of("{name}:{other[:4]}", 1);'
            modifiers = random.choice(["private ", access]) + "static " * is_static
            texts.append(f"{modifiers}int {name}({other}) {{\n{body}\n}}")
        scope = self._statics if is_static else self._own
        scope.methods.append(name)
        if access != "private ":
            self._visible.append((name, not is_static and more != "final "))
        return texts

    def _body(self, name: str, is_static: bool) -> str:
        random, statics, own = self._random, self._statics, self._own
        scope = statics
        if not is_static:
            # Each method keeps to a part of the class, so that groups of every shape come about.
            values = [*random.sample(own.values, 1), *random.sample(statics.values, 1)]
            variables = [v for v in (*own.variables, *statics.variables) if v in " ".join(values)]
            scope = _Scope(values, variables, own.methods[-3:] + statics.methods[-1:])
        lines = [f'int sum = Log.of("{name}", a);']
        for _ in range(random.randint(1, 3)):
            if scope.variables and random.random() < 0.3:
                lines.append(f"{random.choice(scope.variables)} += sum % 5;")
            else:
                lines.append(f"sum += {self._term(scope, is_static)};")
        return "\n".join(f"    {line}" for line in [*lines, "return sum % 1000;"])

    def _term(self, scope: _Scope, is_static: bool) -> str:
        random, name, has = self._random, self.name, self.features.__contains__
        value, method = self._value(scope), random.choice(scope.methods or ["Math.abs"])
        nested = value.replace("this.", f"{name}.this.")
        common = [value, value, f"{method}(a + 1)", f"{method}({value})"]
        rare = [
            f"{method}((short) 2)",
            f"((IntUnaryOperator) x -> x + {value} + {method}(x)).applyAsInt(a)",
            f"new Log.Echo() {{ int go(int x) {{ return {nested} + {method}(x); }} }}.go(a)",
            f"(Thread.holdsLock({name}.class) ? 10 : 20)",
            "max(a, 3)",
            *["new Part(a).size"] * has("nested-class"),
            *["shared(a) + LIMIT"] * has("superclass"),
        ]
        if method in self._statics.methods:
            rare += [f"{name}.{method}(a)", f"((IntUnaryOperator) {name}::{method}).applyAsInt(a)"]
        if not is_static:
            rare += [
                "(Thread.holdsLock(this) ? 100 : 200)",
                "getClass().getSimpleName().length()",
                f"(this == {name}Driver.current ? 1 : 0)",
                "(hashCode() == System.identityHashCode(this) ? 1 : 0)",
                *["inherited(a) + base++"] * has("superclass") * 2,
                *["new ArrayList<T>().size()"] * has("generic"),
            ]
        if method in self._own.methods:
            rare += [
                f"this.{method}(a)",
                f"((IntUnaryOperator) this::{method}).applyAsInt(a)",
                f"new Log.Echo() {{ int go(int x) {{ return {name}.this.{method}(x); }} }}.go(a)",
                f"({name}Driver.other == null ? 0 : (({name}) {name}Driver.other).{method}(1))",
            ]
        return random.choice(rare if random.random() < 0.4 else common)

    def _value(self, scope: _Scope) -> str:
        return self._random.choice(scope.values or ["1"])

    def _constructors(self) -> list[str]:
        has = self.features.__contains__
        heads = ["int a, int b", *["long wide, int a, int b"] * has("second-constructor")]
        texts = []
        for parameters in heads:
            lines = self._random.sample(self._assignments, len(self._assignments))
            if has("constructor-calls") and self._own.methods:
                call = f"{self._random.choice(self._own.methods)}(a);"
                lines.insert(self._random.choice([0, len(lines), len(lines)]), call)
            body = "".join(f"    {line}\n" for line in lines)
            texts.append(f"public {self.name}({parameters}) {{\n{body}}}")
        chained = f'public {self.name}() {{\n    this(4, 5);\n    Log.tick("chained");\n}}'
        return texts + [chained] * has("chained-constructor")

    def _extras(self) -> list[str]:
        has, statics = self.features.__contains__, self._statics
        call = self._random.choice(statics.methods or ["Math.abs"])
        part = f"""private static class Part {{
    private final int size;

    private Part(int a) {{
        size = a + {self._value(statics)};
    }}
}}"""
        door = f"""static class Door {{
    static int open() {{
        return Log.tick("door") + {call}(1);
    }}
}}"""
        clone = "public Object twin() throws Exception {\n    return super.clone();\n}"
        early = self._random.choice(self._own.methods or ["Math.abs"])
        hook = f'@Override\nvoid hook() {{\n    Log.run("early", () -> {early}(0));\n}}'
        return (
            [part, door] * has("nested-class")
            + [clone] * has("cloneable")
            + [hook] * has("called-early")
        )

    def _base(self) -> str:
        early = "hook();" * ("called-early" in self.features)
        return f"""public class {self.name}Base {{
    static final int LIMIT = Log.tick("limit");
    protected int base;
    public {self.name}Base() {{ Log.tick("base"); {early} }}
    void hook() {{ }}
    protected int inherited(int a) {{ return Log.of("inherited", a); }}
    static int shared(int a) {{ return Log.of("shared", a); }}
    static int max(int a, long b) {{ return Log.of("not imported", a); }}
}}"""

    def _driver(self) -> str:
        name, has = self.name, self.features.__contains__
        overrides = (
            f'public int {method}(int a) {{ return Log.of("sub", super.{method}(a)); }}'
            for method, is_open in self._visible
            if is_open and self._random.random() < 0.6
        )
        made = [f"new {name}(1, 2)", *[f"new {name}()"] * has("chained-constructor")]
        made += [f"new {name}(9L, 2, 1)"] * has("second-constructor") + ["new Sub()"] * has(
            "subclass"
        )
        made += [f"({name}) (({name}) current).twin()"] * has("cloneable")
        made += [f"({name}) Log.copy(current)"] * has("serializable")
        calls = " ".join(f'Log.run("{m}", () -> host.{m}(3));' for m, _ in self._visible)
        sub = (
            f"static class Sub extends {name} {{ Sub() {{ super(6, 7); }} {' '.join(overrides)} }}"
        )
        return f"""public class {name}Driver {{
    static Object current, other;
    {sub * has("subclass")}
    public static void run() {{
        Log.start("{name}");
        {f'Log.run("door", {name}.Door::open);' * has("nested-class")}
        {" ".join(f'Log.run("new", () -> use({each}));' for each in made)}
    }}
    static int use({name} host) {{
        other = current;
        current = host;
        for (int round = 0; round < 2; round++) {{ {calls} }}
        return 0;
    }}
}}"""
