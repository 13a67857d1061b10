"""Each case is a method body with a span between « and », and what Cleave makes of it."""

import pytest

from cleave.analysis.spans.candidates import candidates
from cleave.java.outline import parse
from tests.analysis.marked import verdict


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("«int x = a + 1;» use(x);", "plain(a) -> x"),
        ("«a = 1; use(a);»", "plain()"),
        ("«if (b > 0) a = 1;» use(a);", "plain(a, b) -> a"),
        ("«if (b > 0) a = 1; else a = 2;» use(a);", "plain(b) -> a"),
        ("«use(b > 0 && (a = 1) > 0);» use(a);", "plain(a, b) -> a"),
        ("«assert (a = 1) > 0;» use(a);", "plain(a) -> a"),
        ("«a = 1;» a = 2; use(a);", "plain()"),
        (
            "«a = 1;» Runnable r = () -> use(b); if (o instanceof T t && a > 0) use(t);",
            "plain() -> a",
        ),
        ("while (more()) { use(a); «a = b;» }", "plain(b) -> a"),
        ("while (more()) { «a = b;» if (more()) break; a = 0; } use(a);", "plain(b) -> a"),
        ("for (;; use(a)) { «a = b;» }", "plain(b) -> a"),
        ("do { «a = b;» } while (a > 0);", "plain(b) -> a"),
        ("switch (b) { case 0: «a = 1;» case 1: use(a); }", "plain() -> a"),
        ("switch (b) { case 0: «a = 1;» break; case 1: use(a); }", "plain()"),
        ("try { «a = next();» } finally { use(a); }", "plain() -> a"),
        ("try { «a = 1; more();» } catch (E e) { a = 2; } use(a);", "plain() -> a"),
        ("int x = switch (b) { default -> { «a = 1;» yield 2; } } + a;", "plain() -> a"),
        ("«use(new Object() { int a; int g() { return a + b; } });»", "plain(b)"),
        ("«use((a) - b);»", "plain(a, b)"),
        ("«use(o::toString);»", "plain(o)"),
        ("«switch (kind()) { case a: use(1); }»", "plain()"),
        ("«if (!(o instanceof String s)) throw new E();» use(s);", "plain(o) -> s"),
        ("final int n = 2; «use(n);»", "plain(n)"),
        ("// a comment that is only «partly selected\nuse(a); // this» too\n", "plain(a)"),
    ],
)
def test_inputs_and_outputs(body, expected):
    assert verdict(body) == expected


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("«if (a > 0) return; use(b);»", "plain(a, b)"),
        ("«if (a > 0) return;» use(b);", "guard(a)"),
        ("while (more()) { «if (a > 0) continue; use(b);» }", "plain(a, b)"),
        ("while (more()) { «if (a > 0) break; use(b);» }", "guard(a, b)"),
        ("switch (a) { case 0: «if (b > 0) break; use(b);» break; default: use(a); }", "plain(b)"),
        ("switch (a) { case 0: «if (b > 0) break; use(b);» default: use(a); }", "guard(b)"),
        ("if (a > 0) { «use(b); return;» } use(a);", "leaving(b)"),
        ("if (a > 0) { «use(b); throw new E();» } use(a);", "plain(b)"),
        ("use(x -> { «if (x > 0) return 1; return a;» });", "returning(a, x)"),
        ("if («a > 0 && b > 0») use(o);", "predicate(a, b)"),
        ("«a = 1; List<T> all = new ArrayList<>(); all.add(a);» use(all, a);", "plain(all) -> a"),
    ],
)
def test_ways_out(body, expected):
    assert verdict(body) == expected


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("«a = 1; b = 2;» use(a, b);", "later code reads a and b"),
        ("try { «a = 1; more();» } catch (E e) { use(a); }", "a, which is read after an exception"),
        ("try { «a = 1; more();» } catch (E e) { } use(a);", "a, which is read after an exception"),
        ("try { «if (more()) { a = 1; more(); }» } finally { use(a); }", "after an exception"),
        ("try { «if ((a = b) > 0) more();» } finally { use(a); }", "after an exception"),
        ("for (;; use(a)) { «try { if (b > 0) continue; } finally { a++; }» }", "yet change a"),
        ("«a = b; if (a > 0) return;» use(a);", "both leaves early and assigns a"),
        ("for (;;) { «if (a > 0) break; if (b > 0) return;» more(); }", "break on line 5"),
        ('final String s = "a"; «use(s + "b" == "ab");»', "s as a compile-time constant"),
        ("final int n = 65; «use(a > 0 ? 'x' : n);»", "n as a compile-time constant"),
        ("final int n = 1; «byte x = n;»", "n as a compile-time constant"),
        ("«final int n = 1;» switch (a) { case n: }", "later code uses n as a compile-time"),
        ("class L {} «use(new L());»", "the local type L"),
        ("record R() {} var r = new R(); «use(r);»", "the local type R"),
        ("var v = new Object() { int n; }; «use(v.n);»", "v, whose anonymous type"),
        ("try { more(); } catch (Exception e) { «use(e); throw e;» }", "e in a rethrow"),
        ("«use(Thread.currentThread().getStackTrace()[1]);»", "its own place on the call stack"),
        ("«@Cleanup Reader r = open();» more();", "Lombok closes"),
        ("if («o instanceof String s && a > 0») use(s);", "its pattern variable s"),
        ("if («(a = b) > 0») use(a);", "assigns a as well as giving a result"),
        ("if (a > 0) { «use(a); } use(b);»", "whole statements"),
        ("l: if («!(o instanceof String s)») return; use(s);", "its pattern variable s"),
        ("«if (o instanceof String s) use(s);» use(s);", "either a field or a pattern"),
        ("«while (ALWAYS) use(a);»", "may be endless"),
        ("l: «while (more()) continue l;»", "its label"),
    ],
)
def test_refusals_name_their_cause(body, reason):
    assert reason in verdict(body)


@pytest.mark.parametrize(
    ("body", "expected"),
    [
        ("«if (a > 0) return -1; if (a < -9) return -1;» return a;", "guard(a)"),
        ("«if (a > 0) return 1; if (a < -9) return 2;» return a;", "only some of its paths"),
        ("«int x = next(); if (x > 0) return x;» return a;", "only some of its paths"),
        ("«try { if (a > 0) return next(); } finally { more(); }» return a;", "only some"),
        ("«try { if (a > 0) return 0; } finally { more(); }» return a;", "guard(a)"),
        ("«use(a); throw new E();»", "always throws"),
    ],
)
def test_the_caller_repeats_only_a_value_that_cannot_differ(body, expected):
    assert expected in verdict(body, header="int f(int a)")


def test_several_outputs_need_a_release_that_has_records():
    body = "«a = 1; b = 2;» use(a, b);"
    assert verdict(body, members="record R() {}") == "record() -> a, b"
    assert "only one result" in verdict(body, "<T> void f(T a, T b)", members="record R() {}")


def test_constructors():
    assert "final field n" in verdict("«this.n = a;»", "C(int a)", members="final int n;")
    assert verdict("«use(a);» super();", "C(int a)") == "plain(a)"
    assert "super(…)" in verdict("«use(a); super();»", "C(int a)")
    assert verdict("super(); «use(a);»", "C(int a)") == "plain(a)"


def test_candidates_are_whole_lines():
    (method,) = parse("class C { void f() {\n  a(); b();\n  c(); // why\n  d(); } }").methods
    assert [span.text for span in candidates(method)] == ["a(); b();", "a(); b();\n  c();", "c();"]
