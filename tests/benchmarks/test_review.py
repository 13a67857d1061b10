import json
import re
import subprocess

import pytest

from benchmarks.changes import Change, Shown, save
from benchmarks.developers import is_little_else
from benchmarks.review import main
from cleave.java.outline import parse

STEPS = "".join(f"\t\ttotal += step({n});\n" for n in range(20))
MOVED = "\t\tfor (String item : items) {\n\t\t\tout.add(item.trim().toLowerCase());\n\t\t}\n"


def java(body, members=""):
    head = "class Shop {\n\tint step(int n) { return n; }\n\n\t/** Runs. */\n\tvoid run() {\n"
    return f"{head}{body}\t}}\n{members}}}\n"


BEFORE = java(STEPS + MOVED)
FILL = f"\n\t// Fills.\n\tvoid fill() {{\n{MOVED}\t}}\n"
AFTER = java(STEPS + "\t\tfill();\n", FILL)


def change(before, after):
    old, new = parse(before), parse(after)
    return Change(old, old.methods[1], new, new.methods[1])


def test_a_change_shows_the_method_and_only_its_new_members_with_their_comments():
    members = (
        "\n\t// Fills.\n\tPair fill() { return deeper(new Job() { void go() {} }); }\n"
        "\tPair deeper(Job job) { return new Pair(step(1)); }\n"
        "\tvoid unrelated() {}\n\trecord Pair(int a) {}\n"
    )
    shown = change(BEFORE, java("\t\tfill();\n", members).replace("\n", "\r\n")).shown("there")
    assert shown.new_names == ["fill", "deeper"]
    assert shown.before.startswith("/** Runs. */\nvoid run() {\n    total += step(0);\n")
    assert shown.after.split("\n\n") == [
        "/** Runs. */\nvoid run() {\n    fill();\n}",
        "// Fills.\nPair fill() { return deeper(new Job() { void go() {} }); }",
        "Pair deeper(Job job) { return new Pair(step(1)); }",
        "record Pair(int a) {}",
    ]


@pytest.mark.parametrize(
    ("after", "expected"),
    [
        (AFTER, True),
        (AFTER.replace("fill();", "fill(); if (total > 9) { log.warn(total, items); }"), False),
        (AFTER.replace("total += step(7);", ""), False),
        (BEFORE, False),
    ],
)
def test_a_commit_counts_only_if_it_did_little_but_extract(after, expected):
    assert is_little_else(change(BEFORE, after)) == expected


@pytest.fixture
def draw(tmp_path, monkeypatch):
    """The words that draw from four saved changes, one too long, and one commit."""
    monkeypatch.chdir(tmp_path)
    clone = tmp_path / "clones" / "acme+shop"
    clone.mkdir(parents=True)

    def git(*words):
        identity = ["-c", "user.name=test", "-c", "user.email=test@example.org"]
        return subprocess.check_output(["git", *identity, *words], cwd=clone, text=True).strip()

    git("init", "-q")
    for text in (BEFORE, AFTER):
        (clone / "Shop.java").write_text(text)
        git("add", ".")
        git("commit", "-qm", "Change")
    row = f"acme/shop,HEAD,Shop.java,{git('rev-parse', 'HEAD~:Shop.java')},5,29,fill\n"
    header = "repository,commit,path,blob,method_first,method_last,name\n"
    (tmp_path / "index.csv").write_text(header + row + row)
    saved = [
        change(BEFORE, AFTER).shown("same"),
        Shown("two", "A", 30, "old", "new", ["first", "second"]),
        Shown("rewritten", "A", 150, "old", "new", []),
        Shown("long", "A", 151, "old", "new", []),
    ]
    save(saved, tmp_path / "saved.json")
    return ["draw", "saved.json", "--clones=clones", "--index=index.csv", "--count=3"]


def drawn(draw, tmp_path, name="one"):
    """Returns the sheet, and the ids by origin."""
    main([*draw, f"--sheets={name}", f"--key={name}.json"])
    key = json.loads((tmp_path / f"{name}.json").read_text())
    ids = {entry["origin"].split("/")[0]: id_ for id_, entry in key.items()}
    return (tmp_path / name / "sheet-01.txt").read_text(), ids


def test_the_same_change_looks_the_same_whoever_made_it(draw, tmp_path, capsys):
    sheet, ids = drawn(draw, tmp_path)
    assert set(ids) == {"same", "two", "rewritten", "acme"}
    assert capsys.readouterr().out.splitlines() == [
        "Cleave: 4 changes, 1 left out as over 150 lines, 3 to draw",
        "Developers: 1 changes, 0 left out as over 150 lines, 1 to draw",
    ]
    pages = {page[0]: page[1:].strip() for page in sheet.split("=== Change ")[1:]}
    ours, theirs = (re.sub(r"(?m)^\d", "N", pages[ids[who]]) for who in ("same", "acme"))
    assert ours == theirs
    assert "N.1 good|bad keep|vague|misleading # fill" in ours
    assert "Cleave" not in sheet
    assert drawn(draw, tmp_path, "again") == (sheet, ids)


@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--sheets=new", "--key=saved.json"], "exist already"),
        (["--sheets=new", "--key=new/key.json"], "outside"),
        (["--sheets=new", "--key=key.json", "--count=4"], "only 3 changes"),
    ],
)
def test_a_draw_that_would_spoil_the_review_is_refused(draw, tmp_path, words, message):
    with pytest.raises(SystemExit, match=message):
        main([*draw, *words])
    assert not (tmp_path / "new").exists()


VERDICTS = """\
{same}.1 good keep # fine
{same} clean none

{two}.1 good vague
{two}.2 good misleading
{two} clean good
{rewritten} clean bad
{acme}.1 bad keep
{acme} untidy none
"""


def score(draw, tmp_path, verdicts):
    (tmp_path / "verdicts.txt").write_text(verdicts.format(**drawn(draw, tmp_path)[1]))
    main(["score", "one.json", "verdicts.txt"])


def test_verdicts_are_counted_for_each_author(draw, tmp_path, capsys):
    score(draw, tmp_path, VERDICTS)
    out = capsys.readouterr().out
    assert "| Good cuts | 3/3 = 1.000 (0.44–1.00) |" in out
    assert re.sub(r" = .*?\)", "", out).splitlines()[4:] == [
        "| Good cuts | 3/3 | 3/3 | – | 0/1 |",
        "| Names kept | 1/3 | 1/3 | – | 1/1 |",
        "| Names vague | 1/3 | 1/3 | – | 0/1 |",
        "| Names misleading | 1/3 | 1/3 | – | 0/1 |",
        "| Good restructuring | 1/2 | 1/1 | 0/1 | – |",
        "| Clean wording | 3/3 | 2/2 | 1/1 | 0/1 |",
        "| Mergeable as is | 1/3 | 1/2 | 0/1 | 0/1 |",
        "| Mergeable as is or after a rename | 2/3 | 2/2 | 0/1 | 0/1 |",
    ]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("{two}.2 good misleading", "", r"no verdict on \d\.2"),
        ("{two}.2", "{two}.1", "verdicts.txt:5: .* twice"),
        ("{two}.2", "{two}.3", "not on the sheets"),
        ("good vague", "good|bad vague", "verdicts.txt:4: expected"),
        ("clean bad", "clean none", "verdicts.txt:7: expected"),
    ],
)
def test_faulty_verdicts_give_no_figures(draw, tmp_path, old, new, message):
    with pytest.raises(SystemExit, match=message):
        score(draw, tmp_path, VERDICTS.replace(old, new))
