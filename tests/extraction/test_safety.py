import pytest

from benchmarks import javac, safety
from benchmarks.extracting import Cut
from cleave.analysis.spans.selection import span_of_lines
from cleave.java.outline import parse
from cleave.project.build.finding import Projects
from cleave.project.build.options import EngineOptions

SOURCE = """package shop;

class %s {
    static Integer show(int n) { return n; }
    static Integer show(long n) { return 0; }

    Integer run(int n) {
        if (n < 0) return show(0);
        if (n > 9) return show(0);
        show(n);
        return n;
    }
}
"""


@pytest.fixture
def subjects(write):
    found = []
    for name in ("One", "Two"):
        path = write(f"src/shop/{name}.java", SOURCE % name)
        file = parse(path.read_text())
        cuts = [Cut(span_of_lines(file, *lines), ("piece",)) for lines in ((8, 9), (10, 10))]
        found.append(safety.Subject(path, file, cuts))
    return found


@pytest.fixture
def project(subjects, runtime):
    return Projects().of(subjects[0].path, subjects[0].file, EngineOptions(), runtime.java)


def test_real_extractions_pass(engine, project, subjects, tmp_path):
    outcome = safety.Outcome()
    safety.try_project(engine, project, subjects, tmp_path / "kept", outcome)
    assert (outcome.compared, outcome.broken, outcome.changed) == (4, 0, 0)
    assert not (tmp_path / "kept").exists()


def test_faulty_results_are_kept_and_hide_no_others(project, subjects, tmp_path, monkeypatch):
    def extract(engine, path, file, cut):
        call = "missing(n);" if path.stem == "One" else "show((long) n);"
        return parse(file.source.text.replace("show(n);", call))

    monkeypatch.setattr(safety, "extract", extract)
    outcome = safety.Outcome()
    safety.try_project(None, project, subjects, tmp_path / "kept", outcome)
    assert (outcome.broken, outcome.changed) == (2, 2)
    kept = tmp_path / "kept/shop-Two-10-10"
    assert (kept / "before/Two.java").read_text() == SOURCE % "Two"
    assert "(long) n" in (kept / "after/Two.java").read_text()
    assert "shop/Two.show:(J)" in (kept / "faults.txt").read_text()


def test_a_broken_neighbour_costs_only_the_files_that_need_it(project, subjects, write):
    write("src/shop/Broken.java", "package shop; class Broken extends Missing {}")
    one, two = (subject.path for subject in subjects)
    texts = {one: "package shop; class One { Broken field; }", two: SOURCE % "Two"}
    compiled = javac.compile_all(texts, project)
    assert compiled[one].classes == []
    assert [file.name for file in compiled[two].classes] == ["shop/Two"]


def test_a_file_with_old_errors_is_judged_by_its_new_ones(project, subjects, tmp_path, monkeypatch):
    def extract(engine, path, file, cut):
        call = "show(n)" if cut.span.shape == "guard" else "show(n, n)"
        return parse(file.source.text.replace("show(n)", call))

    monkeypatch.setattr(safety, "extract", extract)
    flawed = parse(subjects[0].file.source.text.replace("return 0;", "return missing;"))
    outcome = safety.Outcome()
    safety.try_project(None, project, [subjects[0]._replace(file=flawed)], tmp_path, outcome)
    assert (outcome.applied[False], outcome.broken, outcome.compared) == (2, 1, 0)
