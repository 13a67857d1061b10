"""Finds when, as a host's object is made, it can make the object that takes over its members.

That moment follows all that the new object needs, and precedes all that may need it. Whatever is
computed later than it was must not pass anything that could tell.
"""

from __future__ import annotations

from collections.abc import Collection, Mapping
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

from cleave.analysis.moving.frameworks import is_checked_by_lombok, lombok_constructors
from cleave.analysis.moving.hosts import Host, Link
from cleave.analysis.moving.values import is_inert, is_inert_field
from cleave.java.classes import Member
from cleave.java.scopes import PRIMITIVES
from cleave.java.syntax import Annotation, Assignment, Call, Leave, Name, Syntax
from cleave.refusals import RefusalError


class Stage(NamedTuple):
    """A field's initial value, an initializer, or a statement of a constructor."""

    member: Member
    code: Syntax
    assigned: Member | None = None
    """The field to which it does nothing but assign `value`."""
    value: Syntax | None = None

    @property
    def hands_on_a_variable(self) -> bool:
        """Its value is a parameter, or a local variable, that is never assigned again."""
        name = self.value.unwrapped if self.value else None
        return (
            isinstance(name, Name)
            and all(mention.start != name.start for mention in self.member.mentions.names)
            and not any(map(is_assigned, self.member.syntax.names(name.text)))
        )


class Birth(NamedTuple):
    """Where the new object is made."""

    after: Member | None = None
    """As a field's initial value, which follows this field, or else comes first."""
    stages: Mapping[Member, tuple[Stage, ...]] = {}
    """Or in each of these constructors, after the last of the stages that it needs."""
    lombok: Annotation | None = None
    """Or in a constructor that is written out in this annotation's stead."""
    passed: tuple[Member, ...] = ()
    """The fields that move and get their values from the host's constructor, in that order."""

    @property
    def is_in_constructor(self) -> bool:
        return bool(self.stages or self.lombok)


class Construction:
    def __init__(self, host: Host) -> None:
        self._host = host

    def birth(self, moved: Collection[Member], copied: Collection[Member]) -> Birth:
        """`copied` are final fields that the new object is to be given. Raises `RefusalError`."""
        fields = [member for member in moved if member.kind == "field" and not member.is_static]
        blank = [field for field in fields if field.body is None]
        required = [field for field in blank if field.is_final]
        given = [f for f in blank if self._constructors and f in self.always_assigned]
        try:
            return self._birth(moved, copied, {*required, *given})
        except RefusalError:
            if set(given) <= set(required):
                raise
            return self._birth(moved, copied, set(required))

    def may_run(self, moved: Collection[Member]) -> bool:
        """Tells whether the host's own construction may run those members, or let others do so."""
        members = self._host.class_.members
        bodies = (Stage(m, m.syntax) for m in members if m.kind == "constructor")
        return any(self._reaches(stage, moved) for stage in (*self._initializers, *bodies))

    @cached_property
    def always_assigned(self) -> set[Member]:
        """The fields that get their values in plain sight."""
        each = [{stage.assigned for stage in own} for own in self._constructors.values()]
        fields = self._host.class_.fields
        return {f for f in fields if f.body or all(f in assigned for assigned in each)}

    @cached_property
    def blank_finals(self) -> list[Member]:
        fields = self._host.class_.fields
        return [f for f in fields if f.is_final and not f.is_static and f.body is None]

    def _birth(
        self, moved: Collection[Member], copied: Collection[Member], passed: set[Member]
    ) -> Birth:
        awaited = passed.union(field for field in copied if field.body is None)
        if not awaited:
            return self._as_initial_value(moved, copied)
        if lombok_constructors(self._host.class_) or not self._constructors:
            self._check_order(self._initializers, moved, ())
            return Birth(lombok=self._lombok(), passed=tuple(sorted(passed, key=_index)))
        found = {}
        for constructor, stages in self._constructors.items():
            first = {stage.assigned: stage for stage in reversed(stages)}
            if missing := awaited.difference(first):
                raise _refusal(f"{missing.pop().name} is not simply assigned in each constructor")
            found[constructor] = tuple(sorted(map(first.__getitem__, awaited), key=_start))
        order = tuple(s.assigned for s in next(iter(found.values())) if s.assigned in passed)
        for constructor, needed in found.items():
            stages = self._constructors[constructor]
            arguments = [next(s for s in needed if s.assigned is field) for field in order]
            earlier = [*self._initializers, *stages[: stages.index(needed[-1]) + 1]]
            self._check_order(earlier, moved, arguments)
        return Birth(stages=found, passed=tuple(filter(None, order)))

    def _as_initial_value(self, moved: Collection[Member], copied: Collection[Member]) -> Birth:
        stages = self._initializers
        needed = [n for n, s in enumerate(stages, 1) if s.member in moved or s.member in copied]
        count = max(needed, default=0)
        if not any(stage.member in moved for stage in stages):
            while count < len(stages) and stages[count].member.kind == "field":
                if self._reaches(stages[count], moved):
                    break
                count += 1
        while (
            0 < count < len(stages) and stages[count].member.syntax == stages[count - 1][0].syntax
        ):
            count += 1  # `int a, b;` cannot be parted.
        self._check_order(stages[:count], moved, ())
        return Birth(after=stages[count - 1].member if count else None)

    def _check_order(
        self, earlier: list[Stage], moved: Collection[Member], arguments: Collection[Stage]
    ) -> None:
        """Of the stages before the new object is made, those that move are put off until then."""
        carried = [stage for stage in earlier if stage.member in moved]
        staying = [stage for stage in earlier if stage not in carried and stage not in arguments]
        for stage in staying:
            if self._reaches(stage, moved) or _may_return(stage.code):
                raise _refusal(f"line {self._line(stage)} may need them before they could be made")
        for stage in arguments:
            if not self._can_wait(stage, moved, staying):
                raise _refusal(f"the value on line {self._line(stage)} cannot be computed later")
        old = [stage for stage in earlier if not self._is_inert(stage)]
        new = [stage for stage in (*staying, *arguments, *carried) if stage in old]
        for was, would_be in zip(old, new, strict=True):
            if was != would_be:
                lines = f"line {self._line(would_be)} would run before line {self._line(was)}"
                raise RefusalError("would-change-meaning", lines)

    def _can_wait(self, stage: Stage, moved: Collection[Member], staying: list[Stage]) -> bool:
        assert stage.value is not None
        links = self._links_in(stage.member, stage.value)
        words = {name.text for name in stage.value.find(Name)}
        later = (s.code for s in staying if s.member is stage.member and _start(s) > _start(stage))
        return not (
            self._reaches(stage._replace(code=stage.value), moved)
            or any(link.takes_this and not (link.target and link.target.is_final) for link in links)
            or any(link.takes_this and link.mention.action == "call" for link in links)
            or any(n.text in words and n.is_declaration for code in later for n in code.find(Name))
        )

    def _is_inert(self, stage: Stage) -> bool:
        if stage.member.kind == "field":
            return is_inert_field(stage.member)
        if stage.value is None:
            return False
        primitives = {each.name for each in stage.member.parameters if each.type in PRIMITIVES}
        is_primitive = stage.assigned is not None and stage.assigned.type in PRIMITIVES
        may_unbox_null = is_primitive and stage.value.text not in primitives
        if stage.hands_on_a_variable:
            return not may_unbox_null
        return is_inert(stage.value, self._host.class_)

    def _reaches(self, stage: Stage, moved: Collection[Member]) -> bool:
        """Tells whether it may use a moved member of its object, or give the object away."""
        pending, seen = [(stage.member, stage.code)], set[Member]()
        for user, code in pending:
            within = range(code.start, code.end)
            of_super = (m for m in user.mentions.names if m.via == "super" and m.action != "read")
            if any(at in within for at in (*user.mentions.this, *(m.start for m in of_super))):
                return True
            if names_a_super(code):
                return True
            for link in self._links_in(user, code):
                target = link.target
                is_inner = target is not None and is_inner_class(target)
                if not (link.takes_this or (is_inner and link.owner is self._host.class_)):
                    continue
                if target is None:
                    is_call = link.mention.action in ("call", "reference")
                    if is_call and link.mention.name != "getClass":
                        return True
                elif target in moved or self._host.is_overridable(target):
                    return True
                elif target.kind != "field" and target not in seen:
                    seen.add(target)
                    pending.append((target, target.syntax))
        return False

    def _links_in(self, user: Member, code: Syntax) -> list[Link]:
        return [k for k in self._host.links(user) if code.start <= k.mention.start < code.end]

    def _lombok(self) -> Annotation:
        """Finds the annotation whose constructor does nothing but assign the blank final fields."""
        found = lombok_constructors(self._host.class_)
        is_plain = len(found) == 1 and found[0].kind == "marker_annotation"
        if not is_plain or self._constructors or found[0].simple_name == "NoArgsConstructor":
            raise _refusal(f"the constructors of {self._host.name} cannot all be written out")
        for field in self._host.class_.fields:
            if is_checked_by_lombok(field) or (field.annotations and field in self.blank_finals):
                raise _refusal(f"Lombok may put the annotation of {field.name} in its constructor")
        if any(member.kind == "initializer" for member, *_ in self._initializers):
            raise _refusal("an initializer may assign what Lombok's constructor seems to")
        return found[0]

    @cached_property
    def _initializers(self) -> list[Stage]:
        members = (member for member in self._host.class_.members if not member.is_static)
        return [
            Stage(member, member.body or member.declarator.field("name") or member.syntax)
            for member in members
            if member.kind in ("field", "initializer")
        ]

    @cached_property
    def _constructors(self) -> dict[Member, list[Stage]]:
        """Those that call no other of their class, from after their call of the superclass's."""
        found = {}
        for member in self._host.class_.members:
            if member.kind == "constructor" and member.body:
                statements = member.body.children
                calls = [(n, word) for n, s in enumerate(statements, 1) if (word := _chained(s))]
                start, word = calls[0] if calls else (0, "super")
                if word == "super":
                    found[member] = [self._stage(member, each) for each in statements[start:]]
        return found

    def _stage(self, constructor: Member, statement: Syntax) -> Stage:
        code = statement.children[0] if statement.kind == "expression_statement" else None
        if isinstance(code, Assignment) and code.operator == "=":
            for link in self._links_in(constructor, code.target):
                is_whole = (link.mention.qualifier_start, link.mention.end) == (
                    code.target.start,
                    code.target.end,
                )
                if is_whole and link.takes_this and link.target:
                    return Stage(constructor, statement, link.target, code.value)
        return Stage(constructor, statement)

    def _line(self, stage: Stage) -> int:
        return self._host.file.source.line_at(stage.code.start)


def is_inner_class(member: Member) -> bool:
    """Tells whether its objects belong to one of the class that declares it."""
    is_class = member.syntax.kind == "class_declaration"
    return is_class and not member.is_static and member.owner.kind != "interface"


def names_a_super(code: Syntax) -> bool:
    """Finds `Outer.super.f()` and `Interface.super.f()`."""
    return "super" in code.text and (".", "super") in pairwise(t.text for t in code.tokens())


def _chained(statement: Syntax) -> str:
    """Gives `this` or `super` if it calls a constructor so."""
    if statement.kind == "explicit_constructor_invocation":
        return (statement.field("constructor") or statement).text
    call = statement.children[0] if statement.kind == "expression_statement" else None
    return call.name.text if isinstance(call, Call) and call.name.text in ("this", "super") else ""


def _may_return(code: Syntax) -> bool:
    returns = (each for each in code.find(Leave) if each.kind == "return_statement")
    return any(each.value is None for each in returns)


def is_assigned(name: Name) -> bool:
    user = next(each for each in name.ancestors() if each.kind != "parenthesized_expression")
    return user.kind == "update_expression" or (
        isinstance(user, Assignment) and user.target == name
    )


def _index(member: Member) -> int:
    return member.index


def _start(stage: Stage) -> int:
    return stage.code.start


def _refusal(reason: str) -> RefusalError:
    return RefusalError("cannot-move", reason)
