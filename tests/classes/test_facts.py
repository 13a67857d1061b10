"""Which members of a class each member uses."""

import pytest

from cleave.java.classes import class_at, classes_of
from cleave.java.outline import parse

HOST = """
class Host {
    int a, b = a + 1;
    static final int MAX = 3;
    Host next;
    void f() {}
    void g(int x) {}
    void g(String x) {}
    void g(int x, int y, int... more) {}
    static class Inner { static int z; }
    %s
}"""


def last_member(code):
    file = parse(HOST % code)
    assert not file.problems
    return classes_of(file)[0].members[-1]


def uses(code):
    return " ".join(
        f"{use.mention.action}:{use.member.name}{'' if use.is_certain else '?'}"
        for use in last_member(code).uses
    )


@pytest.mark.parametrize(
    ("code", "expected"),
    [
        ("void m() { a = b; a++; this.b += 1; }", "write:a read:b update:a update:b"),
        ("void m(int a, int... b) { a = b[0]; this.a = a; }", "write:a"),
        ("void m() { a = 1; { int a = 2; a++; } a = 3; }", "write:a write:a"),
        ("void m() { for (int a = 0; a < b; a++) {} a = 1; }", "read:b write:a"),
        ("void m() { for (int a : new int[a]) { use(a); } }", "read:a"),
        ("void m() { try (var a = open()) { use(a); } finally { use(a); } }", "read:a"),
        ("void m() { try { f(); } catch (Error a) { use(a); } use(a); }", "call:f read:a"),
        ("void m() { use(a -> a + b, (a, b) -> a + b, a); }", "read:b read:a"),
        ("void m(int k) { switch (k) { case 1: int a; case MAX: a = 1; } }", "read:MAX?"),
        ("void m(Object o) { if (o instanceof String a) use(a); }", "read:a?"),
        ("void m() { a: for (;;) { break a; } }", ""),
        ("@Limit(a = MAX) void m() {}", "read:MAX"),
        ("void m() { g(1); g(1, 2); g(1, 2, 3); g(); }", "call:g? call:g? call:g call:g"),
        ("void m() { use(this::f, Host::f, Other::f); }", "reference:f reference:f"),
        ("void m(Host h, Other o) { h.a = o.a; super.f(); use(Host.MAX); }", "write:a read:MAX"),
        (
            "void m() { next.a = 1; next.next.a = 1; }",
            "read:next write:a read:next read:next write:a?",
        ),
        ("Inner m() { use(Inner.z); return null; }", "type:Inner read:Inner"),
        ("Object m = new Object() { void f() { f(); a = b; this.b = 1; } int a; };", "read:b"),
        ("class M { int a; void m() { Host.this.a = a; f(); } }", "write:a call:f"),
    ],
)
def test_uses_follow_scopes(code, expected):
    assert uses(code) == expected


def test_fields_of_one_declaration_have_their_own_uses():
    a, b, *_ = last_member("").owner.members
    assert (a.reads, b.reads, b.owner.users_of(a)) == (set(), {a}, [b])


def test_what_lies_outside_the_class():
    member = last_member("List<Item> m(int p) { log(p, depth); super.f(); return Items.of(p.q); }")
    outside = [(each.name, each.via) for each in member.outside if each.name not in member.types]
    assert outside == [("log", "plain"), ("depth", "plain"), ("f", "super")]
    assert member.types == {"List", "Item", "Items"}


@pytest.mark.parametrize(
    ("code", "count"),
    [
        ("void m() { use(this); synchronized (this) { this.a = 1; this.f(); } }", 2),
        ("Host() { this(1); }", 0),
        ("void m() { new Object() { void n() { use(this, Host.this, Host.this.a); } }; }", 1),
    ],
)
def test_this_by_itself(code, count):
    assert len(last_member(code).mentions.this) == count


def test_classes_are_found_beside_broken_and_local_ones():
    code = "class A { void f() { class L {} } void g() { int = ; } record R(int x) { int y() {} } }"
    file = parse(code)
    outer, record = classes_of(file)
    assert [member.name for member in outer.members] == ["f", "R"]
    assert [(m.kind, m.name) for m in record.members] == [("field", "x"), ("method", "y")]
    assert class_at(file, code.index("y()")).name == "R"
