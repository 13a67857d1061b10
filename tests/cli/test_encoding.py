import pytest

from tests.cli.workspace import branchy, java


def japanese(branches=16):
    """In Shift-JIS, the last byte of the string is that of a backslash."""
    method = branchy(branches=branches).replace("{\n", '{\n        print("集計表");\n', 1)
    return java(method).encode("shift_jis")


@pytest.mark.parametrize("name", ["Shift_JIS", "MS932", "Windows-31J"])
def test_the_flag_names_the_encoding(workspace, name):
    workspace.write("Shop.java", japanese())
    outcome = workspace.cleave("check", "--encoding", name)
    assert (outcome.status, outcome.err) == (1, "")


def test_every_command_reads_the_setting(workspace):
    workspace.write("cleave.toml", '[[overrides]]\npaths = ["jp/"]\nencoding = "Shift_JIS"')
    workspace.write("jp/Shop.java", japanese())
    assert workspace.flagged() == ["work"]
    assert "Shop.work" in workspace.cleave("suggest", "jp").out
    assert "work(int n)" in workspace.cleave("search", "print steps").out
    workspace.cleave("report", "-o", "page.html")
    assert "集計表" in (workspace.root / "page.html").read_text("utf-8")


def test_an_earlier_revision_is_read_in_it_too(workspace):
    workspace.write("Shop.java", japanese())
    workspace.commit()
    workspace.write("Shop.java", japanese(18))
    [method] = workspace.check("--since=HEAD", "--encoding=Shift_JIS").methods
    assert method["since"]["changes"]["cognitive"] == 2


@pytest.mark.parametrize(
    "value", ['"klingon"', '""', "8", '"utf-16"', '"hex"', '"unicode_escape"', '"iso2022_jp"']
)
def test_an_unusable_encoding_is_an_error(workspace, value):
    workspace.write("Shop.java", java())
    workspace.write("cleave.toml", f"encoding = {value}")
    outcome = workspace.cleave("check")
    assert outcome.status == 2
    assert 'cleave.toml: "encoding" must be an encoding that extends ASCII' in outcome.err
