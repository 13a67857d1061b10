"""The report in real Chromium."""

import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.cli.workspace import INVOICE, branchy, java

MARKUP = "</script><img src=x onerror=alert(1)><!--<script> $data"


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        offline = ["--host-resolver-rules=MAP * ~NOTFOUND"]
        yield playwright.chromium.launch(executable_path=chromium, args=offline)


@pytest.fixture
def report(workspace, browser):
    """Writes and opens the report. The page may neither fail nor ask for anything."""
    page, trouble = browser.new_page(), []
    page.on("pageerror", lambda error: trouble.append(error))
    page.on("console", lambda message: trouble.append(message.text))
    page.on("request", lambda request: request.is_navigation_request() or trouble.append(request))

    def open_report(status=0):
        assert workspace.cleave("report", "-o", "report.html").status == status
        page.goto((workspace.root / "report.html").as_uri())
        return page

    yield open_report
    page.close()
    assert trouble == []


@pytest.fixture
def shop(workspace):
    workspace.write("billing/Invoice.java", INVOICE)
    workspace.write("stock/Calm.java", java(branchy("rest", 21), name="Calm"))
    for call in ("a", "b", "c"):
        workspace.write("stock/Busy.java", java(branchy("work", 16, call=call), name="Busy"))
        workspace.commit()


def rows(page):
    return page.locator("#rows button").all_inner_texts()


def test_methods_that_change_often_come_first_and_columns_sort(shop, report):
    page = report()
    assert rows(page) == ["Busy.work", "Calm.rest", "Invoice.print"]
    assert page.locator("#rows tr >> nth=0 >> td").all_inner_texts()[2:5] == ["64", "3", "16"]
    page.click("th >> text=Cognitive")
    assert rows(page) == ["Calm.rest", "Invoice.print", "Busy.work"]
    page.click("th >> text=Cognitive")
    assert rows(page) == ["Busy.work", "Invoice.print", "Calm.rest"]


def test_text_rule_and_map_filter_the_table(shop, report):
    page = report()
    page.fill("#filter", "stock REST")
    assert rows(page) == ["Calm.rest"]
    page.fill("#filter", "")
    page.click(".tile.folder >> text=stock")
    assert rows(page) == ["Busy.work", "Calm.rest"]
    page.click(".tile.leaf >> text=Busy")
    assert rows(page) == ["Busy.work"]
    page.click("#crumbs button >> nth=0")
    assert len(rows(page)) == 3
    page.select_option("#rule", "low-maintainability")
    assert rows(page) == []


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
    lines = page.locator(".line:not(.cut-title)")
    assert lines.locator(".text").all_text_contents() == INVOICE.splitlines()[10:56]

    def numbers(selected):
        return list(map(int, selected.locator(".line-number").all_inner_texts()))

    stretches = method["intents"][0]["lines"]
    expected = [line for first, last in stretches for line in range(first, last + 1)]
    assert numbers(page.locator(".line.intent-0")) == expected
    best = method["suggestions"][0]
    marked = lines.filter(has=page.locator(".line-number + .lane.cut"))
    assert numbers(marked) == list(range(best["first_line"], best["last_line"] + 1))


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
    assert "<b>.java:1: " in page.inner_text("#problems")
    page.click("text=Shop.work")
    assert MARKUP in page.inner_text("#source")
    assert "<img src=x>/Shop.java" in page.inner_text("#method-advice")
    assert page.locator("img, b").count() == 0


def test_it_follows_the_colour_scheme(shop, report):
    page = report()

    def brightness(scheme):
        page.emulate_media(color_scheme=scheme)
        return int(
            page.evaluate("getComputedStyle(document.body).backgroundColor")[4:].split(",")[0]
        )

    assert brightness("dark") < 50 < 200 < brightness("light")


def test_an_empty_project_gives_an_empty_page(report):
    assert report().inner_text("#shown") == "No method is flagged."


def test_a_source_file_is_never_the_output(workspace):
    path = workspace.write("Shop.java", java())
    assert workspace.cleave("report", "-o", "Shop.java").status == 2
    assert path.read_text() == java()
