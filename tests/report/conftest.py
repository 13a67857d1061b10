import os
import shutil

import pytest
from playwright.sync_api import sync_playwright

from tests.cli.conftest import workspace  # noqa: F401
from tests.cli.workspace import INVOICE, ROOT, branchy, java


@pytest.fixture(scope="module")
def browser():
    chromium = next(filter(None, map(shutil.which, ("chromium", "google-chrome"))), None)
    if chromium is None:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("Chromium is not on PATH")
    with sync_playwright() as playwright:
        offline = ["--host-resolver-rules=MAP * ~NOTFOUND"]
        yield playwright.chromium.launch(executable_path=chromium, args=offline)


@pytest.fixture
def report(workspace, browser):  # noqa: F811
    """Writes and opens the report. The page may neither fail nor ask for anything."""
    pages, trouble = [], []

    def open_report(*arguments, status=0, at="", **device):
        output = workspace.root / "report.html"
        assert workspace.cleave("report", "-o", output, *arguments).status == status
        page = browser.new_page(**device)
        pages.append(page)
        page.on("pageerror", lambda error: trouble.append(error))
        page.on("console", lambda message: trouble.append(message.text))
        page.on("request", lambda asked: asked.is_navigation_request() or trouble.append(asked))
        page.goto(output.as_uri() + at)
        return page

    yield open_report
    for page in pages:
        page.close()
    assert trouble == []


@pytest.fixture
def shop(workspace):  # noqa: F811
    workspace.write("billing/Invoice.java", INVOICE)
    workspace.write("stock/Calm.java", java(branchy("rest", 21), name="Calm"))
    for call in ("a", "b", "c"):
        workspace.write("stock/Busy.java", java(branchy("work", 16, call=call), name="Busy"))
        workspace.commit()


@pytest.fixture
def orders(workspace):  # noqa: F811
    """Writes a class with another job, and gives the flags that flag it and its `open`."""
    members = (ROOT / "tests/classes/Orders.java").read_text().rpartition("}")[0]
    workspace.write("shop/Orders.java", members + "\n    public Orders() {}\n}\n")
    return "--max-class-lines", "100", "--max-cognitive", "1"
