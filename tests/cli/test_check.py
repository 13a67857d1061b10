import json
import shlex
import subprocess
import sys

import pytest

from tests.cli.workspace import INVOICE, ROOT, branchy, java


def test_status_tells_clean_from_findings_from_error(workspace):
    workspace.write("Clean.java", java(branchy(branches=15)))
    workspace.write("Shop.java", java(branchy(branches=16)))
    statuses = [
        workspace.cleave("check", f"{name}.java").status for name in ("Clean", "Shop", "No")
    ]
    assert statuses == [0, 1, 2]


def test_json_keeps_its_contract(workspace):
    workspace.write("src/Invoice.java", INVOICE)
    report = workspace.check("src").json
    [file] = report["files"]
    [method] = file["methods"]
    assert (report["version"], file["path"], file["problems"]) == (1, "src/Invoice.java", [])
    assert (method["name"], method["first_line"], method["last_line"]) == ("print", 11, 56)
    assert method["metrics"]["cognitive"] == 17
    assert method["metrics"].keys() == {
        *("lines", "cyclomatic", "cognitive", "halstead_volume"),
        *("maintainability_index", "intent_complexity"),
    }
    assert "complex-method" in [finding["rule"] for finding in method["findings"]]
    assert {tuple(intent) for intent in method["intents"]} == {("name", "lines")}
    [suggestion] = method["suggestions"]
    assert 11 < suggestion["first_line"] <= suggestion["last_line"] < 56
    assert suggestion["name"].isidentifier()
    assert 0 < suggestion["confidence"] <= 1


def test_the_manual_shows_real_json(workspace):
    manual = (ROOT / "docs/commands.md").read_text("utf-8")
    sample = manual.split("## JSON")[1].split("```json")[1].split("```")[0]
    [shown] = json.loads(sample)["files"][0]["methods"]
    workspace.write("src/Invoice.java", INVOICE)
    [real] = workspace.check().methods
    assert shown.pop("findings")[0]["rule"] in [each["rule"] for each in real.pop("findings")]
    assert shown.pop("intents")[0] in real.pop("intents")
    [cut], [real_cut] = shown.pop("suggestions"), real.pop("suggestions")
    assert cut == {**real_cut, "confidence": pytest.approx(real_cut["confidence"], abs=0.01)}
    assert shown == real


def test_text_shows_the_code_and_a_command_that_a_shell_reads_back(workspace):
    workspace.write("it's here/Invoice.java", INVOICE)
    [best] = workspace.check().methods[0]["suggestions"]
    lines = workspace.cleave("check").out.splitlines()
    assert lines[0] == "it's here/Invoice.java:11:17: Invoice.print"
    first = INVOICE.splitlines()[best["first_line"] - 1].strip()
    assert any(line.endswith(f"{best['first_line']} │ {first}") for line in lines)
    [command] = [shlex.split(line)[1:] for line in lines if line.startswith("  $ ")]
    selection = f"it's here/Invoice.java:{best['first_line']}-{best['last_line']}"
    assert command == ["cleave", "extract", selection, "--name", best["name"]]
    assert lines[-1] == "Flagged 1 of 2 methods in 1 file."


@pytest.mark.posix
def test_colour_leaves_text_as_text(workspace, monkeypatch):
    workspace.write("[bold]\x1b[2J.java", java(branchy()))
    monkeypatch.setenv("FORCE_COLOR", "1")
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert "\x1b[36m[bold]\ufffd[2J.java" in workspace.cleave("check").out


@pytest.mark.parametrize(
    ("given", "shown"), [(".", "a/A.java"), ("a/", "a/A.java"), ("./a", "./a/A.java")]
)
def test_path_is_the_given_folder_joined_with_the_rest(workspace, given, shown):
    workspace.write("a/A.java", java())
    assert workspace.checked_files(given) == [shown]


def test_flags_may_stand_between_paths_and_paths_may_look_like_flags(workspace):
    for name in ("A.java", "B.java", "-C.java"):
        workspace.write(name, java())
    assert workspace.checked_files("A.java", "--jobs=1", "B.java") == ["A.java", "B.java"]
    assert workspace.checked_files("--", "-C.java") == ["-C.java"]


def test_a_file_named_twice_is_checked_once(workspace):
    workspace.write("a/A.java", java())
    assert workspace.checked_files("a", "a/A.java", ".") == ["a/A.java"]


def test_workers_give_the_same_result_in_the_same_order(workspace):
    for number in range(132):
        workspace.write(f"S{number}.java", java(branchy(f"work{number}", 14 + number % 4)))
    command = [sys.executable, "-m", "cleave", "check", "--format=json", "--jobs=2"]
    spread = subprocess.run(command, capture_output=True)
    alone = workspace.check("--jobs=1")
    assert len(alone.methods) == 66
    assert (spread.returncode, spread.stdout) == (1, alone.data)


def test_suggested_commands_keep_the_settings_that_were_given(workspace):
    nested = "void f(int n) {\nif (n > 0) {\nif (n < 9) {\ng();\nh();\n}\n}\ni();\n}\n"
    workspace.write("Shop.java", java(nested))
    output = workspace.cleave("check", "--max-cognitive=2", "--encoding=latin-1").out
    fix, extract = (line for line in output.splitlines() if "$ cleave" in line)
    assert fix.endswith("fix Shop.java:2 --max-cognitive 2 --encoding latin-1")
    assert extract.endswith(" --encoding latin-1")
    assert "--max-cognitive" not in extract


def test_a_closed_pipe_ends_the_run_quietly(workspace):
    workspace.write("Shop.java", java(branchy()))
    command = [sys.executable, "-m", "cleave", "check"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        process.stdout.close()
        assert process.stderr.read() == b""
    assert process.returncode == 141


def test_check_imports_nothing_that_only_other_commands_need(workspace):
    workspace.write("Shop.java", java(branchy()))
    command = [sys.executable, "-X", "importtime", "-m", "cleave", "check"]
    timings = subprocess.run(command, capture_output=True, text=True).stderr.splitlines()
    imported = {line.rpartition("|")[2].strip() for line in timings}
    assert "tree_sitter" in imported
    assert not imported & {"rich", "pygls", "cleave.jdt.engine", "torch"}


def test_no_command_shows_the_help(workspace):
    outcome = workspace.cleave()
    assert outcome.status == 2
    assert "suggest" in outcome.err
    assert workspace.cleave("--version").out.startswith("cleave 0.")
