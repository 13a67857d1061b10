"""The verifier refuses wrong changes by itself, whatever a refactoring believes."""

import pytest

from cleave.java.edits import Edit
from cleave.java.outline import parse
from cleave.refactorings.changes import Change, FileChange, Move
from cleave.refactorings.verification import verify
from cleave.refusals import RefusalError

SOURCE = """
    import java.util.*;
    class C {
        int count;
        static class Box { Box(Object o) {} Box(String s) {} }
        static class Derived extends C { int count; }
        void show(Object o) {}
        void show(String s) {}
        void f(String s, Derived derived, List<Runnable> tasks) {
            %s
        }
    }
"""


@pytest.fixture
def verdict(engine, write):
    """Moves the code between « and » into a method with the given header, and verifies that."""

    def verdict(body, call, header, rewritten=None, renamed=()):
        before, _, rest = body.partition("«")
        code, _, after = rest.partition("»")
        path = write("C.java", SOURCE % f"{before}{code}{after}")
        file = parse(path.read_text())
        start = file.source.text.index(before + code) + len(before)
        end = next(method.end for method in file.methods if method.name == "f")
        method = Edit(end, end, f" private {header} {{ {rewritten or code} }}")
        move = Move((range(start, start + len(code)),), method, len(header) + 9, dict(renamed))
        edits = (Edit(start, start + len(code), call), method)
        change = Change((FileChange(path, file, edits, moves=(move,)),))
        try:
            engine.run(path, file, lambda compiler: verify(change, compiler))
        except RefusalError as refusal:
            return refusal.code
        return "verified"

    return verdict


@pytest.mark.parametrize(
    ("body", "call", "right", "wrong"),
    [
        ("«show(s);»", "g(s);", "void g(String s)", "void g(Object s)"),
        ("«new Box(s);»", "g(s);", "void g(String s)", "void g(Object s)"),
        ("«derived.count++;»", "g(derived);", "void g(Derived derived)", "void g(C derived)"),
        ("«show(count);»", "g(1);", "void g(int unused)", "void g(int count)"),
        ("int count = 1; «show(count);»", "g(count);", "void g(int count)", "void g(int other)"),
        (
            "tasks.add(() -> { «s.trim();» });",
            "g(s);",
            "static void g(String s)",
            "void g(String s)",
        ),
        (
            "«tasks.add(new Thread() { public void run() { show(s); } });»",
            "g(tasks, s);",
            "void g(List<Runnable> tasks, String s)",
            "void g(List<Runnable> tasks, Object s)",
        ),
    ],
)
def test_what_compiles_but_means_something_else_is_refused(body, call, right, wrong, verdict):
    assert verdict(body, call, right) == "verified"
    assert verdict(body, call, wrong) == "would-change-meaning"


def test_a_local_that_comes_to_hide_a_field_in_the_caller_is_refused(verdict):
    body = "«s.trim();» count++;"
    assert verdict(body, "int count = 0; g(s);", "void g(String s)") == "would-change-meaning"


def test_code_must_move_unchanged(verdict):
    assert verdict("«count += 1;»", "g();", "void g()", "count += 2;") == "would-change-meaning"


def test_only_variables_may_be_renamed(verdict):
    code, header = "show(tasks instanceof Set);", "void g(List<Runnable> tasks)"
    renamed = code.replace("Set", "Queue")
    outcome = verdict(f"«{code}»", "g(tasks);", header, renamed, {"Set": "Queue"})
    assert outcome == "would-change-meaning"


def test_no_comment_may_be_lost(verdict):
    assert verdict("«count++; /* why */»", "g();", "void g()", "count++;") == "cannot-move"


@pytest.mark.parametrize(
    "code",
    [
        "record P(int x) {} show(new P(1).x()); show(new P(2).toString());",
        "enum E { A } show(E.values()); show(E.valueOf(s).name());",
        "class L { int n; L(int n) { this.n = n; } int get() { return n; } } show(new L(1).get());",
        "int[] a = {1}; show(a.length); show(a.clone()); show(java.util.List.of(s));",
        "tasks.forEach(Runnable::run); tasks.stream().map(Box::new); out: for (;;) break out;",
        'try { s.trim(); } catch (IllegalStateException | Error e) { @SuppressWarnings(value = "x")'
        " var v = e; throw e; }",
    ],
)
def test_names_that_the_compiler_declares_by_itself_are_no_difference(code, verdict):
    header = "void g(String s, List<Runnable> tasks)"
    assert verdict(f"«{code}»", "g(s, tasks);", header) == "verified"


@pytest.mark.parametrize(("result", "code"), [("int", None), ("String", "would-not-compile")])
def test_a_change_of_two_files_is_checked_as_one(result, code, engine, write):
    path = write("p/A.java", "package p; class A { int f() { return 1; } }")
    file = parse(path.read_text())
    at = file.source.text.index("1")
    created = f"package p; class B {{ static {result} one() {{ throw new Error(); }} }}"
    change = Change(
        (
            FileChange(path, file, (Edit(at, at + 1, "B.one()"),)),
            FileChange(path.with_name("B.java"), parse(""), (Edit(0, 0, created),)),
        )
    )
    try:
        engine.run(path, file, lambda compiler: verify(change, compiler))
    except RefusalError as refusal:
        assert refusal.code == code
    else:
        assert code is None
    assert not path.with_name("B.java").exists()
