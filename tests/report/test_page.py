"""What the report shows, in real Chromium."""

import shlex
from collections import Counter
from datetime import date

import pytest

from tests.cli.workspace import INVOICE, branchy, java

MARKUP = "</script><img src=x onerror=alert(1)><!--<script> $data"
NESTED = """    void send(java.util.List<String> names) {
        for (String name : names) {
            if (name != null) {
                if (name.length() > 1) {
                    String word = name.trim();
                    System.out.println(word);
                    if (word.isEmpty()) {
                        System.out.println("blank");
                    }
                    System.out.println("</script>");
                }
            }
        }
    }
"""


def rows(page):
    return page.locator("#rows a").all_inner_texts()


def test_methods_that_change_often_come_first_and_columns_sort(shop, report):
    page = report()
    assert rows(page) == ["Busy.work", "Calm.rest", "Invoice.print"]
    assert page.locator("#rows tr >> nth=0 >> td").all_inner_texts()[2:5] == ["64", "3", "16"]
    page.click("th >> text=Cognitive")
    assert rows(page) == ["Calm.rest", "Invoice.print", "Busy.work"]
    page.click("th >> text=Cognitive")
    assert rows(page) == ["Busy.work", "Invoice.print", "Calm.rest"]


def test_text_rule_and_map_filter_the_table(shop, report):
    page = report("--max-lines", "30")
    page.fill("#filter", "stock REST")
    assert rows(page) == ["Calm.rest"]
    page.fill("#filter", "")
    page.click(".tile.folder >> text=stock")
    assert rows(page) == ["Busy.work", "Calm.rest"]
    page.click(".tile.leaf >> text=Busy")
    assert rows(page) == ["Busy.work"]
    page.click("#crumbs a >> nth=0")
    assert len(rows(page)) == 3
    page.select_option("#rule", "long-method")
    assert rows(page) == ["Invoice.print"]


def test_tiles_are_as_large_as_their_files(workspace, report):
    for name, branches in {"A": 1, "B": 6, "C": 11}.items():
        workspace.write(f"{name}.java", java(branchy(branches=branches)))
    boxes = [tile.bounding_box() for tile in report().locator(".tile.leaf").all()]
    areas = [box["width"] * box["height"] for box in boxes]
    assert [area / areas[-1] for area in areas] == pytest.approx([3, 2, 1], rel=0.01)


def test_a_method_shows_its_source_intents_and_cuts(shop, workspace, report):
    [method] = workspace.check("billing").methods
    page = report()
    page.click("text=Invoice.print")
    lines = page.locator("#source .line:not(.cut-title)")
    assert lines.locator(".text").all_text_contents() == [
        line[4:] for line in INVOICE.splitlines()[10:56]
    ]

    def numbers(selected):
        return list(map(int, selected.locator(".line-number").all_inner_texts()))

    assert len(method["intents"]) > 1
    for letter, intent in zip("ABCDEFGH", method["intents"], strict=False):
        expected = [line for first, last in intent["lines"] for line in range(first, last + 1)]
        assert numbers(lines.filter(has=page.locator(f".mark:text-is('{letter}')"))) == expected
        assert f"{letter} {intent['name']}" in page.locator(".tag.grouped").all_inner_texts()
    best = method["suggestions"][0]
    marked = lines.filter(has=page.locator(".mark + .lane.cut"))
    assert numbers(marked) == list(range(best["first_line"], best["last_line"] + 1))


def test_a_class_shows_its_members_by_job_and_a_command_that_moves_one(
    orders, workspace, report, shared_engine
):
    [host] = workspace.check(*orders).json["files"][0]["classes"]
    job = host["proposals"][0]
    page = report(*orders, at="#class=shop/Orders.java:Orders")
    assert page.inner_text(".job .tag") == f"A {job['name']}"
    members = page.locator("#members .line")
    assert members.count() == host["metrics"]["methods"] + host["metrics"]["fields"] + 1
    assert members.last.locator(".text").inner_text() == "Orders()"
    lettered = members.filter(has=page.locator(".mark:text-is('A')"))
    moving = sorted(member["line"] for member in job["methods"] + job["fields"])
    assert list(map(int, lettered.locator(".line-number").all_inner_texts())) == moving
    colours = members.evaluate_all("all => all.map(e => getComputedStyle(e).backgroundColor)")
    assert sorted(Counter(colours).values()) == [len(moving), len(colours) - len(moving)]

    command = shlex.split(page.inner_text(".job .command code"))
    assert workspace.cleave(*command[1:], "--write").status == 0
    moved = (workspace.root / f"shop/{job['name']}.java").read_text()
    assert all(member["name"] in moved for member in job["methods"] + job["fields"])


def test_the_histogram_counts_methods_of_some_length(workspace, report):
    workspace.write("A.java", java(branchy("a", 16), branchy("b", 9), branchy("c", 2)))
    titles = [each.get_attribute("title").split() for each in report().locator(".bin").all()]
    assert (sum(int(t[2]) for t in titles), sum(int(t[4]) for t in titles)) == (2, 1)


@pytest.mark.posix
def test_source_and_paths_stay_text(workspace, report):
    code = branchy().replace("step(0)", f'step("{MARKUP}")')
    workspace.write("<img src=x>/Shop.java", java(code).encode().replace(b"(1);", b"(1); //\xe9"))
    workspace.write("<b>.java", b"\0")
    page = report(status=2)
    assert "<b>.java:1: " in page.text_content("#problems")
    page.click("text=Shop.work")
    assert MARKUP in page.inner_text("#source")
    assert "<img src=x>/Shop.java" in page.inner_text("#panel-body")
    assert page.locator("img, :not(.tag) > b").count() == 0


def test_it_follows_the_colour_scheme(shop, report):
    page = report()

    def brightness(scheme):
        page.emulate_media(color_scheme=scheme)
        return int(
            page.evaluate("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0]
        )

    assert brightness("dark") < 50 < 200 < brightness("light")


def test_an_empty_folder_and_a_clean_project_say_what_they_are(workspace, report):
    text = report().inner_text("body")
    assert "No Java files were found" in text
    assert "No method is flagged" not in text
    workspace.write("Shop.java", java(branchy(branches=2)))
    workspace.commit()
    text = report().inner_text("body")
    assert "No method is flagged" in text
    assert "history" not in text


def test_a_method_within_a_flagged_one_counts_once(workspace, report):
    inner = "".join(INVOICE.splitlines(keepends=True)[10:56])
    outer = f"void outer() {{\nnew Thread() {{\n{inner}}};\n}}\n"
    workspace.write("Shop.java", java(outer, "int field;\n" * 300))
    outer, _ = workspace.check().methods
    lines = outer["metrics"]["lines"]
    expected = f"{lines + 302} lines, {lines / (lines + 302):.0%} in flagged methods"
    assert expected in report().get_attribute(".tile", "title")


def test_an_index_is_rounded_one_way(workspace):
    workspace.write(
        "Shop.java", java(*(NESTED.replace(".trim()", ".trim()" * n) for n in range(8)))
    )
    methods = workspace.check("--min-maintainability", "99").methods
    said = [
        (finding["message"], method["metrics"]["maintainability_index"])
        for method in methods
        for finding in method["findings"]
        if finding["rule"] == "low-maintainability"
    ]
    assert len(said) > 5
    assert [message for message, index in said if f"index {index} (" not in message] == []


def test_it_names_its_commit_and_how_much_history_it_had(shop, workspace, report):
    commit, day = workspace.git("log", "-1", "--format=%H %cs").decode().split()
    page = report("stock")
    written = f"Written on {date.today()}."
    assert page.inner_text("#origin") == f"stock at commit {commit[:10]} of {day}. {written}"
    assert "the last 3 commits" in page.inner_text("#table-note")

    workspace.git("clone", "--depth=1", workspace.root.as_uri(), "clone")
    workspace.write("clone/stock/New.java", java())
    page = report("clone")
    assert "with uncommitted changes" in page.inner_text("#origin")
    assert page.inner_text("#table-note").startswith("The clone was shallow")
    assert "Commits" not in page.inner_text("#columns")


def test_commands_work_from_the_root_of_another_checkout(
    workspace, report, monkeypatch, shared_engine
):
    source = workspace.write("mine/a b/Shop.java", java(NESTED))
    workspace.commit("mine")
    workspace.git("clone", "mine", "theirs")
    monkeypatch.chdir(source.parent)
    page = report(source.parent, "--max-cognitive", "6", at="#method=Shop.java:2")
    assert workspace.root.name not in (workspace.root / "report.html").read_text("utf-8")
    fix, *cuts = page.locator(".command code").all_inner_texts()
    assert fix == "cleave fix 'a b/Shop.java:2' --max-cognitive 6"

    monkeypatch.chdir(workspace.root / "theirs")
    assert "+++ b/a b/Shop.java" in workspace.cleave(*shlex.split(cuts[0])[1:]).out
    assert workspace.cleave(*shlex.split(fix)[1:], "--write").status == 0
    fixed = (workspace.root / "theirs/a b/Shop.java").read_text()
    shown = page.locator("#diff .line:not(.removed, .gap) .text").all_text_contents()
    assert shown == [line[4:] for line in fixed.splitlines()[1:-1]]


def test_a_diff_says_that_it_is_unchecked_and_marks_only_what_changes(workspace, report):
    workspace.write("Shop.java", java(NESTED, branchy(branches=9)).replace("\n", "\r\n"))
    page = report("--max-cognitive", "6", at="#method=Shop.java:2")
    assert "No compiler has checked this diff." in page.inner_text("#panel")
    assert page.locator(".removed .line-number").all_inner_texts() == ["4", "5", "12", "13"]
    page.goto(page.url.replace("Shop.java:2", "Shop.java:20"))
    assert "The fix needs a compiler" in page.inner_text("#panel")
    assert page.locator("#diff").count() == 0


def test_a_source_file_is_never_the_output(workspace):
    path = workspace.write("Shop.java", java())
    assert workspace.cleave("report", "-o", "Shop.java").status == 2
    assert path.read_text() == java()
