"""Uses the packaged extension as a person would. The tests share one window, and run in order."""

import json
import re
from zipfile import ZipFile

import pytest
from playwright.sync_api import expect

from tests.editors.workbench import SETTINGS, Workbench, browser_page, code_server, write_settings
from tests.lsp.editor import LEDGER

pytestmark = pytest.mark.posix

# It tells a class path, notes what it was asked about, and would spoil any rename left to it.
JAVA_EXTENSION = """
const { languages, WorkspaceEdit } = require("vscode");
exports.activate = () => {
  languages.registerRenameProvider({ scheme: "file", language: "java" }, {
    provideRenameEdits(document, position) {
      const edit = new WorkspaceEdit();
      edit.insert(document.uri, position, "spoilt");
      return edit;
    },
  });
  async function getClasspaths(uri) {
    require("fs").writeFileSync(`${__dirname}/../../asked`, uri);
    return { classpaths: [__dirname], modulepaths: [] };
  }
  return { serverMode: "Standard", getClasspaths };
};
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
def code(need, environment, home, tmp_path_factory):
    programs = need("code-server"), [need("editors/vscode/cleave.vsix"), java_extension(home)]
    chromium, project = need("chromium"), tmp_path_factory.mktemp("project")
    (project / "Ledger.java").write_text(LEDGER)
    # The folder is not trusted, so everything below works only if these are ignored.
    write_settings(project / ".vscode", {"cleave.server.path": "./run", "cleave.jdtls": "./run"})
    write_settings(home / "User", SETTINGS)
    write_settings(home / "Machine", {})
    with code_server(*programs, home, environment) as address, browser_page(chromium) as page:
        yield Workbench(page, address, project / "Ledger.java")


def extract(code, menu, name):
    """Takes the menu's first action, and types into the rename box that follows."""
    # On a slow machine, VS Code's own request for the lightbulb can cancel the menu's.
    first = code.page.locator(".action-widget .focused")
    for _ in range(10):
        code.keyboard.press(menu)
        expect(first.or_(code.page.locator(".monaco-editor-overlaymessage")).first).to_be_visible()
        code.page.wait_for_timeout(1000)
        if first.is_visible():
            break
    expect(first).to_contain_text("Extract lines")
    code.keyboard.press("Enter")
    box = code.page.locator("input.rename-input")
    expect(box).to_be_focused()
    box.fill(name)
    code.keyboard.press("Enter")


def test_the_diagnostic_and_its_explanation(code):
    expect(code.page.locator(".squiggly-warning")).to_have_count(1)
    expect(code.page.locator(".statusbar")).to_contain_text("Restricted Mode")
    code.go_to(12, 20)
    code.command("Show or Focus Hover")
    hover = code.page.locator(".monaco-hover:visible")
    expect(hover).to_contain_text("cognitive complexity 21 (at most 15)")
    expect(hover).to_contain_text("What adds complexity")
    code.keyboard.press("Escape")


def test_the_lightbulb_extracts_and_renames_and_one_undo_reverts_both(code, run_java, printed):
    code.go_to(12, 20)
    extract(code, menu="Control+.", name="tally")
    expect(code.page.locator(".view-lines")).to_contain_text("tally(")
    assert code.saved().count("tally(") == 2
    assert run_java(code.file) == printed

    assert code.undone() == LEDGER


def test_beside_the_java_extension_a_refused_name_stays_refused(code, home):
    code.go_to(12, 20)
    extract(code, menu="Control+Shift+R", name="finalize")
    expect(code.page.locator(".notifications-toasts")).to_contain_text("Cannot rename")
    assert "spoilt" not in code.saved()
    assert (home / "asked").read_text() == code.file.as_uri()
    assert code.undone() == LEDGER


def test_the_picker_highlights_and_previews_without_editing(code):
    code.go_to(12, 20)
    code.page.locator(".codelens-decoration a", has_text="complexity 21").click()
    offer = code.page.locator(".quick-input-list .focused")
    expect(offer).to_contain_text("Extract lines")
    lines = re.search(r"lines (\d+)–(\d+)", offer.inner_text())
    highlighted = code.page.locator(".view-overlays [class*=TextEditorDecorationType]")
    expect(highlighted).to_have_count(int(lines[2]) - int(lines[1]) + 1)

    offer.locator(".codicon-diff").click()
    expect(code.page.locator(".monaco-diff-editor .line-insert").first).to_be_visible()
    code.keyboard.press("ArrowDown")
    expect(code.page.locator(".monaco-diff-editor")).to_have_count(0)
    expect(highlighted.first).to_be_attached()
    code.keyboard.press("Escape")
    expect(highlighted).to_have_count(0)
    assert code.saved() == LEDGER


def test_intent_colours_come_and_go(code):
    code.go_to(20, 1)
    coloured = code.page.locator(".view-overlays [class*=TextEditorDecorationType]")
    code.command("Toggle Intent Colours")
    expect(coloured.first).to_be_attached()
    colours = coloured.evaluate_all("all => all.map(e => getComputedStyle(e).backgroundColor)")
    assert len(set(colours)) > 1
    code.command("Toggle Intent Colours")
    expect(coloured).to_have_count(0)


def test_the_ranking_leads_to_the_method(code):
    code.command("Rank Worst Methods")
    code.page.get_by_role("treeitem").filter(has_text="21 · audit").click()
    expect(code.page.locator(".statusbar")).to_contain_text("Ln 12, Col 19")


def test_settings_apply_live_and_a_missing_server_is_explained(code, home):
    lenient = {"cleave.thresholds": {"cognitive": 30}, "cleave.disable": ["tangled-method"]}
    write_settings(home / "Machine", lenient)
    expect(code.page.locator(".squiggly-warning")).to_have_count(0)
    write_settings(home / "Machine", {"cleave.server.path": str(home / "nowhere")})
    expect(code.page.locator(".notifications-toasts")).to_contain_text("does not exist")
    write_settings(home / "Machine", {})
    expect(code.page.locator(".squiggly-warning")).to_have_count(1)
