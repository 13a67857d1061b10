"""Keeps out names that the compiler would accept, but that would still change a program."""

from collections.abc import Iterable, Iterator
from itertools import chain, islice
from pathlib import Path
from string import ascii_lowercase

from cleave.analysis.spans.model import Span
from cleave.java import lexer
from cleave.java.edits import Edit, apply
from cleave.java.model import Method
from cleave.java.outline import parse
from cleave.java.positions import decode, encode
from cleave.java.scopes import CONSTANT_TYPES
from cleave.java.syntax import TypeBody, VariableDeclaration
from cleave.java.words import subtokens
from cleave.jdt.diagnostics import MARK, Problem
from cleave.naming.variations import variations_of
from cleave.project.build.model import source_times
from cleave.refactorings.context import Context
from cleave.refactorings.proposals import Proposal
from cleave.refusals import RefusalError

_CALLED_BY_NAME = frozenset(
    """readObject readObjectNoData readResolve writeObject writeReplace finalize main yield
    premain agentmain""".split()  # noqa: SIM905
)
_MADE_BY_JAVAC = ("lambda$", "access$", "$")
_BY_LOMBOK = frozenset({"builder", "toBuilder", "canEqual", "build"})
_TYPES_BY_LOMBOK = ("Fields", "Builder", "BuilderImpl")
_MOST_VARIATIONS = 20
_ACCESSORS = ("get", "set", "is", "with")


def usable_names(
    proposal: Proposal, span: Span, context: Context, is_public: bool
) -> Iterator[str]:
    """Its names and then variations of them. For the user's own, raises `RefusalError`."""
    host = span.method
    if proposal.is_named:
        name = proposal.names[0]
        if not lexer.is_legal_name(name):
            raise RefusalError("invalid-name", f"the name {name} is not a Java identifier")
        if objection := _objection(name, host, context, is_public):
            raise RefusalError("name-clash", f"the name {name} {objection}")
        if _may_be_ambiguous(name, span):
            raise RefusalError(
                "name-clash", f"a lambda could not tell two methods named {name} apart"
            )
        yield name
        return
    variations = islice(variations_of(proposal.names, span), _MOST_VARIATIONS)
    for name in filter(lexer.is_legal_name, chain(proposal.names, variations)):
        # JUnit 3 fails a private method whose name starts so.
        is_test = name.startswith("test") and host.owner.inherits
        is_used = name in context.whole.method_names
        if not (is_used or is_test or _objection(name, host, context, is_public)):
            yield name


def record_name(context: Context, span: Span, method_name: str) -> str:
    """`Bounds` for `computeBounds`, unless that would hide a type. Raises `RefusalError`."""
    subject = method_name.lstrip(ascii_lowercase)
    parts = "And".join(_capital(variable.name) for variable in span.results)
    wanted = [subject, f"{subject}Result", parts, f"{_capital(method_name)}Result"]
    names = [
        name
        for name in wanted
        if name[:1].isupper() and name not in context.whole.words and name not in context.taken
        if not ("lombok" in context.whole.words and name.endswith(_TYPES_BY_LOMBOK))
    ]
    # Subclasses may use a member type that the class inherits, even if the class does not.
    host = span.method
    question = "".join(f"{{ {name} {MARK}; }}" for name in names)
    text = apply(host.source, [Edit(span.start, span.end, f"{{ {question} }}")])
    answers = context.document.compile(text)
    unknown = {each.start for each in answers if each.problem == Problem.UNDEFINED_TYPE}
    for name in names:
        if encode(text).index(encode(f" {name} {MARK};"), span.start) + 1 in unknown:
            return name
    raise RefusalError(
        "name-clash", f"each name for the record that {method_name} returns is taken"
    )


def _objection(name: str, host: Method, context: Context, is_public: bool) -> str:
    if name in _CALLED_BY_NAME or name.startswith(_MADE_BY_JAVAC):
        return "has a special meaning in Java"
    if name in context.taken:
        return "is already given to something new in this file"
    if "lombok" in context.whole.words and _lombok_may_generate_here(name, host, context):
        return "would stop Lombok from generating a method of that name"
    if _may_inherit_from_lombok(name, host, context):
        return "may be that of an inherited method, which Lombok would have to generate first"
    if is_public and (other := _file_using(name, context)):
        return f"occurs in {other.name}, and before Java 9 an interface's method cannot be private"
    if _hides_a_default_method(name, host, context):
        return f"would hide a default method that a subclass of {host.owner.name} inherits"
    return ""


def _may_be_ambiguous(name: str, span: Span) -> bool:
    """javac warns of overloads that differ only in types which may be functional."""
    ours = [variable.type for variable in span.parameters]
    holder = next(
        each
        for each in span.method.syntax.ancestors()
        if isinstance(each, TypeBody) or not each.parent
    )
    for member in holder.members if isinstance(holder, TypeBody) else holder.children:
        own, listed = member.field("name"), member.field("parameters")
        if own and listed and own.text == name and len(listed.children) == len(ours):
            theirs = [(each.field("type") or each).text for each in listed.children]
            differing = [
                t for pair in zip(ours, theirs, strict=True) if pair[0] != pair[1] for t in pair
            ]
            if differing and not any(
                t in CONSTANT_TYPES - {""} or t.endswith("]") for t in differing
            ):
                return True
    return False


def _may_inherit_from_lombok(name: str, host: Method, context: Context) -> bool:
    """Where Lombok does not run, the compiler misses what it generates in a superclass."""
    project = context.compiler.project
    if not host.owner.inherits or (project.lombok and not project.lombok_trouble):
        return False
    fields = context.compiler.hierarchy.lombok_fields
    return bool(fields) and _lombok_may_generate(name, fields)


def _lombok_may_generate_here(name: str, host: Method, context: Context) -> bool:
    """An annotation may give the name, and a builder gets methods for the fields around it."""
    if f'"{name}"' in context.whole.source.text:
        return True
    if host.owner.name.endswith("Builder"):
        around = (each for each in host.syntax.ancestors() if isinstance(each, TypeBody))
        fields = (m for body in around for m in body.members if isinstance(m, VariableDeclaration))
        stems = (each.name.text.lower().rstrip("ies") for f in fields for each in f.declarators)
        return name in _BY_LOMBOK or any(stem in name.lower() for stem in stems)
    return _lombok_may_generate(name, host.owner.fields)


def _lombok_may_generate(name: str, declared: Iterable[str]) -> bool:
    words = [subtokens(field) for field in declared]  # The first may be a prefix, as in `mName`.
    fields = {"".join(each[skipped:]) for each in words for skipped in (0, 1)} - {""}
    fields |= {field.removeprefix("is") for field in fields}
    properties = {"".join(subtokens(name.removeprefix(prefix))) for prefix in ("", *_ACCESSORS)}
    return name in _BY_LOMBOK or not fields.isdisjoint(properties)


def _file_using(name: str, context: Context) -> Path | None:
    encoding = context.whole.encoding
    for path in map(Path, source_times(context.compiler.project)):
        data = path.read_bytes()
        if encode(name, encoding) in data and name in parse(decode(data, encoding)).method_names:
            return path
    return None


def _hides_a_default_method(name: str, host: Method, context: Context) -> bool:
    """The JVM looks for a method in superclasses before interfaces, and stops at a private one."""
    owner = host.owner
    if owner.kind != "class" or not owner.name or "final" in owner.preamble.modifiers:
        return False
    hierarchy = context.compiler.hierarchy
    inherited = hierarchy.interfaces_below(owner.name, context.whole)
    if not inherited:
        return False
    if hierarchy.has_default_method(name):
        return True
    meanings = {meaning for each in inherited for meaning in each.interface.meanings}
    has_it = _which_have(name, sorted(meanings), context)
    for subclass, interface, is_own in inherited:
        if not is_own and has_it.keys().isdisjoint(interface.meanings):
            raise RefusalError(
                "unresolved-type",
                f"a new method might hide one that the subclass {subclass} inherits "
                f"from {interface.written}, which is not on the class path",
            )
    return any(has_it.values())


def _which_have(name: str, interfaces: list[str], context: Context) -> dict[str, bool]:
    """Tells of each that the compiler wholly knows whether it has a method of that name."""
    text, questions = b"", {}
    for index, interface in enumerate(interfaces):
        start = len(text)
        text += encode(f"abstract class {MARK}{index} implements {interface}")
        body = len(text)
        text += encode(f"{{ {{ this.{name}(); }} }}")
        questions[interface] = range(start, body), range(body, len(text))
    with context.compiler.scratch("") as document:
        errors = [each for each in document.compile(decode(text)) if each.is_error]
    undefined = [each.start for each in errors if each.problem == Problem.UNDEFINED_METHOD]
    return {
        interface: not any(start in call for start in undefined)
        for interface, (header, call) in questions.items()
        if not any(error.start in header for error in errors)
    }


def _capital(word: str) -> str:
    return word[:1].upper() + word[1:]
