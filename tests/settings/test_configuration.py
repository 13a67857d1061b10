import re

import pytest

from tests.cli.workspace import ROOT, branchy, java


@pytest.fixture
def project(workspace):
    workspace.write("src/main/Shop.java", java(branchy("sell", 12)))
    workspace.write("src/test/ShopTest.java", java(branchy("verify", 20)))
    return workspace


def test_thresholds_come_from_the_nearest_file_above(project, monkeypatch):
    project.write("cleave.toml", "[thresholds]\ncognitive = 25")
    project.write("src/main/cleave.toml", "thresholds.cognitive = 10")
    assert project.flagged() == ["sell"]
    monkeypatch.chdir("src/test")
    assert project.flagged() == []


def test_later_overrides_win_and_flags_win_over_all(project):
    project.write(
        "cleave.toml",
        """
        thresholds.cognitive = 10
        [[overrides]]
        paths = ["src/"]
        thresholds.cognitive = 11
        [[overrides]]
        paths = ["*Test.java"]
        thresholds.cognitive = 20
        """,
    )
    assert project.flagged() == ["sell"]
    assert project.flagged("--max-cognitive=19") == ["verify"]


def test_rules_can_be_turned_off(project):
    assert project.flagged("--disable=long-method,complex-method") == []
    project.write("cleave.toml", 'disable = ["complex-method"]')
    assert project.flagged() == []
    assert project.flagged("--disable=") == ["verify"]


def test_a_file_saved_on_windows_reads_the_same(project):
    project.write("cleave.toml", b"\xef\xbb\xbf# caf\xe9\r\nthresholds.cognitive = 10\r\n")
    assert project.flagged() == ["sell", "verify"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("exlude = []", 'unknown setting "exlude"; did you mean "exclude"?'),
        ("cognitive = 9", 'did you mean "thresholds.cognitive"?'),
        ("thresholds.line = 9", 'unknown setting "thresholds.line"'),
        ('thresholds.lines = "9"', '"thresholds.lines" must be a whole number'),
        ("thresholds.lines = true", '"thresholds.lines" must be a whole number'),
        ("thresholds.cognitive = -1", '"thresholds.cognitive" must be a whole number'),
        ("thresholds.tangled = 50", '"thresholds.tangled" must be a number from 0 to 1'),
        ("thresholds.tangled = nan", '"thresholds.tangled" must be a number from 0 to 1'),
        ("thresholds = 3", '"thresholds" must be a table'),
        ('disable = ["long"]', '"disable" must be a list of rules'),
        ('exclude = "gen"', '"exclude" must be a list of strings'),
        ('exclude = ["!"]', '"exclude" must be patterns'),
        ('include = ["{a,b}/"]', '"include" must be patterns'),
        ("exclude = ['src\\gen']", '"exclude" must be patterns with / between folders'),
        ('device = "tpu"', '"device" must be one of auto, cpu, cuda'),
        ("baseline = 1", '"baseline" must be a file name'),
        ("version = 2", "needs a newer Cleave"),
        ('jdtls = "./run.sh"', 'a project may not set "jdtls"'),
        ("trusted = true", 'a project may not set "trusted"'),
        ("[overrides]", "each headed [[overrides]]"),
        ("[[overrides]]\ndisable = []", '[[overrides]] number 1: "paths" is missing'),
        ("[[overrides]]\npaths = []\nexclude = []", 'number 1: unknown setting "exclude"'),
        ("version = ", "Invalid value"),
    ],
)
def test_a_mistake_is_an_error_that_names_the_file_and_the_key(project, text, message):
    path = project.write("cleave.toml", text)
    outcome = project.check()
    assert (outcome.status, outcome.out) == (2, "")
    assert outcome.err.startswith(f"error: {path}: ")
    assert message in outcome.err


def test_the_documented_files_are_valid(project):
    documents = [(ROOT / "docs" / name).read_text() for name in ("settings.md", "teams.md")]
    samples = re.findall(r"```toml\n(.*?)```", "".join(documents), re.DOTALL)
    project.write("cleave-baseline.jsonl", '{"cleave-baseline": 1}')
    assert samples
    for sample in samples:
        project.write("cleave.toml", sample)
        assert project.check().err == ""
