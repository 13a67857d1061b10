"""What only the compiler, or a look at other files, can tell."""

import pytest

from cleave.jdt.document import Document
from cleave.refusals import RefusalError

COUNTER = "private int n; private void g(int a) { n++; } void f() { g(1); }"


@pytest.mark.parametrize(
    ("files", "members", "reason"),
    [
        (
            {"H": f"class H {{ {COUNTER} }}", "S": "class S extends H { void g(int a) {} }"},
            "f",
            "g could no longer be private, which a subclass of H may notice",
        ),
        (
            {
                "H": "class H extends Thread { private void join(int a) {} void f() { join(1); } }",
                "U": "class U { void u(H h) throws Exception { h.join(1); } }",
            },
            "f",
            "join could no longer be private, which U.java may notice",
        ),
        (
            {
                "H": "class H { private void remove() {} void f() { remove(); } }",
                "S": "abstract class S extends H implements java.util.Iterator<H> {}",
            },
            "f",
            "an interface of a subclass of H",
        ),
        (
            {
                "H": f"class H extends B {{ {COUNTER} }}",
                "B": "class B { B() { f(); } void f() {} }",
            },
            "f g n",
            "a superclass may call H's methods before its fields are set",
        ),
        (
            {
                "H": f"class H {{ {COUNTER} }}",
                "S": "class S extends H implements Cloneable {}",
            },
            "f g n",
            "a clone of H would share it",
        ),
        (
            {
                "H": f"class H implements I {{ {COUNTER} }}",
                "I": "interface I extends java.io.Serializable {}",
            },
            "f g n",
            "the fields of H are serialized",
        ),
        (
            {
                "H": f"class H {{ {COUNTER} }}",
                "T": 'class T { T() throws Exception { H.class.getDeclaredField("n"); } }',
            },
            "f g n",
            "T.java may find n by reflection",
        ),
        (
            {"H": "abstract class H extends java.io.Reader { Object f() { return lock; } }"},
            "f",
            "it uses what only a subclass may",
        ),
        (
            {"H": f"class H extends B {{ {COUNTER} }}", "B": "class B { protected int n; }"},
            "f g n",
            "n hides an inherited field",
        ),
        (
            {
                "H": "class H { void g(long a) {} private void g(int a) {} void f() { g(1); } }"
                "class U { { new H().g(1); } }"
            },
            "f",
            "which H.java may notice",
        ),
        (
            {
                "H": "class H { private static class N {} static void f() { new N(); } }",
                "S": "interface I { class N {} } class S extends H implements I {}",
            },
            "f",
            "an interface of a subclass of H",
        ),
        (
            {
                "H": "class H extends B { Object f(boolean b) { return b ? 'a' : zero; } }",
                "B": "class B { final int zero = 0; }",
            },
            "f",
            "zero, which is a constant only in H",
        ),
        (
            {
                "H": "class H { int n; Runnable f() { return () -> n++; } }",
                "S": "class S extends H implements java.io.Serializable {}",
            },
            "f",
            "could no longer be serialized",
        ),
        (
            {
                "H": f"class H extends B {{ {COUNTER} }}",
                "B": "class B extends A { B() { start(1); } private void start(String s) {} }",
                "A": "class A { void f() {} void start(int a) { f(); } }",
            },
            "f g n",
            "a superclass may call",
        ),
        (
            {"H": "class H { void f() { class Oops extends Error {} throw new Oops(); } }"},
            "f",
            "the serializable class on line 2 would get another name",
        ),
        (
            {
                "H": "class H { static Object f() { return new Object() {}; }\n"
                "static Object saved = new java.util.ArrayList<String>() {}; }"
            },
            "f",
            "the serializable class on line 3 would get another name",
        ),
        (
            {
                "H": f"class H extends B {{ {COUNTER} }}",
                "B": "class B { class In { In() { f(); } } B() { new In(); } void f() {} }",
            },
            "f g n",
            "a superclass may call",
        ),
        (
            {
                "H": f"class H extends B {{ Object early = new In(); {COUNTER} }}",
                "B": "class B { class In { In() { f(); } } void f() {} }",
            },
            "f g n",
            "a superclass may call",
        ),
        (
            {
                "H": f"class H {{ {COUNTER} }}",
                "D": "class D { D(Object o) { o.getClass().getDeclaredFields(); } }",
            },
            "f g n",
            "D.java may list the fields of H",
        ),
        (
            {
                "H": "class H extends B { private void f() {} }",
                "B": "class B { Object all() { return getClass().getDeclaredMethods(); } }",
            },
            "f",
            "B may find f by reflection",
        ),
        ({"H": "class H { Missing m; void f() {} }"}, "f", "cannot resolve"),
        (
            {
                "H": "class H { int n; Object f() { return new B() { { n++; } }; } }",
                "B": "class B { H h = new H(); }",
            },
            "f",
            "h would come to mean another declaration",
        ),
    ],
)
def test_refusals(files, members, reason, package, move):
    with pytest.raises(RefusalError, match=reason):
        move(package(**files), members)


def test_a_superclass_that_calls_nothing_early_lets_fields_move(package, move):
    path = package(
        H=f"class H extends B {{ {COUNTER} }}", B="class B { int job; B() { job = 1; } }"
    )
    assert "private final Job delegate = new Job();" in move(path, "f g n").text


def test_an_overload_that_is_imported_through_a_subclass(package, move):
    host = "static void g(long a) {} private static void g(int a) {} void f() { g(1); }"
    path = package(H=f"class H {{ {host} }}", S="class S extends H {}")
    name = path.parent.name
    path.with_name("U.java").write_text(
        f"package {name}; import static {name}.S.g; class U {{ {{ g(1); }} }}"
    )
    with pytest.raises(RefusalError, match=r"U\.java may notice"):
        move(path, "f")


def test_a_namesakes_cloneable_subclass_bars_nothing(package, move):
    package(H="class H {}", S="class S extends H implements Cloneable {}")
    assert "private int n;" in move(package(H=f"class H {{ {COUNTER} }}"), "f g n").new_text


def test_a_logger_of_the_projects_own_is_shared(package, move):
    path = package(
        H="class H { static final Logger L = Logger.getLogger(H.class); Object f() { return L; } }",
        Logger="class Logger { static Logger getLogger(Object o) { return new Logger(); } }",
    )
    assert "return H.L;" in move(path, "f").new_text


def test_a_class_of_the_jdk_itself(tmp_path, move):
    path = tmp_path / "java/util/UUID.java"
    path.parent.mkdir(parents=True)
    path.write_text("package java.util; class UUID { private int n; int f() { return n++; } }")
    assert "return uuid.n++;" in move(path, "f").new_text


def test_a_private_class_that_is_used_without_its_name_is_widened(package, move):
    path = package(H="class H { private static class N { int a; } N n; int f() { return n.a; } }")
    assert "private static class N" not in move(path, "f").text


def test_a_shared_field_of_an_inherited_type(package, move):
    path = package(
        H="class H implements I { final K k = K.A; boolean f() { return k == K.A; } }",
        I="interface I { enum K { A } }",
    )
    assert "private final H.K k;" in move(path, "f").new_text


def test_only_the_members_that_bear_on_the_move_are_asked_about(package, move, monkeypatch):
    asked, occurrences = [], Document.occurrences
    monkeypatch.setattr(
        Document, "occurrences", lambda own, at: asked.extend(at) or occurrences(own, at)
    )
    others = "".join(f"void other{number}() {{ f(); }}" for number in range(100))
    move(package(H=f"class H {{ {COUNTER} {others} }}"), "f g n")
    assert 0 < len(asked) < 50


def test_each_call_goes_to_its_own_overload_and_class(package, move):
    host = """import static java.lang.Math.abs;
        class H extends B {
            private int g(int a) { return 1; }
            private int g(long a) { return 2; }
            int f() { return g(1) + g(1L) + g("") + abs(1) + new B() { int x = g(""); }.x; }
        }"""
    path = package(
        H=host, B="class B { int g(String s) { return 3; } static int abs(long a) { return 4; } }"
    )
    assert (
        'h.g(1) + h.g(1L) + h.g("") + H.abs(1) + new B() { int x = g(""); }'
        in move(path, "f").new_text
    )


@pytest.mark.parametrize(
    ("name", "code", "reason"),
    [
        ("Other", "name-clash", "Other.java already exists"),
        ("OTHER", "name-clash", "Other.java already exists"),
        ("List", "name-clash", "Other.java uses another List"),
        ("Secondary", "name-clash", "Other.java uses another Secondary"),
        ("Process", "name-clash", "already means something"),
        ("f", "name-clash", "already occurs in the file"),
        ("record", "invalid-name", "not a legal name"),
        ("../Job", "invalid-name", "not a legal name"),
    ],
)
def test_a_name_that_is_taken(name, code, reason, package, move):
    other = "import java.util.*; class Other { List<H> all; } class Secondary {}"
    with pytest.raises(RefusalError, match=reason) as refused:
        move(package(H="class H { void f() {} }", Other=other), "f", name)
    assert refused.value.code == code


def test_unsaved_text_is_moved_but_not_written_over_another(package, move):
    path = package(H="class H { void f() {} }")
    saved = path.read_text()
    moved = move(path, "f", text=saved.replace("{}", "{ int unsaved; }"))
    assert "int unsaved;" in moved.new_text
    with pytest.raises(RefusalError, match="has changed"):
        moved.write()
    assert ([path], saved) == (list(path.parent.iterdir()), path.read_text())


def test_a_file_that_appears_meanwhile_is_left_alone(package, move):
    path = package(H="class H { void f() {} }")
    saved, moved = path.read_text(), move(path, "f")
    moved.new_path.write_text("mine")
    with pytest.raises(RefusalError, match="already exists"):
        moved.write()
    assert (path.read_text(), moved.new_path.read_text()) == (saved, "mine")
