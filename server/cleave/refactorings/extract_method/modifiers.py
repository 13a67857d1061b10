"""Chooses the new method's modifiers. Whether it can be static is a guess, to be checked."""

from collections.abc import Iterable
from functools import lru_cache

from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.model import JavaFile, Method
from cleave.java.syntax import (
    Call,
    Creation,
    Declaration,
    Name,
    Syntax,
    TypeBody,
    TypeDefinition,
    VariableDeclaration,
)
from cleave.project.build.levels import allows
from cleave.refactorings.context import Context
from cleave.refactorings.extract_method.signature import Signature
from cleave.refusals import RefusalError

_PRIVATE_INTERFACE_METHODS = 9
_STATIC_IN_INNER_CLASSES = 16
_OF_EVERY_OBJECT = frozenset(
    """clone equals finalize getClass hashCode notify notifyAll toString wait name ordinal
    compareTo""".split()  # noqa: SIM905
)
_PACKAGE_ROOTS = frozenset({"java", "javax", "jakarta", "org", "com", "sun"})


def is_private(host: Method, context: Context) -> bool:
    """Tells whether the new method can be. Raises `RefusalError` if it would have to be."""
    can_be = host.owner.kind != "interface" or _has(_PRIVATE_INTERFACE_METHODS, context)
    if not (can_be or context.may_add_api):
        reason = "before Java 9 an interface's method cannot be private, so it would be public API"
        raise RefusalError("would-add-api", reason)
    return can_be


def modifier_choices(spans: list[Span], signature: Signature, context: Context) -> list[str]:
    """Gives the best first. The second, if any, is for code that turns out to need `this`."""
    host = spans[0].method
    private = is_private(host, context)
    strict = ["strictfp"] * ("strictfp" in host.preamble.modifiers)
    static = " ".join(["private"] * private + ["static", *strict])
    instance = " ".join(["private" if private else "default", *strict])
    early = [span for span in spans if span.start < span.method.body.prologue_end]
    if host.owner.is_inner and any(any(span.syntax.find(TypeBody)) for span in early):
        raise RefusalError("cannot-move", "the class that it declares would lose its outer object")
    if early or any(span.method.is_static for span in spans):
        return [static]
    if host.owner.is_inner and not _has(_STATIC_IN_INNER_CLASSES, context):
        return [instance]
    # A lambda that came to capture `this` would keep its object alive, and serialize it too.
    if any(span.in_lambda for span in spans):
        return [static, instance]
    is_wanted = _suits_static(spans[0], signature) and _likes_static(context.whole, host.owner.name)
    return [static, instance] if is_wanted and not _may_be_built_early(host) else [instance]


def _may_be_built_early(host: Method) -> bool:
    """An object that its class's initializer made works on if that fails; a static method not.

    And a static method would initialize an interface that an object's class is yet to get to.
    """
    if host.owner.kind == "interface":
        return bool(host.owner.fields)
    body = next((each for each in host.syntax.ancestors() if isinstance(each, TypeBody)), None)
    initializers = (
        member
        for member in (body.members if body else ())
        if member.kind == "static_initializer"
        or (isinstance(member, VariableDeclaration) and "static" in member.keywords)
    )
    creations = (creation for each in initializers for creation in each.find(Creation))
    return any(creation.type_name.text == host.owner.name for creation in creations)


def _has(release: int, context: Context) -> bool:
    return allows(context.compiler.project, context.whole, release)


def _suits_static(span: Span, signature: Signature) -> bool:
    body = span.method.body
    variables = body.among(span.inputs | span.outputs | span.scratch)
    types = [signature.result, *signature.throws, *map(signature.type_of, variables)]
    code = span.method.syntax.find(Syntax, range(span.start, span.end))
    return _is_stateless(span.method, code, {v.name for v in variables}, " ".join(types))


@lru_cache(maxsize=8)
def _likes_static(file: JavaFile, owner: str) -> bool:
    """Tells whether the class's private methods are static where they can be, or it has none."""
    own = [m for m in file.methods if m.owner.name == owner and m.kind == "method"]
    private = [method for method in own if "private" in method.preamble.modifiers]
    missed = [m for m in private if not m.is_static and _is_stateless(m, m.syntax.find(Syntax))]
    return len(missed) <= sum(method.is_static for method in private)


def _is_stateless(
    method: Method, code: Iterable[Syntax], variables: Iterable[str] = (), types: str = ""
) -> bool:
    """Tells whether the code surely uses neither its object nor its class's type parameters."""
    owner, local = method.owner, set(variables)
    generics = set(map(lexer.type_parameter_name, owner.visible_type_parameters))
    bounds = " ".join([types, *method.type_parameters])
    if not owner.name or not generics.isdisjoint(lexer.tokens(bounds)):
        return False
    for node in code:
        # A class that is declared in it holds on to the object, and serializes it, even unused.
        if node.kind in ("this", "super") or isinstance(node, TypeBody):
            return False
        if isinstance(node, Creation) and _is_inner(method.scopes.type(node.type)):
            return False
        if isinstance(node, Call) and not node.receiver and not _calls_static(node, method):
            return False
        if isinstance(node, Name) and not node.is_qualified:
            if node.is_declaration:
                local.add(node.text)
            elif node.text in generics or not (node.text in local or _is_static(node, method)):
                return False
    return True


def _is_inner(type_: TypeDefinition | None) -> bool:
    if type_ is None or type_.kind != "class_declaration" or "static" in type_.keywords:
        return False
    return type_.parent is not None and type_.parent.kind not in ("program", "interface_body")


def _calls_static(call: Call, method: Method) -> bool:
    name = call.name.text
    for body in (each for each in call.ancestors() if isinstance(each, TypeBody)):
        named = [
            member
            for member in body.members
            if isinstance(member, Declaration) and member.kind == "method_declaration"
            if (own := member.field("name")) and own.text == name
        ]
        if named:
            return all("static" in member.keywords for member in named)
    return _is_imported(name, method) and name not in _OF_EVERY_OBJECT


def _is_static(name: Name, method: Method) -> bool:
    if name.role != "variable":
        return True
    if field := method.scopes.field(name):
        holder = field.parent
        if isinstance(holder, VariableDeclaration):
            return holder.kind == "constant_declaration" or "static" in holder.keywords
        return field.kind == "enum_constant"
    is_type_or_constant = name.text[0].isupper() or name.text in _PACKAGE_ROOTS
    return is_type_or_constant or _is_imported(name.text, method)


def _is_imported(name: str, method: Method) -> bool:
    """What a class neither declares nor can inherit, it must have imported."""
    imports = (each for each in method.scopes.root.children if each.kind == "import_declaration")
    may_inherit = method.owner.inherits or method.owner.is_inner or method.owner.kind == "record"
    return not may_inherit or any(each.text.endswith(f".{name};") for each in imports)
