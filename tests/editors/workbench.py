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
from playwright.sync_api import expect, sync_playwright

SETTINGS = {
    "workbench.startupEditor": "none",
    "workbench.secondarySideBar.defaultVisibility": "hidden",
    "chat.disableAIFeatures": True,
    "files.autoSave": "off",
    "git.enabled": False,
    "editor.minimap.enabled": False,
    "extensions.autoCheckUpdates": False,
    "telemetry.telemetryLevel": "off",
    "security.workspace.trust.startupPrompt": "never",
}
_PATIENCE_MS = 90_000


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
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "settings.json").write_text(json.dumps(settings))


def until(condition):
    deadline = time.monotonic() + _PATIENCE_MS / 1000
    while not (outcome := condition()):
        assert time.monotonic() < deadline, "timed out"
        time.sleep(0.1)
    return outcome


class Workbench:
    def __init__(self, page, address, file):
        self.page, self.file = page, file
        self.keyboard = page.keyboard
        page.goto(f"{address}/?folder={file.parent}")
        page.get_by_role("treeitem", name=file.name).dblclick()

    def command(self, name):
        self.keyboard.press("F1")
        self.page.locator(".quick-input-box input").fill(f">{name}")
        self.page.locator(".quick-input-list .monaco-list-row", has_text=name).first.click()

    def go_to(self, line, column):
        self.keyboard.press("Control+G")
        self.page.locator(".quick-input-box input").fill(f":{line}:{column}")
        expect(self.page.locator(".quick-input-list")).to_contain_text(f"line {line}")
        self.keyboard.press("Enter")

    def saved(self):
        """Saves, and gives the file's text."""
        self.keyboard.press("Control+S")
        expect(self.page.locator(".tab.dirty")).to_have_count(0)
        return self.file.read_text()

    def undone(self):
        """Undoes one step, saves, and gives the file's text."""
        self.keyboard.press("Control+Z")
        expect(self.page.locator(".tab.dirty")).to_have_count(1)
        return self.saved()
