"""Tells the initial values that may be computed at another time, because nothing could notice."""

from cleave.analysis.moving.frameworks import is_logger
from cleave.java.classes import JavaClass, Member
from cleave.java.scopes import CONSTANT_TYPES
from cleave.java.syntax import Binary, Call, Constant, Creation, Lambda, Name, Syntax


def _qualified(**packages: str) -> dict[str, str]:
    return {
        name: f"{package.replace('_', '.')}.{name}"
        for package, names in packages.items()
        for name in names.split()
    }


_CREATED = _qualified(
    java_lang="Object String StringBuilder StringBuffer ThreadLocal",
    java_util="""ArrayList LinkedList ArrayDeque Vector Stack PriorityQueue HashSet LinkedHashSet
    TreeSet BitSet HashMap LinkedHashMap TreeMap IdentityHashMap WeakHashMap Hashtable
    Properties""",
    java_util_concurrent="""ConcurrentHashMap ConcurrentLinkedQueue ConcurrentLinkedDeque
    CopyOnWriteArrayList CopyOnWriteArraySet LinkedBlockingQueue CountDownLatch Semaphore""",
    java_util_concurrent_atomic="AtomicBoolean AtomicInteger AtomicLong AtomicReference LongAdder",
    java_util_concurrent_locks="ReentrantLock ReentrantReadWriteLock",
    java_math="BigDecimal BigInteger",
)
_ASKED = _qualified(
    java_lang="Boolean Byte Character Double Float Integer Long Math Short String ThreadLocal",
    java_util="Arrays Collections List Map Set Optional",
    java_util_concurrent="ConcurrentHashMap TimeUnit",
    java_util_regex="Pattern",
    java_nio_charset="Charset StandardCharsets",
    java_math="BigDecimal BigInteger RoundingMode",
    java_time="Duration",
    com_google_common_collect="Lists Maps Sets ImmutableList ImmutableMap ImmutableSet",
)
_FACTORIES = (
    *("of", "new", "empty", "singleton", "unmodifiable", "synchronized", "asList", "entry"),
    *("compile", "valueOf", "withInitial"),
)
_CHARSETS = tuple(f'("{name}")' for name in ("UTF-8", "UTF-16", "US-ASCII", "ISO-8859-1"))
_NUMBERS = frozenset({"Byte", "Short", "Character", "Integer", "Long", "Float", "Double"})
_ARRAYS = frozenset({"array_initializer", "dimensions_expr"})
_OPERATIONS = frozenset(
    {"binary_expression", "unary_expression", "parenthesized_expression", "ternary_expression"}
)


def is_constant(field: Member, asking: tuple[Member, ...] = ()) -> bool:
    """Tells whether the compiler surely writes its value wherever it is named."""
    value = field.body if field.kind == "field" and field.is_final else None
    if value is None or field.type not in CONSTANT_TYPES or field in asking:
        return False
    return _is_constant(value, field.owner, (*asking, field))


def may_be_constant(field: Member) -> bool:
    is_eligible = field.kind == "field" and field.is_final and field.type in CONSTANT_TYPES
    value = field.body if is_eligible else None
    return value is not None and not any(isinstance(n, Call | Creation) for n in value.find(Syntax))


def is_inert_field(field: Member) -> bool:
    value = field.body
    if field.syntax.kind == "enum_constant" or field.kind != "field":
        return False
    return value is None or is_logger(field) or is_inert(value, field.owner)


def is_inert(value: Syntax, owner: JavaClass) -> bool:
    """Tells whether computing it changes nothing, and gives the same at any time."""
    scopes = owner.file.scopes

    def is_among(types: dict[str, str], name: Syntax | None) -> bool:
        return isinstance(name, Name) and scopes.may_mean(name, types.get(name.text, "?.?"))

    def are_inert(parts: list[Syntax]) -> bool:
        return all(is_inert(part, owner) for part in parts)

    if isinstance(value, Constant | Lambda) or value.kind == "class_literal":
        return True
    if isinstance(value, Creation):
        written = value.type.children[0] if value.type.kind == "generic_type" else value.type
        return not value.is_anonymous and is_among(_CREATED, written) and are_inert(value.arguments)
    if isinstance(value, Call):
        # Whether another charset exists depends on the machine.
        is_charset = value.name.text == "forName" and value.text.upper().endswith(_CHARSETS)
        is_factory = is_charset or value.name.text.startswith(_FACTORIES)
        return is_factory and is_among(_ASKED, value.receiver) and are_inert(value.arguments)
    if value.kind == "field_access":
        return is_among(_ASKED, value.children[0])
    if value.kind == "method_reference":
        return is_among(_CREATED, value.children[0])
    if value.kind == "array_creation_expression":
        return are_inert([part for part in value.children if part.kind in _ARRAYS])
    if value.kind in _ARRAYS or (isinstance(value, Binary) and value.operator == "|"):
        return are_inert(value.children)
    return _is_constant(value, owner, ())


def _is_constant(value: Syntax, owner: JavaClass, asking: tuple[Member, ...]) -> bool:
    if isinstance(value, Name):
        fields = [member for member in owner.named(value.text) if member.kind == "field"]
        is_hidden = _may_be_local(value)
        return not is_hidden and any(f.is_static and is_constant(f, asking) for f in fields)
    if value.kind == "field_access":
        holder, name = value.children[0], value.children[-1].text
        is_known = holder.text in _NUMBERS and name in ("MIN_VALUE", "MAX_VALUE", "SIZE", "BYTES")
        return is_known and owner.file.scopes.may_spell([holder.text], f"java.lang.{holder.text}")
    if value.kind == "cast_expression":
        type_, operand = value.children[0], value.children[-1]
        return type_.text in CONSTANT_TYPES and _is_constant(operand, owner, asking)
    if isinstance(value, Binary) and value.operator in ("/", "%"):
        divisor = value.operands[1]
        if not (isinstance(divisor, Constant) and divisor.text[0] in "123456789"):
            return False
    if value.kind in _OPERATIONS:
        return all(_is_constant(operand, owner, asking) for operand in value.children)
    return isinstance(value, Constant) and value.kind != "null_literal"


def _may_be_local(name: Name) -> bool:
    around = next((n for n in name.ancestors() if n.kind == "constructor_declaration"), None)
    return around is not None and any(each.is_declaration for each in around.names(name.text))
