"""Each folder is named after a rewrite, which is made once in each method of each file there.

The result is compared with the file's `.expected`; `UPDATE_EXPECTED=1` writes those anew.
In a `Left.java` the rewrite must not be offered at all.
"""

import os
from pathlib import Path

import pytest

from cleave.analysis.cognitive import cognitive_complexity
from cleave.java.edits import apply
from cleave.java.outline import parse
from cleave.planning.simplifying import simplification
from cleave.refactorings.rewrites import REWRITES, edits_of, rewrites_of
from cleave.workspace.editing import Editing

HERE = Path(__file__).parent
CASES = sorted(path for path in HERE.glob("*/*.java") if path.stem != "Left")
each_case = pytest.mark.parametrize("path", CASES, ids=lambda path: path.stem)


def first_in_each_method(file, kind):
    return [next(p for p in rewrites_of(method) if p.kind == kind) for method in file.methods]


def rewritten(text, path):
    file = parse(text)
    proposals = first_in_each_method(file, path.parent.name)
    return apply(file.source, [edit for p in proposals for edit in edits_of(p, file, path)])


@each_case
def test_the_verified_result_reads_as_expected(path, engine, tmp_path):
    copy = tmp_path / path.name
    copy.write_bytes(path.read_bytes())
    editing = Editing(engine, copy, parse(path.read_text()))
    editing.accept(editing.draft(first_in_each_method(editing.file, path.parent.name)))
    if os.environ.get("UPDATE_EXPECTED"):
        path.with_suffix(".expected").write_text(editing.text)
    assert editing.text == path.with_suffix(".expected").read_text()


@each_case
def test_the_gain_is_the_fall_in_complexity(path):
    before, after = parse(path.read_text()), parse(path.with_suffix(".expected").read_text())
    falls = [
        cognitive_complexity(old) - cognitive_complexity(new)
        for old, new in zip(before.methods, after.methods, strict=True)
    ]
    assert [p.gain for p in first_in_each_method(before, path.parent.name)] == falls


@each_case
@pytest.mark.parametrize(
    "form",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text.replace("name", "näme").replace("// ", "// \udce9 "),
        lambda text: text.replace("  ", "\t"),
    ],
    ids=["CRLF", "CR", "not ASCII", "tabs"],
)
def test_the_edit_keeps_the_files_form(path, form):
    expected = form(path.with_suffix(".expected").read_text())
    assert rewritten(form(path.read_text()), path) == expected


@pytest.mark.parametrize("kind", REWRITES)
def test_it_is_not_offered_where_it_is_unsafe_or_reads_badly(kind):
    file = parse((HERE / kind / "Left.java").read_text())
    assert file.methods and not file.problems
    assert [m.name for m in file.methods if any(p.kind == kind for p in rewrites_of(m))] == []


@pytest.mark.parametrize(
    ("code", "is_debatable"),
    [
        ("for (;;) {\nif (a()) {\n%s}\n}", False),
        ("for (;;) {\nif (a()) {\n%s} else {\nb();\n}\n}", True),
        ("do {\nif (a()) {\n%s}\n} while (a());", True),
        ("for (;;) {\nif (a() || b()) {\n%s}\n}", True),
        ("for (;;) {\nif (a() && b()) {\n%s}\n}", False),
        ("int r = 0;\nif (a()) {\n%sr = 1;\n}\nreturn r;", True),
        ("int r = 0;\nif (a()) {\n%s}\nreturn r;", False),
    ],
)
def test_some_guard_clauses_are_a_matter_of_taste(code, is_debatable):
    work = "while (b()) {\na();\na();\na();\n}\n"
    [method] = parse(f"class C {{ int f() {{\n{code % work}\n}} }}").methods
    [guard] = rewrites_of(method)
    assert (guard.is_debatable, simplification([guard]) == []) == (is_debatable, is_debatable)
    assert simplification([guard], is_thorough=True) == [guard]
