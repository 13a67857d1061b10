"""Intents and Intent Complexity, from vectors that the tests choose."""

import numpy as np
import pytest

from cleave.analysis.steps import steps_of
from cleave.java.outline import parse
from cleave.models.intents import APART, Encoding
from cleave.rules.intents import structure_of


def method_of(body):
    """The body starts on line 1."""
    return parse(f"class Host {{ void run() {{ {body} }} }}").methods[0]


def structure(places):
    """Of a method with one statement every two lines, each at its place on a number line."""
    method = method_of("step(\n);\n" * len(places))
    vectors = np.array([[place * APART] for place in places], np.float32)
    return structure_of(method, Encoding(list(method.body.statements()), vectors, 0.0))


def runs(found):
    return [[(s[0].last_line // 2, s[-1].last_line // 2) for s in part] for part in found.parts]


def test_close_statements_are_one_intent():
    found = structure([0, 0.1, 0.2, 0.1, 0])
    assert runs(found) == [[(1, 5)]]
    assert (found.complexity, found.separation) == (0, 0)


def test_complexity_is_the_largest_hausdorff_distance():
    found = structure([0, 0, 0, 0.2, 2, 2, 2, 2, 5, 5, 5, 5.4])
    assert runs(found) == [[(1, 4)], [(5, 8)], [(9, 12)]]
    assert found.complexity == pytest.approx((5.4 - 0.2) * APART, abs=0.01)


def test_an_intent_may_be_taken_up_again():
    assert runs(structure([0] * 4 + [3] * 4 + [0] * 2)) == [[(1, 4), (9, 10)], [(5, 8)]]


def test_a_stray_statement_counts_for_complexity_but_gets_no_name():
    found = structure([0, 0, 0, 0, 4])
    assert runs(found) == [[(1, 4)]]
    assert found.complexity == pytest.approx(4 * APART, abs=0.01)


def test_separation_grows_with_the_distance_between_parts():
    assert 0 < structure([0] * 4 + [2] * 4).separation < structure([0] * 4 + [3] * 4).separation


def test_a_frame_gives_way_to_the_steps_in_it():
    method = method_of("open();\ntry {\na();\nif (b) {\nc();\n}\nd();\n} finally {\ne();\n}")
    assert [step.statement.first_line for step in steps_of(method)] == [1, 3, 4, 7, 9]


def test_handling_a_failure_is_no_intent_of_its_own():
    work = "step(\n);\n" * 4
    method = method_of(f"try {{ {work} }} catch (Error e) {{ {work} }}")
    vectors = np.array([[0]] * 5 + [[3 * APART]] * 4, np.float32)
    found = structure_of(method, Encoding(list(method.body.statements()), vectors, 0.0))
    assert runs(found) == [[(1, 4)]]
