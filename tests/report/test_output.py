import pytest

from tests.cli.workspace import branchy, java

FIRST_RELEASE = """<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:">
<link rel="icon" href="data:,">
<title>Cleave report</title>
<style>"""


@pytest.mark.parametrize("link", ["", "symlink_to", "hardlink_to"])
@pytest.mark.parametrize(
    ("name", "text"),
    [
        ("pom.xml", "<project/>"),
        ("Shop.java", java()),
        ("index.html", "<!doctype html><title>Shop</title><p>See the Cleave report"),
    ],
)
def test_another_file_is_never_overwritten(workspace, name, text, link):
    path = workspace.write(name, text)
    if link:
        getattr(workspace.root / "page.html", link)(path)
    outcome = workspace.cleave("report", "-o", "page.html" if link else name)
    assert (outcome.status, path.read_text()) == (2, text)


@pytest.mark.parametrize("text", ["", FIRST_RELEASE, FIRST_RELEASE.replace("\n", "\r\n")])
def test_an_earlier_report_is_replaced_through_its_link(workspace, text):
    page = workspace.write("site/page.html", text)
    (workspace.root / "latest.html").symlink_to(page)
    for name in ("first", "second"):
        workspace.write("Shop.java", java(branchy(name)))
        assert workspace.cleave("report", "-o", "latest.html").status == 0
        assert f"Shop.{name}" in page.read_text("utf-8")
