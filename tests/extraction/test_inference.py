"""Types that the code leaves to the compiler are written exactly, or the span is refused."""

import pytest

from cleave.refusals import RefusalError

SOURCE = """
    import java.util.*;
    import java.util.function.*;
    import java.util.stream.*;

    class C<T> {
        interface Box<N extends Number> { void each(Consumer<N> action); }
        int size;
        void show(Object o) {}
        void show(Number n) {}

        void f(double scale, Map<String, ?> map, List<T> items, Box<?> box,
                Box<? extends Comparable<?>> narrow) throws java.io.IOException {
            %s
        }
    }
"""


@pytest.fixture
def extract(extract_marked, write):
    def extract(body):
        marked = body.replace("«", "\n// <<<\n").replace("»", "\n// >>>\n")
        return " ".join(extract_marked(write("C.java", SOURCE % marked)).split())

    return extract


@pytest.mark.parametrize(
    ("body", "header"),
    [
        (
            "IntStream.of(5).mapToDouble(i -> { «int half; half = i / 2; return half * scale;» });",
            "static double piece(double scale, int i)",
        ),
        ("map.forEach((k, v) -> { «System.out.println(v);» });", "static void piece(Object v)"),
        ("items.forEach(item -> { «assert item != null;» });", "static <T> void piece(T item)"),
        ("items.forEach(item -> { «size++;» });", "private void piece()"),
        (
            "items.stream().map(i -> { «if (i == null) return null; return 1;» });",
            "Integer piece(T i)",
        ),
        (
            "«try { System.in.read(); } catch (java.io.IOException | Error e) { throw e; }»",
            "piece() throws java.io.IOException",
        ),
        ("new Thread() { public void run() { «show(scale);» } };", "private void piece()"),
    ],
)
def test_written_exactly(body, header, extract):
    assert header in extract(body)


@pytest.mark.parametrize(
    "body",
    [
        'var mixed = scale > 0 ? 1 : "one"; «show(mixed);»',
        "box.each(n -> { «show(n);» });",
        "narrow.each(n -> { «show(n);» });",
        'items.stream().map(i -> { «if (i == null) return ""; return new StringBuilder();» });',
        'items.stream().map(i -> { if (i == null) return 1; «show(i); return "";» });',
    ],
)
def test_never_approximated(body, extract):
    with pytest.raises(RefusalError, match=r"be written|another declaration"):
        extract(body)
