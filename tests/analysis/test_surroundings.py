"""Spans whose meaning rests on more than the values of their variables."""

import pytest

from cleave.analysis.spans.outputs import presumed_types
from cleave.analysis.spans.polarity import leaves_on_true
from cleave.java.outline import parse
from tests.analysis.marked import span_in, verdict, verdict_on

SWITCH = "switch (n) { default -> { «use(n);» yield 1; } }"


@pytest.mark.parametrize(
    ("member", "expected"),
    [
        (f"void f() {{ m(n -> {SWITCH}); }}", True),
        (f"void f() {{ m(x -> n -> 1 + {SWITCH}); }}", True),
        (f"void f() {{ if (m(n -> {SWITCH})) more(); }}", True),
        (f"F field = n -> {SWITCH};", True),
        ("void f() { m(n -> switch (n) { default: if (n > 0) { «use(n);» } yield 1; }); }", True),
        (f"void f(int n) {{ m(x -> x, {SWITCH}); }}", False),
        (f"void f() {{ m(() -> new I() {{ int g(int n) {{ return {SWITCH}; }} }}); }}", False),
    ],
)
def test_a_span_knows_that_it_is_in_a_lambda(member, expected):
    assert span_in(f"class C {{ {member} }}").flow.in_lambda == expected


def test_a_lambdas_parameter_is_followed_through_its_switch():
    value = "n -> switch (n) { default -> { «if (more()) n = 2;» yield 1; } } + n"
    assert verdict_on(f"class C {{ F field = {value}; }}") == "plain(n) -> n"


def test_the_arguments_of_an_enums_constant_are_a_static_host():
    span = span_in("enum E { ADD(x -> { «int y = x + 1;» return y; }) { void g() {} } }")
    assert (span.method.name, span.method.kind, span.method.is_static) == ("ADD", "field", True)
    assert span.method.text.endswith("})")


@pytest.mark.parametrize(
    ("members", "body"),
    [
        ("StackWalker w;", "«use(w.walk(s -> s.count()));»"),
        ("StackWalker w;", "«this.w.forEach(all::add);»"),
        ("StackWalker w;", "«report(w);»"),
        ("", "var w = StackWalker.getInstance(); «w.forEach(all::add);»"),
        ("StackWalker w() { return null; }", "«w().forEach(all::add);»"),
        ("", "«use(Other.W.walk(first));»"),
        ("", "«Other.W.forEach(frame -> use(frame.getMethodName()));»"),
        ("", "«use(w.getCallerClass());»"),
        ("", "Thread t = Thread.currentThread(); «use(t.getStackTrace()[1]);»"),
        ("", "«Throwable t = new Throwable();» use(t.getStackTrace()[0]);"),
        ("", "try { «if (a > 0) throw new Error();» } catch (Error e) { use(e.getStackTrace()); }"),
        ("", "Supplier<Object> s = () -> thread.getStackTrace(); «use(s.get());»"),
        ("Supplier<Object> s = thread::getStackTrace;", "«use(s.get());»"),
        ("Object who() { return new Error().getStackTrace()[1]; }", "«use(who());»"),
        ("void who() { Thread.dumpStack(); } void log() { who(); }", "«log();»"),
        ("class Site { Site() { at = thread.getStackTrace(); } }", "«use(new Site());»"),
        ("", "«Object x = new Object() {};» use(x.getClass().getEnclosingMethod());"),
        ("StackWalker w;", "if («w.walk(first) == null») more();"),
    ],
)
def test_code_that_reads_the_stack_stays(members, body):
    assert "call stack" in verdict(body, members=members)


@pytest.mark.parametrize(
    ("members", "body"),
    [
        ("StackWalker w;", "String caller = w.walk(first); «use(caller);»"),
        ("", "«use(Files.walk(root));»"),
        ("", "«all.forEach(this::use);»"),
        ("", "try { more(); } catch (Error e) { «use(e.getStackTrace());» }"),
        ("void show(Exception e) { use(e.getStackTrace()); }", "«if (a > 0) throw new Error();»"),
        ("Object who() { return Reflection.getCallerClass(); }", "«use(who());»"),
    ],
)
def test_code_beside_it_may_move(members, body):
    assert verdict(body, members=members).startswith("plain")


@pytest.mark.parametrize(
    ("imports", "members", "value", "is_kept"),
    [
        ("java.util.*", "", "new TreeSet<>()", True),
        ("java.util.TreeSet", "", "new TreeSet<String>( /* empty */ )", True),
        ("my.*", "", "new java.util.TreeSet<>()", True),
        ("my.*", "", "new StringBuilder()", True),
        ("my.*", "", "-1", True),
        ("java.util.*", "static class TreeSet<T> {}", "new TreeSet<>()", False),
        ("java.util.*", "class B { class TreeSet {} }", "new TreeSet()", False),
        ("java.util.*", "class StringBuilder {}", "new StringBuilder()", False),
        ("java.util.*; import my.TreeSet", "", "new TreeSet<>()", False),
        ("java.util.*; import static my.Sets.TreeSet", "", "new TreeSet<>()", False),
        ("my.*; /* import java.util.*; */ import a.B", "", "new TreeSet<>()", False),
        ("java.util.*", "", "new my.TreeSet<>()", False),
        ("java.util.*", "", "outer.new TreeSet<>()", False),
        ("java.util.*", "", "new TreeSet<>() {}", False),
        ("java.util.*", "", "new TreeSet<>(order())", False),
    ],
)
def test_only_an_inert_declaration_is_made_early(imports, members, value, is_kept):
    body = f"«a = next(); S s = {value}; use(s);» use(a, s);"
    assert (verdict(body, members=members, imports=imports) == "plain(s) -> a") == is_kept


def test_a_span_tells_which_types_it_took_for_the_jdks():
    body = "«a = next(); S s = new TreeSet<>(); use(s);» use(a, s);"
    span = span_in(f"import java.util.*; class C {{ void f(int a) {{ {body} }} }}")
    assert {name.text: meant for name, meant in presumed_types(span).items()} == {
        "TreeSet": "java.util.TreeSet"
    }


@pytest.mark.parametrize(
    ("body", "is_refused"),
    [
        ("«use(o); o = null; more();»", True),
        ("«if (a > 0) { o = (Object) null; }» more();", True),
        ("Object p = o; «o = p = null;» more();", True),
        ("«use(o, o = null);»", True),
        ("«o = null; o = load();» use(o);", True),
        ("«o = next(); System.gc();» use(o);", True),
        ("«o = null; if (a > 0) o = next(); use(o);»", False),
        ("«o = null;» use(o);", False),
        ("«Object p = load(); use(p); p = null; more();»", False),
    ],
)
def test_clearing_a_variable_must_clear_the_callers(body, is_refused):
    assert ("would still hold" in verdict(body)) == is_refused


@pytest.mark.parametrize(
    ("value", "is_refused"),
    [("n = 0", True), ("n", True), ("n.size", True), ("this.n", False), ("0", False)],
)
def test_a_variable_that_is_declared_again_captures_no_name(value, is_refused):
    body = f"«if (a > 0) return {value}; int n = 1; use(n);» n = 5; return n;"
    assert ("something else of that name" in verdict(body, "int f(int a)")) == is_refused


@pytest.mark.parametrize(
    ("leaving", "is_done"),
    [
        ("catalog.add(o); return 0;", True),
        ("terrain.flatten(); return 0;", True),
        ("more(); return (true);", True),
        ('log.info("no"); return 0;', False),
        ('this.getLogger().fine("no"); return 0;', False),
        ('System.out.println("no"); errors.add(o); return 0;', False),
        ("more(); return /* none */ - 1;", False),
    ],
)
def test_a_guard_says_true_where_its_work_is_done(leaving, is_done):
    span = span_in(f"class C {{ T f(T o) {{ «if (ok(o)) {{ {leaving} }}» return g(); }} }}")
    assert leaves_on_true(span) == is_done


@pytest.mark.parametrize(
    ("old", "new", "bears"),
    [
        ("final int BASE", "int BASE", True),
        ("return 1", "return w.walk(first)", True),
        ("java.util.*", "my.*", True),
        ("class C", "class C extends B", True),
        ("return 1", "return 2", False),
        ("int other", "final int another = 1", False),
    ],
)
def test_a_method_knows_which_edits_elsewhere_bear_on_it(old, new, bears):
    code = """import java.util.*; class C {
        final int BASE = 1; final int SIZE = BASE; int other;
        int count() { return 1; } void f() { use(SIZE, count()); } }"""
    before, after = (parse(text).methods[-1] for text in (code, code.replace(old, new)))
    told = [method.scopes.bearing_on(method.syntax) for method in (before, after)]
    assert (told[0] != told[1]) == bears
