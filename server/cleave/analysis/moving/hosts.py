"""The class that members move out of, and what the names in its code lead to."""

from __future__ import annotations

from collections.abc import Collection, Iterator, Mapping
from functools import cached_property
from typing import NamedTuple

from cleave.analysis.moving.frameworks import LombokLogger, lombok_logger
from cleave.java.classes import JavaClass, Member, classes_of
from cleave.java.mentions import Mention, looks_like_a_type
from cleave.java.syntax import Lambda, Name, Syntax, TypeBody

OBJECT_METHODS = frozenset(
    {("toString", 0), ("hashCode", 0), ("equals", 1), ("clone", 0), ("finalize", 0)}
    | {("getClass", 0), ("notify", 0), ("notifyAll", 0), ("wait", 0), ("wait", 1), ("wait", 2)}
)
"""With the number of their parameters."""
_TOP_PACKAGES = frozenset({"java", "javax", "jakarta", "org", "com", "net", "io", "sun"})
_SERIALIZABLE = ("Serializable", "Externalizable", "Exception", "Error", "Throwable")


class Inherited(NamedTuple):
    depth: int
    """Which of `Host.nest` inherits it."""
    is_static: bool


class Answers(NamedTuple):
    """What only a compiler, or other files, can tell. Without them the host's syntax is trusted."""

    uses: Mapping[int, Collection[int]]
    """Where a member is named, by the offset of its own name."""
    inherited: Mapping[Member, Mapping[int, Inherited]]
    """For each member that moves, its mentions of what the file does not declare, by offset."""
    serializable: Collection[Syntax]
    """The definitions of those classes."""
    bars_a_field: str = ""
    """Why the host's objects may be copied, or used before their fields are set."""
    calls_early: bool = False
    """A superclass's constructor may run the host's methods."""
    has_serializable_heir: bool = False
    hiding: Collection[Member] = ()
    """The fields that move, and have the name of an inherited one."""
    constants: Collection[str] = ()
    """The inherited fields, of those that the moved code reads, that are constants."""
    thrown: Collection[TypeBody] = ()
    """The local and anonymous classes that are exceptions, if the change would rename them."""
    saved: Collection[TypeBody] = ()
    """Likewise those that are serializable."""


class Link(NamedTuple):
    """A name that means a member of the host, or of a class around it."""

    user: Member
    mention: Mention
    owner: JavaClass
    target: Member | None
    """None if it is inherited."""
    is_static: bool
    """It takes no object. A type never does."""

    @property
    def is_foreign(self) -> bool:
        """It is reached through an object that need not be the user's own."""
        return self.mention.via == "other" or (self.mention.via == "type" and not self.is_static)

    @property
    def lombok_logger(self) -> LombokLogger | None:
        is_field = self.mention.action == "read" and self.mention.via == "plain"
        return lombok_logger(self.owner, self.mention.name) if is_field else None

    @property
    def takes_this(self) -> bool:
        return not (self.is_static or self.is_foreign)


class Host:
    def __init__(self, class_: JavaClass, answers: Answers | None = None) -> None:
        self.class_ = class_
        self.file = class_.file
        self.name = class_.name
        self.answers = answers
        self._links: dict[Member, list[Link]] = {}
        self._lambdas: dict[Member, list[Lambda]] = {}

    @cached_property
    def classes(self) -> list[JavaClass]:
        """All those of its file."""
        own = self.class_
        return [own if each.syntax == own.syntax else each for each in classes_of(self.file)]

    @cached_property
    def nest(self) -> list[JavaClass]:
        """Itself, and then the classes around it."""
        return self.nest_of(self.class_)

    def nest_of(self, inner: JavaClass) -> list[JavaClass]:
        start = inner.syntax.start
        return [c for c in reversed(self.classes) if c.syntax.start <= start < c.syntax.end]

    def path_to(self, class_: JavaClass) -> str:
        """Spells a class as another file of the package must."""
        return ".".join(each.name for each in reversed(self.nest_of(class_)))

    @property
    def superclass(self) -> Syntax | None:
        clause = self.class_.syntax.field("superclass")
        return clause.children[0] if clause else None

    def is_serializable(self, class_: JavaClass) -> bool:
        if self.answers:
            return class_.syntax in self.answers.serializable
        written = (each.text for each in class_.syntax.body.supertypes)
        return bool(class_.named("serialVersionUID")) or any(
            text.endswith(_SERIALIZABLE) for text in written
        )

    def is_overridable(self, member: Member) -> bool:
        """Subclasses may exist out of sight, such as a test's mock or a library's user's."""
        is_open = self.class_.kind != "record" and "final" not in self.class_.syntax.keywords
        is_fixed = member.is_private or member.is_static or member.is_final
        return is_open and member.kind == "method" and not is_fixed

    def is_deferred(self, link: Link) -> bool:
        """It stands in code that may run after the member that holds it has returned."""
        user, mention = link.user, link.mention
        if user not in self._lambdas:
            self._lambdas[user] = list(user.syntax.find(Lambda)) if "->" in user.syntax.text else []
        is_in_lambda = any(each.start <= mention.start < each.end for each in self._lambdas[user])
        return is_in_lambda or mention.is_nested or mention.action == "reference"

    def links(self, user: Member) -> list[Link]:
        if user not in self._links:
            own = [
                Link(user, mention, self.class_, member, _takes_no_object(member))
                for member, mention in ((use.member, self._exact(use.mention)) for use in user.uses)
                if self.names(member, mention.start, mention.is_certain or mention.via != "other")
            ]
            explained = {link.mention.start for link in own}
            rest = (self._exact(m) for m in user.mentions.names if m.start not in explained)
            self._links[user] = own + [link for m in rest for link in self._beyond(user, m)]
        return self._links[user]

    def links_to(self, target: Member) -> list[Link]:
        """Finds the uses of one of its members by the others."""
        users = self.class_.members if self.answers else self.class_.users_of(target)
        return [link for user in users for link in self.links(user) if link.target is target]

    def names(self, member: Member, offset: int, guess: bool = True) -> bool:
        """Tells whether the name at an offset means that member."""
        uses = self.answers.uses.get(member.name_start) if self.answers else None
        return guess if uses is None else offset in uses

    def _exact(self, mention: Mention) -> Mention:
        """The `Entry` of `Map.Entry` is no plain name."""
        name = self.file.syntax.at(mention.start, mention.end) if mention.action == "type" else None
        is_qualified = isinstance(name, Name) and name.is_qualified
        return mention._replace(via="other", is_certain=False) if is_qualified else mention

    def unexplained(self, user: Member) -> list[Mention]:
        """Lists the names that may be inherited, as they mean nothing that the file declares."""
        known = {link.mention.start for link in self.links(user) if link.target}
        rest = (self._exact(each) for each in user.mentions.names if each.start not in known)
        return [mention for mention in rest if mention.via in ("plain", "this", "type")]

    def _beyond(self, user: Member, mention: Mention) -> Iterator[Link]:
        if mention.via not in ("plain", "this", "type"):
            return
        known = self.answers.inherited.get(user) if self.answers else None
        if known and mention.start in known:
            depth, is_static = known[mention.start]
            yield Link(user, mention, self.nest[depth], None, is_static)
        elif outer := self._outer_member(mention):
            yield Link(user, mention, outer.owner, outer, _takes_no_object(outer))
        elif known is None and self._seems_inherited(mention):
            is_logger = lombok_logger(self.class_, mention.name) is not None
            is_static = user.is_static or mention.name.isupper() or is_logger
            yield Link(user, mention, self.class_, None, is_static)

    def _outer_member(self, mention: Mention) -> Member | None:
        kinds = {"call": ("method",), "type": ("type",)}.get(mention.action, ("field", "type"))
        outers = self.nest[1:] if mention.via == "plain" else ()
        named = (m for outer in outers for m in outer.named(mention.name) if m.kind in kinds)
        return next((member for member in named if self.names(member, mention.start)), None)

    def _seems_inherited(self, mention: Mention) -> bool:
        name = mention.name
        if mention.via == "this" or (name, mention.arguments) in OBJECT_METHODS:
            return True
        if mention.action == "type" or not mention.is_certain or not self.may_inherit:
            return False
        if mention.action == "call":  # An inherited method hides an imported one.
            return bool(self.answers) or name not in self._imported
        return not (looks_like_a_type(name) or name in _TOP_PACKAGES or name in self._imported)

    @cached_property
    def may_inherit(self) -> bool:
        """It, or a class around it, may have members that are not written in the file."""
        return b"lombok" in self.file.source.data or any(
            each.syntax.body.supertypes or each.kind != "class" for each in self.nest
        )

    @cached_property
    def _imported(self) -> set[str]:
        return {each.name.rpartition(".")[2] for each in self.file.imports}


def _takes_no_object(member: Member) -> bool:
    return member.is_static or member.kind == "type"
