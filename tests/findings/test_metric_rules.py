from random import Random

import pytest

from cleave.analysis.metrics import measure
from cleave.java.outline import parse
from cleave.rules.catalog import Thresholds, may_be_flagged, metric_findings


def method_of(body, header="void run(int a, int b)"):
    return parse(f"class Host {{\n{header} {{\n{body}\n}}\n}}").methods[0]


def findings(method, **thresholds):
    return {
        finding.rule: finding.message
        for finding in metric_findings(method, measure(method), Thresholds().updated(thresholds))
    }


def test_complexity_is_flagged_over_its_threshold_and_not_at_it():
    assert findings(method_of("if (a > b) a++;\n" * 15)) == {}
    assert findings(method_of("if (a > b) a++;\n" * 16)) == {
        "complex-method": "`run` has cognitive complexity 16 (at most 15)"
    }


def test_length_counts_lines_of_code_only():
    method = method_of("// why\n\nstep();\n" * 8)
    assert findings(method, lines=10) == {}
    assert findings(method, lines=9) == {"long-method": "`run` has 10 lines of code (at most 9)"}


def test_the_index_never_reads_as_its_own_threshold():
    method = method_of("for (;;) { a += b * a; int c = a; }")
    index = measure(method).maintainability_index
    assert findings(method, maintainability=index) == {}
    shown = findings(method, maintainability=index + 0.001)["low-maintainability"].split()[4]
    assert index - 0.1 < float(shown) <= index


def test_a_flat_switch_is_long_at_worst():
    arms = "".join(f"case {n}:\nreturn name({n}, a + b);\n" for n in range(80))
    method = method_of(f"switch (a) {{\n{arms}}}\nreturn null;", "String label(int a, int b)")
    assert measure(method).maintainability_index < Thresholds()["maintainability"]
    assert set(findings(method)) == {"long-method"}


@pytest.mark.parametrize(
    ("header", "exempt"),
    [
        ("boolean equals(Object a)", True),
        ("int hashCode()", True),
        ("boolean equals(Object a, Object b)", False),
    ],
)
def test_equals_and_hash_code_are_exempt(header, exempt):
    assert (findings(method_of("if (x != y) x++;\n" * 50, header)) == {}) == exempt


PIECES = (
    "a++;",
    "a = a > b ? a : b;",
    "if (a > 0 && b > 0 || a == b) { b--; } else { a--; }",
    "for (;;) { while (a < b) { if (a > 3) break; } }",
    "switch (a) { case 1, 2, 3, 4, 5, 6 -> b++; case 7 -> a++; default -> {} }",
    "try { run(a, b); } catch (Error e) { a = 0; }",
    "// a remark\n",
    "switch (o) { case A x when p -> b++; case B y when q -> a++; default -> {} }",
    "enum E { A { void f() { if (a) if (b) if (c) g(); } } }",
    r"\u0069f (a) \u0077hile (b) \u0069f (c) g();",
)


@pytest.mark.parametrize("seed", range(4))
def test_the_quick_test_never_dismisses_a_method_that_has_a_finding(seed):
    random, dismissed = Random(seed), 0
    for _ in range(100):
        method = method_of(
            random.choice(" \n").join(random.choices(PIECES, k=random.randint(0, 6)))
        )
        limits = {
            "cognitive": random.randint(0, 40),
            "lines": random.randint(3, 20),
            "maintainability": random.uniform(30, 80),
        }
        if not may_be_flagged(method, Thresholds().updated(limits)):
            dismissed += 1
            assert findings(method, **limits) == {}
    assert dismissed > 5
