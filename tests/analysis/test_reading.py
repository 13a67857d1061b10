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
        r"use(o, '\u005c'', n); // \u005c",
        "// a comment that a lone carriage return ends\ruse(o, n);",
    ],
)
def test_valid_java_is_understood(statement):
    file = parse(
        f"import module java.base;\nclass C {{\nvoid f(Object o, int n) {{\n{statement}\n}}\n}}"
    )
    (method,) = file.methods
    widest = max(candidates(method), key=lambda span: span.end - span.start)
    assert [variable.name for variable in widest.parameters] == ["o", "n"]


@pytest.mark.parametrize("code", [r"// \u000a n = 1;", r"\u006e = 1;", r'use("\u0022 + n++ + "");'])
def test_code_that_is_written_in_escapes_is_measured_but_stays(code):
    (method,) = parse(f"class C {{ void f(int n) {{\n{code}\nuse(n);\n}} }}").methods
    assert measure(method).lines == 4
    assert not candidates(method)


@pytest.mark.parametrize(
    ("member", "cognitive"),
    [
        ("A(n -> { if (n > 0) g(); });", [2]),
        ("A(n -> n > 0 ? 1 : n < 0 ? 2 : 3) { void f() { if (a) g(); } };", [5, 1]),
        ("; F f = n -> { if (a) g(new I() { void h() { if (b) g(); } }); };", [6, 1]),
        ("; F f = () -> new I() { void h() { if (b) g(); } };", [1]),
        ("; int n = switch (k) { case 1: if (a) yield 1; default: yield 2; };", [1]),
        ("; int n = a ? 1 : b ? 2 : 3;", [3]),
        ("A(x -> x, 2); Map<?, ?> m = a ? Map.<String, List<?>>of() : null;", []),
    ],
)
def test_code_in_the_value_of_a_field_or_constant_is_measured(member, cognitive):
    file = parse(f"enum E {{ {member} }}")
    assert not file.problems
    assert [measure(method).cognitive for method in file.methods] == cognitive


@pytest.mark.parametrize(
    ("code", "lines"),
    [
        ("class C {\nvoid a() { g(1 +); }\n}\nclass D {\nif (a) g();\n}", {2, 5}),
        ("enum E {\nA(n -> { g(1 +); })\n}", {2}),
        ("class C {}\nif (a) g();", {2}),
        ("class C { void f() {} }\n\x1a", set()),
    ],
)
def test_whatever_is_not_measured_is_a_problem(code, lines):
    assert {problem.line for problem in parse(code).problems} == lines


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


@pytest.mark.parametrize("line", ["/* open", "// slashes", "*/"])
def test_a_text_block_holds_no_comment(line):
    block = f'"""\n    {line}\n    """'
    file = parse(f"class C {{ void f() {{ g({block}); }} void h() {{ g({block}); /* real */ }} }}")
    assert ([method.name for method in file.methods], file.problems) == (["f", "h"], ())


@pytest.mark.parametrize(
    ("code", "release"),
    [
        ("class C { C(int n) { super(); n++; } }", 8),
        ("class C { C(int n) { n++; super(); } }", 25),
        ("class C { void f() { try { f(); } catch (Error _) {} } }", 8),
        ("class C { void f() { var _ = new C(); } }", 22),
        ("import module java.base; class C {}", 25),
        ("import module.Thing; class C {}", 8),
    ],
)
def test_syntax_that_the_grammar_lacks_still_shows_the_release(code, release):
    assert parse(code).release == release


@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_several_lines_are_read_as_each_one_is(end):
    source = parse(end.join(["class A {", "", "  // é\f\u2028\udce9", "", "}"])).source
    for first, last in [(1, 5), (2, 4), (3, 3)]:
        assert source.lines(first, last) == list(map(source.line, range(first, last + 1)))
