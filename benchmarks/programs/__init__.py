"""Random Java programs that compile, end, and print all that their methods do."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass
from random import Random
from textwrap import indent

from benchmarks.programs.constructs import MARGIN, Copies
from benchmarks.programs.features import DUPLICATES, FEATURES, INHERITANCE, NON_ASCII
from benchmarks.programs.frame import FRAME, HEIR, SUPPORT
from benchmarks.programs.statements import Construct, Scope, Writer


def program(name: str, seed: int, methods: int) -> str:
    """Writes a program of one file, which has only control flow."""
    return program_files(name, seed, methods, features=())[f"{name}.java"]


def program_files(
    name: str, seed: int, methods: int, features: Collection[str], extras: Sequence[Construct] = ()
) -> dict[str, str]:
    """Writes a program with some of the `FEATURES`, and returns its texts by their file names.

    Its subjects are the methods `m0`, `m1` and so on, in the file of the class `name`.
    `extras` are further constructs.
    """
    random = Random(seed)
    constructs = [each for key in FEATURES if key in features for each in FEATURES[key].constructs]
    constructs += [Copies()] * 2 * (DUPLICATES in features)
    constructs += extras
    writer = Writer(random, constructs, _STEMS if NON_ASCII in features else ["v"])
    host = random.choice(_HOSTS) if INHERITANCE in features else _STATIC
    bodies, subjects = [], []
    for number in range(methods):
        result = random.choice(["int", "void", "boolean", "String"])
        scope = Scope(result, ["return"], mutable=["a"], fixed=["b"], typed=[*host.typed])
        scope.fields, scope.calls, scope.objects = host.fields, host.calls, host.objects
        header = f"{host.modifier}{'<U extends Number> ' * bool(features)}{result} m{number}"
        bodies.append(f"{header}(int a, int b) throws IOException {writer.body(scope, 7)}\n")
        call = f"{host.receiver}m{number}(a, b)"
        subjects.append(f"(a, b) -> {f'{{ {call}; return 0; }}' if result == 'void' else call}")
    text = FRAME % {
        "name": name,
        "support": indent(SUPPORT, "    ") * bool(features or extras),
        "methods": indent(host.around("\n".join(bodies)), "    "),
        "subjects": ", ".join(subjects),
    }
    files = {f"{name}.java": "\n".join(line.rpartition(MARGIN)[2] for line in text.split("\n"))}
    if host.heir:
        inherits, start = host.heir.format(name), host.heir_start.format(name)
        files["Heir.java"] = HEIR % {"name": name, "inherits": inherits, "start": start}
    return files


@dataclass(frozen=True)
class _Host:
    """The type that declares the subjects, and what they can use of it."""

    openings: tuple[str, ...] = ()
    """Those of the types around the subjects, outermost first."""
    heir: str = ""
    """The supertypes of its subclass; `{}` is the program's class."""
    heir_start: str = ""
    """The body of that one's constructor."""
    modifier: str = ""
    fields: tuple[str, ...] = ()
    calls: tuple[str, ...] = ()
    objects: tuple[str, ...] = ()
    typed: tuple[str, ...] = ()

    @property
    def receiver(self) -> str:
        return "new Heir().mix()." if self.heir else ""

    def around(self, methods: str) -> str:
        for opening in reversed(self.openings):
            methods = f"{opening}\n\n{indent(methods, '    ')}}}\n"
        return methods


_STEMS = ["v", "größe", "v", "変数", "π", "\N{MATHEMATICAL ITALIC SMALL X}", "été$"]
_STATIC = _Host(modifier="static ")
_HOSTS = [
    _Host(
        (
            "static class Host<T extends Number> extends Base implements Loud {\n"
            "    private int count;\n    final T item = any(7L);",
        ),
        heir="extends {}.Host<Long> implements Mixin",
        heir_start="level = 2;",
        fields=("this.count", "Host.this.level", "level", "count"),
        calls=("greet", "step", "super.step", "Loud.super.greet"),
        objects=("this", "Host.this"),
        typed=("item",),
    ),
    _Host(
        ("interface Host extends Loud {",),
        heir="extends {0}.Base implements {0}.Host, Mixin",
        modifier="default ",
        calls=("greet", "step", "Loud.super.greet"),
        objects=("this", "Host.this"),
    ),
    _Host(
        ("static class Outer extends Base {\n    int count;", "class Host implements Loud {"),
        heir="extends {}.Outer.Host implements Mixin",
        heir_start="new {}.Outer().super();",
        fields=("Outer.this.level", "level", "count"),
        calls=("greet", "step", "Outer.this.step"),
        objects=("this", "Outer.this"),
    ),
    _Host(
        ("static class Host implements Loud {\n    static int count;",),
        heir="extends {}.Host implements Mixin",
        modifier="static ",
        fields=("count",),
        calls=("new Heir().greet",),
    ),
]
