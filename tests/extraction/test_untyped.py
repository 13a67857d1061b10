"""Without a library, a span moves only if the result is right whatever that library holds."""

import pytest

from cleave.java.edits import Edit
from cleave.java.outline import parse
from cleave.refactorings.changes import Change, FileChange, Move
from cleave.refactorings.verification import verify_untyped
from cleave.refusals import RefusalError

pytestmark = pytest.mark.usefixtures("publish")  # No cache supplies a type.

LIBRARY = """
    package absent;
    public class Client implements AutoCloseable {
        public static final boolean ALWAYS = true;
        public static final int small = 1;
        public static class Failure extends Exception {}
        public enum Kind { A, B }
        public static Client create() { return new Client(); }
        public int size() { return 1; }
        public Kind kind() { return Kind.A; }
        public <T> T any() { return null; }
        public void send(Object o) throws Failure, java.io.FileNotFoundException {}
        public void each(java.util.function.Consumer<String> task) {}
        public void close() {}
    }
"""
SOURCE = """
    import absent.Client;
    import java.io.*;
    import java.util.*;
    class C {
        Client client = Client.create();
        int count;
        %s
        public static void main(String[] arguments) {}
    }
"""
MADE = {
    "void f(Client c) { «c.size();» }": "private void piece(Client c) {",
    "static void f(Client c) { «c.size();» }": "private static void piece(Client c) {",
    "int f() { «Client c = Client.create();» return c.size(); }": "private Client piece() {",
    "void f() throws Client.Failure, IOException { «client.send(1);» }": (
        "piece() throws Client.Failure, IOException {"
    ),
    "void f() throws IOException, FileNotFoundException, NumberFormatException {"
    " try { «client.send(1);» } catch (Client.Failure | Error e) {} }": (
        "piece() throws Client.Failure, IOException {"
    ),
    "void f() { try { «client.send(1);» } catch (Client.Failure e) {} catch (Throwable e) {} }": (
        "piece() throws Throwable {"
    ),
    "void f() { try { client.send(1); } catch (Exception e) { «client.size();» } }": "piece() {",
    "void f(Client c) throws Exception { «count = Client.small; client = c;» }": "(Client c) {",
    "void f() throws Exception { try { «client.send(1);» } catch (IOException e) { throw e; } }": (
        "piece() throws Exception {"
    ),
    "void f(Client c, int n) { if («c.size() > n && c.any() == null») count++; }": (
        "private boolean piece(Client c, int n) {"
    ),
    "void f(Client c) { String s = «c.any()»; }": "private String piece(Client c) {",
    "<T> T f(List<T> all) { «client.size(); return all.get(0);» }": "<T> T piece(List<T> all) {",
    "void f(int n) { «client.each(s -> System.out.println(s + n));» }": "void piece(int n) {",
    "void f(Object o) { if (o instanceof Client c) { «c.size();» } }": "void piece(Client c) {",
    "int f(Client c) { «int n; try (Client d = c) { n = d.size(); } a: for (int i = 0, j = 1;;"
    " i++) { switch (c.kind()) { case A: break a; default: n += j; } }» return n; }": (
        "private int piece(Client c) {"
    ),
    "int f(Client c) { «int n = switch (c.kind()) { case A -> 1; case B -> { yield 2; } };»"
    " return n; }": "private int piece(Client c) {",
    "void f(int n) { «new Client() { int k = n; public int size() { return k; } };» }": "(int n)",
    "void f() { new Runnable() { public void run() { «client.size();» } }; }": "void piece() {",
    "final int n; C() { n = 1; «client.size();» }": "private void piece() {",
    '@SuppressWarnings("unchecked") void f() { «List<String> l = (List) client.any();» }': (
        '@SuppressWarnings("unchecked")\n'
    ),
}
REFUSED = {
    "void f() { var c = Client.create(); «c.size();» }": "the type of c",
    "void f() { client.each(s -> { «client.size();» }); }": "what its lambda takes",
    "void f() { System.out.println(«client.any()»); }": "the type of its value",
    "void f() { final int k = Client.small; byte b; «b = k; client.size();» }": "constant",
    "void f() { boolean b = «Client.ALWAYS && Client.ALWAYS»; }": "constant",
    "void f() { «client.size();» while (Client.ALWAYS) {} }": "`Client.ALWAYS` is a constant",
    "void f() { int n; if (!Client.ALWAYS) count = n; «client.size();» }": "why its method",
    "void f() { try { «client.send(1);» } finally { return; } }": "a finally around it swallows",
    "void f() throws IOException, Client.Failure {"
    " try { «client.send(1);» } catch (Exception e) { throw e; } }": "kinds of Exception",
    "void f(Client c) { «c.size();» switch (c.kind()) { case Client.Kind.A: for (;;) break;"
    " return; } }": "covers all cases",
    "@lombok.Value class D { boolean on = true; void f() { «client.size();» while (on) {} } }": (
        "`on` is a constant"
    ),
    "{ «client.size();» }": "what an initializer may throw",
    "<T extends Client> void f(T t) { «t.size();» }": "infer for T",
    "void f() { class L {} «client.size();» }": "class declaration",
    "class D extends Client { void f() { «count++;» } }": "might clash",
    "class D extends Client {} class E extends D { void f() { «client.size();» } }": "might clash",
    "class D extends Client {} void f() { new D() { void g() { «client.size();» } }; }": "clash",
    "void f() { new Client() { void g() { «client.size();» } }; }": "might clash",
    "enum E implements Client.Task { A { void f() { «Client.create();» } } }": "might clash",
    "void f() { «count++;» } class D extends C implements Client.Task {}": "subclass D inherits",
    "void f() { «client.size();» } void piece(int n) {}": "a second method named piece",
    "@lombok.SneakyThrows void f() { «client.send(1);» }": "SneakyThrows",
}


def test_what_is_made_compiles_with_the_library(extract_quoted, write, run_java):
    for number, (members, expected) in enumerate(MADE.items()):
        text = extract_quoted(SOURCE % members)
        assert expected in text, members
        own = text.replace("class C ", f"class C{number} ").replace("C()", f"C{number}()")
        path = write(f"whole/C{number}.java", own)
    write("whole/Client.java", LIBRARY)
    assert run_java(path) == ""


@pytest.mark.parametrize(("members", "reason"), REFUSED.items())
def test_the_rest_is_refused(members, reason, extract_quoted):
    with pytest.raises(RefusalError, match=reason):
        extract_quoted(SOURCE % members)


def test_a_name_that_the_class_inherits_is_not_taken(extract_quoted):
    with pytest.raises(RefusalError, match="already has a method named join"):
        extract_quoted("class C extends Thread { void f() { «absent.Log.info();» } }", "join")


def test_nor_one_that_lombok_would_generate_in_a_superclass(extract_quoted, write):
    write("Base.java", "@lombok.Getter class Base { int total; }")
    with pytest.raises(RefusalError, match="Lombok would have to generate"):
        extract_quoted("class C extends Base { void f() { «toString();» } }", "getTotal")


@pytest.mark.parametrize(
    "members",
    [
        "Object o = new Base() { void g() { «toString();» } };",
        "void f() { class L extends Base { void g() { «toString();» } } }",
    ],
)
def test_a_supertype_may_be_missing_out_of_sight(members, extract_quoted, write):
    write("Base.java", "class Base extends absent.Client {}")
    with pytest.raises(RefusalError, match="might clash"):
        extract_quoted(f"class C {{ {members} }}")


@pytest.mark.parametrize(
    ("modifiers", "span"),
    [
        ("public", "p.Helper.go();"),
        ("private", "new p.Helper();"),
        ("", "try (p.Helper h = null) {}"),
    ],
)
def test_so_may_that_of_an_exception(modifiers, span, write, extract_marked):
    helper = """package p; public class Helper implements AutoCloseable {
        %s static class Mine extends absent.Failure {}
        public Helper() throws Mine {}
        public static void go() throws Mine {}
        public void close() throws Mine {}
    }"""
    write("p/Helper.java", helper % modifiers)
    text = f"package q; class C {{ void f() throws Exception {{\n// <<<\n{span}\n// >>>\n}} }}"
    assert "piece() throws Exception {" in extract_marked(write("q/C.java", text))


@pytest.mark.parametrize(
    "body",
    [
        "System.out.println(«b ? 'a' : Helper.K»);",
        "System.out.println(«b ? 'a' : Helper.L»);",
        "System.out.println(«b ? 'a' : Helper.M»);",
        "var e = b ? Helper.one() : Helper.other; «System.out.println(e);»",
        "java.util.List.of(1).forEach(n -> { «Helper.one().run(n);» });",
    ],
)
def test_the_compiler_is_not_trusted_on_what_rests_on_a_missing_type(body, extract_quoted, write):
    helper = """import absent.Failure;
        // import java.util.Failure;
        import static absent.Client.small;
        class Helper {
            static final int J = small, K = J;
            static final int L = absent.Client.small + 1;
            final static @Deprecated int M = ';' + /* ; */ absent
                .Client.small;
            static class One extends Failure { void run(long n) {} }
            static class Other extends One {}
            static One one() { return null; }
            static Other other;
        }"""
    write("Helper.java", helper)
    with pytest.raises(RefusalError, match="only the missing types"):
        extract_quoted(f"class C {{ void f(boolean b) {{ {body} }} }}")
    unrelated = "class C { void f(boolean b) { var n = Helper.class; «System.out.println(n);» } }"
    assert "piece(Class<Helper> n)" in extract_quoted(unrelated)


def test_the_missing_supertype_is_named(write, extract_marked):
    write("p/Base.java", "package p; import absent.Client; class Base extends Client {}")
    text = "package p; import other.Log; class C extends Base { void f() {\n%s\n} }"
    with pytest.raises(RefusalError, match="the class path lacks absent: "):
        extract_marked(write("p/C.java", text % "// <<<\nLog.info();\n// >>>"))


def test_a_mistake_is_not_taken_for_a_missing_type(extract_quoted):
    with pytest.raises(RefusalError, match="undefined"):
        extract_quoted("class C { void f(String s) { «s.lenght();» } }")


@pytest.mark.parametrize(
    ("body", "call", "right", "wrong", "code"),
    [
        ("int n = 1; «client.each(s -> x(n));»", "g(n);", "int n", "int m", "would-change-meaning"),
        ("«client.send(count);»", "g(1);", "int n", "int count", "would-change-meaning"),
        (
            "int n = 1; «client.send(n);» n++;",
            "g(n);",
            "int n",
            "int n, int m",
            "would-not-compile",
        ),
        ("int n; «n = client.size();»", "g(0);", "int n", "final int n", "would-not-compile"),
    ],
)
def test_the_verifier_sees_faults_without_types(body, call, right, wrong, code, engine, write):
    before, _, rest = body.partition("«")
    moving, _, after = rest.partition("»")
    path = write("C.java", SOURCE % f"void f() {{ {before}{moving}{after} }}")
    file = parse(path.read_text())
    start, end = file.source.text.index(moving), file.methods[0].end

    def verify(parameters):
        header = f" private void g({parameters})"
        method = Edit(end, end, f"{header} {{ {moving} }}")
        move = Move((range(start, start + len(moving)),), method, len(header))
        edits = (Edit(start, start + len(moving), call), method)
        change = Change((FileChange(path, file, edits, moves=(move,)),))
        return engine.run(path, file, lambda compiler: verify_untyped(change, compiler))

    assert verify(right)
    with pytest.raises(RefusalError) as refusal:
        verify(wrong)
    assert refusal.value.code == code
