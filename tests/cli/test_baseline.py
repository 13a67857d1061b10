import json

import pytest

from tests.cli.workspace import branchy, java

OLD = branchy("old", 18)


@pytest.fixture
def legacy(workspace):
    workspace.write("src/Shop.java", java(OLD))
    assert workspace.cleave("check", "--write-baseline", "baseline.jsonl").status == 0
    workspace.write("cleave.toml", 'baseline = "baseline.jsonl"')
    workspace.commit()
    return workspace


def accept(workspace, *paths):
    return workspace.cleave("check", "--write-baseline", "baseline.jsonl", *paths)


@pytest.mark.parametrize(
    "members",
    [
        ["\n\n    int field;\n", OLD],
        [branchy("old", 17)],
        [branchy("renamed", 18, call="other")],
        [branchy("old", 18, "int n, String more")],
    ],
    ids=["moved", "better", "renamed", "new parameter"],
)
def test_an_old_finding_stays_quiet(legacy, members):
    legacy.write("src/Shop.java", java(*members))
    assert legacy.cleave("check").status == 0
    assert len(legacy.flagged("--no-baseline")) == 1


def test_an_old_finding_stays_quiet_in_a_renamed_file(legacy):
    legacy.git("mv", "src", "moved")
    legacy.write("moved/Shop.java", java(branchy("old", 17)))
    assert legacy.flagged() == []
    legacy.git("mv", "moved/Shop.java", "moved/Store.java")
    legacy.write("moved/Store.java", java(OLD, name="Store"))
    assert legacy.flagged() == []


def test_a_worse_finding_shows(legacy):
    legacy.write("src/Shop.java", java(branchy("old", 19)))
    assert legacy.flagged() == ["old"]


def test_a_new_finding_shows_even_if_it_is_a_copy(legacy):
    legacy.write("src/Shop.java", java(OLD, branchy("copy", 18), branchy("old", 16, "long n")))
    legacy.write("src/Twin.java", java(OLD, name="Twin"))
    assert legacy.flagged() == ["copy", "old", "old"]


def test_a_new_rule_shows_on_an_old_method_but_does_not_fail(legacy):
    legacy.write("src/Shop.java", java(OLD.replace("if (", "while (")))
    outcome = legacy.check("--min-maintainability=90", "--max-lines=10")
    [method] = outcome.methods
    assert outcome.status == 0
    assert [(each["rule"], each["severity"]) for each in method["findings"]] == [
        ("long-method", "hint"),
        ("low-maintainability", "info"),
    ]


def test_a_new_anonymous_class_does_not_take_its_namesakes_entry(workspace):
    def shop(*sizes):
        classes = (f"    Object o{n} = new Object() {{\n{branchy('run', n)}}};\n" for n in sizes)
        workspace.write("Shop.java", java(*classes))

    shop(20)
    accept(workspace)
    shop(16, 20)
    [method] = workspace.check("--baseline=baseline.jsonl").methods
    assert method["metrics"]["cognitive"] == 16


def listeners(*sizes):
    fields = (
        f"    Object o{number} = new Object() {{\n{branchy('run', size)}}};\n"
        for number, size in enumerate(sizes)
    )
    return java(*fields)


@pytest.mark.parametrize(
    ("accepted", "now", "shown"),
    [
        ([18], [18, 18, 18], 2),
        ([18, 18], [18, 18], 0),
        ([18, 18], [3, 18, 18], 0),
        ([18, 18], [18, 18, 18], 1),
        ([18, 20], [20, 18], 0),
        ([18, 20], [17, 20], 0),
        ([18, 20], [18, 18], 0),
        ([18, 20], [20, 20], 1),
    ],
)
def test_an_entry_accepts_one_anonymous_class(workspace, accepted, now, shown):
    workspace.write("Shop.java", listeners(*accepted))
    accept(workspace)
    workspace.write("Shop.java", listeners(*now))
    assert len(workspace.flagged("--baseline=baseline.jsonl")) == shown


@pytest.mark.parametrize(
    ("members", "shown"),
    [
        ([branchy("one", 18), branchy("two", 18)], ["Shop.two(int)"]),
        ([branchy("old", 16, "long n"), branchy("old", 17, "byte n")], ["Shop.old(long)"]),
        ([branchy("old", 1, "long n"), branchy("old", 17, "byte n")], []),
        ([branchy("old", 17, "long n"), branchy("copy", 18)], ["Shop.old(long)"]),
    ],
)
def test_an_entry_follows_a_renamed_method_but_not_its_copies(legacy, members, shown):
    baseline = legacy.root / "baseline.jsonl"
    baseline.write_text(baseline.read_text() + baseline.read_text().splitlines()[1])
    legacy.write("src/Shop.java", java(*members))
    assert [method["signature"] for method in legacy.check().methods] == shown


def test_an_entry_follows_a_moved_file_but_not_its_copies(legacy):
    legacy.write("old/Shop.java", java(OLD))
    accept(legacy)
    for folder in ("src", "old"):
        (legacy.root / folder / "Shop.java").unlink()
    for folder in "abc":
        legacy.write(f"{folder}/Shop.java", java(OLD))
    assert [len(file["methods"]) for file in legacy.check().json["files"]] == [0, 0, 1]


def test_both_entries_that_a_merge_leaves_of_a_method_count(legacy):
    baseline = legacy.root / "baseline.jsonl"
    ours = baseline.read_text()
    legacy.write("src/Shop.java", java(branchy("old", 20)))
    accept(legacy)
    baseline.write_text(ours + baseline.read_text().splitlines()[1])
    for size, shown in ((18, []), (19, []), (20, []), (21, ["old"])):
        legacy.write("src/Shop.java", java(branchy("old", size)))
        assert legacy.flagged() == shown


def test_a_baseline_from_before_guards_counted_still_accepts_its_method(workspace):
    body = "{ while (go()) if (i > 0) step(); }"
    cases = "".join(f"case Integer i when i == {n} -> {body}\n" for n in range(12))
    workspace.write(
        "Shop.java", java(f"void pick(Object o) {{ switch (o) {{\n{cases}default -> {{}} }} }}\n")
    )
    entry = {
        "path": "Shop.java",
        "method": "Shop.pick(Object)",
        "shape": "e94a6c1d3b41",
        "findings": {"complex-method": 61, "low-maintainability": 48},
    }
    workspace.write("old", f'{{"cleave-baseline": 1}}\n{json.dumps(entry)}\n')
    [now] = workspace.check("--min-maintainability=70").methods
    assert now["metrics"]["maintainability_index"] < entry["findings"]["low-maintainability"]
    assert workspace.flagged("--min-maintainability=70", "--baseline=old") == []


def test_it_applies_from_any_folder(legacy, monkeypatch):
    monkeypatch.chdir("src")
    assert legacy.flagged() == legacy.flagged("--baseline=../baseline.jsonl") == []


def test_writing_part_keeps_the_rest_and_drops_what_is_gone(legacy):
    legacy.write("a/A.java", java(OLD, name="A"))
    legacy.write("b/B.java", java(OLD, name="B"))
    accept(legacy, "b", "a")
    (legacy.root / "b/B.java").unlink()
    accept(legacy, "a")
    header, *lines = (legacy.root / "baseline.jsonl").read_text().splitlines()
    assert header == '{"cleave-baseline": 1}'
    assert [line.split('"')[3] for line in lines] == ["a/A.java", "src/Shop.java"]


def test_two_branches_merge(legacy):
    for branch in ("alpha", "zulu"):
        legacy.git("switch", "--create", branch, "main")
        legacy.write(f"{branch}/New.java", java(branchy(), name="New"))
        accept(legacy)
        legacy.commit()
    legacy.git("merge", "alpha", "--no-edit")
    assert legacy.flagged() == []
    assert len(legacy.flagged("--no-baseline")) == 3


def test_a_conflict_is_an_error_that_rewriting_settles(legacy):
    baseline = legacy.root / "baseline.jsonl"
    baseline.write_text(baseline.read_text() + "<<<<<<< HEAD\n")
    assert "baseline.jsonl:3: not a baseline entry" in legacy.cleave("check").err
    accept(legacy)
    assert legacy.cleave("check").status == 0


@pytest.mark.parametrize(
    ("old", "new"),
    [
        (": 1}", ": Infinity}"),
        (": 18", ": Infinity"),
        ("src/", "\\u0000"),
        (": 18", ":" + "[" * 9999),
    ],
    ids=["version", "level", "path", "nesting"],
)
def test_a_damaged_baseline_is_an_error_that_names_the_line(legacy, old, new):
    baseline = legacy.root / "baseline.jsonl"
    baseline.write_text(baseline.read_text().replace(old, new))
    outcome = legacy.cleave("check")
    assert outcome.status == 2
    assert "baseline.jsonl:2: " in outcome.err or "line 1 must be" in outcome.err


def test_it_survives_a_windows_checkout(legacy):
    baseline = legacy.root / "baseline.jsonl"
    baseline.write_text(baseline.read_text(), "utf-8-sig", newline="\r\n")
    assert legacy.cleave("check").status == 0


def test_another_file_is_never_overwritten(legacy):
    outcome = legacy.cleave("check", "--write-baseline", "src/Shop.java")
    assert outcome.status == 2
    assert (legacy.root / "src/Shop.java").read_text() == java(OLD)


@pytest.mark.parametrize(
    ("text", "reason"), [(None, "--write-baseline"), ('{"cleave-baseline": 2}', "newer Cleave")]
)
def test_a_missing_or_newer_baseline_is_an_error(legacy, text, reason):
    if text:
        legacy.write("other.jsonl", text)
    outcome = legacy.check("--baseline=other.jsonl")
    assert (outcome.status, outcome.out) == (2, "")
    assert reason in outcome.err
