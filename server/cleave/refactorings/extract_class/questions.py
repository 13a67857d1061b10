"""Asks the compiler what a host's file alone cannot tell, by planting statements that may fail."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping

from cleave.analysis.moving.hosts import Answers, Host, Inherited
from cleave.java.classes import JavaClass, Member
from cleave.java.edits import Edit, apply, placed
from cleave.java.mentions import Mention
from cleave.java.model import JavaFile
from cleave.java.syntax import TypeBody
from cleave.jdt.diagnostics import MARK, Problem, refuse_errors_in
from cleave.jdt.document import Document
from cleave.project.hierarchy import erased

Question = tuple[TypeBody, str]
"""A statement, and the class in a method of which it is to stand."""

_NO_SUCH_METHOD = (Problem.UNDEFINED_METHOD, Problem.INVISIBLE_METHOD)
_NEEDLESS_OBJECT = (Problem.STATIC_FIELD_OF_OBJECT, Problem.STATIC_METHOD_OF_OBJECT)


def answers_for(document: Document, class_: JavaClass, members: Collection[Member]) -> Answers:
    """Raises `RefusalError` if the file has errors, near which the compiler answers wrongly."""
    file = class_.file
    refuse_errors_in(document.compile(file.source.text), range(len(file.source.data) + 1))
    words = {word for member in members for word in member.mentions.words}
    wanted = words | _used_early(class_, words)
    declared = [
        member.name_start
        for each in Host(class_).classes
        for member in each.members
        if member.kind not in ("constructor", "initializer")
        if member.name in (wanted if each is class_ else words)
    ]
    uses = dict(zip(declared, document.occurrences(declared), strict=True))
    host = Host(class_, Answers(uses, {}, ()))
    body = class_.syntax.body
    serializable = {
        each.syntax: (body, is_a("java.io.Serializable", host.path_to(each)))
        for each in host.classes
        if each.syntax.body.supertypes
    }
    cloneable = [(body, is_a("java.lang.Cloneable", host.name))] * bool(body.supertypes)
    # The new class may declare a field that stays again, with a type that the host inherits.
    read = {*members, *(field for field in class_.fields if field.name in words)}
    places = {(m, each): _places(host, m, each) for m in read for each in host.unexplained(m)}
    asked = [*serializable.values(), *cloneable, *(q for own in places.values() for q in own)]
    hidden = {field: _hidden_by(host, field) for field in members if field.kind == "field"}
    reads = {each.name for _, each in places if each.action == "read" and each.via == "plain"}
    constants = {name: (body, _is_constant(name)) for name in reads if host.superclass}
    asked += [*constants.values(), *(question for own in hidden.values() for question in own)]
    renamed = _renamed_classes(class_, members)
    thrown, saved = (
        {(body, is_a(kind, erased(type_)), each) for each in renamed for type_ in each.supertypes}
        for kind in ("java.lang.Throwable", "java.io.Serializable")
    )
    true = holding(document, file, [*asked, *(each[:2] for each in thrown | saved)])
    return Answers(
        uses,
        _inherited(document, host, read, {at: _first(own, true) for at, own in places.items()}),
        {definition for definition, question in serializable.items() if question in true},
        f"a clone of {host.name} would share it" * any(each in true for each in cloneable),
        hiding={field for field, own in hidden.items() if _first(own, true)},
        constants={name for name, question in constants.items() if question in true},
        thrown={each[2] for each in thrown if each[:2] in true},
        saved={each[2] for each in saved if each[:2] in true},
    )


def holding(document: Document, file: JavaFile, questions: Iterable[Question]) -> set[Question]:
    """Finds the questions whose answer is yes, with one compilation."""
    by_body = defaultdict[TypeBody, dict[str, None]](dict)
    for body, statement in questions:
        by_body[body][statement] = None
    edits: list[Edit] = []
    asked: dict[Edit, Question] = {}
    for body, statements in by_body.items():
        end = body.end - 1
        own = {Edit(end, end, f"{{ {each} }}"): (body, each) for each in statements}
        head = "default " * (body.kind == "interface_body") + f"void {MARK}() {{"
        edits += [Edit(end, end, head), *own, Edit(end, end, "}")]
        asked |= own
    diagnostics = document.compile(apply(file.source, edits)) if edits else []
    errors = [each for each in diagnostics if each.is_error]
    return {
        asked[edit]
        for edit, at in placed(edits)
        if edit in asked
        # A method is there even if it takes arguments, or throws something.
        if not any(
            error.start in at
            and (not edit.text.endswith("(); }") or error.problem in _NO_SUCH_METHOD)
            for error in errors
        )
    }


def has_method(receiver: str, name: str) -> str:
    return f"{receiver}.{name}();"


def has_field(receiver: str, name: str) -> str:
    return f"java.lang.Object {MARK} = {receiver}.{name};"


def is_type(name: str) -> str:
    return f"{name} {MARK};"


def is_a(supertype: str, type_: str) -> str:
    return f"{supertype} {MARK} = ({type_}) null;"


def _is_constant(name: str) -> str:
    return f'@java.lang.SuppressWarnings("" + {name}) int {MARK};'


def _used_early(class_: JavaClass, words: Collection[str]) -> set[str]:
    """Names what the host's construction may reach, and what the fields among those words need.

    Each question takes a walk over the whole file, and no design depends on any other member.
    """
    found = set[str]()
    pending = [m for m in class_.members if m.kind not in ("method", "type") and not m.is_static]
    pending += (field for field in class_.fields if field.is_static and field.name in words)
    for member in pending:
        more = {mention.name for mention in member.mentions.names} - found
        found |= more
        pending += (named for name in more for named in class_.named(name))
    return found


def _renamed_classes(class_: JavaClass, members: Collection[Member]) -> list[TypeBody]:
    """Local and anonymous classes are numbered, so one that leaves may rename the others."""
    code = {member: member.syntax for member in class_.members if member.kind != "type"}
    bodies = {member: list(syntax.find(TypeBody)) for member, syntax in code.items()}
    return [body for own in bodies.values() for body in own] * any(map(bodies.get, members))


def _hidden_by(host: Host, field: Member) -> list[Question]:
    body = host.class_.syntax.body
    holders = ("super" if each == host.superclass else erased(each) for each in body.supertypes)
    return [(body, has_field(holder, field.name)) for holder in holders]


def _places(host: Host, user: Member, mention: Mention) -> list[Question]:
    """Asks each class that may hand the name down, in the order in which Java looks."""
    name, is_plain = mention.name, mention.via == "plain"
    around = user.syntax.at(mention.start, mention.end).ancestors()
    inner = (
        [b for b in around if isinstance(b, TypeBody) and b.start > user.syntax.start]
        if mention.is_nested and is_plain
        else []
    )
    nest = host.nest if is_plain else host.nest[:1]
    bodies = [*inner, *(each.syntax.body for each in nest)]
    if mention.action in ("call", "reference"):
        return [(body, has_method("this", name)) for body in bodies]
    if not host.may_inherit:
        return []
    fields = [(body, has_field("this", name)) for body in bodies if mention.action != "type"]
    heirs = (each for each in nest if each.syntax.body.supertypes)
    return fields + [(each.syntax.body, is_type(f"{each.name}.{name}")) for each in heirs]


def _first(questions: list[Question], true: set[Question]) -> Question | None:
    return next((question for question in questions if question in true), None)


def _inherited(
    document: Document,
    host: Host,
    members: Collection[Member],
    found: Mapping[tuple[Member, Mention], Question | None],
) -> dict[Member, dict[int, Inherited]]:
    depths = {each.syntax.body: depth for depth, each in enumerate(host.nest)}
    inherited: dict[Member, dict[int, Inherited]] = {member: {} for member in members}
    doubtful = []
    for (member, mention), question in found.items():
        if question and (depth := depths.get(question[0])) is not None:
            is_type_ = not question[1].count("this.")
            is_static = is_type_ or member.is_static or depth > 0
            is_static &= not (mention.via == "type" and mention.action == "reference")
            inherited[member][mention.start] = Inherited(depth, is_static)
            doubtful += [(member, mention)] * (not is_static and mention.via == "plain")
    edits = [Edit(mention.start, mention.start, f"{host.name}.this.") for _, mention in doubtful]
    diagnostics = document.compile(apply(host.file.source, edits)) if edits else []
    needless = {each.start for each in diagnostics if each.problem in _NEEDLESS_OBJECT}
    written = {edit.start: at for edit, at in placed(edits)}
    for member, mention in doubtful:
        at = written[mention.start]
        if needless & {at.start, at.stop} or is_label(member, mention):
            inherited[member][mention.start] = Inherited(0, is_static=True)
    return inherited


def is_label(user: Member, mention: Mention) -> bool:
    parent = user.syntax.at(mention.start, mention.end).parent
    return parent is not None and parent.kind == "switch_label"
