import subprocess
import sys
from contextlib import nullcontext
from pathlib import Path

import pytest

from benchmarks.rewrites import Outcome, try_programs
from cleave.java.outline import parse
from cleave.refactorings.rewrites import REWRITES, rewrites_of, sites
from cleave.refusals import RefusalError
from cleave.workspace.editing import Editing
from cleave.workspace.steps import Step, draft_of

NESTED = """class Nested {
    void run(boolean a, boolean b) {
        if (a) {
            if (b) {
                System.out.println();
            }
        }
    }
}
"""


@pytest.fixture
def carry_out(engine, tmp_path):
    def carry_out(text, *steps):
        path = tmp_path / "Nested.java"
        path.write_text(text)
        editing = Editing(engine, path, parse(text))
        editing.accept(draft_of(editing, steps))
        return editing.text

    return carry_out


def test_a_step_needs_only_the_first_line(carry_out):
    assert "if (a && b) {" in carry_out(NESTED, Step(3, 3, "merge-ifs"))


def test_a_step_that_fits_nothing_is_refused(carry_out):
    with pytest.raises(RefusalError, match="no merge-ifs rewrite fits a statement on line 4"):
        carry_out(NESTED, Step(4, 4, "merge-ifs"))


def test_an_unknown_type_elsewhere_does_no_harm(carry_out):
    assert "if (a && b) {" in carry_out("import no.Such; " + NESTED, Step(3, 3, "merge-ifs"))


def test_nor_does_one_in_the_method(carry_out):
    text = NESTED.replace("boolean b) {", "boolean b) { Unknown.call();")
    assert "if (a && b) {" in carry_out(text, Step(3, 3, "merge-ifs"))


@pytest.mark.parametrize(
    ("condition", "merged"),
    [
        ("Unknown.get() != null", True),
        ("!Unknown.get()", True),
        ('"".isEmpty()', True),
        ("Unknown.get()", False),
        ("b ? Unknown.get() : Unknown.get()", False),
    ],
)
def test_a_call_that_may_be_generic_does_not_become_an_operand(condition, merged, carry_out):
    text = NESTED.replace("if (b)", f"if ({condition})").replace("System.out", "Unknown")
    with nullcontext() if merged else pytest.raises(RefusalError, match="get returns a boolean"):
        assert "if (a && " in carry_out(text, Step(3, 3, "merge-ifs"))


def test_a_switch_needs_the_types(carry_out):
    arms = " else ".join(f"if (n == {n}) {{\nUnknown.call({n});\n}}" for n in range(3))
    with pytest.raises(RefusalError, match="cannot resolve"):
        carry_out(f"class Nested {{\nvoid f(int n) {{\n{arms}\n}}\n}}\n", Step(3, 3, "switch"))


@pytest.mark.parametrize("also", ["", "Unknown.call();"])
def test_the_verifier_sees_a_local_take_a_fields_place(also, carry_out, monkeypatch):
    monkeypatch.setattr(sites.Site, "may_unwrap", lambda *_: True)
    text = Path(__file__).with_name("drop-else").joinpath("Left.java").read_text()
    line = text[: text.index("        if (a) {\n                    return")].count("\n") + 1
    text = text.replace("if (a) {\n                    return", f"if (a) {{{also}\nreturn")
    with pytest.raises(RefusalError, match="text would come to mean another declaration"):
        carry_out(text.replace("Left", "Nested"), Step(line, line, "drop-else"))


@pytest.mark.parametrize("before", ["", "import no.Such; "])
def test_the_verifier_sees_a_jump_become_unreachable(carry_out, before):
    text = """class Nested {
    static final boolean EVER = true;
    void run(int code) {
        if (code == 1) {
            while (EVER) {}
        } else if (code == 2) {
            System.out.println(2);
        } else if (code == 3) {
            System.out.println(3);
        }
    }
}
"""
    with pytest.raises(RefusalError, match="Unreachable code"):
        carry_out(before + text, Step(4, 4, "switch"))


def test_editorconfig_decides_where_a_condition_wraps(carry_out, tmp_path):
    (tmp_path / ".editorconfig").write_text("root = true\n[*.java]\nmax_line_length = 20\n")
    assert "if (a\n                && b) {" in carry_out(NESTED, Step(3, 3, "merge-ifs"))


def test_a_title_names_the_lines():
    file = parse(NESTED)
    titles = [proposal.title(file.source) for proposal in rewrites_of(file.methods[0])]
    assert titles == ["Merge the nested ifs on lines 3–7"]


def test_finding_rewrites_loads_no_compiler():
    code = "import sys, cleave.refactorings.rewrites; sys.exit('cleave.jdt' in sys.modules)"
    subprocess.run([sys.executable, "-c", code], check=True)


def test_random_methods_print_the_same_after_random_rewrites(engine, runtime):
    outcome = Outcome()
    try_programs(engine, runtime.java.executable, range(4), outcome)
    assert outcome.faults == []
    assert min(outcome.runs[kind] for kind in REWRITES) >= 10


@pytest.mark.parametrize(("size", "is_safe"), [("int", True), ("double", False)])
def test_the_compiler_has_the_last_word_on_whole_numbers(size, is_safe, carry_out, tmp_path):
    (tmp_path / "Stack.java").write_text(f"class Stack {{ {size} size() {{ return 0; }} }}")
    body = "if (s.size() < 3) {\nreturn false;\n}\nreturn true;\n"
    text = f"import java.util.*;\nclass Nested {{\nboolean f(Stack s) {{\n{body}}}\n}}\n"
    with nullcontext() if is_safe else pytest.raises(RefusalError, match="NaN"):
        assert "s.size() >= 3" in carry_out(text, Step(4, 4, "return-condition"))
