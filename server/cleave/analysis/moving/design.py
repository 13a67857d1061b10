"""Works out how a group of methods and fields becomes a class, or why it cannot."""

from __future__ import annotations

from collections.abc import Collection, Iterator
from functools import cached_property, lru_cache
from typing import Literal, NamedTuple

from cleave.analysis.moving import frameworks
from cleave.analysis.moving.construction import Birth, Construction
from cleave.analysis.moving.hosts import Answers, Host, Link
from cleave.analysis.moving.obstacles import has_inert_statics, host_obstacle, member_obstacle
from cleave.analysis.moving.values import is_constant, may_be_constant
from cleave.java.classes import JavaClass, Member
from cleave.java.lexer import tokens
from cleave.java.syntax import TypeBody, VariableDeclaration
from cleave.refusals import Code, RefusalError

Route = Literal["own", "object", "class", "as-is"]
"""How moved code reaches a member: it is in the new class; through the host's object; through the
name of its class; or through the qualifier that it has."""


def design_of(
    class_: JavaClass, members: Collection[Member], answers: Answers | None = None
) -> Design:
    """Raises `RefusalError`. Without `answers`, other files are taken to raise no objection."""
    return Design(_Analysis(class_, answers) if answers else _analysis(class_), members)


def immovable(member: Member) -> str:
    """Tells why it can be in no group; or is empty."""
    return _analysis(member.owner).obstacle_to(member)


def feasible_part(class_: JavaClass, members: Collection[Member]) -> Design | None:
    """Leaves in the host the fields that cannot go; gives None if the methods still cannot."""
    left = {member for member in members if member.kind == "method" or not immovable(member)}
    while True:
        try:
            return design_of(class_, left)
        except FieldError as refusal:
            left -= set(refusal.fields)
        except RefusalError:
            return None


class FieldError(RefusalError):
    """Without these fields, the group may yet be able to move."""

    def __init__(self, fields: Collection[Member], reason: str, code: Code = "cannot-move") -> None:
        super().__init__(code, reason)
        self.fields = fields


class Holding(NamedTuple):
    """How the host gets at the new class's methods."""

    kind: Literal["static", "field", "fresh"]
    """They are static; it keeps an object; or, where it cannot, it makes one for each call."""
    copied: tuple[Member, ...] = ()
    """The fields that stay, and whose values the object is given."""
    needs_host: bool = False
    """The object is given the host too."""
    birth: Birth = Birth()


class _Analysis:
    """What all the groups of one class share."""

    def __init__(self, class_: JavaClass, answers: Answers | None) -> None:
        self.host = Host(class_, answers)
        self.construction = Construction(self.host)
        self._obstacles: dict[Member, str] = {}

    @cached_property
    def obstacle(self) -> str:
        return host_obstacle(self.host)

    def obstacle_to(self, member: Member) -> str:
        if member not in self._obstacles:
            self._obstacles[member] = self.obstacle or member_obstacle(self.host, member)
        return self._obstacles[member]

    @cached_property
    def bars_a_field(self) -> str:
        """Why the host can neither gain nor lose a field of its objects."""
        host = self.host
        if host.class_.kind != "class":
            return f"{host.name} is {'an enum' if host.class_.kind == 'enum' else 'a record'}"
        if host.is_serializable(host.class_):
            return f"the fields of {host.name} are serialized"
        known = host.answers.bars_a_field if host.answers else ""
        return frameworks.reader_of_fields(host.class_) or known

    @cached_property
    def has_inert_statics(self) -> bool:
        return has_inert_statics(self.host)


@lru_cache(maxsize=4)
def _analysis(class_: JavaClass) -> _Analysis:
    return _Analysis(class_, None)


class Design:
    """It exists only if it can be carried out."""

    def __init__(self, analysis: _Analysis, members: Collection[Member]) -> None:
        self._analysis = analysis
        self.host = analysis.host
        self._moved = frozenset(members)
        self.members = sorted(self._moved, key=lambda member: member.index)
        self.methods = [member for member in self.members if member.kind == "method"]
        self.fields = [member for member in self.members if member.kind == "field"]
        self._check_members()
        links = [link for member in self.members for link in self.host.links(member)]
        behind = [each for member in self.members for each in frameworks.left_behind(member)]
        staying = [k for k in links if any(a.start <= k.mention.start < a.end for a in behind)]
        self.links = list(dict.fromkeys(link for link in links if link not in staying))
        """The names in the moved code that mean members."""
        self._incoming = [
            link
            for member in self.members
            for link in self.host.links_to(member)
            if link.user not in self._moved
        ]
        self._incoming += [link for link in staying if link.target in self._moved]
        self._check_fields()
        self.delegates = [member for member in self.members if self._keeps_a_delegate(member)]
        """The members that the host still declares, and only hands on."""
        self.holding = self._holding()
        self.widened = list(dict.fromkeys(self._needed_privates()))
        """The private members that stay, and that the new class must see."""
        self._check_serialization()
        self._check_class_names()

    @property
    def callers(self) -> list[Link]:
        """The uses, in code that stays, that must now name the new class or its object."""
        return [link for link in self._incoming if link.target not in self.delegates]

    @cached_property
    def loggers(self) -> list[Member]:
        """The host's loggers that the new class declares again."""
        targets = (k.target for k in self.links if k.mention.via == "plain" and k.target)
        own = (t for t in targets if t.owner is self.host.class_ and t not in self._moved)
        return list(dict.fromkeys(t for t in own if frameworks.is_logger(t) and _is_alone(t)))

    def route(self, link: Link) -> Route:
        return self._route(link, self.holding.copied)

    def is_seen_by_host(self, member: Member) -> bool:
        carried = {s.code.start for own in self.holding.birth.stages.values() for s in own}
        return member in self.delegates or any(
            link.target is member and link.mention.qualifier_start not in carried
            for link in self._incoming
        )

    def _route(self, link: Link, copied: Collection[Member]) -> Route:
        target = link.target
        if link.is_foreign:
            return "as-is"
        if target in self._moved and not self._goes_through_delegate(link):
            return "own"
        if target in copied or link.lombok_logger:
            return "own"
        if target in self.loggers and link.mention.via == "plain":
            return "own"
        if link.is_static and link.mention.via == "type":
            return "as-is"
        return "class" if link.is_static and link.mention.via == "plain" else "object"

    def _goes_through_delegate(self, link: Link) -> bool:
        """Only the delegate can be overridden, takes the host's lock, or is known to frameworks."""
        user, target = link.user, link.target
        if target is None or target.kind != "method":
            return False
        has_lock = "synchronized" in user.keywords and user.is_static == target.is_static
        needs_lock = "synchronized" in target.keywords
        return (
            self.host.is_overridable(target)
            or (needs_lock and (not has_lock or self.host.is_deferred(link)))
            or frameworks.acting_annotation(target) is not None
        )

    def _check_members(self) -> None:
        for member in self.members:
            if reason := self._analysis.obstacle_to(member):
                raise RefusalError("cannot-move", reason)
        if not self.methods:
            raise RefusalError("cannot-move", "at least one method must move")

    def _check_fields(self) -> None:
        for field in self.fields:
            if reason := self._field_obstacle(field):
                raise FieldError([field], f"{field.name} {reason}")

    def _field_obstacle(self, field: Member) -> str:
        beside = [each for each in field.owner.fields if each.syntax == field.syntax]
        if len(beside) > 1 and not (field.is_private and self._moved.issuperset(beside)):
            return "shares its declaration with a field that stays"
        uses = [link for link in (*self.links, *self._incoming) if link.target is field]
        # `this.x` and `object.x` are no constants, unlike `x` and `Type.x`.
        changed = (
            [k for k in uses if k.mention.via == "this"] if field.is_static else self._incoming
        )
        if may_be_constant(field) and any(link.target is field for link in changed):
            return "would become a constant, or stop being one, where it is used"
        return self._private_field_obstacle(field, uses) if field.is_private else ""

    def _private_field_obstacle(self, field: Member, uses: list[Link]) -> str:
        if self.host.answers and field in self.host.answers.hiding:
            return "hides an inherited field, which subclasses would come to see"
        if any(link.is_foreign for link in uses):
            return f"is used through another {self.host.name}"
        is_assigned = any(link.mention.action in ("write", "update") for link in uses)
        if not (is_assigned or field.body or field.is_final):
            return "is never assigned, so a framework may set it"
        if self._is_named_outside(field):
            return f"is used outside {self.host.name}"
        if field.is_static and not is_constant(field) and any(map(self._initializes_host, uses)):
            return f"is what makes a nested class initialize {self.host.name}"
        for link in self.host.links(field):
            if link.takes_this and link.target not in self._moved:
                return f"has an initial value that needs {link.mention.name}, which stays"
        return ""

    def _keeps_a_delegate(self, member: Member) -> bool:
        if member.kind == "field" or not member.is_private:
            return not member.is_private
        incoming = [link for link in self._incoming if link.target is member]
        is_referred_to = any(k.takes_this and k.mention.action == "reference" for k in incoming)
        return (
            "synchronized" in member.keywords
            or frameworks.acting_annotation(member) is not None
            or any(k.is_foreign for k in (*incoming, *self.links) if k.target is member)
            or self._is_named_outside(member)
            or frameworks.may_be_found_by_name(member)
            or (member.is_static and any(map(self._initializes_host, incoming)))
            # `object::method` takes its object at once, and is serialized with it.
            or (is_referred_to and (self._is_run_early or self._is_serializable))
        )

    def _initializes_host(self, link: Link) -> bool:
        """Tells whether a use of a static member may be what initializes the host, noticeably."""
        user = link.user
        may_lack_object = user.syntax.kind != "class_declaration" or "static" in user.syntax.text
        return user.kind == "type" and may_lack_object and not self._analysis.has_inert_statics

    def _is_named_outside(self, member: Member) -> bool:
        own, top = self.host.class_.syntax, self.host.nest[-1].syntax
        return own != top and any(
            name.is_qualified and self.host.names(member, name.start)
            for name in top.names(member.name)
            if not own.start <= name.start < own.end
        )

    def _holding(self) -> Holding:
        """Prefers, in turn: no object, one that does not know the host, and one that is kept."""
        state = [field for field in self.fields if not field.is_static]
        if not state and self._needs_no_object():
            return Holding("static")
        refusal = RefusalError("cannot-move", self._analysis.bars_a_field)
        choices = []
        for copied in dict.fromkeys([self._copies(is_kept=True), ()] * (not refusal.message)):
            try:
                birth = self._analysis.construction.birth(self._moved, copied)
            except RefusalError as reason:
                refusal = reason
            else:
                if state or not birth.lombok:
                    choices.append(Holding("field", copied, self._needs_host(copied), birth))
        if not state:
            copied = self._copies(is_kept=False)
            choices.append(Holding("fresh", copied, self._needs_host(copied)))
        if not choices:
            names = ", ".join(field.name for field in state)
            raise FieldError(state, f"{names} must stay, as {refusal}", refusal.code)
        return next((each for each in choices if not each.needs_host), choices[0])

    def _needs_no_object(self) -> bool:
        """A lambda or class that holds the object must go on doing so, to keep its identity."""
        methods = [method for method in self.methods if not method.is_static]
        listed = self.host.class_.syntax.field("type_parameters")
        generics = set(tokens(listed.text)) if listed else set()
        taking = [link for link in (*self.links, *self.callers) if link.takes_this]
        return not (
            self._needs_host(())
            or any(map(self.host.is_deferred, taking))
            or any(generics.intersection(method.mentions.words) for method in methods)
            or any(next(method.syntax.find(TypeBody), None) for method in methods)
        )

    def _needs_host(self, copied: Collection[Member]) -> bool:
        return any(member.mentions.this for member in self.members) or any(
            self._route(link, copied) == "object" for link in self.links
        )

    def _copies(self, is_kept: bool) -> tuple[Member, ...]:
        """Finds the shared fields that cannot change while the object has their values."""
        targets = {link.target for link in self.links if link.takes_this}
        uses = [f for f in self.host.class_.fields if f in targets and f not in self._moved]
        if is_kept:
            found = (
                f for f in uses if f.is_final and f in self._analysis.construction.always_assigned
            )
        else:
            found = (f for f in uses if f.is_final or self._is_set_once(f))
            if self._may_outlive_its_copies:
                return ()
        return tuple(found)

    def _is_set_once(self, field: Member) -> bool:
        """Only constructors assign it, or a framework that injects it."""
        writes = [k for k in self.host.links_to(field) if k.mention.action in ("write", "update")]
        return (
            field.is_private
            and "volatile" not in field.keywords
            and not (frameworks.may_have_setter(field) or frameworks.may_be_found_by_name(field))
            and not self._is_named_outside(field)
            and all(
                k.user.kind == "constructor" and k.takes_this and not self.host.is_deferred(k)
                for k in writes
            )
        )

    @property
    def _may_outlive_its_copies(self) -> bool:
        """The host's fields may get their values after an object is made for a call; or the host,
        which only their use keeps alive, may release them."""
        is_kept = any(map(self.host.is_deferred, self.links))
        return (
            self._analysis.construction.may_run(self._moved)
            or bool(self.host.class_.named("readObject"))
            or (self._is_run_early and is_kept)
            or frameworks.is_finalized(self.host.class_)
        )

    @cached_property
    def _is_run_early(self) -> bool:
        """Moved code may run before the host's fields have their values."""
        answers = self.host.answers
        by_superclass = answers.calls_early if answers else self.host.superclass is not None
        return by_superclass or self._analysis.construction.may_run(self._moved)

    @property
    def _is_serializable(self) -> bool:
        """One of the host's objects may be, if only a subclass's."""
        host = self.host
        has_such_heir = host.answers is not None and host.answers.has_serializable_heir
        return has_such_heir or host.class_.kind == "enum" or host.is_serializable(host.class_)

    def _needed_privates(self) -> Iterator[Member]:
        needed = [k.target for k in self.links if k.target and self.route(k) != "own"]
        owners = [k.owner for k in self.links if self.route(k) == "class"]
        owners += [self.host.class_] * self.holding.needs_host
        others = list(self._needed_of_other_classes())
        owners += [member.owner for member in others]
        for field in (*self.holding.copied, *self.loggers):
            links = self.host.links(field)
            needed += [k.target for k in links if k.target and is_in_type(k, field)]
            owners += [k.owner for k in links if is_in_type(k, field)]
        for class_ in {inner for owner in owners for inner in self.host.nest_of(owner)}:
            outers = self.host.nest_of(class_)[1:2]
            needed += [m for outer in outers for m in outer.named(class_.name) if m.kind == "type"]
        for member in (*needed, *others):
            if not member.is_private:
                continue
            if member.syntax.kind == "formal_parameter":
                raise RefusalError(
                    "cannot-move", f"only its record can see the field {member.name}"
                )
            yield from (m for m in member.owner.members if m.syntax == member.syntax)

    def _needed_of_other_classes(self) -> Iterator[Member]:
        words = {word for member in self.members for word in member.mentions.words}
        for class_ in self.host.classes:
            others = class_.members if class_ is not self.host.class_ else ()
            # A value of a private class needs no name, and only the compiler knows its type.
            for other in (m for m in others if m.is_private or self.host.answers):
                if other.name not in words:
                    continue
                names = (name for m in self.members for name in m.syntax.names(other.name))
                if other.kind == "constructor":
                    if "private" in class_.syntax.keywords and class_.kind != "enum":
                        yield other
                elif any(self.host.names(other, n.start, n.is_qualified) for n in names):
                    yield other

    def _check_serialization(self) -> None:
        host, name = self.host, self.host.name
        objects = [member for member in self.members if not member.is_static]
        if self._is_serializable and self.holding.kind != "static":
            is_held = any(link.takes_this and host.is_deferred(link) for link in self.links)
            if is_held or any(_may_capture_this(member) for member in objects):
                reason = f"a lambda or class in it could no longer be serialized with the {name}"
                raise RefusalError("would-change-meaning", reason)
        changed = {m.owner for m in self.widened} | {
            class_ for class_ in host.classes for m in self.widened if m.syntax == class_.syntax
        }
        # Before Java 11, javac adds a method for each private member that a nested class uses.
        if len(host.file.scopes.type_bodies) > 1 or self._changes_static_initializer():
            changed.add(host.class_)
        for class_ in changed:
            is_computed = class_.kind == "class" and not class_.named("serialVersionUID")
            if is_computed and host.is_serializable(class_):
                reason = f"the serialVersionUID of {class_.name} may change; declare one first"
                raise RefusalError("would-change-meaning", reason)

    def _check_class_names(self) -> None:
        """An exception prints the binary name of its class, and a saved object holds it."""
        answers = self.host.answers
        for body in sorted(answers.saved, key=lambda body: body.start) if answers else ():
            user = self.host.class_.member_at(body.start)
            # Any other holds its host, and cannot be saved without it.
            may_be_saved = self._is_serializable or user is None or user.is_static
            if may_be_saved or (answers and body in answers.thrown):
                line = self.host.file.source.line_at(body.start)
                reason = f"the serializable class on line {line} would get another name"
                raise RefusalError("would-change-meaning", reason)

    def _changes_static_initializer(self) -> bool:
        has_value = (f for f in self.fields if f.is_static and f.body and not is_constant(f))
        return any(has_value) or any("assert" in tokens(m.syntax.text) for m in self.members)


def is_in_type(link: Link, field: Member) -> bool:
    """Tells whether it stands in the type that a field is declared with."""
    type_ = field.syntax.field("type")
    return type_ is not None and type_.start <= link.mention.start < type_.end


def _may_capture_this(member: Member) -> bool:
    has_class = next(member.syntax.find(TypeBody), None) is not None
    return has_class or (bool(member.mentions.this) and "->" in member.syntax.text)


def _is_alone(field: Member) -> bool:
    return isinstance(field.syntax, VariableDeclaration) and len(field.syntax.declarators) == 1
