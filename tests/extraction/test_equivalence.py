import pytest

from benchmarks import equivalence
from benchmarks.equivalence import Trial
from benchmarks.programs import program_files
from benchmarks.programs.features import FEATURES
from benchmarks.running import run_all
from cleave.java.outline import parse


def test_random_programs_print_the_same_after_random_extractions(engine, runtime, tmp_path):
    trial = Trial(engine, runtime.java.executable, tmp_path, features=[])
    trial.try_programs(range(12))
    assert trial.outcome.differences == []
    assert trial.outcome.refusals.total() <= 3
    assert len(trial.outcome.kinds) >= 8, "some kind of span was never tried"


def test_so_do_programs_with_classes_overloads_and_the_like(engine, runtime, tmp_path):
    trial = Trial(engine, runtime.java.executable, tmp_path, list(FEATURES))
    trial.try_programs(range(12))
    assert set(trial.outcome.features) == set(FEATURES), "some feature was never touched"
    assert trial.outcome.differences == []


def test_generated_programs_compile_and_print_the_same_each_time(runtime):
    programs = [program_files("Program", seed, 3, FEATURES) for seed in range(8)]
    runs = run_all(runtime.java.executable, "Program", programs * 2)
    assert [run.failure for run in runs if run.failure] == []
    outputs = [run.output for run in runs]
    assert outputs[:8] == outputs[8:]
    assert len(set(outputs)) == 8


def test_a_program_that_fails_costs_no_other(runtime):
    bodies = ['System.out.print("é");', "int x = y;", "throw new Error();", "System.out.print(2);"]
    main = "class Main { public static void main(String[] arguments) { %s } }"
    runs = run_all(runtime.java.executable, "Main", [{"Main.java": main % b} for b in bodies])
    assert [run.output for run in runs] == ["é", "", "", "2"]
    assert [run.failure.partition(":")[0] for run in runs] == ["", "does not compile", "fails", ""]


@pytest.mark.parametrize(
    ("old", "new", "fault"),
    [
        ("return n + 1;", "return n + 2;", "prints"),
        ("return n + 1;", "return;", "does not compile"),
        ("return n + 1;", "return Math.addExact(n, 1);", "calls java/lang/Math.addExact"),
    ],
)
def test_the_first_faulty_step_is_kept(runtime, tmp_path, monkeypatch, old, new, fault):
    def extract(engine, path, file, cut):
        text = file.source.text
        return parse(text.replace(old, new) if "piece2" in cut.names else text + "\n")

    monkeypatch.setattr(equivalence, "extract", extract)
    trial = Trial(None, runtime.java.executable, tmp_path, features=[])
    trial.try_programs(range(3, 4))
    (difference,) = trial.outcome.differences
    assert f"as piece2: {fault}" in difference
    before, after = ((tmp_path / f"3/{s}/Program.java").read_text() for s in ("before", "after"))
    assert after == before.replace(old, new) != before
