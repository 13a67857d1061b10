from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from cleave.analysis.metrics import measure
from cleave.java.outline import parse
from cleave.models import lexicon
from cleave.models.intents import encode, features
from cleave.planning.prices import good_cuts
from cleave.planning.review import Detail, review
from cleave.planning.suggestions import weighed_spans
from cleave.project.settings import Settings
from cleave.rules.intents import named_intents, structures_of
from cleave.rules.model import Intent
from cleave.rules.tangled_method import tangled_finding
from cleave.rules.tangles import is_tangled, is_worth_telling

CODE = Path(__file__).with_name("Report.java").read_text()
PUBLISH, SORT = parse(CODE).methods


def test_a_statement_is_folded_without_those_nested_in_it():
    rows = features.fold(PUBLISH).rows
    words = ("long revenue", "for order orders", "if order is cancelled")
    for row, own in zip(rows, words, strict=False):
        assert [n for n in row[features.WORDS] if n] == list(map(lexicon.number_of, own.split()))
    assert rows[:4, features.END].tolist() == [1, 8, 4, 4]
    assert rows[:4, features.DEPTH].tolist() == [0, 0, 1, 2]
    assert rows[0, features.WRITTEN] == rows[7, features.WRITTEN] != rows[4, features.WRITTEN]


@pytest.mark.parametrize("line_end", ["\r\n", "\r"])
def test_line_ends_do_not_matter(line_end):
    other = parse(CODE.replace("\n", line_end)).methods[0]
    assert np.array_equal(features.fold(other).rows, features.fold(PUBLISH).rows)


def test_a_method_is_encoded_alike_in_any_company():
    (alone,), (_, together) = encode([SORT]), encode([PUBLISH, SORT])
    assert np.allclose(alone.vectors, together.vectors, atol=1e-3)
    assert alone.split_odds == pytest.approx(together.split_odds, abs=1e-3)


def test_three_jobs_are_three_intents():
    publish, sort = structures_of([PUBLISH, SORT])
    (intents,) = named_intents([publish])
    assert [intent.lines for intent in intents] == [((3, 13),), ((15, 22),), ((24, 33),)]
    assert len(sort.parts) < 2
    assert publish.complexity > sort.complexity


def test_only_the_method_of_three_jobs_is_tangled():
    (advice,) = review(parse(CODE), Settings(), Detail()).advice
    assert [finding.rule for finding in advice.findings] == ["tangled-method"]
    assert advice.findings[0].message.startswith("`publish` does 3 things: ")


def test_nothing_is_tangled_without_a_good_cut(monkeypatch):
    monkeypatch.setattr("cleave.planning.prices.PARTIAL_FLOOR", 1)
    assert not review(parse(CODE), Settings(), Detail()).advice


def test_a_light_method_with_small_cuts_is_not_worth_a_warning():
    [structure], metrics = structures_of([PUBLISH]), measure(PUBLISH)
    cuts = good_cuts(PUBLISH, weighed_spans([PUBLISH])[0])
    assert is_worth_telling(structure, metrics, cuts)
    assert not is_worth_telling(structure, replace(metrics, halstead_volume=1000), cuts[:1])


@pytest.mark.parametrize(
    ("volume", "separation", "tangled"), [(900, 4.0, False), (1500, 2.0, True), (1500, 1.5, False)]
)
def test_a_tangled_method_has_weight_and_intents_that_lie_apart(volume, separation, tangled):
    structure = replace(structures_of([PUBLISH])[0], separation=separation)
    metrics = replace(measure(PUBLISH), halstead_volume=volume)
    assert is_tangled(structure, metrics, threshold=0) is tangled


def test_the_message_lists_each_stretch_and_stays_short():
    intents = [Intent("sumUp", ((3, 9), (12, 12)), "sumUp")] + [Intent("guess", ((20, 29),))] * 6
    assert tangled_finding(PUBLISH, intents).message == (
        "`publish` does 7 things: sumUp (3–9, 12), "
        + ", ".join(["lines 20–29"] * 4)
        + " and 2 more"
    )


@pytest.mark.parametrize(
    ("comment", "label"),
    [
        ("// Keep the old reports, just in case", '"Keep the old reports"'),
        ("// Keep [these](javascript:alert) <b>reports</b>", ""),
        ("// Keep fewer TODO", ""),
    ],
)
def test_an_intent_is_labelled_by_its_result_or_by_a_plain_comment(comment, label):
    code = CODE.replace("Path backups =", f"{comment}\nPath backups =")
    ((total, backup, _),) = named_intents(structures_of(parse(code).methods[:1]))
    assert (total.label, backup.label) == ("computeRevenue", label)


@pytest.mark.parametrize(
    "body", ["", ";", "{}", "try {} finally {}", "step(n++);\n" * 9_000], ids=len
)
def test_empty_and_huge_methods_have_a_complexity(body):
    (structure,) = structures_of(parse(f"class A {{ void f(int n) {{ {body} }} }}").methods)
    assert np.isfinite(structure.complexity)
    assert len(named_intents([structure])[0]) == len(structure.parts)


def test_a_no_break_space_in_a_comment_is_a_space():
    code = CODE.replace(
        "        Path backups", "        // Move\xa0old files\n        Path backups"
    )
    (intents,) = named_intents(structures_of(parse(code).methods[:1]))
    assert intents[1].label == '"Move old files"'
