"""`check` never passes code that it did not analyse."""

import pytest

from tests.cli.workspace import branchy, java

BROKEN = "    void typing() { int x = ; }\n"
TOO_DEEP = "    void deep(int n) {\n" + "if (n > 0) {\n" * 5000 + "}" * 5001 + "\n"


def shift_jis(statement, end=""):
    method = branchy().replace("{\n", f"{{\n{statement}\n", 1).replace("    }\n", f"{end}\n}}\n")
    return java(method).encode("shift_jis")


UNREAD = {
    "syntax": (java(BROKEN), "syntax error"),
    "truncated": (java(branchy())[:200], "syntax error"),
    "limit": (java(TOO_DEEP), "limit"),
    "binary": (b"\0", "binary"),
    "encoding": (shift_jis('print("集計表");'), "--encoding"),
    "hidden in a string": (shift_jis('print("表");', '// ");'), "--encoding"),
}


@pytest.mark.parametrize("kind", UNREAD)
def test_unread_code_is_an_error_after_the_rest_is_checked(workspace, kind):
    content, cause = UNREAD[kind]
    workspace.write("Bad.java", content)
    workspace.write("Shop.java", java(branchy("other")))
    outcome = workspace.cleave("check")
    assert outcome.status == 2
    assert outcome.err.startswith("error: Bad.java")
    assert cause in outcome.err
    assert "Shop.other" in outcome.out
    assert "1 file could" in outcome.out


@pytest.mark.parametrize("form", ["json", "sarif", "github", "gitlab"])
def test_every_format_tells_of_it(workspace, form):
    workspace.write("Shop.java", java(BROKEN, branchy()))
    outcome = workspace.cleave("check", f"--format={form}")
    assert outcome.status == 2
    assert "typing is skipped" in outcome.out
    assert "cognitive complexity 16" in outcome.out
    assert form == "github" or outcome.json


def test_a_legacy_byte_before_an_escape_is_no_error(workspace):
    workspace.write("Shop.java", java('void f() { print("\\"café\\"\\n"); }').encode("cp1252"))
    assert workspace.cleave("check").status == 0


def test_since_minds_it_only_in_changed_files(workspace):
    workspace.write("Old.java", java(BROKEN))
    workspace.write("Shop.java", java(branchy(branches=1)))
    workspace.commit()
    workspace.write("Shop.java", java(branchy(branches=2)))
    assert workspace.cleave("check", "--since=HEAD").status == 0
    workspace.write("Shop.java", java(branchy(branches=1), BROKEN))
    assert workspace.cleave("check", "--since=HEAD").status == 2


def test_a_baseline_neither_accepts_it_nor_forgets_what_it_hides(workspace):
    workspace.write("Shop.java", java(branchy()))
    workspace.cleave("check", "--write-baseline=accepted")
    before = (workspace.root / "accepted").read_text()
    for content in (java(branchy().replace("step(3)", "step(3")), b"\0"):
        workspace.write("Shop.java", content)
        assert workspace.cleave("check", "--write-baseline=accepted").status == 2
        assert (workspace.root / "accepted").read_text() == before
        assert workspace.cleave("check", "--baseline=accepted").status == 2


def test_what_is_excluded_or_wholly_suppressed_is_no_error(workspace):
    workspace.write("cleave.toml", 'exclude = ["templates/"]')
    workspace.write("templates/Shop.java", java(BROKEN))
    workspace.write("Shop.java", java("    // cleave:ignore\n", TOO_DEEP))
    assert workspace.cleave("check").status == 0
    workspace.write("Shop.java", java("    // cleave:ignore long-method\n", TOO_DEEP))
    assert workspace.cleave("check").status == 2
