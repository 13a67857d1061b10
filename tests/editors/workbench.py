"""Real VS Code: code-server with the packaged extension, shown in Chromium."""

import json
import os
import re
import signal
import subprocess
import time
from contextlib import contextmanager, suppress
from pathlib import Path

import psutil
from playwright.sync_api import TimeoutError, expect, sync_playwright

# Only what would go online or greet a new user is off. All else is as it comes, Auto Save too.
SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "extensions.autoCheckUpdates": False,
    "telemetry.telemetryLevel": "off",
    "security.workspace.trust.startupPrompt": "never",
}
_PATIENCE_MS = 120_000


@contextmanager
def code_server(program, packages, home, environment):
    """Gives its address."""
    command = [program, "--config", home / "config.yaml", "--user-data-dir", home]
    command += ["--extensions-dir", home / "extensions"]
    env = {**environment, "EXTENSIONS_GALLERY": "{}", "XDG_DATA_HOME": str(home)}
    env["VSCODE_CLI"] = "1"  # Or it takes the PATH of a login shell.
    env["PATH"] = f"{Path(program).parent}{os.pathsep}{env['PATH']}"  # It needs its own Node.js.
    installs = [f"--install-extension={package}" for package in packages]
    subprocess.run([*command, *installs], env=env, check=True, timeout=120)
    command += ["--bind-addr", "127.0.0.1:0", "--auth", "none", "--ignore-last-opened"]
    command += ["--disable-telemetry", "--disable-update-check", "--disable-proxy"]
    log = home / "output.log"
    with log.open("w") as output:
        server = subprocess.Popen(command, env=env, stdout=output, start_new_session=True)
    try:
        yield until(lambda: re.search(r"http://127\.0\.0\.1:\d+", log.read_text()))[0]
    finally:
        descendants = psutil.Process(server.pid).children(recursive=True)
        os.killpg(server.pid, signal.SIGKILL)
        server.wait()
        for process in descendants:
            with suppress(psutil.NoSuchProcess):
                process.kill()


@contextmanager
def browser_page(chromium, **options):
    expect.set_options(timeout=_PATIENCE_MS)
    offline = ["--disable-gpu", "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"]
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=chromium, args=offline)
        page = browser.new_page(**{"viewport": {"width": 1280, "height": 1000}, **options})
        page.set_default_timeout(_PATIENCE_MS)
        yield page
        browser.close()


def write_settings(folder, settings):
    """Writes twice, since on a busy machine VS Code seems to miss a change now and then."""
    folder.mkdir(parents=True, exist_ok=True)
    (path := folder / "settings.json").write_text(json.dumps(settings))
    time.sleep(1)
    with path.open("r+") as file:  # It is never empty meanwhile.
        file.write(json.dumps(settings))


def until(condition):
    deadline = time.monotonic() + _PATIENCE_MS / 1000
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.1)
    return outcome


def repeat(action, wanted):
    """Until the wanted element shows."""

    def has_worked():
        action()
        with suppress(TimeoutError):
            wanted.wait_for(timeout=3000)
        return wanted.is_visible()

    until(has_worked)


class Workbench:
    def __init__(self, page, address, folder):
        self.page, self.folder = page, folder
        self.keyboard = page.keyboard
        self.quick_input = page.locator(".quick-input-widget")
        self.box = self.quick_input.locator("input[type=text]")
        self.menu = page.locator(".action-widget").first
        self.toasts = page.locator(".notifications-toasts")
        self.panel = page.locator(".part.panel")
        self.steps = self.panel.get_by_role("tree", name="Cleave")
        self.diff = page.locator(".multiDiffEditor")
        self.tab = page.locator(".tab.active")
        self.status = page.locator(".statusbar")
        page.goto(f"{address}/?folder={folder}")
        expect(page.get_by_role("treeitem").first).to_be_visible()

    def open(self, name):
        """A click is lost if the Explorer's rows move under it, as when a file comes or goes."""
        row = self.page.locator(".explorer-folders-view").get_by_text(name, exact=True)
        repeat(row.dblclick, self.tab.filter(has_text=name))
        self.expect_focus_in(name)

    def expect_focus_in(self, name):
        focused = f'.monaco-editor.focused[data-uri^="vscode-remote"][data-uri$="/{name}"]'
        expect(self.page.locator(focused)).to_be_visible()

    def command(self, name):
        """An open palette does not learn of the commands of an extension that loads later."""

        def ask():
            self.keyboard.press("F1")
            self.box.fill(">")
            self.box.fill(f">{name}")

        row = self.quick_input.locator(".monaco-list-row", has_text=name).first
        repeat(ask, row)
        row.click()

    def go_to(self, line, column):
        self.keyboard.press("Control+G")
        self.box.fill(f":{line}:{column}")
        expect(self.quick_input).to_contain_text(f"line {line}")
        self.keyboard.press("Enter")
        expect(self.status).to_contain_text(f"Ln {line}, Col {column}")

    def open_menu(self, command=None):
        """VS Code's own request for the light bulb can cancel the menu's, so it may ask again.

        Ctrl+. cannot serve for that: in a menu that has just opened, it takes the first entry.
        """

        def ask():
            if command:
                self.command(command)
            else:
                self.keyboard.press("Control+Shift+R")

        expect(self.page.locator(".squiggly-warning").first).to_be_attached()  # The server is up.
        repeat(ask, self.menu)
        return self.menu.locator(".focused")

    def name(self, name):
        expect(self.quick_input).to_contain_text("Press 'Enter' to confirm")
        expect(self.box).to_be_focused()
        self.box.fill(name)
        self.keyboard.press("Enter")

    def make_room_for_toasts(self):
        """VS Code takes a fourth notification within 0.8 s for spam, and shows no toast of it."""
        self.page.wait_for_timeout(1000)

    def row(self, text):
        return self.panel.get_by_role("treeitem").filter(has_text=text)

    def saved(self, name, condition):
        """Waits until Auto Save has written a text that meets the condition, and gives it."""
        return until(lambda: condition(text := (self.folder / name).read_text()) and text)

    def undo_to(self, name, original, times=1):
        self.expect_focus_in(name)
        for _ in range(times):
            self.keyboard.press("Control+Z")
        self.keyboard.press("Control+S")  # Auto Save misses an undo that comes while it writes.
        self.saved(name, original.__eq__)
