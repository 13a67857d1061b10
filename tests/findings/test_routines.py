import pytest

from cleave.analysis.routines import is_routine, only_guards
from cleave.java.outline import parse

WORK = """
    int total = 0;
    for (Item item : items) {
        if (item.taxed()) {
            total += item.tax();
        }
        total += item.price();
    }
    var page = new StringBuilder();
    while (page.length() < width) {
        page.append('-');
    }
    out.println(page);
"""


def times(line):
    return "\n".join(line.replace("#", letter) for letter in "ABCDEFGHIJKL")


def routine(header, body):
    return is_routine(parse(f"class Host {{ {header} {{\n{body}\n}} }}").methods[0])


@pytest.mark.parametrize(
    "body",
    [
        "switch (kind) {\n" + times("case #:\nsend#();\nbreak;") + "\n}",
        "return switch (kind) {\n" + times("case # -> label(#);") + "\n};",
        times("if (kind == #) {\nsend#();\n} else") + " {\nfail();\n}",
        times("if (order.#() == null) {\nthrow new Error();\n}"),
        "var row = new Row();\n" + times("row.set#(order.get#());") + "\nreturn row;",
        times("if (order.has#()) {\nrow.put(#, order.get#());\n}"),
        times("this.f# = order.#;"),
        "return Row.builder()\n" + times(".with#(order.#())") + ".build();",
        "try (var row = open()) {\n" + times("row.write(#);") + "\n}",
    ],
    ids="switch arrows chain guards mapping optional fields builder framed".split(),  # noqa: SIM905
)
def test_tables_are_routine(body):
    assert routine("Object convert()", body)


@pytest.mark.parametrize(
    "header",
    [
        "String toString()",
        "int hashCode()",
        "@Test void totals()",
        "@org.junit.jupiter.params.ParameterizedTest void totals(int n)",
        "public void testTotals()",
    ],
)
def test_some_methods_are_routine_whatever_they_hold(header):
    assert routine(header, WORK)


def test_a_helper_that_asserts_is_a_test():
    assert routine("void verifyTotals()", WORK + "assertEquals(3, total);")


def test_an_assertion_in_a_comment_or_string_makes_no_test():
    assert not routine("void print()", WORK + 'use("assertTrue(x)"); // assertEquals(3, total);')


def test_work_is_not_routine_even_after_guards():
    assert not routine("void print()", WORK)
    assert not routine("void print()", "if (items == null) {\nreturn;\n}" + WORK)


def test_a_switch_that_works_in_its_arms_is_not_flat():
    assert not routine("void print()", "switch (k) {\n" + times(f"case # -> {{{WORK}}}") + "}")


@pytest.mark.parametrize(
    ("code", "guards"),
    [
        ("var file = find(); if (file == null) return null; if (closed) return null;", True),
        ("if (cached) return render(cache);", False),
        ("for (var item : items) { if (item.bad()) return null; }", False),
        ("if (a < 0) throw new Error();", False),
    ],
)
def test_early_exits_alone_are_no_job(code, guards):
    (method,) = parse(f"class Host {{ Object f() {{ {code} }} }}").methods
    assert only_guards(method.body.block.statements) == guards
