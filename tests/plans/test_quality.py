"""What `fix` makes by default of methods that tempt it to do something a reviewer rejects."""

import shutil
from pathlib import Path

import pytest

from cleave.analysis.metrics import measure
from cleave.java.outline import parse
from cleave.project.settings import Settings
from cleave.workspace.fixing import Fixing
from cleave.workspace.targets import Target

TEMPTING = Path(__file__).with_name("tempting")


@pytest.fixture
def fixed(engine, tmp_path):
    def fix(name, is_thorough=False):
        path = shutil.copy(TEMPTING / f"{name}.java", tmp_path)
        fixing = Fixing(engine, Target(str(path)), Settings(), is_thorough=is_thorough)
        fixing.run()
        return fixing

    return fix


def methods_of(fixing):
    return parse(fixing.outcome.editing.text).methods


@pytest.mark.parametrize("name", ["GuardClauses", "BooleanGuard", "Ladder"])
def test_where_rewrites_are_enough_no_method_is_made(name, fixed):
    [method] = methods_of(fixed(name))
    assert measure(method).cognitive <= 15


def test_a_tail_is_chopped_off_only_if_asked(fixed):
    choosy, thorough = fixed("TailChain"), fixed("TailChain", is_thorough=True)
    assert len(methods_of(choosy)) == 1
    assert [left.reason for left in choosy.left(is_written=False)] == ["no-good-cut"]
    assert all(measure(method).cognitive <= 15 for method in methods_of(thorough))


def test_identical_code_becomes_one_method(fixed):
    fixing = fixed("Twice")
    [change] = fixing.outcome.changes
    [name] = change.new_methods
    assert fixing.outcome.editing.text.count(f"{name}(") == 3
    assert fixing.left(is_written=False) == []


def test_a_partial_fix_says_so(engine, tmp_path):
    path = shutil.copy(TEMPTING / "GuardClauses.java", tmp_path)
    strict = Settings(thresholds=Settings().thresholds.updated({"cognitive": 1}))
    offers = []
    Fixing(engine, Target(str(path)), strict).run(offers.append)
    assert [offer.change.still_flagged for offer in offers] == [("notifyUser",)]


@pytest.mark.parametrize("is_written", [False, True])
def test_what_is_left_of_a_partial_fix_has_the_files_lines(is_written, engine, tmp_path):
    others = "".join(f"void other{n}() {{\n}}\n" for n in range(50))
    nested = "if (n > 0) {\nif (n > 1) {\nif (n > 2) {\nn--;\n}\n}\n}\n"
    tests = "".join(f"if (n == {k} * m) {{\nreturn n * {k};\n}}\n" for k in range(9))
    body = f"for (;; n--) {{\n{tests}if (n < 0) break;\n}}\n{nested}return m;\n"
    path = tmp_path / "C.java"
    path.write_text(f"class C {{\n{others}int f(int n, int m) {{\n{body}}}\n}}\n")
    fixing = Fixing(engine, Target(str(path)), Settings())
    fixing.run()
    [left] = fixing.left(is_written)
    assert fixing.outcome.changes
    assert (left.line, left.message[:13]) == (102, "lines 103–132")
