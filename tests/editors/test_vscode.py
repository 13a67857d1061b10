"""Uses the packaged extension as a person would. The tests share one window."""

import json
import os
import re
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path
from zipfile import ZipFile

import psutil
import pytest
from playwright.sync_api import expect

from tests.editors.workbench import (
    SETTINGS,
    Workbench,
    browser_page,
    code_server,
    until,
    write_settings,
)
from tests.lsp.editor import LEDGER, ORDERS, PARCELS

pytestmark = pytest.mark.posix

FILES = {"Ledger.java": LEDGER, "Orders.java": ORDERS, "Parcels.java": PARCELS}
CLEAVE = Path(sys.executable).with_name("cleave")

# It tells a class path, and notes what it was asked about.
JAVA_EXTENSION = """
exports.activate = () => {
  async function getClasspaths(uri) {
    require("fs").writeFileSync(`${__dirname}/../../asked`, uri);
    return { classpaths: [__dirname], modulepaths: [] };
  }
  return { serverMode: "Standard", getClasspaths };
};
"""

# Its pip cannot connect until it is given a mirror. Then it installs the Cleave under test.
PYTHON = f"""#!/bin/sh
case "$2" in
venv) mkdir -p "$3/bin" && cp "$0" "$3/bin/python" ;;
pip) [ "$PIP_INDEX_URL" = mirror ] && exec ln -s "{CLEAVE}" "$(dirname "$0")"
     echo "WARNING: Retrying after connection broken by 'SSLError(bad certificate)': /simple/x/" >&2
     echo "ERROR: No matching distribution found for x" >&2
     exit 1 ;;
esac
"""
NEWER_PYTHON = """#!/bin/sh
echo "Cleave needs Python 3.11 to 3.14, and $0 is 3.15.0."
exit 1
"""


def java_extension(home):
    """A stand-in for redhat.java."""
    manifest = {
        "publisher": "redhat",
        "name": "java",
        "version": "0.0.1",
        "engines": {"vscode": "^1.91.0"},
        "main": "main.js",
        "activationEvents": ["onLanguage:java"],
        "capabilities": {"untrustedWorkspaces": {"supported": True}},
    }
    with ZipFile(home / "java.vsix", "w") as package:
        package.writestr("extension/package.json", json.dumps(manifest))
        package.writestr("extension/main.js", JAVA_EXTENSION)
    return home / "java.vsix"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    return tmp_path_factory.mktemp("home")


@pytest.fixture(scope="module")
def window(need, runtime, home, tmp_path_factory):
    programs = need("code-server"), [need("editors/vscode/cleave.vsix"), java_extension(home)]
    chromium, project = need("chromium"), tmp_path_factory.mktemp("project")
    for name, text in FILES.items():
        (project / name).write_text(text)
    # The folder is not trusted, so everything below works only if these are ignored.
    write_settings(project / ".vscode", {"cleave.server.path": "./run", "cleave.jdtls": "./run"})
    write_settings(home / "User", SETTINGS)
    write_settings(home / "Machine", {})
    (home / "bin").mkdir()
    (home / "bin/cleave").symlink_to(CLEAVE)
    for name, script in [("python3", NEWER_PYTHON), ("python", PYTHON)]:
        (home / "bin" / name).write_text(script)
        (home / "bin" / name).chmod(0o755)
    env = {**os.environ, "PATH": f"{home / 'bin'}:/usr/bin:/bin", "HOME": str(home)}
    env.setdefault("XDG_CACHE_HOME", str(Path.home() / ".cache"))
    with code_server(*programs, home, env) as address, browser_page(chromium) as page:
        yield Workbench(page, address, project)


@pytest.fixture
def code(window):
    yield window
    assert {name: (window.folder / name).read_text() for name in FILES} == FILES


@contextmanager
def compiler_held():
    """Stops the JVM of this window, so that a check lasts for as long as the test needs."""

    def is_compiler(process):
        try:
            return process.name() == "java" and process.parent().name() == "cleave"
        except psutil.NoSuchProcess:
            return False

    jvm = until(lambda: next(filter(is_compiler, psutil.Process().children(recursive=True)), None))
    jvm.suspend()
    try:
        yield
    finally:
        jvm.resume()


def lens(code, complexity):
    return code.page.locator(".codelens-decoration a:visible", has_text=f"complexity {complexity}")


def test_the_ranking_needs_no_open_file_and_follows_the_disk(code):
    def ranked(text):
        return code.page.get_by_role("treeitem").filter(has_text=text)

    code.command("Rank Worst Methods")
    expect(ranked("31 · describe")).to_be_visible()
    (code.folder / "old").mkdir()
    (code.folder / "old/Ledger.java").write_text(LEDGER.replace("audit", "inspect"))
    expect(ranked("21 · inspect")).to_be_visible()
    shutil.rmtree(code.folder / "old")
    expect(ranked("21 · inspect")).to_have_count(0)

    settings = code.folder / "cleave.toml"
    settings.write_text("thresholds.cognitiv = 9")
    expect(code.page.locator(".sidebar")).to_contain_text("Cannot rank the methods")
    settings.unlink()
    ranked("21 · audit").click()
    expect(code.status).to_contain_text("Ln 12, Col 19")
    code.page.locator(".pane-header", has_text="Worst Methods").click()


def test_the_diagnostic_and_its_explanation(code):
    code.open("Ledger.java")
    expect(code.page.locator(".squiggly-warning")).to_have_count(1)
    expect(code.status).to_contain_text("Restricted Mode")
    code.go_to(12, 20)
    code.command("Show or Focus Hover")
    hover = code.page.locator(".monaco-hover:not(.workbench-hover):visible")
    expect(hover).to_contain_text("cognitive complexity 21 (at most 15)")
    expect(hover).to_contain_text("What adds complexity")
    code.keyboard.press("Escape")


def test_a_refused_name_gets_another_try_and_one_undo_reverts_all(code, home, run_java, printed):
    code.open("Ledger.java")
    code.go_to(12, 20)
    expect(code.open_menu("Quick Fix...")).to_contain_text("Extract lines")
    code.keyboard.press("Enter")
    code.name("finalize")
    expect(code.quick_input).to_contain_text("the name finalize")
    assert (home / "asked").read_text() == (code.folder / "Ledger.java").as_uri()
    code.box.fill("tally")
    code.keyboard.press("Enter")
    code.saved("Ledger.java", lambda text: text.count("tally(") == 2)
    assert run_java(code.folder / "Ledger.java") == printed
    code.undo_to("Ledger.java", LEDGER)


def test_typing_elsewhere_during_a_check_stays_there(code):
    code.open("Ledger.java")
    code.go_to(12, 20)
    code.open_menu()
    with compiler_held():
        code.keyboard.press("Enter")
        code.name("tally")
        code.open("Parcels.java")
        code.go_to(1, 1)
        code.keyboard.type("/* 1")
    code.saved("Ledger.java", lambda text: "tally(" in text)
    code.keyboard.type(" 2")
    code.saved("Parcels.java", lambda text: text.startswith("/* 1 2"))
    code.undo_to("Parcels.java", PARCELS, times=6)
    code.open("Ledger.java")
    code.undo_to("Ledger.java", LEDGER)


def test_a_refused_selection_says_why_and_offers_no_other_lines(code, home):
    code.open("Ledger.java")
    code.go_to(17, 9)
    code.keyboard.press("Shift+ArrowDown")
    code.keyboard.press("Shift+End")
    expect(code.open_menu()).to_contain_text("Cannot extract the selection")
    expect(code.menu).not_to_contain_text("Extract lines")
    # A new diagnostic makes VS Code ask for actions again, behind the open menu.
    for severity in ("error", "warning"):
        write_settings(home / "Machine", {"cleave.severity": {"complex-method": severity}})
        expect(code.page.locator(f".squiggly-{severity}")).to_have_count(1)
    code.keyboard.press("Enter")
    toast = code.toasts.locator(".notification-list-item.expanded")
    expect(toast).to_contain_text("does not cover whole statements of one block, or one expression")
    toast.get_by_role("button", name="OK").click()


def test_a_whole_fix_by_keyboard(code, run_java):
    printed = run_java(code.folder / "Parcels.java")
    code.open("Parcels.java")
    code.go_to(12, 20)
    code.command("Review the Fix")
    expect(code.panel).to_contain_text("describe: complexity 31 → ")
    expect(code.diff).to_contain_text("if (weights.isEmpty())")
    expect(code.steps).to_be_focused()
    for _ in range(3):  # The later ones come while the list is being drawn again.
        code.keyboard.press("Space", delay=20)
    expect(code.row("guard clause").get_by_role("checkbox")).not_to_be_checked()
    expect(code.diff).not_to_contain_text("if (weights.isEmpty())")

    code.keyboard.press("End")
    code.keyboard.press("Enter")
    code.name("describe it")
    expect(code.quick_input).to_contain_text("not a Java identifier")
    code.box.fill("tally")
    code.keyboard.press("Enter")
    expect(code.quick_input).to_be_hidden()
    expect(code.diff).to_contain_text("tally(")
    assert (code.folder / "Parcels.java").read_text() == PARCELS

    code.keyboard.press("Control+Enter")
    assert "if (!weights.isEmpty())" in code.saved("Parcels.java", lambda t: t.count("tally(") == 2)
    expect(code.diff).to_have_count(0)
    assert run_java(code.folder / "Parcels.java") == printed
    code.undo_to("Parcels.java", PARCELS)


def test_a_split_by_mouse_is_the_row_whose_diff_was_asked_for(code):
    code.open("Parcels.java")
    lens(code, 31).click()
    split = code.quick_input.locator(".monaco-list-row", has_text="Split describe into")
    split.hover()
    split.locator(".codicon-diff").click()
    expect(code.tab).to_contain_text("Review: Split describe into")
    steps = code.row("Extract lines")
    for step, name in [(steps.first, "tally"), (steps.last, "weigh")]:
        step.hover()
        step.get_by_role("button", name="Rename").click()
        code.name(name)
        expect(code.quick_input).to_be_hidden()
    steps.first.get_by_role("checkbox").click()
    expect(steps.first.get_by_role("checkbox")).not_to_be_checked()

    code.diff.locator(".editor.original .view-line").first.click()
    code.keyboard.type("x\n")
    code.panel.get_by_role("button", name="Apply").click()
    fixed = code.saved("Parcels.java", lambda text: text.count("weigh(") == 2)
    assert "tally(" not in fixed
    assert "if (!weights.isEmpty())" in fixed
    code.undo_to("Parcels.java", PARCELS)


def test_the_picker_highlights_and_a_discarded_review_edits_nothing(code):
    code.open("Ledger.java")
    code.go_to(12, 20)
    lens(code, 21).click()
    offer = code.quick_input.locator(".monaco-list-row.focused")
    expect(offer).to_contain_text("Extract lines")
    lines = re.search(r"lines (\d+)–(\d+)", offer.inner_text())
    highlighted = code.page.locator(".view-overlays [class*=TextEditorDecorationType]")
    expect(highlighted).to_have_count(int(lines[2]) - int(lines[1]) + 1)

    offer.locator(".codicon-diff").click()
    expect(code.diff.locator(".line-insert").first).to_be_visible()
    expect(code.steps).to_be_focused()
    code.keyboard.press("Escape")
    expect(code.diff).to_have_count(0)
    expect(code.panel).to_be_hidden()
    code.expect_focus_in("Ledger.java")
    expect(highlighted).to_have_count(0)


def test_a_class_is_explained_and_extracted_and_one_undo_removes_its_file(code, home):
    write_settings(home / "Machine", {"cleave.thresholds": {"class-lines": 100}})
    code.open("Orders.java")
    expect(code.page.locator(".squiggly-info")).to_have_count(1)
    code.go_to(6, 15)
    code.command("Show or Focus Hover")
    expect(code.page.locator(".monaco-hover:not(.workbench-hover):visible")).to_contain_text(
        "weighted methods"
    )
    code.keyboard.press("Escape")
    code.page.locator(".codelens-decoration a:visible", has_text="Extract a class").click()
    code.quick_input.locator(".monaco-list-row", has_text="Extract class").first.click()

    code.row("isMailAddress").get_by_role("checkbox").click()
    code.row("New class").click()
    code.keyboard.press("F2")
    code.name("Mailer")
    expect(code.quick_input).to_be_hidden()
    expect(code.diff).to_contain_text("class Mailer")
    code.keyboard.press("Control+Enter")
    assert "boolean isMailAddress(" in code.saved("Orders.java", lambda text: "Mailer" in text)
    assert "void sendMail(" in (code.folder / "Mailer.java").read_text()
    code.undo_to("Orders.java", ORDERS)
    until(lambda: not (code.folder / "Mailer.java").exists())


def test_intent_colours_come_and_go(code):
    code.open("Ledger.java")
    code.go_to(20, 1)
    coloured = code.page.locator(".view-overlays [class*=TextEditorDecorationType]")
    code.command("Toggle Intent Colours")
    expect(coloured.first).to_be_attached()
    colours = coloured.evaluate_all("all => all.map(e => getComputedStyle(e).backgroundColor)")
    assert len(set(colours)) > 1
    code.command("Toggle Intent Colours")
    expect(coloured).to_have_count(0)


def test_settings_apply_live_and_a_missing_server_is_explained(code, home):
    code.open("Ledger.java")
    write_settings(home / "Machine", {"cleave.severity": {"complex-method": "error"}})
    expect(code.page.locator(".squiggly-error")).to_have_count(1)
    write_settings(home / "Machine", {"cleave.server.path": str(home / "nowhere")})
    expect(code.toasts).to_contain_text("does not exist")
    write_settings(home / "Machine", {})
    expect(code.page.locator(".squiggly-warning")).to_have_count(1)


def test_installing_is_offered_again_names_its_failure_and_can_be_retried(code, home):
    install = code.toasts.get_by_role("button", name="Install", exact=True)
    code.open("Ledger.java")
    (home / "bin/cleave").unlink()
    code.make_room_for_toasts()
    code.command("Cleave: Restart Server")
    expect(install).to_be_visible()
    code.command("Clear All Notifications")
    expect(install).to_have_count(0)

    code.command("Suggest Extractions")
    expect(install).to_be_visible()
    code.make_room_for_toasts()
    install.click()
    expect(code.toasts).to_contain_text("could not reach the package index: SSLError(bad cert")
    code.make_room_for_toasts()
    write_settings(home / "Machine", {"cleave.server.packageIndex": "mirror"})
    expect(install).to_be_visible()
    code.toasts.get_by_role("button", name="Retry").click()
    expect(code.page.locator(".squiggly-warning")).to_have_count(1)
