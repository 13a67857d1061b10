"""What frameworks, Lombok and reflection may do with a class behind its code's back.

An annotation that is not listed here is taken to act, and so stays where it is.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from cleave.java.classes import JavaClass, Member
from cleave.java.syntax import Annotation, Call, Constant, Declaration, Syntax


class LombokLogger(NamedTuple):
    """What Lombok declares the field `log` with."""

    type: str
    factory: str
    call: str
    """The class's name is yet to be filled in."""


_FOR_READERS = frozenset(
    """SuppressWarnings SuppressFBWarnings SafeVarargs Nullable CheckForNull NonNull Nonnull
    MonotonicNonNull CheckReturnValue CanIgnoreReturnValue SneakyThrows""".split()  # noqa: SIM905
)
_FOR_CALLERS = frozenset({"Override", "Deprecated", "VisibleForTesting"})
_LOMBOK_LOGS = {
    "Slf4j": LombokLogger("org.slf4j.Logger", "org.slf4j.LoggerFactory", "getLogger({}.class)"),
    "Log": LombokLogger(
        "java.util.logging.Logger", "java.util.logging.Logger", "getLogger({}.class.getName())"
    ),
    "Log4j2": LombokLogger(
        "org.apache.logging.log4j.Logger",
        "org.apache.logging.log4j.LogManager",
        "getLogger({}.class)",
    ),
    "CommonsLog": LombokLogger(
        "org.apache.commons.logging.Log",
        "org.apache.commons.logging.LogFactory",
        "getLog({}.class)",
    ),
}
_CHANGE_MODIFIERS = frozenset({"UtilityClass", "FieldDefaults", "ExtensionMethod", "Value"})
_LEAVE_FIELDS_ALONE = (_FOR_READERS | _FOR_CALLERS | set(_LOMBOK_LOGS)).union(
    """Service Component Repository Controller RestController ControllerAdvice Configuration
    RestControllerAdvice RequestMapping CrossOrigin Validated Transactional Primary Profile Order
    Lazy Scope Qualifier Singleton Named ApplicationScoped RequestScoped Dependent Stateless Path
    Produces Consumes ThreadSafe NotThreadSafe Immutable Internal Beta Experimental Contract
    ParametersAreNonnullByDefault NullMarked RequiredArgsConstructor NoArgsConstructor Autowired
    Inject Resource Value PersistenceContext EJB Reference Requirement""".split()  # noqa: SIM905
)
_ACCESSORS = frozenset({"Getter", "Setter"})
_SERIAL_METHODS = frozenset(
    {"readObject", "readObjectNoData", "readResolve", "writeObject", "writeReplace"}
)
SERIAL_NAMES = _SERIAL_METHODS | {"serialVersionUID", "serialPersistentFields"}
_REFLECTIVE_WORDS = ("Field", "Method", "Updater", "Handle", "InternalState", "find", "invoke")
_LOOKUPS = (
    *(f"getDeclared{kind}{s}" for kind in ("Field", "Method", "Constructor") for s in ("", "s")),
    *("newUpdater", "MethodHandles", "objectFieldOffset"),
)
LISTERS = (
    *("getDeclaredFields", "ReflectionToStringBuilder"),
    *("reflectionToString", "reflectionEquals", "reflectionHashCode"),
)
_WATCHERS = ("Cleaner", "Cleanable", "PhantomReference", "reachabilityFence")
_LOGGER_FACTORIES = (
    *(logger.factory for logger in _LOMBOK_LOGS.values()),
    *("org.apache.log4j.Logger", "org.apache.log4j.LogManager", "org.jboss.logging.Logger"),
)
"""Each gives one logger for one name."""


def left_behind(member: Member) -> list[Annotation]:
    """Lists the annotations that only its delegate has. The others speak of its code."""
    if member.is_private and not acting_annotation(member):
        return []
    return [each for each in _header_annotations(member) if each.simple_name not in _FOR_READERS]


def acting_annotation(member: Member) -> Annotation | None:
    """Finds one on it, or on a parameter, that a framework may act on."""
    found = _header_annotations(member)
    return next((a for a in found if a.simple_name not in _FOR_READERS | _FOR_CALLERS), None)


def hides_modifiers(class_: JavaClass) -> str:
    """Names the annotation by which Lombok makes its members other than they are written."""
    return next(iter(sorted(_CHANGE_MODIFIERS.intersection(_names(class_.syntax.annotations)))), "")


def lombok_constructors(class_: JavaClass) -> list[Annotation]:
    return [a for a in class_.syntax.annotations if a.simple_name.endswith("ArgsConstructor")]


def may_have_setter(field: Member) -> bool:
    names = _names([*field.annotations, *field.owner.syntax.annotations])
    return not {"Setter", "Data"}.isdisjoint(names)


def reader_of_fields(class_: JavaClass) -> str:
    """Tells why the fields of its objects may be listed, saved, copied or released, if so."""
    fields = [field for field in class_.fields if not field.is_static]
    harmless = _LEAVE_FIELDS_ALONE | {"AllArgsConstructor" * all(f.is_final for f in fields)}
    acting = [name for name in _names(class_.syntax.annotations) if name not in harmless]
    on_fields = _names(annotation for field in fields for annotation in field.annotations)
    acting += [name for name in on_fields if name not in harmless | _ACCESSORS]
    if acting:
        return f"@{acting[0]} may act on the fields of {class_.name}"
    is_saved = any("transient" in field.keywords for field in fields)
    if is_saved or any(map(class_.named, _SERIAL_METHODS)):
        return f"the fields of {class_.name} are serialized"
    if any(each.text.endswith("Cloneable") for each in class_.syntax.body.supertypes):
        return f"a clone of {class_.name} would share it"
    if is_finalized(class_):
        return f"the {class_.name} could be finalized while they are in use"
    if lists_fields(class_.syntax):
        return f"{class_.name} lists fields by reflection"
    return ""


def is_finalized(class_: JavaClass) -> bool:
    """Tells whether something happens once an object of it can no longer be reached."""
    watchers = (each for name in _WATCHERS for each in class_.syntax.names(name))
    return bool(class_.named("finalize")) or any(watchers)


def lists_fields(code: Syntax) -> bool:
    return any(next(code.names(name), None) for name in LISTERS)


def may_be_found_by_name(member: Member) -> bool:
    """Tells whether its own file shows that reflection, or native code, may look for it."""
    has_natives = any("native" in method.keywords for method in member.owner.methods)
    code = member.owner.file.syntax
    return has_natives or may_find_any(member.kind, code) or is_named_by_a_string(member.name, code)


def may_find_any(kind: str, code: Syntax) -> bool:
    """Tells whether it lists a class's fields or methods, or asks for one by a computed name."""
    lookup = f"getDeclared{kind.title()}"
    calls = (name.parent for name in code.names(lookup))
    return any(code.names(f"{lookup}s")) or not all(
        isinstance(call, Call) and call.arguments and call.arguments[0].kind == "string_literal"
        for call in calls
    )


def is_checked_by_lombok(field: Member) -> bool:
    """Tells whether Lombok's constructor takes it, final or not, and rejects null."""
    is_marked = any(name.lower() == "nonnull" for name in _names(field.annotations))
    return is_marked and bool(lombok_constructors(field.owner))


def looks_up_members(code: Syntax) -> bool:
    """Tells whether it asks for members that may be private."""
    return any(next(code.names(name), None) for name in _LOOKUPS)


def is_named_by_a_string(name: str, code: Syntax) -> bool:
    """Tells whether an annotation, or a call that may be one of reflection, spells the name."""
    if f'"{name}"' not in code.text:
        return False
    for literal in code.find(Constant):
        if literal.text == f'"{name}"':
            if looks_up_members(code):  # It may get there through a constant.
                return True
            holders = list(literal.ancestors())
            call = holders[1] if len(holders) > 1 else None
            if any(isinstance(each, Annotation) for each in holders) or (
                isinstance(call, Call) and any(word in call.name.text for word in _REFLECTIVE_WORDS)
            ):
                return True
    return False


def lombok_logger(class_: JavaClass, field: str) -> LombokLogger | None:
    """Tells whether that field of the class is Lombok's, and named after the class."""
    plain = (each for each in class_.syntax.annotations if each.kind == "marker_annotation")
    found = filter(None, map(_LOMBOK_LOGS.get, _names(plain)))
    return next(found, None) if field == "log" and not class_.named(field) else None


def is_logger(field: Member) -> bool:
    """Tells whether it holds a logger that a second declaration would get just the same."""
    call = field.body if field.kind == "field" and field.is_static and field.is_final else None
    if not isinstance(call, Call) or not call.receiver or len(call.arguments) != 1:
        return False
    own = f"{field.owner.name}.class"
    [argument], written = call.arguments, call.receiver.text.split(".")
    return (
        call.name.text in ("getLogger", "getLog")
        and any(field.owner.file.scopes.may_spell(written, each) for each in _LOGGER_FACTORIES)
        and (argument.kind == "string_literal" or argument.text in (own, f"{own}.getName()"))
    )


def _header_annotations(member: Member) -> list[Annotation]:
    listed = member.syntax.field("parameters")
    parameters = [p for p in (listed.children if listed else ()) if isinstance(p, Declaration)]
    return [*member.annotations, *(each for p in parameters for each in p.annotations)]


def _names(annotations: Iterable[Annotation]) -> Iterator[str]:
    return (annotation.simple_name for annotation in annotations)
