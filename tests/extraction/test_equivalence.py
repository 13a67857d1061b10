from benchmarks.equivalence import Outcome, try_programs


def test_random_programs_print_the_same_after_random_extractions(engine, runtime, tmp_path):
    outcome = Outcome()
    try_programs(engine, runtime.java.executable, tmp_path, range(12), outcome)
    assert outcome.differences == []
    assert len(outcome.refusals) <= 3
    assert len(outcome.extracted) >= 9, "some kind of span was never tried"
