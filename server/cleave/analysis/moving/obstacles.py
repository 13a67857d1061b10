"""What keeps a class from giving up any member, or a member from moving whatever goes with it."""

from itertools import pairwise

from cleave.analysis.moving import frameworks
from cleave.analysis.moving.construction import is_inner_class, names_a_super
from cleave.analysis.moving.hosts import OBJECT_METHODS, Host
from cleave.analysis.moving.values import is_constant, is_inert_field, may_be_constant
from cleave.java import lexer
from cleave.java.classes import Member
from cleave.java.scopes import PRIMITIVES
from cleave.java.syntax import Creation, MethodReference, Syntax, TypeBody, VariableDeclaration

_TELL_THE_OUTER_CLASS = frozenset({"getEnclosingClass", "getNestHost"})
_CHECK_THEIR_CALLER = frozenset(
    {"get", "set", "invoke", "newInstance", "newUpdater"}
    | {verb + type_.title() for verb in ("get", "set") for type_ in PRIMITIVES}
)


def host_obstacle(host: Host) -> str:
    """Tells why nothing can move out of it; or is empty."""
    class_ = host.class_
    if class_.kind in ("interface", "annotation_type"):
        return f"{host.name} is an interface"
    holders = (outer.named(inner.name) for inner, outer in pairwise(host.nest))
    if any(is_inner_class(member) for named in holders for member in named):
        return f"{host.name} is an inner class, or lies in one"
    around = host.nest[-1].syntax.parent
    if around and (
        around.kind != "program" or any(c.kind == "method_declaration" for c in around.children)
    ):
        return f"no other file can name {host.name}"
    if name := next(filter(None, map(frameworks.hides_modifiers, host.nest)), ""):
        return f"@{name} may change what its members are"
    if lexer.has_disguised_names(class_.syntax.text):
        return f"some code of {host.name} is spelled with Unicode escapes or invisible letters"
    return ""


def member_obstacle(host: Host, member: Member) -> str:
    """Tells why it cannot move, in a clause that starts with its name; or is empty."""
    if member.kind not in ("field", "method"):
        return f"{member.name or 'an initializer'} is neither a method nor a field"
    if member.name in frameworks.SERIAL_NAMES:
        return f"{member.name} belongs to the serialization of {host.name}"
    own = _of_field(host, member) if member.kind == "field" else _of_method(member)
    reason = own or _of_code(host, member)
    return f"{member.name} {reason}" if reason else ""


def has_inert_statics(host: Host) -> bool:
    """Tells whether nothing can notice when the class is initialized."""
    return not host.class_.syntax.body.supertypes and all(map(is_inert_field, _statics(host)))


def _of_method(method: Member) -> str:
    if method.body is None:
        return "has no body"
    if (method.name, len(method.parameters)) in OBJECT_METHODS:
        return "is a method of every object, so the new class would get it too"
    return ""


def _of_field(host: Host, field: Member) -> str:
    if not isinstance(field.syntax, VariableDeclaration):
        return f"is part of what the {host.class_.kind} {host.name} is"
    if not field.is_private and not (field.is_static and field.is_final):
        return "is not private, so other classes may use it"
    if annotation := frameworks.acting_annotation(field):
        return f"has the annotation @{annotation.simple_name}, which a framework may act on"
    if frameworks.may_be_found_by_name(field):
        return "may be found by reflection or native code"
    if frameworks.is_checked_by_lombok(field):
        return "is checked by the constructor that Lombok writes"
    if field.is_static:
        return _of_static_field(host, field)
    links = host.links(field)
    if field.mentions.this or any(
        k.takes_this and k.mention.action in ("call", "reference") for k in links
    ):
        return f"has an initial value that needs the {host.name} itself"
    return ""


def _of_static_field(host: Host, field: Member) -> str:
    """The new class is initialized when it is first used, which may be sooner or later."""
    if field.body is None:
        return "gets its value in a static initializer" * field.is_final
    if is_constant(field):
        return ""
    if not is_inert_field(field):
        return "has an initial value that would be computed at another time"
    for earlier in _statics(host):
        if earlier.index < field.index and not is_inert_field(earlier):
            return f"may be used by line {earlier.line} before it has its value"
    return ""


def _of_code(host: Host, member: Member) -> str:
    mentions, code = member.mentions, member.syntax
    if any(mention.via == "super" for mention in mentions.names) or names_a_super(code):
        return f"uses `super`, which only {host.name} can"
    uses = host.file.scopes.stack_uses
    told = [use.through for use in uses if code.start <= use.offset < code.end]
    told += [word for word in mentions.words if word == "MethodHandles"]
    if not _TELL_THE_OUTER_CLASS.isdisjoint(mentions.words) and any(code.find(TypeBody)):
        told += sorted(_TELL_THE_OUTER_CLASS.intersection(mentions.words))
    told += _checked_reflection(host, member)
    if told:
        return f"can tell through {told[0]} which class it is in"
    for link in host.links(member):
        target = link.target
        inherited = host.answers.constants if host.answers else ()
        is_a_constant = may_be_constant(target) if target else link.mention.name in inherited
        is_constant_here = is_a_constant and link.takes_this
        if is_constant_here and _is_computed_with(code, link.mention.end):
            return f"computes with {link.mention.name}, which is a constant only in {host.name}"
        if target and is_inner_class(target) and target.owner.syntax.field("type_parameters"):
            return f"uses {target.name}, an inner class of a generic one"
    return _of_creations(host, member)


def _checked_reflection(host: Host, member: Member) -> list[str]:
    """Lists its calls that may reach, by reflection, what is private to the host's file."""
    calls = _CHECK_THEIR_CALLER.intersection(member.mentions.words)
    if calls and frameworks.looks_up_members(host.file.syntax):
        return sorted(calls)
    members = (each for class_ in host.classes for each in class_.members)
    may_fail = "newInstance" in calls and any(
        m.kind == "constructor" and m.is_private for m in members
    )
    return ["newInstance"] * may_fail


def _of_creations(host: Host, member: Member) -> str:
    """Another file can reach neither a private constructor nor the object of an inner class."""
    words = set(member.mentions.words)
    classes = {each.name: each for each in host.classes if each.name in words}
    for name, class_ in classes.items():
        for use in member.syntax.names(name):
            if (count := _arguments_of_creation(use)) is None:
                continue
            outer = host.nest_of(class_)[1:2]
            if any(is_inner_class(each) for o in outer for each in o.named(name)):
                return f"creates a {name}, which belongs to an object of {outer[0].name}"
            is_hidden = "private" in class_.syntax.keywords
            constructors = [each for each in class_.members if each.kind == "constructor"]
            if not is_hidden and any(c.is_private and c.takes(count) for c in constructors):
                return f"may call a private constructor of {name}"
    return ""


def _arguments_of_creation(type_name: Syntax) -> int | None:
    """Counts them, if the name is that of what is created; -1 if any number may be given."""
    for user in type_name.ancestors():
        if user.kind == "superclass":
            return -1
        if isinstance(user, Creation):
            return len(user.arguments) if user.type_name == type_name else None
        if isinstance(user, MethodReference):
            return -1 if user.name.text == "new" else None
        if user.kind not in ("generic_type", "scoped_type_identifier", "field_access"):
            break
    return None


def _is_computed_with(code: Syntax, name_end: int) -> bool:
    """Constant operands give interned strings, narrower types and unreachable code."""
    name = code.at(name_end - 1, name_end)
    user = next(each for each in name.ancestors() if each.kind != "parenthesized_expression")
    return user.kind not in ("argument_list", "method_invocation", "return_statement")


def _statics(host: Host) -> list[Member]:
    return [m for m in host.class_.members if m.is_static and m.kind in ("field", "initializer")]
