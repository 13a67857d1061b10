"""A constant stops being one when it becomes a parameter or a result."""

import pytest

from tests.analysis.marked import verdict, verdict_on

CONSTANTS = 'final int k = 1; final String s = "a"; final boolean on = true; final long big = 2;'


@pytest.mark.parametrize(
    "use",
    [
        "m(() -> k);",
        "m(() -> (k + 1));",
        "m(() -> { return k; });",
        "m(() -> (int) big);",
        "m(() -> on ? 1 : 2);",
        "m(() -> { while (on) more(); });",
        "small = k;",
        "this.small = k;",
        "inherited[0] = k;",
        "Byte[] all = {k};",
        "use(new byte[][] {{k}});",
        "use(a > 0 ? k : 'x');",
        "use(a > 0 ? next() : -k);",
        "use(a > 0 ? (on ? 1 : 2) : 'x');",
        "use(switch (a) { case 0 -> 'x'; default -> k; });",
        "use(switch (a) { case 0: yield 'x'; default: yield k; });",
        'use(s + "b");',
        'use((s) + "b");',
        'use("b" + k);',
        "use((Object) (s + OTHER));",
        'use(o == s + "b");',
        "switch (a) { case k + 1: }",
        "switch (name()) { case s -> more(); }",
        "if (on) more();",
        "if (k > 0 && a > 0) more();",
        "final int twice = 2 * k;",
        "final var same = s;",
        "@Named(s) int x;",
        "interface Local { int SAME = k; }",
    ],
)
def test_a_use_that_needs_the_constant_stays_with_it(use):
    assert " constant" in verdict(f"{CONSTANTS} «{use}»", members="byte small;")
    assert "later code uses" in verdict(f"«{CONSTANTS}» {use}", members="byte small;")


@pytest.mark.parametrize(
    "use",
    [
        "use(k + 1, s, on, big);",
        'use(s + ", " + o);',
        'use(o + s + "b");',
        'System.out.println(s + "!");',
        "use(a > 0 ? k : 0);",
        'use(a > 0 ? s : "b");',
        "m(() -> s); m(() -> big); m(() -> k + a);",
        "int x = k; var y = k; Object z = k; a = k; a += k; wide = k;",
        "use(new int[k], new int[] {k}, all[k], s.length(), (Object) k);",
        "for (int i = 0; i < k; i++) more();",
    ],
)
def test_any_value_will_do_elsewhere(use):
    assert verdict(f"{CONSTANTS} «{use}»", members="long wide;").startswith("plain")


@pytest.mark.parametrize(
    ("members", "is_constant"),
    [
        ("final int width = 2;", True),
        ("static final int BASE = 1, width = C.BASE + Other.STEP;", True),
        ("", True),
        ("final int width;", False),
        ("int width = 2;", False),
        ("final int width = measure();", False),
        ("final Integer width = 2;", False),
        ("int base; final int width = base + 1;", False),
        ("final int width = C.width;", False),
    ],
)
def test_a_field_is_a_constant_unless_its_declaration_says_otherwise(members, is_constant):
    found = verdict("final int w = width; «m(() -> w);»", members=members)
    assert ("compile-time constant" in found) == is_constant


@pytest.mark.parametrize(
    ("use", "is_refused"),
    [
        ("if (modCount != seen) fail(); this.last = seen;", False),
        ("while (a > 0 && modCount == seen) more();", False),
        ("use(a > 0 ? seen : 'x');", True),
        ("switch (a) { case seen: }", True),
    ],
)
def test_a_field_out_of_sight_is_doubted_only_where_the_compiler_would_object(use, is_refused):
    assert (" constant" in verdict(f"final int seen = modCount; «{use}»")) == is_refused


@pytest.mark.parametrize(
    ("types", "body", "is_refused"),
    [
        ("class B { boolean on = true; }", "«while (on) more();»", False),
        ("class A { boolean ON; } class B extends A implements I {}", "«while (ON) g();»", False),
        ("", "«while (on) more();»", False),
        ("", "m(() -> { «while (on) more();» more(); });", False),
        ("", "m(() -> { «while (on) more();» });", True),
        ("", "«while (ON) more();»", True),
        ("class B { final boolean on = true; }", "«while (on) more();»", True),
        ("class B implements I { private boolean ON; }", "«while (ON) more();»", True),
        ("class A { class B { boolean ON; } }", "«while (ON) more();»", True),
        ("interface I { boolean on = true; }", "«do more(); while (I.on);»", True),
        ("class B { final boolean on = true; B b; }", "«while (b.on) more();»", False),
        ("class B extends C {}", "«while (ON) more();»", True),
    ],
)
def test_a_loop_on_a_field(types, body, is_refused):
    found = verdict_on(f"{types} class C extends B {{ void f() {{ {body} }} }}")
    assert ("may be endless" in found) == is_refused
