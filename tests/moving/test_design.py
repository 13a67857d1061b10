"""What the file alone tells. Each row is a class's body, the members to move, and the verdict."""

import pytest

from cleave.analysis.moving.design import design_of, feasible_part, immovable
from cleave.java.classes import classes_of
from cleave.java.outline import parse
from cleave.refusals import RefusalError


def group(body, names, head="class H"):
    [host, *_] = classes_of(parse(f"import java.util.*;\n{head} {{\n{body}\n}}"))
    return host, [member for member in host.members if member.name in names.split()]


def verdict(body, names, head="class H"):
    """Such as `field host copies:a widens:b delegates:f`, or the reason for a refusal."""
    try:
        design = design_of(*group(body, names, head))
    except RefusalError as refusal:
        return str(refusal)
    holding = design.holding
    lists = {"copies": holding.copied, "widens": design.widened, "delegates": design.delegates}
    told = (
        f"{key}:{','.join(m.name for m in members)}" for key, members in lists.items() if members
    )
    return " ".join([holding.kind, *["host"] * holding.needs_host, *told])


COUNT = "private int n; private int f() { return n++; }"
SHARED = "private final int a; private int f() { return a; }"


@pytest.mark.parametrize(
    ("body", "names", "expected"),
    [
        ("private int f() { return 1; }", "f", "static"),
        ("int f() { return 1; }", "f", "static delegates:f"),
        (COUNT, "f n", "field"),
        (COUNT + " void g() { n = 0; }", "f", "field host widens:n"),
        (SHARED + " H(int b) { a = b; }", "f", "field copies:a"),
        (SHARED + " H(int b) { f(); a = b; }", "f", "field host widens:a"),
        (
            "private int a; H() { f(a = 1); } private int f(int b) { return a; }",
            "f",
            "field host widens:a",
        ),
        (
            SHARED + " H() { a = 1; } private void readObject(In in) { f(); }",
            "f",
            "fresh host widens:a",
        ),
        (SHARED + " H(boolean b) { if (b) a = 1; else a = 2; }", "f", "fresh copies:a"),
        ("@Inject private List a; private int f() { return a.size(); }", "f", "fresh copies:a"),
        ("@Setter private int a; private int f() { return a; }", "f", "field host widens:a"),
        (
            "static { g(); } private static final int n = Byte.SIZE - 1; int f() { return n; }",
            "f n",
            "static delegates:f",
        ),
        # Only the use of its fields keeps the host from being finalized.
        (SHARED + " H() { a = 1; } protected void finalize() {}", "f", "fresh host widens:a"),
        # A lambda that held its object goes on doing so.
        ("private void f() {} Runnable g() { return () -> f(); }", "f", "field"),
        ("private Object f() { return new Object() {}; }", "f", "field"),
        ("private int f() { return hashCode(); }", "f", "field host"),
        ("private boolean f(Object o) { return o == this; }", "f", "field host"),
        # Calls go through the delegate if it can be overridden, locks, or is annotated.
        ("void f() { g(); } void g() {}", "f g", "field host delegates:f,g"),
        ("void f() { g(); } final void g() {}", "f g", "static delegates:f,g"),
        (
            "void f() { g(); } private synchronized void g() {}",
            "f g",
            "field host widens:g delegates:f,g",
        ),
        (
            "synchronized void f() { g(); } private synchronized void g() {}",
            "f g",
            "static delegates:f,g",
        ),
        (
            "void f() { g(); } @Timed private void g() {}",
            "f g",
            "field host widens:g delegates:f,g",
        ),
        ("private void f() {} void g(H other) { other.f(); }", "f", "static delegates:f"),
        ('private void f() {} { c.getDeclaredMethod("" + s); }', "f", "static delegates:f"),
        ("private void f() {} { c.getDeclaredMethods(); }", "f", "static delegates:f"),
        ('private void f() {} { c.getDeclaredMethod("g"); }', "f", "static"),
        ('private void f() {} @Source("f") void g() {}', "f", "static delegates:f"),
        (
            "static { run(); } private static void f() {} static class I { { f(); } }",
            "f",
            "static delegates:f",
        ),
        ("private static void f() {} static class I { { f(); } }", "f", "static"),
    ],
)
def test_how_the_host_reaches_the_new_class(body, names, expected):
    assert verdict(body, names) == expected


@pytest.mark.parametrize(
    ("head", "more", "reason"),
    [
        (
            "class H implements Serializable",
            "static final long serialVersionUID = 1;",
            "serialized",
        ),
        ("class H implements Cloneable", "", "a clone of H"),
        ("@Entity class H", "", "@Entity may act"),
        ("@Data class H", "", "@Data may act"),
        ("class H", "@Id long id;", "@Id may act"),
        ("class H", "transient int t;", "serialized"),
        ("class H", "Object g() { return getClass().getDeclaredFields(); }", "reflection"),
        ("class H", "Cleaner.Cleanable c;", "could be finalized"),
        ("enum H", "", "H is an enum"),
    ],
)
def test_where_fields_may_be_saved_or_copied_none_comes_or_goes(head, more, reason):
    body = f"{'A;' * head.startswith('enum')} {COUNT} {more}"
    assert reason in verdict(body, "f n", head)
    assert verdict(body, "f", head) == "fresh host widens:n"
    assert feasible_part(*group(body, "f n", head)).fields == []


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        (
            "private int n = one();\nprivate int m = two();\nprivate int o = three();",
            "line 4 would run before line 3",
        ),
        ("int m = f();\nprivate int n = 1, o = 2;", "line 3 may need them"),
        ("Object m = List.of(this);\nprivate int n = 1, o = 2;", "line 3 may need them"),
        (
            "int m = open();\nprivate int n = 1, o = 2; int open() { return 0; }",
            "line 3 may need them",
        ),
        (
            "private final int n, o = 1 + one();\nH() { n = two(); }",
            "line 4 would run before line 3",
        ),
        (
            "private final int n, o;\nH(int a) { n = a;\na++; o = a; }",
            "line 5 would run before line 4",
        ),
        (
            "private final int n, o; int m;\nH() { n = m;\nm = 1; o = 1; }",
            "line 4 cannot be computed",
        ),
        (
            "private final int n, o;\nH(int a) { if (a > 0) n = 1; else n = 2; o = 1; }",
            "n is not simply",
        ),
        ("int m; private int n = m, o = 2;", "needs m, which stays"),
        ("private int n, o, m;", "shares its declaration"),
        ("private int n, o;", "never assigned"),
        ("private int n = 1, o = 2; native void g();", "native code"),
        (
            "private final int n, o;\nH(Integer a) { n = a;\nlog(); o = 1; }",
            "line 5 would run before",
        ),
        ("private static final int n = 1, o = 2; int g() { return this.n; }", "become a constant"),
        (
            'private int n = 1, o = 2; String s = "n"; Object u = newUpdater(H.class, s);',
            "reflection",
        ),
        ("int m = I.super.g();\nprivate int n = 1, o = 2;", "line 3 may need them"),
        ("int n, o;", "n is not private"),
        ("@Autowired private int n, o;", "@Autowired"),
        ("private int n, o = 2; int g(H other) { return other.n; }", "used through another H"),
        ('private int n, o; Object u = newUpdater(H.class, "n");', "found by reflection"),
        ("private static int n = one(), o;", "computed at another time"),
        ('private static Object n = Charset.forName("x"), o;', "computed at another time"),
        ("static H only = new H(); private static int n = 0, o;", "before it has its value"),
        ("private static final int n, o; static { n = o = 1; }", "static initializer"),
    ],
)
def test_a_field_stays_where_its_time_or_place_could_show(body, reason):
    assert reason in verdict(body + " private int f() { return n + o; }", "f n o")


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("void f() { super.f(); }", "uses `super`"),
        ("void f() { Other.super.f(); }", "uses `super`"),
        ("native void f();", "has no body"),
        ("Object f() { return MethodHandles.lookup(); }", "which class it is in"),
        ("Object f() { return new Throwable().getStackTrace(); }", "which class it is in"),
        ('final String s = "a"; boolean f() { return s + 1 == "a1"; }', "a constant only in H"),
        ("private H() {} static H f() { return new H(); }", "private constructor"),
        ("private H() {} static void f() { class L extends H {} }", "private constructor"),
        ("private H() {} Object f(Class<H> c) { return c.newInstance(); }", "which class it is in"),
        (
            "Field n = H.class.getDeclaredField(s); Object f() { return n.get(this); }",
            "through get",
        ),
        ("class Inner {} Object f() { return new Inner(); }", "belongs to an object of H"),
    ],
)
def test_a_method_that_can_be_in_no_group(body, reason):
    _, [method] = group(body, "f")
    assert reason in immovable(method)


@pytest.mark.parametrize(
    ("head", "body", "reason"),
    [
        ("interface H", "static void f() {}", "is an interface"),
        ("@UtilityClass class H", "void f() {}", "@UtilityClass"),
        ("class H", "public void finalize() {} void f() {}", "a method of every object"),
        ("class H", "private Object readResolve() { return 1; } void f() {}", "serialization"),
        (
            "class H implements Serializable",
            "private int n; int f() { return n++; }",
            "serialVersionUID",
        ),
        (
            "class H implements Serializable",
            "static void f() { assert false; }",
            "serialVersionUID",
        ),
        (
            "class H implements Serializable",
            "int n; Runnable f() { return () -> n++; }",
            "be serialized",
        ),
        ("enum H", "A; Task f() { return () -> ordinal(); }", "be serialized"),
        ("record H(int n)", "int f(H other) { return other.n; }", "only its record"),
        (
            "@RequiredArgsConstructor class H",
            "@NonNull private final List a; void f() { a.clear(); }",
            "Lombok",
        ),
    ],
)
def test_a_host_that_cannot_give_them_up(head, body, reason):
    assert reason in verdict(body, "f a finalize readResolve", head)
