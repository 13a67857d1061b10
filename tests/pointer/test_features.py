import numpy as np
import pytest

from cleave.java.outline import parse
from cleave.models.pointer import span_counts, statement_counts, vocabulary
from cleave.models.pointer.choices import choices
from cleave.models.pointer.features import features_of


def described(code):
    spans = choices(parse(code).methods[0])
    return [(span.first_line, span.last_line) for span in spans], features_of(spans)


def test_a_span_is_described_by_its_flow_and_its_names(code):
    lines, features = described(code)
    row = features.span_counts[lines.index((7, 13))]
    found = {name: n for name, n in zip(span_counts.COLUMNS, row.tolist(), strict=True) if n}
    assert found == {
        "lines": 7,
        "lines_before": 5,
        "lines_after": 10,
        "siblings": 2,
        "complexity": 3,
        "declarations": 1,
        "loops": 1,
        "reads_previous": 1,
        "inputs": 1,
        "parameter_inputs": 1,
        "inputs_dying": 1,
        "outputs": 1,
        "outputs_declared": 1,
        "outputs_read_next": 1,
        "outputs_from_first": 1,
        "outputs_from_last": 1,
        "variables_used": 3,
        "variables_private": 1,
        "variables_repeated": 2,
        "variables_earlier": 1,
        "variables_later": 1,
        "variables_next": 1,
        "variables_first": 1,
        "variables_last": 1,
        "names_used": 4,
        "names_private": 3,
        "names_earlier": 1,
    }


def test_a_statement_is_described_by_its_place_and_its_words(code):
    _, features = described(code)
    total = dict(zip(statement_counts.COLUMNS, features.counts[3], strict=True))
    assert (total["blank_before"], total["comments_before"], total["declarations"]) == (1, 1, 1)
    previous, following, parent, end = features.links[4]
    assert (previous, following, parent, end) == (3, 8, 0, 8)
    words = [vocabulary.words()[number] for number in features.symbols[5, 2:] if number]
    assert words[:2] == ["order", "is"]


@pytest.mark.parametrize(
    ("old", "new"), [("\n", "\r\n"), ("\n", "\r"), ("    ", "\t"), ("\n", "  \n"), ("owed", "dû")]
)
def test_a_files_form_changes_nothing(code, old, new):
    lines, features = described(code)
    other_lines, other = described(code.replace(old, new))
    assert other_lines == lines
    assert all(map(np.array_equal, features, other))
