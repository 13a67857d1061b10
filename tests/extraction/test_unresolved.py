"""Errors elsewhere do not keep the compiler from checking a span whose own types it knows."""

import pytest

from cleave.refusals import RefusalError

SOURCE = """
    import absent.Client;
    import absent.Service;

    @Service
    class C {
        private Client client = Client.create();

        int f(Client other, int n) throws Exception {
            var reply = other.call();
            %s
        }
    }
"""


def source(before, span, after="return 0;"):
    return SOURCE % f"{before}\n// <<<\n{span}\n// >>>\n{after}"


def test_other_spans_are_extracted_with_their_exceptions(extract_marked, write):
    text = extract_marked(write("C.java", source("", "Thread.sleep(n);")))
    assert "private static void piece(int n) throws InterruptedException {" in text


def test_a_half_typed_neighbour_does_not_matter(extract_marked, write):
    text = source("", "Thread.sleep(n);", "return 0; }\nvoid typing() { client.call(1 +); ")
    assert "throws InterruptedException {" in extract_marked(write("C.java", text))


def test_a_span_with_an_error_of_its_own_is_refused(extract_marked, write):
    with pytest.raises(RefusalError, match=r"does not compile as it is \(Type mismatch"):
        extract_marked(write("C.java", 'class C { void f() {\n// <<<\nint n = "";\n// >>>\n} }'))


def test_the_compiler_catches_what_the_analysis_cannot_see(extract_marked, write):
    """Only types tell that `e` can be no wider than what the method declares."""
    text = """
        class C {
            void f() throws java.io.EOFException {
                try {
                    throw new java.io.EOFException();
                } catch (java.io.IOException e) {
                    // <<<
                    if (e.getCause() == null) throw e;
                    // >>>
                }
            }
        }"""
    with pytest.raises(RefusalError, match="--classpath"):
        extract_marked(write("C.java", text.replace("try {", "absent.Log.info(); try {")))
    with pytest.raises(RefusalError, match="would not compile"):
        extract_marked(write("C.java", text))


def test_siblings_are_seen_as_they_are_now(extract_marked, write):
    subject = "package p;\nclass C { void f() throws Exception {\n// <<<\n%s.call();\n// >>>\n} }"
    write("p/A.java", "package p; class A { static void call() {} }")
    assert "piece() {" in extract_marked(write("p/C.java", subject % "A"))
    write("p/A.java", "package p; class A { static void call() throws Exception {} }")
    assert "piece() throws Exception {" in extract_marked(write("p/C.java", subject % "A"))
    write("q/B.java", "package q; public class B { public static void call() {} }")
    assert "piece() {" in extract_marked(write("p/C.java", subject % "q.B"))
    write("p/D.java", "package p;\nclass D {}\nclass Secondary { static void call() {} }")
    assert "piece() {" in extract_marked(write("p/C.java", subject % "Secondary"))


def test_sources_of_the_jdk_itself_need_no_flags(extract_marked, write):
    text = """
        package java.util;
        class Extra {
            int f(ArrayList<String> list) {
                // <<<
                int room = list.elementData.length - list.size();
                // >>>
                return room;
            }
        }"""
    assert "piece(list)" in extract_marked(write("some/java/util/Extra.java", text))
