"""Plans as data: what `fix` and `extract` print, and what `apply` makes of it."""

import json
import re
import shutil
import subprocess
from pathlib import Path
from typing import get_args

import pytest

from cleave.cli.main import main
from cleave.refusals import Code

EXAMPLE = Path(__file__).parents[2] / "examples/src/main/java/shop"
NESTED = "while (n > 1) {\n" * 6 + "System.out.println(n);\n" + "}\n" * 6


@pytest.fixture
def cleave(shared_engine, tmp_path, monkeypatch, capfd):
    """Runs a command in a copy of the example. Returns its status, output and remarks."""
    shutil.copytree(EXAMPLE, tmp_path / "shop")
    monkeypatch.chdir(tmp_path)
    return lambda *arguments: (main(arguments), *capfd.readouterr())


@pytest.fixture
def planned(cleave):
    return lambda *arguments: json.loads(cleave(*arguments, "--format", "json")[1])


@pytest.fixture
def applied(cleave):
    def apply(plan, *flags):
        Path("plan.json").write_text(json.dumps(plan))
        return cleave("apply", "plan.json", *flags)

    return apply


def two_methods(body=NESTED):
    methods = "".join(f"void {name}(int n) {{\n{body}}}\n" for name in ("first", "second"))
    Path("Two.java").write_text(f"class Two {{\n{methods}}}\n")


def extractions(change):
    return [step for step in change["steps"] if step["kind"] == "extract-method"]


def test_a_plan_as_it_was_printed_does_what_fix_does(cleave, planned, applied):
    plan = planned("fix", "shop")
    [change] = plan["changes"]
    assert (change["path"], change["target"][:14]) == ("shop/Invoice.java", "Invoice.print(")
    assert change["after"]["cognitive"] <= 15 < change["before"]["cognitive"]
    assert applied(plan)[:2] == cleave("fix", "shop")[:2] == (0, change["diff"])


def test_names_can_be_changed_and_steps_deleted(planned, applied, run_java):
    printed, plan = run_java(Path("shop/Main.java")), planned("fix", "shop")
    kept, deleted, *_ = extractions(plan["changes"][0])
    plan["changes"][0]["steps"].remove(deleted)
    kept["name"] = "sumUp"
    assert applied(plan, "--write")[0] == 0
    text = Path("shop/Invoice.java").read_text()
    assert ("sumUp(" in text, deleted["name"] in text) == (True, False)
    assert run_java(Path("shop/Main.java")) == printed


@pytest.mark.parametrize(
    ("name", "reason"),
    [("second", "name-clash"), ("class", "invalid-name"), ("mine", "name-clash")],
)
def test_a_bad_name_costs_only_its_change(name, reason, cleave, planned, applied):
    two_methods()
    plan = planned("extract", "Two.java:4-14", "--name", "mine")
    plan["changes"] += planned("extract", "Two.java:19-29")["changes"]
    plan["changes"][1]["steps"][0]["name"] = name
    status, output, _ = applied(plan, "--write", "--format", "json")
    assert (status, [left["reason"] for left in json.loads(output)["left"]]) == (1, [reason])
    assert Path("Two.java").read_text().count("private") == 1


def test_a_file_that_changed_is_refused(planned, applied):
    plan, path = planned("fix", "shop"), Path("shop/Invoice.java")
    path.write_text(edited := path.read_text() + "\n")
    status, _, remarks = applied(plan, "--write")
    assert (status, "has changed since" in remarks, path.read_text()) == (1, True, edited)


def test_two_changes_of_one_method_are_not_merged_unchecked(planned, applied):
    two_methods()
    plan = planned("extract", "Two.java:5-13", "--name", "one")
    plan["changes"] += planned("extract", "Two.java:7-11", "--name", "other")["changes"]
    status, _, remarks = applied(plan)
    assert (status, "an earlier change has edited first" in remarks) == (1, True)


def test_changes_share_their_imports(planned, applied, run_java):
    body = "var e = java.util.List.of(1).iterator();\nSystem.out.println(e.next());\n"
    main_method = "public static void main(String[] a) { new Two().first(1); }\n"
    two_methods(body)
    Path("Two.java").write_text(Path("Two.java").read_text()[:-2] + main_method + "}\n")
    plan = planned("extract", "Two.java:4", "--name", "one")
    plan["changes"] += planned("extract", "Two.java:8", "--name", "other")["changes"]
    assert all("+import java.util.Iterator;" in change["diff"] for change in plan["changes"])
    assert applied(plan, "--write")[0] == 0
    assert Path("Two.java").read_text().count("import") == 1
    assert run_java(Path("Two.java")) == "1\n"


@pytest.mark.parametrize(
    ("plan", "complaint"),
    [
        ([], "must be a JSON object"),
        ({"version": 2, "changes": []}, "version 2"),
        ({"version": 1, "changes": [{"steps": []}]}, 'change 1: "path" must be a text'),
        (
            {"version": 1, "changes": [{"path": "a", "sha256": "", "steps": [{"kind": "x"}]}]},
            "change 1, step 1: the kind 'x'",
        ),
        ({"version": 1, "changes": [{"path": "a\0", "steps": []}]}, "is not a path"),
        *(
            ({"version": 1, "changes": [{"path": "a", "sha256": "", "steps": [step]}]}, complaint)
            for step, complaint in [
                ({"nmae": "sum"}, 'did you mean "name"'),
                ({"duplicate_lines": ["12"]}, "a list of whole numbers"),
            ]
        ),
    ],
)
def test_a_malformed_plan_is_an_error_that_names_the_place(plan, complaint, applied):
    status, _, remarks = applied(plan)
    assert (status, complaint in remarks) == (2, True)


def test_fix_takes_one_method_by_its_line(cleave, planned):
    two_methods()
    assert [c["target"] for c in planned("fix", "Two.java:20")["changes"]] == ["Two.second(int)"]
    status, _, remarks = cleave("fix", "Two.java:1")
    assert (status, "no method holds line 1" in remarks) == (2, True)


def test_fix_takes_only_what_changed_since_a_revision(planned):
    two_methods()
    for command in ("init -q", "add .", "-c user.name=T -c user.email=t@example.org commit -qm m"):
        subprocess.run(["git", *command.split()], check=True)
    path = Path("Two.java")
    path.write_text(path.read_text().replace("n > 1", "n > 2", 1))
    changes = planned("fix", ".", "--since", "HEAD")["changes"]
    assert [change["target"] for change in changes] == ["Two.first(int)"]


def test_a_range_that_is_no_whole_statements_is_answered_with_the_nearest(cleave, planned):
    two_methods()
    [left] = planned("extract", "Two.java:5-12")["left"]
    assert left["reason"] == "not-statements"
    assert left["nearest"] == {"first_line": 5, "last_line": 13}
    assert cleave("extract", "Two.java:5-13")[0] == 0


def test_columns_count_characters(planned, applied):
    Path("C.java").write_text(
        "class C { void f(int n) {\n/* é😀 */ if (n > 1 && n < 9) { n++; }\n} }"
    )
    plan = planned("extract", "C.java:2:14-2:27", "--name", "isDigit")
    assert "if (isDigit(n)) {" in applied(plan)[1]


def test_duplicates_are_replaced_if_asked(cleave):
    two_methods()
    assert cleave("extract", "Two.java:4-14", "--name", "show", "--duplicates", "--write")[0] == 0
    assert Path("Two.java").read_text().count("show(") == 3


def test_the_manual_shows_a_real_plan_and_every_reason(planned):
    manual = (EXAMPLE.parents[4] / "docs/plans.md").read_text("utf-8")
    Path("shop").rename("src")
    real = planned("extract", "src/Invoice.java:15-24", "--name", "computeSubtotal")
    real["changes"][0] |= {"sha256": "…", "diff": "…"}
    assert json.loads(manual.split("```json")[1].split("```")[0]) == real
    assert re.findall(r"^\| `(.+?)`", manual.split("## Reasons")[1], re.M) == list(get_args(Code))
