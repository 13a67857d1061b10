from dataclasses import replace

from cleave.analysis.spans.duplicates import duplicates
from cleave.analysis.spans.selection import span_of_lines
from cleave.java.outline import parse
from cleave.models.acceptance import of_runs
from cleave.planning.plans import plan
from cleave.planning.prices import accepted_spans
from cleave.planning.review import Detail, review
from cleave.planning.simplifying import simplification
from cleave.planning.suggestions import weighed_spans
from cleave.project.settings import Settings
from cleave.refactorings.rewrites import rewrites_of


def nest(number):
    return f"""
        for (String item : items) {{
            if (item.length() > {number}) {{
                if (item.startsWith("{number}")) {{
                    log(item);
                }} else {{
                    skip(item);
                }}
            }}
        }}"""


def plan_for(body, settings=Settings(), refused=(), header="void f(List<String> items)"):  # noqa: B008
    file = parse(f"class C {{\n{header} {{{body}\n}}\n}}")
    (advice,) = review(file, settings, Detail(top=0)).advice
    return plan(advice, settings, refused, is_thorough=True)


def test_a_plan_uses_few_cuts_with_distinct_names():
    planned = plan_for("".join(map(nest, range(4))))
    assert (planned.obstacle, planned.complexity <= 15) == ("", True)
    assert 1 <= len(planned.proposals) <= 2
    assert len({cut.names[0] for cut in planned.proposals}) == len(planned.proposals)


def test_a_piece_that_is_too_complex_is_cut_again():
    settings = Settings()
    settings = replace(settings, thresholds=settings.thresholds.updated({"cognitive": 3}))
    planned = plan_for(f"\nwhile (more()) {{\nif (ready()) {{{nest(1)}\n}}\n}}", settings)
    outer, inner = planned.proposals[:2]
    assert planned.complexity <= 3
    assert outer.start <= inner.start < inner.end <= outer.end


def test_a_refused_span_is_done_without():
    body = "".join(map(nest, range(3)))
    first = {cut.offsets for cut in plan_for(body).proposals}
    second = plan_for(body, refused=first)
    assert second.complexity <= 15
    assert first.isdisjoint(cut.offsets for cut in second.proposals)


def test_what_stands_in_the_way_is_named():
    tests = "".join(f"\nif (n == {k}) {{\nreturn n * {k};\n}}" for k in range(9))
    planned = plan_for(
        f"\nfor (;; n--) {{{tests}\nif (n < 0) break;\n}}\nreturn g();", header="int f(int n)"
    )
    assert planned.complexity > 15
    assert "only some of its paths leave by the return on line 5" in planned.obstacle


def test_a_value_that_the_caller_repeats_is_no_gain():
    file = parse("class C { int f(int n) {\nif (n > 0)\nreturn n > 9 ? 1 : 2;\nreturn g(); } }")
    guard = span_of_lines(file, 2, 3)
    assert (guard.shape, guard.gain) == ("guard", 0)


def test_duplicates_may_rename_inputs_but_not_change_meaning():
    file = parse(
        """class C {
        void original(int a) { a += size; use(a); }
        void renamed(int b) { b += size; use(b); }
        void otherType(long a) { a += size; use(a); }
        void shadowed(int a, int size) { a += size; use(a); }
        void readLater(int a) { a += size; use(a); use(a + 1); }
        void caught(int a) { try { a += size; use(a); } finally { use(-a); } }
        class Other { void elsewhere(int a) { a += size; use(a); } }
    }""".replace("original(int a) { ", "original(int a) {\n").replace("use(a); }", "use(a);\n}", 1)
    )
    found = duplicates(file, span_of_lines(file, 3, 3))
    assert [span.method.name for span in found] == ["renamed"]


def test_a_type_that_is_spelt_like_a_variable_is_not_renamed_with_it():
    tests = (f"void {t}s(Object o) {{\nif (o instanceof {t} {t}) use({t});\n}}" for t in "ab")
    file = parse(f"class C {{ {''.join(tests)} }}")
    assert duplicates(file, span_of_lines(file, 2, 2)) == ()


def test_a_cut_that_takes_an_object_only_to_cast_it_counts_for_less():
    code = "if (o instanceof Item) {\nItem item = (Item) o;\nif (item.isDue()) {\nsend(item);\n}\n}"
    [method] = parse(f"class C {{ void f(Object o) {{\n{code}\nlog();\n}} }}").methods
    [weighed] = weighed_spans([method])
    learnt = dict(zip(weighed.spans, of_runs(*weighed), strict=True))
    lowered = [span for span, chance in accepted_spans(method, weighed) if chance < learnt[span]]
    assert [(span.first_line, span.last_line) for span in lowered] == [(3, 6)]


def test_rewrites_that_take_in_the_same_statement_are_not_made_together():
    guards = "".join(f"\nif ({name}()) {{\nreturn;\n}}" for name in ("isOld", "isEmpty", "isDone"))
    [method] = parse(f"class C {{\nvoid f() {{{guards}\nwork();\n}}\n}}").methods
    [merge] = simplification(rewrites_of(method))
    assert (merge.kind, merge.lines(method.source)) == ("merge-arms", (3, 11))
