import io
import subprocess
from contextlib import nullcontext

import pytest

from benchmarks.programs import program
from cleave.analysis.metrics import measure
from cleave.cli import fix
from cleave.cli.main import main
from cleave.java.outline import parse


@pytest.fixture
def source(tmp_path, monkeypatch, engine):
    """A program with complex methods, in the current folder. Commands share the tests' JVM."""
    monkeypatch.setattr(fix, "Engine", lambda *_: nullcontext(engine))
    monkeypatch.chdir(tmp_path)
    path = tmp_path / "Program.java"
    path.write_text(program("Program", seed=3, methods=3))
    return path


def worst(path):
    return sum(measure(method).cognitive > 15 for method in parse(path.read_text()).methods)


def test_the_diff_applies_behaviour_stays_and_a_second_run_is_idle(source, capfd, run_java):
    original, printed, complex_before = source.read_text(), run_java(source), worst(source)
    assert main(["fix", "."]) == 0
    diff, summary = capfd.readouterr()
    assert source.read_text() == original
    assert "now calls" in summary

    subprocess.run(["git", "apply"], input=diff, text=True, check=True)
    patched = source.read_text()
    assert run_java(source) == printed
    assert worst(source) < complex_before
    assert main(["fix", ".", "--write"]) == 0
    assert source.read_text() == patched
    assert "0 splits" in capfd.readouterr().err


def test_only_what_the_user_approves_is_written(source, capfd, monkeypatch):
    methods = len(parse(source.read_text()).methods)
    monkeypatch.setattr("sys.stdin", io.StringIO("n\nwhat?\ny\nq\n"))
    assert main(["fix", "--interactive", source.name]) == 0
    summary = capfd.readouterr().err
    assert "you chose to leave it" in summary
    assert "1 split," in summary
    assert len(parse(source.read_text()).methods) > methods
