"""Judges an extraction by javac's class files: the code must refer to the same members as before.

A constant leaves no reference behind, since javac copies its value, so this cannot see a name that
comes to mean another constant.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import zip_longest
from typing import NamedTuple

from benchmarks.classfiles import ClassFile, Member, Method, Reference

_TYPE = re.compile(r"\[*(?:L[^;]+;|[A-Z])")
_CLASS = re.compile(r"L([^;]+);")
_CAPTURED = ("val$", "this$")
_WRAPPERS = {
    "Z": ("java/lang/Boolean", "booleanValue"),
    "B": ("java/lang/Byte", "byteValue"),
    "C": ("java/lang/Character", "charValue"),
    "S": ("java/lang/Short", "shortValue"),
    "I": ("java/lang/Integer", "intValue"),
    "J": ("java/lang/Long", "longValue"),
    "F": ("java/lang/Float", "floatValue"),
    "D": ("java/lang/Double", "doubleValue"),
}


def differences(
    before: Sequence[ClassFile],
    after: Sequence[ClassFile],
    may_merge: Callable[[Member], bool] = lambda _: False,
) -> list[str]:
    """Compares the classes of one source file, compiled with `-parameters`.

    `may_merge` tells the members whose count may fall, though not to 0, because the extraction
    writes once what stood several times.
    """
    # The record that carries several results is new, with all that it refers to.
    known = {file.name for file in before}
    records = {f.name for f in after if f.name not in known and "java/lang/Record" in f.supertypes}
    old, new = _Classes(before), _Classes([f for f in after if f.name not in records])
    added = set(new.declared - old.declared)
    boxing = {member for method in added for member in _boxing(method.descriptor)}
    gone = (m for m in old.declared - new.declared if not (new.declared[m] and may_merge(m)))
    found = [f"{_shown(member)} is gone" for member in gone]
    for key in sorted({*old.compiled, *new.compiled}):
        if key.member in added or key.member in boxing or key.member.owner in records:
            continue
        was, now = old.written[key], new.written[key]
        is_merged = 0 < now < was and may_merge(key.member)
        if was != now and old.compiled[key] != new.compiled[key] and not is_merged:
            found.append(f"{key.use} {_shown(key.member)}: {was} before, {now} after")
    return found + [f"a lambda for {name} now captures `this`" for name in new.bound - old.bound]


class _Key(NamedTuple):
    use: str
    member: Member


class _Classes:
    """What the classes declare and refer to, in terms that a right extraction does not change."""

    def __init__(self, files: Sequence[ClassFile]) -> None:
        self._files = {file.name: file for file in files}
        self._synthetic = {
            Member(file.name, method.name, method.descriptor): method
            for file in files
            for method in file.methods
            if method.is_synthetic
        }
        self._instance_methods = {
            Member(file.name, method.name, method.descriptor)
            for file in files
            for method in file.methods
            if not method.is_static and method.name != "<init>"
        }
        self.declared = Counter[Member]()
        self.compiled = Counter[_Key]()
        """By instructions."""
        self.written = Counter[_Key]()
        """Without the copies of `finally` blocks."""
        self.bound = Counter[str]()
        """The lambdas and method references that capture `this`, by their interface."""
        lambdas: dict[Member, str] = {}
        for file in files:
            for method in file.methods:
                if not method.is_synthetic:
                    member = Member(file.name, method.name, method.descriptor)
                    self.declared[self._member(member)] += 1
                # An accessor counts where it is called. The other repeats serializable lambdas.
                if not method.name.startswith(("access$", "$deserializeLambda$")):
                    self._count(file, method)
                    lambdas |= dict(self._bound_lambdas(method))
        self.bound.update(lambdas.values())

    def _count(self, file: ClassFile, method: Method) -> None:
        # javac copies a `finally` block, and the closing of a resource, to each way out of its
        # `try`, and an extraction changes how many ways there are. The copies have the same lines,
        # so of the stretches of code for one line only the fullest counts. A line that the edit
        # splits can upset that, which is why equal counts of instructions pass too.
        stretches = defaultdict[tuple[_Key, int], Counter[int]](Counter)
        for reference in _written_references(file, method):
            for key in self._keys(reference):
                self.compiled[key] += 1
                stretches[key, reference.line][reference.stretch] += 1
        for (key, _), counts in stretches.items():
            self.written[key] += max(counts.values())

    def _bound_lambdas(self, method: Method) -> Iterator[tuple[Member, str]]:
        for reference in method.references:
            for _, target in reference.handles:
                # `Type::method` takes its object as an argument, and captures nothing.
                if target in self._instance_methods and reference.member.descriptor[1] != ")":
                    yield target, self._descriptor(_result(reference.member.descriptor))[1:-1]

    def _keys(self, reference: Reference) -> Iterator[_Key]:
        member = reference.member
        if reference.use == "links":
            yield from self._linked(reference)
        elif member.name.startswith("access$") and member in self._synthetic:
            # Accessors are numbered in the order of their first use.
            for inner in self._synthetic[member].references:
                yield from self._keys(inner)
        # The fields for captured variables and the outer object follow where a class stands.
        elif not member.name.startswith(_CAPTURED):
            yield _Key(reference.use, self._member(member))

    def _linked(self, reference: Reference) -> Iterator[_Key]:
        linker, name, descriptor = reference.member
        # A constant that becomes a parameter moves from a concatenation's recipe to its operands.
        if linker == "java/lang/invoke/StringConcatFactory":
            return
        # A lambda's arguments are what it captures, which a constant may join in the same way.
        yield _Key("links", Member(linker, name, self._descriptor(_result(descriptor))))
        for use, target in reference.handles:
            # A lambda's body is numbered and named after its method. Its code counts by itself.
            if target not in self._synthetic:
                yield _Key(use, self._member(target))

    def _member(self, member: Member) -> Member:
        owner, name, descriptor = member
        file = self._files.get(owner)
        if file and file.host and name == "<init>":
            # The constructor of a local class also takes the outer object and what it captures.
            names = next(m.parameters for m in file.methods if (m.name, m.descriptor) == member[1:])
            types = zip(_TYPE.findall(descriptor)[:-1], names, strict=True)
            own = [type_ for type_, parameter in types if not parameter.startswith(_CAPTURED)]
            descriptor = f"({''.join(own)})V"
        return Member(self._class(owner), name, self._descriptor(descriptor))

    def _descriptor(self, descriptor: str) -> str:
        return _CLASS.sub(lambda match: f"L{self._class(match[1])};", descriptor)

    def _class(self, name: str) -> str:
        """Local and anonymous classes are numbered in source order; their supertypes stay."""
        if name.startswith("["):
            return self._descriptor(name)
        if name not in self._files or (plain := re.sub(r"\$\d+", "$", name)) == name:
            return name
        return f"{plain}<{','.join(map(self._class, self._files[name].supertypes))}>"


def _written_references(file: ClassFile, method: Method) -> Iterator[Reference]:
    """Leaves out the code that javac adds, from Java 21 on, by where other code stands."""
    for reference, following in zip_longest(method.references, method.references[1:]):
        # A local class checks its outer object, and has none in a static method.
        if file.host and method.name == "<init>" and reference.member.name == "requireNonNull":
            continue
        # The record patterns of a method share a handler, which wraps what an accessor throws.
        is_message = following and reference.member[:2] == ("java/lang/Throwable", "toString")
        if (following if is_message else reference).member.owner != "java/lang/MatchException":
            yield reference


def _boxing(descriptor: str) -> Iterator[Member]:
    """A result that each `return` boxed may be boxed once by the caller, or the other way round."""
    for primitive, (wrapper, unbox) in _WRAPPERS.items():
        if _result(descriptor) in (primitive, f"L{wrapper};"):
            yield Member(wrapper, "valueOf", f"({primitive})L{wrapper};")
            yield Member(wrapper, unbox, f"(){primitive}")


def _result(descriptor: str) -> str:
    return descriptor.rpartition(")")[2]


def _shown(member: Member) -> str:
    return f"{member.owner}.{member.name}:{member.descriptor}"
