from itertools import combinations

import numpy as np
import pytest

from cleave.java.outline import parse
from cleave.models.pointer.ranking import picks
from cleave.planning.suggestions import best_of, weighed_spans


def suggested(code, top=5, index=0):
    ranked = best_of(weighed_spans(parse(code).methods)[index], top)
    return [((span.first_line, span.last_line), confidence) for span, confidence in ranked]


def method(*statements, header="void run()"):
    return "\n".join(["class A {", header + " {", *statements, "}", "}"])


def test_points_at_the_two_paragraphs(code):
    lines = [span for span, _ in suggested(code, top=3)]
    assert lines[0] == (7, 13)
    assert {(16, 21), (17, 20)} & set(lines)


def test_confidence_falls_and_more_suggestions_only_add(code):
    found = suggested(code, top=10)
    confidences = [confidence for _, confidence in found]
    assert confidences == sorted(confidences, reverse=True)
    assert 0 < confidences[-1] < confidences[0] < 1
    assert suggested(code, top=2) == found[:2]


def test_other_methods_change_nothing(code):
    neighbour = "void other() {\n" + "count += next(count);\n" * 60 + "}"
    crowded = suggested(code.replace("{", "{ " + neighbour, 1), index=1)
    alone = suggested(code)
    assert [(first - 61, last - 61) for (first, last), _ in crowded] == [s for s, _ in alone]
    assert [c for _, c in crowded] == pytest.approx([c for _, c in alone], abs=1e-5)


@pytest.mark.parametrize(
    "statements",
    [[], ["a();"], ["a();", "b();"], ["a(1,", "2);"]],
    ids=["empty", "one line", "the whole body", "one wrapped line"],
)
def test_nothing_trivial_is_suggested(statements):
    assert suggested(method(*statements)) == []


def test_a_wrapped_line_is_not_suggested():
    assert {span for span, _ in suggested(method("a(1,", "2);", "b();", "c();"))} == {
        (3, 5),
        (5, 6),
    }


def test_no_suggestion_needs_more_than_five_parameters():
    header = "void run(int a, int b, int c, int d, int e, int f)"
    code = method("x(a, b, c);", "y(d, e);", "z(f);", "done();", header=header)
    assert {span for span, _ in suggested(code)} == {(3, 4), (4, 5), (4, 6), (5, 6)}


def test_the_first_three_really_differ():
    found = suggested(method(*(f"step{number}();" for number in range(30))), top=3)
    lines = [set(range(first, last + 1)) for (first, last), _ in found]
    assert len(lines) == 3
    assert all(len(a & b) <= 0.8 * len(a | b) for a, b in combinations(lines, 2))


def test_near_misses_pool_their_chances():
    lines = np.array([(10, 20), (10, 21), (40, 50)])
    chances = np.array([0.35, 0.25, 0.4], np.float32)
    assert picks(lines, chances, host_lines=70, top=5) == [
        (0, pytest.approx(0.6)),
        (2, pytest.approx(0.4)),
    ]


def test_every_span_gets_a_chance_even_in_a_huge_method(code):
    huge = method(*(f"table.put({number}, value{number});" for number in range(600)))
    for spans, chances in weighed_spans([parse(huge).methods[0], parse(code).methods[0]]):
        assert 0 < len(spans) == len(chances) <= 5_000
        assert chances.sum() == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize(("leaders", "order"), [([4], [4, 0, 1, 2]), ([1, 2, 3, 4], [1, 2, 3, 0])])
def test_leaders_take_the_first_three_places_as_long_as_they_last(leaders, order):
    lines = np.array([(first, first + 3) for first in range(1, 25, 5)])
    chances = np.array([0.4, 0.3, 0.15, 0.1, 0.05], np.float32)
    assert [pick.choice for pick in picks(lines, chances, 26, 4, leaders)] == order
