import io
import json
import shutil
import subprocess
import threading
from contextlib import suppress
from pathlib import Path

import psutil
import pytest

from benchmarks.programs import program
from cleave.analysis.metrics import measure
from cleave.cli.main import main
from cleave.java.outline import parse
from cleave.jdt.engine import Engine
from cleave.project.build.options import EngineOptions
from cleave.workspace.crew import Crew

NESTED = """class P%d {
    void f(boolean a, boolean b) {
        if (a) {
            if (b) {
                System.out.println();
            }
        }
    }
}
"""


@pytest.fixture
def source(tmp_path, monkeypatch, shared_engine):
    """A program with complex methods, in the current folder."""
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "Program.java"
    path.write_text(program("Program", seed=3, methods=3))
    return path


def worst(path):
    return sum(measure(method).cognitive > 15 for method in parse(path.read_text()).methods)


def test_a_baseline_hides_nothing_from_fix(source, capfd):
    assert main(["check", "--write-baseline", "accepted.jsonl"]) == 0
    Path("cleave.toml").write_text('baseline = "accepted.jsonl"')
    worst_method = max(parse(source.read_text()).methods, key=lambda m: measure(m).cognitive)
    assert main(["fix", f"Program.java:{worst_method.first_line}", "--all"]) == 0
    assert "+++ " in capfd.readouterr().out


def test_the_diff_applies_behaviour_stays_and_a_second_run_is_idle(source, capfd, run_java):
    original, printed, complex_before = source.read_text(), run_java(source), worst(source)
    assert main(["fix", ".", "--all"]) == 0
    diff, summary = capfd.readouterr()
    assert source.read_text() == original
    assert "now calls" in summary

    subprocess.run(["git", "apply"], input=diff, text=True, check=True)
    patched = source.read_text()
    assert run_java(source) == printed
    assert worst(source) < complex_before
    assert main(["fix", ".", "--all", "--write"]) == 0
    assert source.read_text() == patched
    assert "0 splits" in capfd.readouterr().err


def test_only_what_the_user_approves_is_written(source, capfd, monkeypatch):
    methods = len(parse(source.read_text()).methods)
    monkeypatch.setattr("sys.stdin", io.StringIO("n\nquoteFor\nyearTotal\nyes\nq\n"))
    assert main(["fix", "--interactive", "--all", source.name]) == 0
    summary = capfd.readouterr().err
    assert "you chose to leave it" in summary
    assert "1 split," in summary
    assert len(parse(source.read_text()).methods) > methods


def test_a_plan_of_several_rounds_survives_renaming(source, capfd, run_java):
    printed = run_java(source)
    assert main(["fix", ".", "--all", "--max-cognitive", "4", "--format", "json"]) == 0
    plan = json.loads(capfd.readouterr().out)
    steps = [step for change in plan["changes"] for step in change["steps"]]
    assert any("place" in step for step in steps)
    named = [step for step in steps if "name" in step]
    for number, step in enumerate(named):
        step["name"] = f"aMuchLongerNameThatMakesItsCallWrapOntoFurtherLines{number}"
    source.with_name("plan.json").write_text(json.dumps(plan))
    assert main(["apply", "plan.json", "--write"]) == 0
    assert all(step["name"] + "(" in source.read_text() for step in named)
    assert run_java(source) == printed


@pytest.mark.parametrize(
    ("answers", "expected"),
    [
        ("r\nsumUp\n\ny\n", ["sumUp"]),
        ("r\n1\n\ny\n", ["computeItems"]),
        ("r\nclass\n\ny\n", ["computeSubtotal"]),
        ("c\n27-35\nr\naddressOf\ny\n", ["addressOf"]),
        ("c\n1\nr\nbest\ny\n", ["best"]),
    ],
)
def test_the_user_can_rename_or_cut_elsewhere(answers, expected, source, monkeypatch):
    shutil.copytree(Path(__file__).parents[2] / "examples/src/main/java/shop", "shop")
    monkeypatch.setattr("sys.stdin", io.StringIO(answers))
    assert main(["fix", "--interactive", "shop"]) == 0
    methods = parse(Path("shop/Invoice.java").read_text()).methods
    assert [method.name for method in methods][1:2] == expected


def test_a_crew_writes_what_one_compiler_would_and_leaves_no_jvm(source, capfd, monkeypatch):
    source.unlink()
    for number in range(6):
        Path(f"P{number}.java").write_text(NESTED % number)
    Path("P4.java").write_bytes(b"\0")
    assert main(["fix", ".", "--all", "--max-cognitive=2", "-j1"]) == 2
    diff, before = capfd.readouterr().out, set(psutil.Process().children())
    assert diff.count("+++ ") == 5

    users, run = set(), Engine.run
    monkeypatch.setattr(Engine, "run", lambda e, *rest: users.add(e) or run(e, *rest))
    monkeypatch.setattr("cleave.workspace.crew._SECONDS_WORTH_A_CREW", 0)
    monkeypatch.setattr("cleave.cli.fix._FILES_PER_ROUND", 3)
    assert main(["fix", ".", "--all", "--max-cognitive=2", "-j2", "--write"]) == 2
    assert "P4.java" in capfd.readouterr().err
    assert len(users) == 2
    assert set(psutil.Process().children()) == before
    subprocess.run(["git", "apply", "--reverse"], input=diff, text=True, check=True)
    assert Path("P5.java").read_text() == NESTED % 5


def test_an_interrupted_crew_stops_its_compilers_and_begins_nothing_more(monkeypatch):
    stopped, at_work = threading.Event(), threading.Barrier(3)
    monkeypatch.setattr(Engine, "stop", lambda _: stopped.set())

    def work(_engine, _target):
        at_work.wait(60)
        return stopped.wait(60)

    with suppress(KeyboardInterrupt), Crew(Engine(EngineOptions()), jobs=2) as crew:
        futures = crew.each(work, range(4))
        at_work.wait(60)
        raise KeyboardInterrupt
    assert [each.cancelled() for each in futures] == [False, False, True, True]
    assert futures[0].result(0) and futures[1].result(0)
