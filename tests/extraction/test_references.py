import pytest

from benchmarks.references import differences
from benchmarks.running import run_all

CLASS = """
import java.util.*;
import java.util.function.*;

class Subject extends AbstractList<String> {
    public static void main(String[] arguments) {}
    public String get(int index) { return ""; }
    public int size() { return 0; }
    static class Helper { static int scale(int n) { return n; } }
    int count;
    static int scale(int n) { return n; }
    static void show(int n) {}
    static void show(long n) {}
    static void größe\N{MATHEMATICAL ITALIC SMALL X}(double n) {}
    %s
}
"""

RIGHT = {
    "plain": (
        "void m(int n) { show(n); count += scale(n); }",
        "void m(int n) { show(n); piece(n); } private void piece(int n) { count += scale(n); }",
    ),
    "lambdas and anonymous classes change their numbers": (
        """void m(int n) {
            Runnable a = new Runnable() { public void run() { show(n); } };
            IntSupplier b = () -> n;
            Object c = new Object() { int own = count; };
            Runnable d = () -> show(count);
        }""",
        """void m(int n) {
            piece(n);
            Object c = new Object() { int own = count; };
            Runnable d = () -> show(count);
        }
        private static void piece(int k) {
            Runnable a = new Runnable() { public void run() { show(k); } };
            IntSupplier b = () -> k;
        }""",
    ),
    "a constant becomes a parameter": (
        """void m(int n) {
            final long k = 5_000_000_000L;
            class Local { Local(int x) { show(k); } }
            new Local(n);
            Supplier<String> s = () -> "a" + k;
        }""",
        """void m(int n) { final long k = 5_000_000_000L; piece(n, k); }
        private static void piece(int n, long k) {
            class Local { Local(int x) { show(k); } }
            new Local(n);
            Supplier<String> s = () -> "a" + k;
        }""",
    ),
    "accessors change their numbers": (
        "class Inner { void m() { show(modCount); removeRange(0, 1); } }",
        """class Inner {
            void m() { piece(); removeRange(0, 1); }
            private void piece() { show(modCount); }
        }""",
    ),
    "fewer ways lead out of a try": (
        """void m(int n) throws Exception {
            try (AutoCloseable c = null) {
                if (n > 1) return;
                if (scale(n) < 0) return;
                count++;
            } finally {
                show(n);
            }
        }""",
        """void m(int n) throws Exception {
            try (AutoCloseable c = null) {
                piece(n);
            } finally {
                show(n);
            }
        }
        private void piece(int n) {
            if (n > 1) return;
            if (scale(n) < 0) return;
            count++;
        }""",
    ),
    "record patterns come to stand in two methods": (
        """record Point(int x) {}
        void m(Object o) {
            if (o instanceof Point(int x)) show(x);
            if (o instanceof Point(int y)) count = y;
        }""",
        """record Point(int x) {}
        void m(Object o) {
            if (o instanceof Point(int x)) show(x);
            piece(o);
        }
        private void piece(Object o) { if (o instanceof Point(int y)) count = y; }""",
    ),
    "the caller boxes the result": (
        "Integer m(int n) { if (n > 0) return 1; return 2; }",
        """Integer m(int n) { return piece(n); }
        private int piece(int n) { if (n > 0) return 1; return 2; }""",
    ),
    "a record carries the results": (
        "void m(int n) { int x = scale(n), y = count; show(x + y); }",
        """void m(int n) { Pair p = piece(n); show(p.x() + p.y()); }
        private record Pair(int x, int y) {}
        private Pair piece(int n) { int x = scale(n), y = count; return new Pair(x, y); }""",
    ),
}

WRONG = {
    "another overload": (
        "void m(int n) { show(n); show(n); show(1L); }",
        "void m(int n) { show(n); piece(n); show(1L); } private void piece(long n) { show(n); }",
        "calls Subject.show:(J)V: 1 before, 2 after",
    ),
    "another overload in a finally block": (
        "void m(int n) { try { count++; } finally { show(n); } }",
        """void m(int n) { try { count++; } finally { piece(n); } }
        private void piece(long n) { show(n); }""",
        "calls Subject.show:(J)V: 0 before, 1 after",
    ),
    "another constructor of a local class": (
        "void m(int n) { class L { L(int x) {} L(long x) {} } new L(n); }",
        """void m(int n) { piece(n); }
        private void piece(long n) { class L { L(int x) {} L(long x) {} } new L(n); }""",
        "calls Subject$L<java/lang/Object>.<init>:(J)V: 0 before, 1 after",
    ),
    "a local captures a field": (
        "void m(int n) { count = n; count = 2; }",
        "void m(int n) { piece(n); count = 2; } private void piece(int n) { int count = n; }",
        "writes Subject.count:I: 2 before, 1 after",
    ),
    "a local captures a field behind an accessor": (
        "class Inner { void m() { modCount = 1; } }",
        "class Inner { void m() { piece(); } private void piece() { int modCount = 1; } }",
        "writes Subject.modCount:I: 1 before, 0 after",
    ),
    "another class's method": (
        "void m(int n) { count = scale(n); }",
        "void m(int n) { piece(n); } private void piece(int n) { count = Helper.scale(n); }",
        "calls Subject$Helper.scale:(I)I: 0 before, 1 after",
    ),
    "the new method captures a call of the outer class": (
        "class Inner { void m(int n) { show(n); count++; } }",
        "class Inner { void m(int n) { show(n); show(0); } private void show(int n) { count++; } }",
        "calls Subject.show:(I)V: 1 before, 0 after",
    ),
    "another target of a method reference": (
        "void m() { IntUnaryOperator f = Subject::scale; }",
        "void m() { piece(); } private void piece() { IntUnaryOperator f = Helper::scale; }",
        "calls Subject.scale:(I)I: 1 before, 0 after",
    ),
    "a lambda comes to capture this": (
        "void m() { IntConsumer f = n -> { show(n); }; }",
        "void m() { IntConsumer f = n -> { piece(n); }; } private void piece(int n) { show(n); }",
        "a lambda for java/util/function/IntConsumer now captures `this`",
    ),
    "a parameter is unboxed": (
        "void m(Integer a, Integer b) { if (a == b) count++; }",
        """void m(Integer a, Integer b) { piece(a, b); }
        private void piece(int a, int b) { if (a == b) count++; }""",
        "calls java/lang/Integer.intValue:()I: 0 before, 2 after",
    ),
    "a call after switches and a wide instruction is lost": (
        """void m(int n) {
            switch (n) { case 1: case 2: case 3: n += 1000; }
            switch (n) { case 1: case 900: n--; }
            größe\N{MATHEMATICAL ITALIC SMALL X}(0.5);
        }""",
        "void m(int n) {}",
        "calls Subject.größe\N{MATHEMATICAL ITALIC SMALL X}:(D)V: 1 before, 0 after",
    ),
}

MERGED = (
    "void m(int n) { show(n);\nshow(n); }",
    "void m(int n) { piece(n); piece(n); } private void piece(int n) { show(n); }",
)


@pytest.fixture(scope="module")
def classes(runtime):
    """The class files for each text of members."""
    texts = [text for case in (*RIGHT.values(), *WRONG.values(), MERGED) for text in case[:2]]
    programs = [{"Subject.java": CLASS % text} for text in texts]
    runs = run_all(runtime.java.executable, "Subject", programs)
    assert [run.failure for run in runs if run.failure] == []
    return {text: run.classes for text, run in zip(texts, runs, strict=True)}


@pytest.mark.parametrize(("before", "after"), RIGHT.values(), ids=RIGHT)
def test_a_right_extraction_passes(classes, before, after):
    assert differences(classes[before], classes[after]) == []


@pytest.mark.parametrize(("before", "after", "fault"), WRONG.values(), ids=WRONG)
def test_a_wrong_extraction_fails(classes, before, after, fault):
    assert fault in differences(classes[before], classes[after])


def test_a_count_falls_only_for_members_that_may_merge(classes):
    before, after = (classes[text] for text in MERGED)
    assert differences(before, after, lambda member: member.name == "show") == []
    assert differences(before, after, lambda member: member.name == "scale") != []


def test_merging_excuses_neither_a_lost_nor_a_new_reference(classes):
    before, after, _ = WRONG["another class's method"]
    assert len(differences(classes[before], classes[after], lambda _: True)) == 2
