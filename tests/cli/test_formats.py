"""The formats of code hosts."""

from urllib.parse import unquote

import pytest

from cleave.workspace.wording import command_line
from tests.cli.workspace import INVOICE, branchy, java

AWKWARD = "a b,c:%0A\n::error::é#/Shop.java"


def sarif_run(workspace):
    log = workspace.cleave("check", "--format=sarif").json
    assert log["version"] == "2.1.0"
    [run] = log["runs"]
    return run


def test_sarif_marks_the_name_and_relates_the_suggested_spans(workspace):
    workspace.write("src/Invoice.java", INVOICE.replace("public void print", "/*😀*/ void print"))
    run = sarif_run(workspace)
    [result] = [each for each in run["results"] if each["ruleId"] == "complex-method"]
    assert run["tool"]["driver"]["rules"][result["ruleIndex"]]["id"] == "complex-method"
    assert result["locations"][0]["physicalLocation"] == {
        "artifactLocation": {"uri": "src/Invoice.java", "uriBaseId": "%SRCROOT%"},
        "region": {"startLine": 11, "startColumn": 17, "endColumn": 22},
    }
    [best] = workspace.check().methods[0]["suggestions"]
    region = result["relatedLocations"][0]["physicalLocation"]["region"]
    assert region == {"startLine": best["first_line"], "endLine": best["last_line"]}
    for related in result["relatedLocations"]:
        assert f"]({related['id']})" in result["message"]["text"]


def test_sarif_fingerprints_outlast_edits_and_tell_overloads_apart(workspace):
    def fingerprints():
        return [
            each["partialFingerprints"]["primaryLocationLineHash"]
            for each in sarif_run(workspace)["results"]
        ]

    workspace.write("Shop.java", java(branchy(), branchy(parameters="long n")))
    before = fingerprints()
    workspace.write("Shop.java", java("\n\n", branchy(parameters="long n"), branchy(branches=18)))
    assert before[0] != before[1]
    assert fingerprints() == before[::-1]


@pytest.mark.posix
def test_sarif_encodes_paths_and_tells_of_unread_files(workspace):
    workspace.write(AWKWARD, java(branchy()))
    workspace.write("Binary.java", b"\0")
    run = sarif_run(workspace)
    uri = run["results"][0]["locations"][0]["physicalLocation"]["artifactLocation"]["uri"]
    assert unquote(uri) == AWKWARD
    assert not set(uri) & set(" :#\n")
    [invocation] = run["invocations"]
    assert not invocation["executionSuccessful"]
    assert "binary" in invocation["toolExecutionNotifications"][0]["message"]["text"]


@pytest.mark.posix
def test_a_path_cannot_start_a_workflow_command(workspace):
    workspace.write(AWKWARD, java(branchy()))
    annotation, _summary = workspace.cleave("check", "--format=github").out.splitlines()
    assert annotation.startswith(
        "::warning file=a b%2Cc%3A%250A%0A%3A%3Aerror%3A%3Aé#/Shop.java,line=2,col=10,"
    )
    assert "::`work` has cognitive complexity 16" in annotation


def test_length_alone_is_only_a_notice(workspace):
    workspace.write("Shop.java", java(branchy(branches=5)))
    assert workspace.cleave("check", "--format=github", "--max-lines=3").out.startswith("::notice ")


def test_github_gets_the_worst_methods_first(workspace):
    workspace.write("A.java", java(branchy("lengthy", 12), branchy("mild", 16)))
    workspace.write("B.java", java(branchy("worst", 30)))
    *annotations, _ = workspace.cleave("check", "--format=github", "--max-lines=9").out.splitlines()
    assert [each.split("`")[1] for each in annotations] == ["worst", "mild", "lengthy"]


def test_commands_are_quoted_for_windows_there(monkeypatch):
    words = "cleave", "fix", "src\\R&D shop\\A.java:3", "src\\B.java"
    monkeypatch.setattr("sys.platform", "win32")
    assert command_line(*words) == 'cleave fix "src\\R&D shop\\A.java:3" src\\B.java'


def test_hosts_get_paths_from_the_root_of_the_repository(workspace, monkeypatch):
    workspace.write("backend/Shop.java", java(branchy()))
    workspace.commit()
    monkeypatch.chdir("backend")
    [issue] = workspace.cleave("check", "--format=gitlab").json
    assert issue["location"] == {"path": "backend/Shop.java", "lines": {"begin": 2}}
    assert issue["check_name"] == "complex-method"
    assert "file=backend/Shop.java," in workspace.cleave("check", "--format=github").out


def test_no_findings_is_still_a_document(workspace):
    assert workspace.cleave("check", "--format=gitlab").json == []
    assert sarif_run(workspace)["results"] == []
    assert workspace.check().json == {"version": 1, "files": []}
