from dataclasses import replace

import pytest

from cleave.java.outline import parse
from cleave.planning.review import Detail, assess
from cleave.planning.suggestions import WEAK_BELOW
from cleave.project.settings import Settings
from cleave.workspace.advising import detached
from tests.lsp.editor import LEDGER

WEAK = WEAK_BELOW / 2


@pytest.mark.parametrize(
    ("confidences", "is_flagged", "shown"),
    [((0.9, WEAK_BELOW, WEAK), True, 2), ((WEAK,) * 3, True, 1), ((WEAK,) * 3, False, 0)],
)
def test_weak_suggestions_are_hidden_unless_a_finding_has_no_other(confidences, is_flagged, shown):
    [advice], _ = assess(parse(LEDGER).methods, Settings(), Detail())
    weighed = zip(advice.suggestions, confidences, strict=True)
    advice = replace(
        advice,
        findings=advice.findings if is_flagged else (),
        suggestions=tuple(replace(each, confidence=confidence) for each, confidence in weighed),
    )
    assert len(detached(advice, is_brief=False).suggestions) == shown
