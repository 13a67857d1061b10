import pytest

from cleave.analysis.metrics import measure
from cleave.analysis.spans.candidates import candidates
from cleave.java.model import TooComplexError
from cleave.java.outline import parse
from cleave.java.positions import Source, decode


def test_every_kind_of_method_is_found():
    file = parse("""
        record R(int n) {
            R { use(n); }
            static { use(1); }
            static Runnable field = () -> { use(2); };
            enum E { A { void constant() {} }; E() {} }
            interface I { void bodiless(); default void inherited() {} }
            void outer() { class L { void local() {} } use(new I() { void anonymous() {} }); }
        }""")
    assert [method.name for method in file.methods] == [
        *("R", "static initializer", "field", "constant", "E"),
        *("inherited", "outer", "local", "anonymous"),
    ]


def test_a_broken_method_does_not_take_its_neighbours_along():
    file = parse("class C {\nvoid a() { g(); }\nvoid b() { g(1 +); }\nvoid c() { g(); }\n}")
    assert [method.name for method in file.methods] == ["a", "c"]
    assert file.problems == ((3, "syntax error: b is skipped"),)


@pytest.mark.parametrize(
    "statement",
    [
        "switch (o) { case Shape.Circle(var r) -> use(r, n); default -> {} }",
        "switch (o) { case A _, B _ -> use(n); default -> {} }",
        "switch (o) { case final String s -> use(s, n); case null, default -> {} }",
        "if (o instanceof @Ann String s) use(s, n);",
        "if (o instanceof Pair(final int x, int y)) use(x, n);",
        "try { use(o); } catch (@Ann A | @Ann B e) { use(n); }",
        "int € = n + 1__000; use(€, o);",
        "int \\u0061 = 1; use(o, n);",
        "// a comment that a lone carriage return ends\ruse(o, n);",
    ],
)
def test_valid_java_is_understood_or_skipped_but_never_misread(statement):
    file = parse(
        f"import module java.base;\nclass C {{\nvoid f(Object o, int n) {{\n{statement}\n}}\n}}"
    )
    if "\\u0061" in statement:
        assert (file.methods, len(file.problems)) == ((), 1)
        return
    (method,) = file.methods
    widest = max(candidates(method), key=lambda span: span.end - span.start)
    assert [variable.name for variable in widest.parameters] == ["o", "n"]


def test_an_escape_that_ends_a_comment_is_not_taken_for_part_of_it():
    file = parse("class C { void f(int n) { // \\u000a n = 1;\n } }")
    assert not file.methods
    assert "Unicode escape" in file.problems[0].message


@pytest.mark.parametrize(
    "form",
    [
        lambda data: data.replace(b"\n", b"\r\n"),
        lambda data: data.replace(b"\n", b"\r"),
        lambda data: b"\xef\xbb\xbf" + data,
        lambda data: data.replace("é".encode(), b"\xe9"),
        lambda data: data.replace(b"  ", b"\t").replace(b"class", b"\fclass"),
    ],
)
def test_the_form_of_a_file_changes_nothing(form):
    def advice(data):
        (method,) = parse(decode(data)).methods
        spans = [(span.first_line, span.last_line, span.inputs) for span in candidates(method)]
        return method.first_line, measure(method), spans

    clean = (
        'class C {\n  void f(int n) {\n    // é\n    if (n > 0)\n      g("é");\n    g(n);\n  }\n}'
    )
    assert advice(form(clean.encode())) == advice(clean.encode())


@pytest.mark.parametrize(
    ("body", "limit"),
    [
        ("{" * 9_000 + "}" * 9_000, "2,000 levels"),
        ("g();" * 20_000, "10,000 statements"),
        ("g(" + "n + " * 100_000 + "n);", "2,000 levels"),
    ],
    ids=["blocks", "statements", "terms"],
)
def test_input_past_a_limit_is_refused_by_name(body, limit):
    (method,) = parse(f"class C {{ void f(int n) {{ {body} }} }}").methods
    with pytest.raises(TooComplexError, match=limit):
        measure(method)


def test_input_just_below_the_depth_limit_is_analysed():
    (method,) = parse(f"class C {{ void f() {{ {'if (a) {' * 990}{'}' * 990} }} }}").methods
    assert measure(method).cognitive == 990 * 991 // 2


@pytest.mark.parametrize(("encoding", "column"), [("utf-8", 7), ("utf-16", 4), ("utf-32", 3)])
def test_positions_count_in_the_editors_units(encoding, column):
    source = Source("a\f\u2028\r\né😀 x\ry")
    offset = source.data.index(b"x")
    assert source.position(offset, encoding) == (1, column)
    assert source.offset(1, column, encoding) == offset
    assert source.line(3) == "y"
