"""A new method and its call leave nothing to tidy."""

from textwrap import dedent

import pytest

from cleave.analysis.spans.duplicates import duplicates
from cleave.analysis.spans.selection import span_between
from cleave.java.outline import parse
from cleave.refactorings.extract_method.proposals import proposal_for
from cleave.refusals import RefusalError


def squeezed(text):
    return " ".join(text.split())


@pytest.fixture
def finished(extract_quoted):
    """Extracts from the body of a method, and returns the class on one line."""

    def extract(code, result="void", members="", suggested=True):
        host = f"static {result} f(int n, String s) throws Exception {{\n{code}\n}}"
        text = f"class C {{\n{host}\nstatic void use(Object o) {{}}\n{members}}}"
        return squeezed(extract_quoted(text, suggested=suggested))

    return extract


@pytest.mark.parametrize(
    ("code", "body"),
    [
        ("«use(n); long x = n * 2;» use(x);", "use(n); return n * 2;"),
        ("«String x = s.trim(); x = x + n;» use(x);", "String x = s.trim(); return x + n;"),
        (
            "double x; «if (n > 0) { x = 1; } else if (n < 0) x = 'a'; else { x = 2.5; }» use(x);",
            "if (n > 0) { return 1; } else if (n < 0) return 'a'; else { return 2.5; }",
        ),
        (
            "«int x = -1; for (int i = 0; i < n; i++) { if (i > 3) { x = i; break; } }» use(x);",
            "for (int i = 0; i < n; i++) { if (i > 3) { return i; } } return -1;",
        ),
        (
            "int x; «switch (n) { case 1: x = 5; break; default: x = 6; }» use(x);",
            "switch (n) { case 1: return 5; default: return 6; }",
        ),
        (
            "«int x = 0; try { x = s.length(); } catch (Error e) { use(e); }» use(x);",
            "try { return s.length(); } catch (Error e) { use(e); } return 0;",
        ),
    ],
)
def test_a_result_is_returned_where_it_is_known(code, body, finished):
    assert f"{{ {body} }}" in finished(code)


@pytest.mark.parametrize(
    "code",
    [
        "int[] x = {n};",
        '@SuppressWarnings("unused") int x = n;',
        "int x = 0; for (int i = 0; i < n; i++) { x = i; }",
        "int x = 0; switch (n) { case 1: x = 5; case 2: use(n); }",
        "int x; switch (n) { case 1 -> x = 5; default -> x = 6; }",
        "int x = 0; try { x = n; } finally { use(x); }",
        "int x = 0; try (AutoCloseable r = null) { x = n; } catch (Exception e) { use(e); }",
        "int x = 0; try { try { x = n; } finally { use(s); } } catch (Error e) { use(e); }",
        "int x = s.length(); if (n > 0) { x = n; }",
    ],
)
def test_a_result_stays_in_its_variable_if_more_may_follow(code, finished):
    assert f"{{ use(s); {code} return x; }}" in finished(f"«use(s); {code}» use(x);")


def test_a_result_that_is_only_returned_needs_no_variable(finished):
    code = "«int x = n; x *= x;» return x;"
    assert "{ return piece(n); }" in finished(code, "int")
    assert "{ int x = piece(n); return x; }" in finished(code, "int", suggested=False)


@pytest.mark.parametrize(
    ("type_", "step", "is_summed"),
    [
        ("int", "t++;", True),
        ("long", "t += s.length();", True),
        ("double", "t++;", False),
        ("int", "t += Math.sqrt(i);", False),
        ("int", "t += t;", False),
        ("int", "use(t++);", False),
        ("int", "use(switch (i) { default -> t++; });", False),
        ("int", "t *= 2;", False),
    ],
)
def test_a_counter_is_not_threaded_through(type_, step, is_summed, finished):
    text = finished(f"{type_} t = n; «for (int i = 0; i < n; i++) {{ {step} }}» use(t);")
    assert ("t += piece(" in text, f"{{ {type_} t = 0; for" in text) == (is_summed, is_summed)


@pytest.mark.parametrize(
    ("before", "code", "call"),
    [
        ("int t = 0;", "while (n-- > 0) t++;", "{ int t = piece(n);"),
        ("int t = 1;", "while (n-- > 0) t++;", "{ int t = 1; t += piece(n);"),
        ("int t = 0;\nt--;", "while (n-- > 0) t++;", "t--; t += piece(n);"),
        ("int t = -1;", "if (n > 0) t = 1; else t = 2;", "{ int t = piece(n);"),
        ("int t = -1;", "if (n > 0) t = 1;", "{ int t = -1; t = piece(n, t);"),
        ("int t = s.length();", "t = n;", "{ int t = s.length(); t = piece(n);"),
    ],
)
def test_the_call_declares_a_result_whose_first_value_is_needless(before, code, call, finished):
    assert call in finished(f"{before}\n«{code}» use(t);")


@pytest.mark.parametrize(
    ("test", "verdict"),
    [
        ("n < 0 || !s.isEmpty()", "n >= 0 && s.isEmpty()"),
        ("Math.sqrt(n) < 2", "!(Math.sqrt(n) < 2)"),
    ],
)
def test_a_guard_ends_by_returning_its_last_test(test, verdict, finished):
    text = finished(f"«use(s); if ({test}) {{ return; }}» use(n);")
    assert f"{{ use(s); return {verdict}; }}" in text


def test_a_guard_before_the_last_verdict_is_the_verdict(finished):
    guard = "«use(s); if (n > 1) { return false; }»"
    assert "{ return piece(n, s); }" in finished(f"{guard} return true;", "boolean")
    nested = finished(f"if (n > 0) {{ {guard} }} return true;", "boolean")
    assert "{ if (n > 0) { return piece(n, s); } return true; }" in nested
    assert "if (!piece(n, s))" in finished(f"{guard} return false;", "boolean")


@pytest.mark.parametrize(
    ("code", "members", "is_static"),
    [
        ("System.out.println(n + LIMIT);", "", True),
        ("System.out.println(n);", "private int twice(int k) { return 2 * k; }", False),
        ("System.out.println(n);", "private int more(int k) { return size + k; }", True),
        ("System.out.println(size);", "", False),
        ("System.out.println(hashCode());", "", False),
        ("System.out.println(new Inner());", "class Inner {}", False),
        ("System.out.println(new java.io.Serializable() {});", "", False),
        ("System.out.println((T) null);", "", False),
        ("System.out.println(Odd);", "", False),
    ],
)
def test_it_is_static_if_it_can_be_and_the_class_likes_that(
    code, members, is_static, extract_quoted
):
    fields = "static final int LIMIT = 1; int size;"
    host = f"class C<T> extends B {{ {fields} void f(int n) {{ «{code}» }} {members} }}"
    assert ("static void piece" in extract_quoted(f"{host} class B {{ int Odd; }}")) == is_static


@pytest.mark.parametrize(
    ("comment", "rest", "place"),
    [
        ("// Print both.", "\n\nuse(0);", "{ // Print both. use(n);"),
        ("// Print both.", "\nuse(0);", "// Print both. piece("),
        ("// Must come before the flush.", "", "flush. piece("),
        ("// Print both,\n// or else they fade.", "", "fade. use(n);"),
        ("// Now print both,\n// or else they fade.", "", "fade. piece("),
        ("use(0);\n// Print both.\n", "", "{ // Print both. use(n);"),
        ("use(0);\n// use(1);\n", "", "use(1); piece("),
        ("// cleave:ignore", "", "ignore piece("),
        ("//noinspection unchecked", "", "{ //noinspection unchecked use(n);"),
    ],
)
def test_a_comment_goes_with_what_it_describes(comment, rest, place, finished):
    assert place in finished(f"{comment}\n«use(n);\nuse(s);»{rest}")


def test_no_blank_line_stays_above_a_lone_call(extract_quoted):
    code = "class C {\nvoid f(int n) {\n  if (n > 0) {\n\n    «f(1);\n    f(2);»\n  }\n}\n}"
    assert "if (n > 0) {\n    piece();\n  }" in extract_quoted(code, suggested=True)


def test_a_declaration_that_stays_keeps_its_comment(finished):
    code = "«int x = n;\nvar b = new StringBuilder(); // all\nb.append(x++);» use(b.append(x));"
    assert "new StringBuilder(); // all int x = piece(" in finished(code)


def test_the_files_own_declarations_set_the_style(extract_quoted):
    text = extract_quoted("""
        class C {
            void f(final int n, final int m) {
                int k = n;
                final int j = m;
                k += Math.abs( j );
                «int x = Math.max( k, m );
                x *= x;»
                System.out.println( x );
            }
        }
        """)
    assert "final int x = piece( m, k );" in text
    assert "private static int piece(final int m, final int k) {" in text


def test_a_type_is_qualified_only_if_it_must_be(extract_quoted):
    text = extract_quoted("""
        class C extends java.util.HashMap<String, String> {
            Entry<String, String> last;
            void f() {
                for (var entry : entrySet()) {
                    «System.out.println(entry);»
                }
            }
        }
        """)
    assert "piece(Entry<String, String> entry)" in text


_TWO_BOUNDS = """
class C {
    int lower, upper;
    int f(String lowerText, String upperText) {
        // <<<
        %s
        int lower = lowerText.length();
        lower *= lower;
        // >>> // +++
        %s
        int upper = upperText.length();
        upper *= upper;
        return upper - lower;
    }
}
"""


def test_a_duplicate_may_call_its_own_variables_otherwise(extract_marked, write):
    result = extract_marked(write("C.java", _TWO_BOUNDS % ("", "")))
    assert "int lower = piece(lowerText);" in result
    assert "int upper = piece(upperText);" in result


def test_but_not_a_field_that_they_hide_later(extract_marked, write):
    with pytest.raises(RefusalError, match="upper"):
        extract_marked(write("C.java", _TWO_BOUNDS % ("lower++;", "upper++;")))


def test_the_name_for_duplicates_is_true_of_each():
    file = parse(dedent(_TWO_BOUNDS % ("", "")))
    span = span_between(
        file, file.source.data.index(b"int lower ="), file.source.data.index(b"// >")
    )
    proposal = proposal_for(span, ["squareLowerLength"], duplicates(file, span))
    assert proposal.names == ("squareLength",)


def test_what_is_silenced_about_the_header_stays_there(extract_quoted):
    keys = '{"checkstyle:parameternumber", "checkstyle:magicnumber"}'
    host = f"class C {{ @SuppressWarnings({keys}) void f(int n) {{ «f(7 * n);» }} }}"
    assert '@SuppressWarnings("checkstyle:magicnumber")\nprivate' in extract_quoted(host)
