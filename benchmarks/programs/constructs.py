"""Writes the statements whose meaning rests on types, on classes or on their exact text."""

from dataclasses import replace

from benchmarks.programs.statements import Scope, Writer, braced

MARGIN = "\0"
"""What stands before it on its line is removed in the end, so the line ignores indentation."""
COPY_LABEL = "copy"
WILD_SUFFIX = "w"
"""Ends the names of the variables whose types come from wildcards."""


def anonymous_class(writer: Writer, scope: Scope) -> str:
    return _class_in_lambda(writer, scope, is_anonymous=True)


def local_class(writer: Writer, scope: Scope) -> str:
    return _class_in_lambda(writer, scope, is_anonymous=False)


def _class_in_lambda(writer: Writer, scope: Scope, is_anonymous: bool) -> str:
    """The class uses what is around it, and hides some of that."""
    random, argument = writer.random, writer.atom(scope)
    parameter, made, own, n = (writer.name() for _ in range(4))
    around = scope.function(parameter)
    before = writer.statements(around, 1)

    # `Counter` has a `level` and a `step` of its own, which hide those of the outer class.
    inside = around.function(n)
    inside.fields = (own, "level", *(f for f in around.fields if not f.startswith("this.")))
    inside.calls = ("step", "super.step", *(c for c in around.calls if "super." not in c))
    inside.objects = ("this", *(each for each in around.objects if each != "this"))
    members = [
        f"int {own} = {writer.atom(replace(around, mutable=[]))};",
        f"int next(int {n}) {writer.body(inside, 2, member_use(writer, inside))}",
    ]
    name, value = f"Local{next(writer.numbers)}", writer.atom(around)
    constructors = [f"{name}(int x) {{ level = x; }}", f"{name}(long x) {{ level = -1; }}"]
    anonymous = [
        f"Counter {made} = new Counter() {braced(members)};",
        f"var {made} = new Counter() {braced(members)};\nlog({made}.{own});",
    ]
    local = [
        f"class {name} extends Counter {braced([*constructors, *members])}\n"
        f"{type_} {made} = new {name}({value});"
        for type_ in (name, "Counter")
    ]
    creation = random.choice(anonymous if is_anonymous else local)
    lines = [*before, creation, f"log({made}.next({value}));"]
    body = writer.body(around, 1, *lines)
    return f"log(((IntUnaryOperator) {parameter} -> {body}).applyAsInt({argument}));"


def member_use(writer: Writer, scope: Scope) -> str:
    value = writer.atom(scope)
    forms = [f"log({each});" for each in scope.objects]
    forms += [f"{each} += {value};" for each in scope.fields]
    for call in scope.calls:
        receiver, _, name = call.rpartition(".")
        forms.append(f"log({call}({value}));")
        if receiver:
            forms.append(f"List.of({value}).forEach({receiver}::{name});")
    return writer.random.choice(forms or [f"log({value});"])


def hidden_field(writer: Writer, scope: Scope) -> str:
    """A local with a field's name, which is used both before and after it."""
    if "count" not in scope.fields or scope.depth > 1:
        return member_use(writer, scope)
    # Nested code would meet the local where it expects a field that it may assign.
    inner = replace(scope.inner(), fields=tuple(f for f in scope.fields if f != "count"))
    lines = [f"count += {writer.atom(inner)};", writer.early_exit(inner)]
    lines.append(f"int count = {writer.value(inner)};")
    inner.mutable.append("count")
    return braced([*lines, *writer.statements(inner, 2), "log(count);"])


_TYPED = [
    *("byte %s = (byte) %s", "short %s = (short) %s", "char %s = (char) (65 + (%s & 7))"),
    *("long %s = %s", "float %s = %s", "var %s = %s * 1L", "var %s = (short) %s"),
    *("Integer %s = %s", "Long %s = (long) %s", "Number %s = %s", "Object %s = %s"),
    *("Character %s = (char) (97 + (%s & 7))", 'CharSequence %s = "c" + %s', 'var %s = "s" + %s'),
    *("int[] %s = {%s, 1}", "Integer %s[] = {%s, 2}", "Object %s = new Integer[] {%s, 3}"),
    *("Iterable<Integer> %s = List.of(%s)", "var %s = %s > 2 ? 1 : 2.0"),
]


def overload(writer: Writer, scope: Scope) -> str:
    """A variable, and a call whose target depends on its static type."""
    # The variable may be an `Integer`, which cannot be cast to a narrower type.
    value = f"(+{writer.atom(scope)})"
    declaration = writer.random.choice(_TYPED) % (writer.name(scope.typed), value)
    return f"{declaration};\n{overloaded_call(writer, scope)}"


def overloaded_call(writer: Writer, scope: Scope) -> str:
    x, y = (writer.random.choice(scope.typed[-3:] or ["1"]) for _ in range(2))
    n = writer.atom(scope)
    forms = [f"pick({x});", f"pick({x});", f"pick(same({x}));", f"pair({x});", f"pair({x}, {y});"]
    return writer.random.choice([*forms, f"pair({n}, {x});", f"pick({n} > 2 ? {x} : {y});"])


def constant_overload(writer: Writer, scope: Scope) -> str:
    """Calls whose target depends on whether a variable is a constant."""
    modifier, name = writer.random.choice(["final int", "final var", "int"]), writer.name()
    uses = [
        f"supply(() -> {name});",
        f"pick(ticks > 3 ? 'x' : {name});",
        f"pick(ticks > 3 ? (short) 1 : {name} + 1);",
        f"pair({name}, {name});",
    ]
    return f"{modifier} {name} = 66;\n{writer.logging(scope)}\n{writer.random.choice(uses)}"


def wildcard(writer: Writer, scope: Scope) -> str:
    value, name = writer.atom(scope), writer.name() + WILD_SUFFIX
    if not scope.wild or writer.random.random() < 0.2:
        scope.wild.append(name)
        return f"List<? extends Number> {name} = List.of({value}, 2L);"
    source = writer.random.choice(scope.wild)
    forms = [
        f"var {name} = {source}.get(0);",
        f"var {name} = twice({source});",
        f"var {name} = new Box<>({source}.get(1)).get();",
        f"U {name} = any({source}.get(0));",
        f"List<?> {name} = {source};",
        f"List<? super Integer> {name} = new ArrayList<Number>({source});\n{name}.add({value});",
        f'var {name} = {value} > 2 ? {source}.size() : "s";',
    ]
    scope.typed.append(name)
    return f"{writer.random.choice(forms)}\n{overloaded_call(writer, scope)}"


def capture(writer: Writer, scope: Scope) -> str:
    """A block in which a variable has the type that the compiler captured from a wildcard."""
    if not scope.wild:
        return wildcard(writer, scope)
    source, value = writer.random.choice(scope.wild), writer.atom(scope)
    element, copy, box = (writer.name() + WILD_SUFFIX for _ in range(3))
    n, form = writer.name(), writer.random.choice(["for", "forEach", "each"])
    inner = scope.inner(n) if form == "for" else scope.function(n, "void")
    inner.typed += [element, copy]
    lines = [f"var {copy} = {element};", f"int {n} = pick({copy});", *writer.statements(inner, 2)]
    return {
        "for": f"for (var {element} : {source}) {braced(lines)}",
        "forEach": f"{source}.forEach({element} -> {braced(lines)});",
        "each": f"Box<?> {box} = new Box<>({value});\n{box}.each({element} -> {braced(lines)});",
    }[form]


_TEXT_LINES = [
    *("plain", "two  words", "trailing   ", "kept\\s", "joined \\", "a\\tb\\nc", "\ttab", ""),
    *('"quoted" \\"""', "back\\\\", "// no comment", "/* nor this", "} return; {", "\\040octal"),
    *("\\u0041 escape", "line\\u000abreak", "naïve 😀"),
]


def text_block(writer: Writer, scope: Scope) -> str:
    random = writer.random
    margins = ["", "    ", "    ", "    ", "       ", "\t", MARGIN, f"{MARGIN} ", f"{MARGIN}\t"]
    lines = [random.choice(margins) + random.choice(_TEXT_LINES) for _ in range(3)]
    closing = random.choice([*margins, "    end"])
    text = "\n".join(['"""', *lines[: random.randint(1, 3)], f'{closing}"""'])
    if random.random() < 0.4:
        name = writer.name(scope.typed)
        return f"String {name} = {text};\nlog({name});"
    forms = [f"log({text} + {writer.atom(scope)});", f"if (log({text}) % 2 == 0) log(0);"]
    return random.choice(forms)


def foreign_type(writer: Writer, scope: Scope) -> str:
    """A type and an exception whose names only the compiler can supply."""
    value, name = writer.atom(scope), writer.name(scope.typed)
    made = f"測る({value})" if scope.may_throw_checked else f"new Größe({value})"
    type_ = writer.random.choice(["var", "Größe"])
    return f'/* ½ 😀 */ {type_} {name} = {made};\nlog("→" + {name}.maß());'


class Copies:
    """Writes the same statements in several places, each time on other variables."""

    def __init__(self) -> None:
        self._templates: dict[str, str] = {}

    def __call__(self, writer: Writer, scope: Scope) -> str:
        random = writer.random
        result = scope.result if "return" in scope.jumps and random.random() < 0.4 else ""
        if result not in self._templates:
            self._templates[result] = self._template(writer, result)
        changed, read, shown, index = (writer.name() for _ in range(4))
        # Some names suggest a failure, and some copies differ in a type that shows in the output.
        notes = random.choice(["errors", "skipped"]) + str(next(writer.numbers))
        lines = [
            f"int {changed} = {writer.value(scope)};",
            f"int {read} = {index} + {writer.atom(scope)};",
            f"{random.choice(['int'] * 5 + ['double'])} {shown} = {index};",
            f"List<Integer> {notes} = new ArrayList<>();",
            self._templates[result],
            f"log({changed} + {notes}.size());",
        ]
        text = braced(lines)
        for hole, name in {"<1>": changed, "<2>": read, "<3>": shown, "<4>": notes}.items():
            text = text.replace(hole, name)
        return f"{COPY_LABEL}{next(writer.numbers)}: for (int {index} : List.of(1, 2)) {text}"

    def _template(self, writer: Writer, result: str) -> str:
        """It may return only if it has a result type, and then fits only methods of that type."""
        jumps = ["return"] if result else ["continue"]
        scope = Scope(result, jumps, ["<1>"], ["<2>"], ["<4>"], may_throw_checked=False, depth=2)
        guard = f"if ({writer.test(scope)}) {braced(['<4>.add(<2>);', writer.jump(scope)])}"
        constructs, writer.constructs = writer.constructs, ()
        statements = writer.statements(scope, 3)
        writer.constructs = constructs
        return "\n".join([guard, "log(<3> + <2>);", *statements])
