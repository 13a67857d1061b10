import math

import pytest

from cleave.analysis.cognitive import cognitive_bound, increments
from cleave.analysis.metrics import measure
from cleave.java.outline import parse


def method_with(body):
    return parse(f"class C {{\nvoid f(int n) {{\n{body}\n}}\n}}").methods[0]


@pytest.mark.parametrize(
    ("body", "cognitive", "cyclomatic"),
    [
        ("g();", 0, 1),
        ("if (a) g(); else if (b) g(); else g();", 3, 3),
        ("if (a) g(); else if (b) g(); else if (c) { if (d) g(); }", 5, 5),
        ("for (;;) { while (a) { if (b) break; } }", 6, 4),
        ("out: for (;;) { for (;;) { continue out; } }", 4, 3),
        ("switch (n) { case 1: case 2: g(); break; default: g(); }", 1, 3),
        ("try { if (a) g(); } catch (A | B e) { if (b) g(); } finally { g(); }", 4, 4),
        ("g(a && b && c || d);", 2, 4),
        ("g(a && !(b && c));", 2, 3),
        ("g(a ? (b ? 1 : 2) : 3);", 3, 3),
        ("g(() -> { if (a) g(); });", 2, 2),
        ("g(new R() { void h() { if (a) g(); } });", 2, 2),
        ("f(n - 1); f(Integer.toString(n));", 0, 1),
        ("g(a && (b || c) && d);", 3, 4),
        ("if (a ? b : c) g(); while (a ? b : c) g();", 5, 5),
        ("g(switch (n) { case 1 -> a ? 1 : 2; default -> 3; });", 1, 3),
        ("switch (o) { case A a when a.ok() -> g(); case A a when b && c -> g(); }", 2, 6),
        ("enum E { A { void h() { if (a) if (b) g(); } } }", 7, 3),
        (r"if (c == '\u005c'') { if (b) g(); }", 3, 3),
        (r'g("\u005c""); if (a) g("\u0022 + (b ? 1 : 2) + \u0022");', 3, 3),
        (r"\u0069f (a \u0026\uu0026 b) \u007b g(\u00e9); }", 2, 3),
        (r"// \u000a if (a) g();", 1, 2),
        (r"/* \u002a/ if (a) g(); /* */", 1, 2),
        (r"\u002f/ if (a) g();", 0, 1),
        (r"// \\u000a if (a) g();", 0, 1),
    ],
)
def test_complexity(body, cognitive, cyclomatic):
    metrics = measure(method_with(body))
    assert (metrics.cognitive, metrics.cyclomatic) == (cognitive, cyclomatic)
    assert cognitive_bound(method_with(body)) >= cognitive


def test_increments_say_where_the_points_come_from():
    method = method_with("for (;;) {\nif (a\n&& b) {\n} else {\n}\n}")
    assert increments(method) == [(3, "loop", 1), (4, "if", 2), (5, "logical", 1), (6, "else", 1)]


def test_only_lines_with_code_count():
    assert measure(method_with('// a\n\n/* b\n c */ g("//");\ng(); /* d\n*/')).lines == 4


def test_halstead_volume_is_length_times_the_bits_of_the_vocabulary():
    # Operators: void ( int { = + ;   Operands: f n n n 1
    assert measure(method_with("n = n + 1;")).halstead_volume == pytest.approx(12 * math.log2(10))
