"""Reads from a class file which fields and methods each of its methods refers to."""

from __future__ import annotations

import struct
from bisect import bisect_right
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Literal, NamedTuple

Use = Literal["reads", "writes", "calls", "links"]
"""`links` is an `invokedynamic`."""


def read_classes(folder: Path) -> list[ClassFile]:
    return [_read_class(path.read_bytes()) for path in sorted(folder.rglob("*.class"))]


@dataclass(frozen=True, slots=True)
class ClassFile:
    name: str
    """Such as `java/util/Map$Entry`."""
    supertypes: tuple[str, ...]
    source: str
    """The name of its source file."""
    host: str
    """The class in whose code it is declared, if it is local or anonymous."""
    methods: tuple[Method, ...]


@dataclass(frozen=True, slots=True)
class Method:
    name: str
    descriptor: str
    parameters: tuple[str, ...]
    """Their names, which javac writes with `-parameters`."""
    is_static: bool
    is_synthetic: bool
    references: tuple[Reference, ...]


class Member(NamedTuple):
    owner: str
    name: str
    descriptor: str


class Reference(NamedTuple):
    """One instruction. That of an `invokedynamic` has the class of its bootstrap as the owner."""

    use: Use
    member: Member
    handles: tuple[tuple[Use, Member], ...]
    """What an `invokedynamic` passes to its bootstrap, such as the body of a lambda."""
    line: int
    stretch: int
    """Changes wherever a line, a protected range or a handler starts, or a range ends."""


def _read_class(data: bytes) -> ClassFile:
    """Follows chapter 4 of the Java Virtual Machine Specification."""
    reader = _Reader(data)
    reader.take(8)
    pool = _Pool(reader)
    _, name, parent = reader.numbers("HHH")
    supertypes = [parent, *(index for (index,) in reader.table("H"))]
    _fields, methods = _declarations(reader, pool), _declarations(reader, pool)
    attributes = _attributes(reader, pool)
    if table := attributes.get("BootstrapMethods"):
        for _ in range(table.number("H")):
            pool.bootstraps.append([table.number("H"), *(index for (index,) in table.table("H"))])
    host = attributes.get("EnclosingMethod")
    return ClassFile(
        name=pool.text(name),
        supertypes=tuple(pool.text(index) for index in supertypes if index),
        source=pool.text(attributes["SourceFile"].number("H")),
        host=pool.text(host.number("H")) if host else "",
        methods=tuple(
            Method(
                method.name,
                method.descriptor,
                _parameters(method.attributes.get("MethodParameters"), pool),
                is_static=bool(method.flags & 0x0008),
                is_synthetic=bool(method.flags & 0x1000),
                references=tuple(_references(method.attributes.get("Code"), pool)),
            )
            for method in methods
        ),
    )


class _Reader:
    def __init__(self, data: bytes) -> None:
        self.data, self.offset = data, 0

    def take(self, size: int) -> bytes:
        self.offset += size
        return self.data[self.offset - size : self.offset]

    def numbers(self, form: str) -> tuple[int, ...]:
        return struct.unpack(f">{form}", self.take(struct.calcsize(f">{form}")))

    def number(self, form: str) -> int:
        return self.numbers(form)[0]

    def table(self, form: str) -> list[tuple[int, ...]]:
        return [self.numbers(form) for _ in range(self.number("H"))]


_UTF8, _LONG, _DOUBLE, _HANDLE = 1, 5, 6, 15
_CONSTANT_FORMS = {
    **dict.fromkeys((3, 4), "I"),
    **dict.fromkeys((_LONG, _DOUBLE), "Q"),
    **dict.fromkeys((7, 8, 16, 19, 20), "H"),
    **dict.fromkeys((9, 10, 11, 12, 17, 18), "HH"),
    _HANDLE: "BH",
}
_HANDLE_USES: dict[int, Use] = {1: "reads", 2: "reads", 3: "writes", 4: "writes"}


class _Pool:
    def __init__(self, reader: _Reader) -> None:
        self.bootstraps: list[list[int]] = []
        self._texts: dict[int, bytes] = {}
        self._entries: dict[int, tuple[int, ...]] = {}
        self._handles: set[int] = set()
        indexes = iter(range(1, reader.number("H")))
        for index in indexes:
            tag = reader.number("B")
            if tag == _UTF8:
                self._texts[index] = reader.take(reader.number("H"))
                continue
            self._entries[index] = reader.numbers(_CONSTANT_FORMS[tag])
            if tag == _HANDLE:
                self._handles.add(index)
            elif tag in (_LONG, _DOUBLE):
                next(indexes)

    def text(self, index: int) -> str:
        """A name, or that of a class."""
        if index not in self._texts:
            return self.text(self._entries[index][0])
        # The two halves of a surrogate pair are encoded one by one.
        halves = self._texts[index].decode("utf-8", "surrogatepass")
        return halves.encode("utf-16", "surrogatepass").decode("utf-16")

    def member(self, index: int) -> Member:
        owner, signature = self._entries[index]
        return Member(self.text(owner), *map(self.text, self._entries[signature]))

    def call_site(self, index: int) -> tuple[Member, tuple[tuple[Use, Member], ...]]:
        bootstrap, signature = self._entries[index]
        (_, linker), *handles = (
            (_HANDLE_USES.get(self._entries[i][0], "calls"), self.member(self._entries[i][1]))
            for i in self.bootstraps[bootstrap]
            if i in self._handles
        )
        return Member(linker.owner, *map(self.text, self._entries[signature])), tuple(handles)


class _Declaration(NamedTuple):
    flags: int
    name: str
    descriptor: str
    attributes: dict[str, _Reader]


def _declarations(reader: _Reader, pool: _Pool) -> list[_Declaration]:
    found = []
    for _ in range(reader.number("H")):
        flags, name, descriptor = reader.numbers("HHH")
        attributes = _attributes(reader, pool)
        found.append(_Declaration(flags, pool.text(name), pool.text(descriptor), attributes))
    return found


def _attributes(reader: _Reader, pool: _Pool) -> dict[str, _Reader]:
    return {
        pool.text(reader.number("H")): _Reader(reader.take(reader.number("I")))
        for _ in range(reader.number("H"))
    }


def _parameters(attribute: _Reader | None, pool: _Pool) -> tuple[str, ...]:
    if attribute is None:
        return ()
    names = (attribute.numbers("HH")[0] for _ in range(attribute.number("B")))
    return tuple(pool.text(name) if name else "" for name in names)


_USES: dict[int, Use] = {
    **dict.fromkeys((178, 180), "reads"),
    **dict.fromkeys((179, 181), "writes"),
    **dict.fromkeys(range(182, 186), "calls"),
    186: "links",
}


def _references(attribute: _Reader | None, pool: _Pool) -> Iterator[Reference]:
    if attribute is None:
        return
    attribute.take(4)
    code = attribute.take(attribute.number("I"))
    edges = {offset for handler in attribute.table("HHHH") for offset in handler[:3]}
    table = _attributes(attribute, pool).get("LineNumberTable")
    lines = {0: 0} | {row[0]: row[1] for row in (table.table("HH") if table else ())}
    line_starts, stretches = sorted(lines), sorted({*edges, *lines})
    for offset in _instructions(code):
        if use := _USES.get(code[offset]):
            index = int.from_bytes(code[offset + 1 : offset + 3])
            member, handles = pool.call_site(index) if use == "links" else (pool.member(index), ())
            line = lines[line_starts[bisect_right(line_starts, offset) - 1]]
            yield Reference(use, member, handles, line, bisect_right(stretches, offset))


_IINC, _TABLE_SWITCH, _LOOKUP_SWITCH, _WIDE = 132, 170, 171, 196
_OPERAND_BYTES = {
    **dict.fromkeys((16, 18, *range(21, 26), *range(54, 59), 169, 188), 1),
    **dict.fromkeys((17, 19, 20, _IINC, *range(153, 169), *range(178, 185)), 2),
    **dict.fromkeys((187, 189, 192, 193, 198, 199), 2),
    197: 3,
    **dict.fromkeys((185, 186, 200, 201), 4),
}


def _instructions(code: bytes) -> Iterator[int]:
    """Yields the offset of each."""
    reader = _Reader(code)
    while reader.offset < len(code):
        yield reader.offset
        opcode = reader.number("B")
        if opcode in (_TABLE_SWITCH, _LOOKUP_SWITCH):
            reader.take(-reader.offset % 4 + 4)
            first = reader.number("i")
            reader.take(
                8 * first if opcode == _LOOKUP_SWITCH else 4 * (reader.number("i") - first + 1)
            )
        elif opcode == _WIDE:
            reader.take(4 if reader.number("B") == _IINC else 2)
        else:
            reader.take(_OPERAND_BYTES.get(opcode, 0))
