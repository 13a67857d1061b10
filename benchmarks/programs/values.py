"""Code that computes values in the ways for which an extraction has a shape or wording."""

from dataclasses import replace

from benchmarks.programs.statements import Scope, Writer, braced


def late_result(writer: Writer, scope: Scope) -> str:
    """A variable that each path assigns last, or nearly last."""
    random, name, index = writer.random, writer.name(), writer.name()
    type_ = random.choice(["int", "long", "double", "Integer", "Object"])

    def assignment(depth: int) -> str:
        plain = f"{name} = {writer.value(scope)};"
        if depth > 1:
            return random.choice([plain] * 4 + [f"{plain}\nlog(5);", f"log(4);\n{plain}"])
        one, two, test = assignment(depth + 1), assignment(depth + 1), writer.test(scope)
        rescue = random.choice([two, "log(6);"])
        caught = f"catch (Exception {writer.name()}) {braced([rescue])}"
        stop = random.choice(["break;", "break;", "log(7);"])
        last = random.choice(["default", "case 2"])
        cases = ["case 0:", one, stop, "case 1:", f"{last}:", two, random.choice(["break;", ""])]
        cleanup = random.choice([f"log({name});", "risky(ticks);"])
        forms = [
            plain,
            f"if ({test}) {braced([one])} else {braced([two])}",
            f"if ({test}) {braced([one])}",
            f"switch (ticks % 4) {braced(cases)}",
            f"for (int {index}{depth} : List.of(1, 2)) if ({test}) {braced([one, stop])}",
            f"try {braced([one])} {caught}",
            f"try (var {index}r{depth} = resource(ticks)) {braced([one])} {caught}",
            f"try {braced([one])} finally {braced([cleanup])}",
            f"synchronized (LOG) {braced([one])}",
        ]
        return random.choice(forms)

    return f"{type_} {name} = {random.choice(['0', '-1', 'ticks'])};\n{assignment(0)}\nlog({name});"


def counter(writer: Writer, scope: Scope) -> str:
    """A sum that may overflow, or round what is added to it."""
    random, name, index = writer.random, writer.name(), writer.name()
    type_ = random.choice(["int", "int", "long", "long", "short", "double"])
    start = "0" if type_ == "short" else random.choice(["-3", "ticks", "Integer.MAX_VALUE - 4"])

    def step() -> str:
        value = writer.value(scope)
        sums = [value, value, f"({value}) * 3_000_000_000L", f"Math.abs(({value}) * 0.7)", name]
        return random.choice([f"{name}++;", f"++{name};", *(f"{name} += {s};" for s in sums)])

    choice = f"if ({writer.test(scope)}) {braced([step()])}"
    loop = f"for (int {index} = 0; {index} < 3; {index}++) {braced([choice, 'log(8);'])}"
    middle = random.choice([loop, f"{step()}\n{loop}", f"{choice} else {braced([step()])}"])
    return f"{type_} {name} = {start};\nlog(9);\n{middle}\nlog({name});"


def lookup(writer: Writer, scope: Scope) -> str:
    """A guard, and then a value that may be null."""
    random, raw, name = writer.random, writer.name(), writer.name()
    leave, maybe = writer.jump(scope), f'ticks % 3 == 0 ? null : " x" + {writer.atom(scope)}'
    guard = f"if ({writer.test(scope)}) {leave}"
    forms = [
        f"String {raw} = {maybe};\nif ({raw} == null) {leave}\nString {name} = {raw}.trim();",
        f"String {name} = {maybe};\nif ({name} == null || ticks % 5 == 0) {leave}\nlog(3);",
        f"String {name} = {maybe};\nif ({name} == null && ticks % 2 == 0) {leave}\nlog(3);",
        f"{guard}\nPoint {name} = new Point({writer.value(scope)}, 1);",
        f"{guard}\nString {name} = {maybe};",
    ]
    return f"{random.choice(forms)}\nlog({name});"


def verdict(writer: Writer, scope: Scope) -> str:
    """A lambda's or method's last tests, some of them on NaN."""
    name, number = writer.name(), writer.name()
    inner = scope.function(name, "boolean")
    refusal, approval = writer.random.sample(["true", "false"], 2)

    def guard() -> str:
        tests = [writer.test(inner), f"{number} < 1", f"!({number} >= 0) || {name} > 2"]
        return f"if ({writer.random.choice(tests)}) {braced([f'return {refusal};'])}"

    guards = "\n".join([guard(), writer.logging(inner), guard()])
    guards = writer.random.choice([guards, f"if (ticks % 4 > 0) {braced([guards])}"])
    body = braced([f"double {number} = Math.sqrt({name} - 2);", guards, f"return {approval};"])
    test = f"new IntPredicate() {braced([f'public boolean test(int {name}) {body}'])}"
    return f"log({test}.test({writer.atom(scope)}));"


def chain(writer: Writer, scope: Scope) -> str:
    """Operands with side effects and bindings, all joined by one operator."""
    name, operator = writer.name(), writer.random.choice([" && ", " || "])
    operands = [f"({writer.test(scope)})", "log(1) % 3 > 0", f"{writer.value(scope)} > ticks"]
    bound = f"thing(ticks) instanceof Integer {name}"
    operands += [bound if operator == " && " else f"!({bound})", f"{name} % 2 == 0"]
    return f"if ({operator.join(operands[writer.random.randrange(3) :])}) log(2);"


def typed_expression(writer: Writer, scope: Scope) -> str:
    """Shows the static type of an expression, and whether it is constant."""
    random, name = writer.random, writer.name()

    def expression(depth: int) -> str:
        n = f"(+{writer.atom(scope)})"
        if depth > 1:
            return random.choice(
                [n, "66", "'a'", "2L", "1.5", f"(short) {n}", f"same({n})", f"(Integer) {n}"]
            )
        one, two = expression(depth + 1), expression(depth + 1)
        choice = f"case 0 -> {one}; default -> {{\nlog(1);\nyield {random.choice([one, two])};\n}}"
        forms = [f"({one} + {two})", f"(ticks % 3 > 0 ? {one} : {two})", f"(-{one} / 2)", one]
        return random.choice([*forms, f"(switch (ticks & 1) {{ {choice} }})"])

    value = expression(0)
    uses = [f"pick({value});", f'log("" + {value});', f"pair({value}, 1);"]
    uses += [f"{type_} {name} = {value};\npick({name});" for type_ in ("var", "Object", "double")]
    uses += [f'pick(ticks % 2 == 0 ? "s" : {random.choice(["null", "any(7)", value])});']
    return random.choice(uses[: len(uses) - (random.random() < 0.5)])


def switch_as_argument(writer: Writer, scope: Scope) -> str:
    """Its results mostly have one type. A constant may take on that of its neighbour."""
    random, inner = writer.random, replace(scope.inner(), result="int", jumps=["yield"])
    last = random.choice(["66", f"+({writer.value(inner)})"])
    steps = [writer.declaration(inner), writer.early_exit(inner), f"yield {last};"]
    first = random.choice([f"+({writer.value(scope)})"] * 4 + ["'a'", "2L"])
    cases = braced([f"case 0 -> {first};", f"default -> {braced(steps)}"])
    return random.choice(["pick(%s);", 'log("" + %s);']) % f"switch (ticks & 1) {cases}"


def stream(writer: Writer, scope: Scope) -> str:
    """Lambdas of one expression, in chains and as arguments of overloads."""
    x, y = writer.name(), writer.name()
    inner = scope.function(x)
    if writer.random.random() < 0.6:
        inner.fixed = [x]
    source = f"List.of({writer.atom(scope)}, 2, 5)"
    steps = f".stream().filter({x} -> {writer.test(inner)}).map({x} -> {writer.value(inner)} + {x})"
    forms = [
        f"pick({source}{steps}.collect(java.util.stream.Collectors.toList()));",
        f"pick({source}{steps}.reduce(0, ({x}, {y}) -> {x} * 2 - {y}));",
        f"{source}.forEach({x} -> log({x} + {writer.value(inner)}));",
        f"{source}.forEach({x} -> {braced([f'pick({x});', writer.logging(inner)])});",
        f"supply(() -> {writer.random.choice(['ticks + 1L', '(long) log(2)'])});",
    ]
    return writer.random.choice(forms)


def early_constructor(writer: Writer, scope: Scope) -> str:
    """A constructor with statements before `super(…)`."""
    class_, n = f"Early{next(writer.numbers)}", writer.name()
    inner = Scope("void", [], mutable=[n], may_throw_checked=False)
    steps = [writer.random.choice([writer.declaration, writer.logging])(inner) for _ in range(3)]
    body = braced([*steps, f'super("e" + risky({writer.value(inner)}));'])
    base = "java.util.concurrent.atomic.AtomicReference<String>"
    declaration = f"class {class_} extends {base} {braced([f'{class_}(int {n}) {body}'])}"
    return f"{declaration}\nlog(new {class_}({writer.atom(scope)}).get());"
