"""A class's metrics, and which of its fields belong to which methods."""

from collections.abc import Collection
from typing import NamedTuple

from cleave.analysis.metrics import code_lines
from cleave.analysis.routines import TEST_ANNOTATIONS
from cleave.java.classes import JavaClass, Member

_TEST_NAMES = ("Test", "Tests", "TestCase", "TestBase", "IT")
_LONGEST_ACCESSOR = 6


class ClassMetrics(NamedTuple):
    lines: int
    """Of code, its nested types included."""
    methods: int
    """Without constructors."""
    fields: int
    """Without constants."""
    weighted_methods: int
    """The sum of the cyclomatic complexities of its methods and constructors."""
    types_used: int


def measure_class(host: JavaClass) -> ClassMetrics:
    routines = [m for m in host.members if m.kind in ("method", "constructor")]
    return ClassMetrics(
        lines=class_lines(host),
        methods=len(host.methods),
        fields=len(state_of(host)),
        weighted_methods=sum(1 + each.mentions.decisions for each in routines),
        types_used=len(frozenset[str]().union(*(member.types for member in host.members))),
    )


def class_lines(host: JavaClass) -> int:
    return code_lines(host.syntax.text)


def state_of(host: JavaClass) -> list[Member]:
    return [field for field in host.fields if not is_constant(field)]


def is_constant(field: Member) -> bool:
    return field.is_static and field.is_final


def sharing(host: JavaClass) -> dict[Member, list[Member]]:
    """Lists the methods that use each field, constants aside."""
    return {f: [m for m in host.users_of(f) if m.kind == "method"] for f in state_of(host)}


def own_fields(methods: Collection[Member]) -> list[Member]:
    """Finds the private fields that only these methods need; others may just initialise them."""
    host, group = next(iter(methods)).owner, set(methods)
    while more := {
        used
        for member in group
        for used in member.used - group
        if used.kind == "field" and used.is_private
        if all(user in group or _only_sets(user, used) for user in host.users_of(used))
    }:
        group |= more
    return [field for field in host.fields if field in group]


def _only_sets(user: Member, field: Member) -> bool:
    return user.kind in ("constructor", "initializer") and field not in user.reads


def is_test(host: JavaClass) -> bool:
    public = (method for method in host.methods if not method.is_private)
    marks = (each.simple_name for method in public for each in method.annotations)
    return (
        host.name.endswith(_TEST_NAMES)
        or any(m.endswith(TEST_ANNOTATIONS) for m in marks)
        or (any(each.text.endswith(_TEST_NAMES) for each in host.syntax.body.supertypes))
    )


def is_short(method: Member) -> bool:
    return method.last_line - method.line <= _LONGEST_ACCESSOR


def is_accessor(method: Member) -> bool:
    """It only gets or sets a field; a setter may also return its object."""
    if not is_short(method):
        return False
    actions = {mention.action for mention in method.mentions.names} - {"type"}
    is_plain = method.body is not None and len(method.body.children) <= 1 + ("write" in actions)
    return is_plain and actions in ({"read"}, {"write"}) and not method.mentions.decisions
