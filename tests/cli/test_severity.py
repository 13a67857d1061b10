"""Which findings fail `check`."""

import pytest

from tests.cli.workspace import INVOICE, branchy, java

LONG = "thresholds.lines = 3\n"


@pytest.mark.parametrize(
    ("settings", "flags", "branches", "status"),
    [
        ("", [], 16, 1),
        (LONG, [], 5, 0),
        ("thresholds.maintainability = 90", [], 5, 1),
        (LONG, ["--fail-on=hint"], 5, 1),
        (LONG, ["--fail-on=info"], 5, 0),
        (LONG + 'fail-on = "hint"', [], 5, 1),
        (LONG + 'fail-on = "hint"', ["--fail-on=warning"], 5, 0),
        (LONG + 'severity.long-method = "warning"', [], 5, 1),
        ('severity.complex-method = "info"', [], 16, 0),
        ('fail-on = "error"', [], 16, 0),
        ('severity.complex-method = "error"', ["--fail-on=error"], 16, 1),
        ('severity.complex-method = "error"', ["--fail-on=never"], 16, 0),
        ('[[overrides]]\npaths = ["Shop.java"]\nfail-on = "never"', [], 16, 0),
        ('[[overrides]]\npaths = ["Shop.java"]\nseverity.complex-method = "hint"', [], 16, 0),
    ],
)
def test_a_finding_shows_and_fails_from_fail_on_up(workspace, settings, flags, branches, status):
    workspace.write("cleave.toml", settings)
    loops = branchy(branches=branches).replace("if (", "while (")
    workspace.write("Shop.java", java(loops))
    outcome = workspace.check(*flags)
    assert (outcome.status, len(outcome.methods)) == (status, 1)


def test_a_tangled_method_is_information(workspace):
    workspace.write("Invoice.java", INVOICE)
    outcome = workspace.cleave("check", "--max-cognitive=30", "--min-tangled=0")
    assert outcome.status == 0
    assert "info     tangled-method" in outcome.out
    assert "none of them fails the check" in outcome.out


def test_every_format_has_the_severity_that_is_set(workspace):
    workspace.write("cleave.toml", 'severity.complex-method = "error"')
    workspace.write("Shop.java", java(branchy()))
    assert "error    complex-method" in workspace.cleave("check").out
    assert workspace.check().methods[0]["findings"][0]["severity"] == "error"
    assert workspace.cleave("check", "--format=github").out.startswith("::error ")
    assert workspace.cleave("check", "--format=gitlab").json[0]["severity"] == "major"
    [run] = workspace.cleave("check", "--format=sarif").json["runs"]
    assert run["results"][0]["level"] == "error"


def test_unread_code_is_an_error_whatever_fails(workspace):
    workspace.write("Shop.java", b"\0")
    assert workspace.check("--fail-on=never").status == 2


@pytest.mark.parametrize(
    ("settings", "told"),
    [
        ('fail-on = "warn"', '"fail-on" must be one of hint, info, warning, error, never'),
        ('fail-on = ["long-method"]', '"fail-on" must be one of'),
        ('severity = "error"', '"severity" must be a table'),
        ('severity.long-method = "never"', '"severity.long-method" must be one of'),
        ('severity.long-methd = "info"', 'did you mean "severity.long-method"?'),
    ],
)
def test_a_wrong_severity_is_an_error(workspace, settings, told):
    workspace.write("cleave.toml", settings)
    workspace.write("Shop.java", java())
    outcome = workspace.check()
    assert outcome.status == 2
    assert told in outcome.err
