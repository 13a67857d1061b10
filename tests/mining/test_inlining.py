import pytest

from cleave.java import lexer
from model_export.mining.inlining import inline


def spans(history, call, helper):
    code = f"class Shop {{\n  int host(int n) {{\n    open();\n    {call}\n  }}\n  {helper}\n}}\n"
    return [
        " ".join(lexer.tokens("\n".join(case.host.split("\n")[case.span[0] - 1 : case.span[1]])))
        for case in inline(history(code))
    ]


def test_undoes_an_extraction(history, before, after):
    (case,) = inline(history(after))
    assert case.method().tokens == lexer.tokens(before)[3:-1]
    assert (case.name, case.span) == ("totalOf", (3, 6))


@pytest.mark.parametrize(
    ("call", "helper", "expected"),
    [
        ("go(n);", "void go(int k) {\n a(k);\n x.k(k);\n }", "a ( n ) ; x . k ( n ) ;"),
        ("go(f(n, 1));", "void go(int k) {\n a(k);\n b(k);\n }", "a ( k ) ; b ( k ) ;"),
        ("return go();", "int go() {\n a();\n return 1;\n }", "a ( ) ; return 1 ;"),
        ("int r = go();", "int go() {\n a();\n return 1;\n }", "a ( ) ; int r = 1 ;"),
        ("use(go());", "int go() {\n int v = 1;\n v++;\n return v;\n }", "int v = 1 ; v ++ ;"),
        (
            "n = go();",
            "int go() {\n if (a) return 1;\n else return 2;\n }",
            "if ( a ) n = 1 ; else n = 2 ;",
        ),
    ],
)
def test_writes_the_body_as_it_would_stand(history, call, helper, expected):
    assert spans(history, call, helper) == [expected]


@pytest.mark.parametrize(
    ("call", "helper"),
    [
        ("go();\n go();", "void go() {\n a();\n b();\n }"),
        ("other.go();", "void go() {\n a();\n b();\n }"),
        ("go();\n close();", "void go() {\n if (a) return;\n b();\n }"),
        ("n = go();", "int go() {\n if (a) return 1;\n return 2;\n }"),
    ],
    ids=["called twice", "another object's", "early return", "early result"],
)
def test_leaves_what_has_no_natural_form(history, call, helper):
    assert spans(history, call, helper) == []
