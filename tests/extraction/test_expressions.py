"""Any expression can be extracted, if a call is sure to mean the same."""

import pytest

from cleave.refusals import RefusalError

HOST = """
import java.util.*;
import java.util.function.*;
import java.util.stream.*;

class C {
    static final int LIMIT = 3;
    int size;
    int[] cells = {};
    <T> Object f(int n, boolean b, String s, Object o, List<String> all, T t) throws Exception {
        %s
        return null;
    }
    static void use(Object o) {}
    static void pick(long x) {}
    static void pick(Object x) {}
    static <A> A any() { return null; }
    static int read() throws java.io.IOException { return 0; }
}
"""


@pytest.fixture
def extracted(extract_quoted):
    return lambda code, **how: " ".join(extract_quoted(HOST % code, **how).split())


@pytest.mark.parametrize(
    ("code", "call", "method"),
    [
        ("if (n > 1 && «(b || n > 9)») n++;", "&& piece(n, b))", "boolean piece(int n, boolean b)"),
        ("if (n > 1 && «b && n < 9» && !b) n++;", "1 && piece(n, b) && !b", "return b && n < 9;"),
        ("while (n > 1\n«&& s.isEmpty()»\n) n--;", "&& piece(s) )", "boolean piece(String s)"),
        ("double d = «n / 2»;", "d = piece(n);", "static int piece(int n) { return n / 2; }"),
        ("pick(«(char) n»);", "pick(piece(n))", "char piece(int n)"),
        (
            "pick(«read() + size»);",
            "pick(piece())",
            "private int piece() throws java.io.IOException",
        ),
        ("if (b) return(«s + n»);", "return piece(n, s);", "String piece(int n, String s)"),
        ("use(«b ? s : null»);", "use(piece(b, s))", "String piece(boolean b, String s)"),
        ("use(«b ? 1 : 2.0»);", "use(piece(b))", "double piece(boolean b)"),
        ("Object x = «b ? 1 : s»;", "x = piece(b, s)", "Object piece(boolean b, String s)"),
        ("List<T> x = «new ArrayList<>()»;", "x = piece()", "static <T> List<T> piece()"),
        ("String x = «any()»;", "x = piece()", "String piece()"),
        ("Runnable r = «() -> use(s)»;", "r = piece(s)", "Runnable piece(String s)"),
        ("use(«switch (n) { case 1 -> 'a'; default -> 'b'; }»);", "use(piece(n))", "char piece("),
        ("use(«o instanceof String z && z.isEmpty()»);", "use(piece(o))", "boolean piece(Object"),
        (
            "«all.stream().map(String::length)».count();",
            "piece(all).count",
            "Stream<Integer> piece",
        ),
        (
            "use(«all.stream().map(x -> x + n).collect(Collectors.toList())»);",
            "use(piece(n, all))",
            "List<String> piece(int n, List<String> all)",
        ),
        ("all.removeIf(x -> «x.length() > 2»);", "removeIf(C::piece)", "boolean piece(String x)"),
        ("all.removeIf(x -> «x.length() > size»);", "(this::piece)", "private boolean piece("),
        ("all.removeIf(x -> «x.length() > 2 + cells[0]» || b);", "x -> piece(x) ||", "piece(Str"),
        ("all.forEach(x -> «all.add(x + s)»);", "x -> piece(s, all, x))", "void piece(String s"),
        ("all.forEach(x -> «use(x.trim())»);", "forEach(C::piece)", "{ use(x.trim()); }"),
        ("all.forEach(x -> «{ use(x); use(x); }»);", "forEach(C::piece)", "{ use(x); use(x); }"),
        ("all.forEach(x -> { «use(x); use(x);» });", "x -> { piece(x); }", "void piece(String x)"),
        ("«use(n + 1)»;", "{ piece(n); return", "void piece(int n) { use(n + 1); }"),
        (
            "pick(switch (n) { case 1 -> { «if (b) { yield 2; } yield n;» } default -> 5; });",
            "yield piece(n, b);",
            "int piece(int n, boolean b)",
        ),
    ],
)
def test_a_call_takes_its_place(code, call, method, extracted):
    text = extracted(code)
    assert call in text
    assert method in text


def test_a_suggestion_shortens_its_lambda(extracted):
    code = "all.forEach(x -> {\n«use(x); use(s);»\n});"
    assert "forEach(x -> piece(s, x));" in extracted(code, suggested=True)


@pytest.mark.parametrize(
    ("code", "reason"),
    [
        ("use(«n = 2»);", "assigns n"),
        ("use(«n++ + 1»);", "assigns n"),
        ("«cells[n]» = 1;", "assigned to"),
        ("(«this.size»)++;", "assigned to"),
        ("if («o instanceof String z» && z.isEmpty()) n++;", "pattern variable z"),
        ("byte x = «LIMIT + 1»;", "constant"),
        ("use(b ? 'a' : «LIMIT * 2»);", "constant"),
        ('use(«"a"» + "b" == "ab");', "constant"),
        ("switch (n) { case «LIMIT + 1»: n++; }", "constant"),
        ("all.removeIf(«x -> x.isEmpty()»);", "whatever its place expects"),
        ("use(«b ? 1 : s»);", "cannot be written"),
        ("use(«b ? any() : s»);", "cannot be written"),
        ("use(«switch (n) { case 1 -> 1; default -> 2.0; }»);", "cannot be written"),
        ("use(«new Object() { int k; }».k);", "JDT|cannot be written"),
        ("use(«s + o» + all.add(s));", "turns into a string"),
        ("use(n - «n - 1»);", "whole statements"),
        ("use(«(n) - n» * 2);", "JDT"),
        ("use(«Thread.currentThread().getStackTrace()[1]»);", "call stack"),
        ("n = (int) «((java.lang.invoke.MethodHandle) o).invokeExact()»;", "signature"),
        ("n = (int) «((java.lang.invoke.VarHandle) o).get()»;", "signature"),
        ('o = ((java.lang.invoke.MethodHandle) o).invokeExact(«b ? "a" : s»);', "signature"),
        ("while (!(o instanceof Long l)) { «switch (n) { case 0: use(n); }» o = 1L; }", "scope"),
        ("int ab = 1; use(«a\u200cb + 1»);", "invisible"),
        ('use(String.format("%s", «(T) o»));', "inferred anew"),
        ("use(Arrays.asList(«Optional.<T>empty()».orElse(null), s));", "inferred anew"),
        ("use(Stream.generate(() -> { «use(o); return (T) o;» }));", "inferred anew"),
        ("Integer x = b ? «Objects.requireNonNull((Integer) o)» : 0;", "unbox"),
        ("use(«n»);", "only a name"),
        ("if (b) «return s;»", "only a jump"),
        ("while (b) { «break;» }", "only a jump"),
        (
            "use(s + switch (n) { case 1 -> { «use(n); yield 66;» } default -> 'a'; });",
            "simple type",
        ),
    ],
)
def test_what_might_differ_is_refused(code, reason, extracted):
    with pytest.raises(RefusalError, match=reason):
        extracted(code)


def test_a_type_that_is_inferred_anew_may_select_no_other_overload(extract_quoted):
    with pytest.raises(RefusalError, match="show would come to mean"):
        extract_quoted("""
            class C {
                static void show(Object o) {}
                static void show(java.util.List<Object> all) {}
                static <T> void f(T t) {
                    show(«java.util.List.<T>of(t)»);
                }
            }
            """)


def test_the_arguments_of_a_constructor_become_static(extract_quoted):
    text = extract_quoted('class C extends Exception { C(int n) { super(«n + "!"»); } }')
    assert "super(piece(n));" in text
    assert "private static String piece(int n)" in text


@pytest.mark.parametrize(
    ("code", "is_safe"),
    [
        ("if (b) return 1; String x = s.trim();", True),
        ("if (b) return 1; Object x = new Object();", True),
        ("String x = all.get(n); if (x == null || b) return 1; use(n);", True),
        ("if (b) return 1; String x = all.get(n);", False),
        ("if (b) return 1; String x = o.toString();", False),
        ("String x = all.get(n); if (x == null && b) return 1;", False),
        ("if (b) return 1; String x = s.trim(); x = all.get(0);", False),
        ("if (b) return 1; int x = n + 1;", False),
    ],
)
def test_null_stands_for_leaving_early_only_if_it_is_no_value(code, is_safe, extracted):
    if is_safe:
        assert "if (x == null) return 1; use(x);" in extracted(f"«{code}» use(x);")
    else:
        with pytest.raises(RefusalError, match=r"later code reads|only on some paths"):
            extracted(f"«{code}» use(x);")


def test_so_do_the_statements_before_them(extract_quoted, write):
    release = "<properties><maven.compiler.release>25</maven.compiler.release></properties>"
    write("pom.xml", f"<project>{release}</project>")
    checks = "«if (n < 0) throw new Error(); int k = n + 2;»"
    text = extract_quoted(f'class C extends Exception {{ C(int n) {{ {checks} super("" + k); }} }}')
    assert "int k = piece(n); super(" in text
    assert "private static int piece(int n)" in text


def test_a_lambda_with_written_types_stays_a_lambda(extracted):
    assert "(String x) -> piece(x)" in extracted("all.forEach((String x) -> «use(x + 1)»);")


def test_a_class_whose_initializer_makes_an_object_gets_no_static_method(extract_quoted):
    host = "class C { static final C ONE = new C(); int f(int n) { return «n * 3» + 1; } }"
    assert "private int piece" in extract_quoted(host)


@pytest.mark.parametrize(
    "member",
    [
        "C(int k) { this(() -> «k + 1»); }",
        "C(int k) { this(() -> («String.valueOf(k)»)); }",
        "void f(int k) { run(() -> () -> «k + 1», 1); }",
        "void f(int k) { run(() -> { k(); return k > 0 ? null : () -> «k + 1»; }, 1); }",
    ],
)
def test_a_lambda_keeps_its_form_where_its_overload_cannot_be_checked(member, extract_quoted):
    text = """
    import java.util.function.*;
    class C {
        interface Maker { Supplier<Object> make(); }
        C(Runnable task) {}
        C(Supplier<Object> value, String... tags) {}
        static void run(Supplier<Runnable> task, int n) {}
        static void run(Maker maker, Integer n) {}
        static void k() {}
        %s
    }
    """
    with pytest.raises(RefusalError, match="might select another overload"):
        extract_quoted(text % member)


@pytest.mark.parametrize(
    ("members", "code"),
    [
        ("class A extends HashMap<C, C> {} class N<T> extends A {} N n;", "use(«n.get(this)»);"),
        (
            "interface L { List g(); } interface M { List<C> g(); } interface N extends L, M {}",
            "N n = null; use(«n.g().get(0)»);",
        ),
        ('@SuppressWarnings("rawtypes") List raw;', "var v = List.of(raw); «use(v.get(0));»"),
        ("List<C> l;", "var v = l != null ? l : Collections.EMPTY_LIST; «use(v.get(0));»"),
        ("List<C> l;", "use(«(l != null ? l : Collections.EMPTY_LIST).get(0)»);"),
        (
            "byte b; short s;",
            "var v = switch (b) { case 1 -> b; case 2 -> s; default -> 3; }; «use(v);»",
        ),
    ],
)
def test_no_type_is_written_on_which_javac_may_differ(members, code, extract_quoted):
    method = f"void f() {{ {code} }} void use(Object o) {{}}"
    with pytest.raises(RefusalError, match="compilers"):
        extract_quoted(f"import java.util.*; class C {{ {members} {method} }}")


def test_an_interface_with_fields_gets_no_static_method(extract_quoted):
    code = "interface C { Object UNIT = new Object(); default int f(int w) { return «w * w»; } }"
    assert "static" not in extract_quoted(code)
