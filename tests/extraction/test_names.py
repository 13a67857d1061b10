import re

import pytest

from cleave.refusals import RefusalError

SOURCE = """
    import static java.lang.Math.abs;

    class Base {
        void inherited(int n) {}
        void wider(long n) {}
    }

    class Outer {
        static void outside(long n) {}

        static class Subject extends Base implements java.io.Serializable {
            void run(int n) {
                // <<<
                System.out.println(n);
                // >>>
            }

            void overloaded(long n) {}
            void harmless(String text) {}

            void others(StringBuilder builder) {
                overloaded(1);
                wider(1);
                outside(1);
                abs(1);
                harmless("");
                builder.append(1);
            }
        }
    }
"""


@pytest.mark.parametrize(
    "name",
    [
        "run",
        "inherited",
        "overloaded",
        "wider",
        "outside",
        "abs",
        "readResolve",
        "class",
        "lambda$run$0",
    ],
)
def test_a_chosen_name_that_would_change_something_is_refused(name, extract_marked, write):
    with pytest.raises(RefusalError, match=rf"\b{re.escape(name)}\b"):
        extract_marked(write("Outer.java", SOURCE), name)


@pytest.mark.parametrize("name", ["harmless", "append"])
def test_a_chosen_name_may_be_in_use_where_that_changes_nothing(name, extract_marked, write):
    assert f" void {name}(int n)" in extract_marked(write("Outer.java", SOURCE), name)


def test_a_suggested_name_gives_way(extract_marked, write):
    write("Base.java", "class Base { void show(int count) {} }")
    subject = "class C extends Base { void run(int count) {\n// <<<\nassert count > 0;\n// >>>\n} }"
    assert "showForCount(count);" in extract_marked(
        write("C.java", subject), "show", suggested=True
    )


def test_a_java_8_interface_gets_a_default_method_that_nothing_overrides(extract_marked, write):
    path = write("I.java", "interface I { default void f() {\n// <<<\nhashCode();\n// >>>\n} }")
    write("Impl.java", "class Impl implements I { public void taken() {} }")
    assert "default void piece()" in extract_marked(path)
    with pytest.raises(RefusalError, match=r"occurs in Impl\.java"):
        extract_marked(path, "taken")
    write("Newer.java", "record Newer() {}")
    assert "private void piece()" in extract_marked(path)
