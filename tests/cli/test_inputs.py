"""Files as people have them, and files that nobody should have."""

import os

import pytest

from tests.cli.workspace import INVOICE, branchy, java

ACCENTED = INVOICE.replace("INVOICE", "FACTURE éà €")
FORMS = {
    "crlf": ACCENTED.replace("\n", "\r\n").encode(),
    "cr": ACCENTED.replace("\n", "\r").encode(),
    "mixed": ACCENTED.replace(";\n", ";\r\n").replace("{\n", "{\r").encode(),
    "bom": ACCENTED.encode("utf-8-sig"),
    "windows-1252": ACCENTED.encode("cp1252"),
    "tabs": ACCENTED.replace("    ", "\t").encode(),
    "form feeds": ACCENTED.replace("\n\n", "\n\f\n").encode(),
    "no final newline": ACCENTED.rstrip().encode(),
}


def in_method(code):
    return java(f"    int big(int n) {{\n{code}\n    }}\n")


@pytest.mark.parametrize("form", FORMS)
def test_the_form_of_a_file_does_not_change_the_advice(workspace, form):
    workspace.write("clean/Invoice.java", ACCENTED)
    workspace.write("née ici/Invoice.java", FORMS[form])
    assert workspace.check("née ici").methods == workspace.check("clean").methods != []
    clean = workspace.cleave("check", "clean").out.splitlines()
    assert len(workspace.cleave("check", "née ici").out.splitlines()) == len(clean)


@pytest.mark.parametrize(
    ("content", "reason"),
    [
        (bytes(range(256)) * 9, "binary"),
        (INVOICE.encode("utf-16"), "UTF-16"),
        (b"// filler\n" * 1_100_000, "limit of 10 MB"),
    ],
    ids=["binary", "utf-16", "huge"],
)
def test_a_file_that_is_no_source_is_an_error_of_its_own(workspace, content, reason):
    workspace.write("Bad.java", content)
    workspace.write("Shop.java", java(branchy()))
    outcome = workspace.check()
    assert outcome.status == 2
    assert reason in outcome.json["files"][0]["problems"][0]["message"]
    assert outcome.err.startswith("error: Bad.java: ")
    assert [method["name"] for method in outcome.methods] == ["work"]


@pytest.mark.posix
def test_a_pipe_in_place_of_a_baseline_or_gitignore_does_not_block(workspace):
    workspace.write("Shop.java", java(branchy()))
    workspace.write("cleave.toml", 'baseline = "accepted"')
    for name in ("accepted", ".gitignore"):
        os.mkfifo(workspace.root / name)
    outcome = workspace.check()
    assert (outcome.status, "not a regular file" in outcome.err) == (2, True)


@pytest.mark.posix
def test_links_and_pipes_neither_loop_nor_block(workspace):
    workspace.write("src/Shop.java", java(branchy()))
    (workspace.root / "src/loop").symlink_to(workspace.root)
    (workspace.root / "src/Self.java").symlink_to("Self.java")
    (workspace.root / "src/Gone.java").symlink_to("nowhere")
    os.mkfifo(workspace.root / "src/Pipe.java")
    outcome = workspace.check()
    assert outcome.status == 2
    assert [line.split(": ")[1] for line in outcome.err.splitlines()] == [
        f"src/{name}.java" for name in ("Gone", "Pipe", "Self")
    ]
    assert [method["name"] for method in outcome.methods] == ["work"]


def test_a_half_typed_method_leaves_its_neighbours_their_advice(workspace):
    workspace.write("Shop.java", java("    void typing() { int x = ; }\n", branchy()))
    outcome = workspace.check()
    assert outcome.status == 2
    assert outcome.err == "error: Shop.java:2: syntax error: typing is skipped\n"
    assert [method["name"] for method in outcome.methods] == ["work"]


@pytest.mark.parametrize(
    "code",
    [
        "if (n > 0) {\n" * 5000 + "}" * 5000,
        "n += step(n);\n" * 20_000,
        "return " + "n + " * 100_000 + "1;",
    ],
    ids=["nested blocks", "statements", "terms"],
)
def test_an_enormous_method_gets_advice_or_is_told_the_limit(workspace, code):
    workspace.write("Big.java", in_method(code))
    outcome = workspace.cleave("suggest", "Big.java", "--format=json")
    assert outcome.status == 0
    assert outcome.methods or "limit" in outcome.err


def test_an_internal_error_is_reported_and_spares_the_other_files(workspace, monkeypatch):
    from cleave.workspace import checking

    def review(subjects, detail, real=checking.review_together):
        return 1 / 0 if "Bad" in subjects[0].file.source.text else real(subjects, detail)

    monkeypatch.setattr(checking, "review_together", review)
    workspace.write("Bad.java", java(name="Bad"))
    workspace.write("Shop.java", java(branchy()))
    outcome = workspace.check()
    assert (outcome.status, len(outcome.methods)) == (2, 1)
    assert "Bad.java: internal error" in outcome.err
