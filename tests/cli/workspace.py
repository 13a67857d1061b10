"""A temporary project, and the command line run inside it."""

import json
import os
import subprocess
from pathlib import Path
from typing import NamedTuple

from cleave.cli.main import main

ROOT = Path(__file__).parents[2]
INVOICE = (ROOT / "examples/src/main/java/shop/Invoice.java").read_text()


def branchy(name="work", branches=16, parameters="int n", call="step"):
    """A method whose cognitive complexity is `branches`, and which breaks no other rule."""
    body = "".join(f"        if (n == {number}) {call}({number});\n" for number in range(branches))
    return f"    void {name}({parameters}) {{\n{body}    }}\n"


def java(*members, name="Shop"):
    return f"class {name} {{\n{''.join(members)}}}\n"


class Outcome(NamedTuple):
    status: int
    data: bytes
    err: str

    @property
    def out(self):
        return self.data.decode()

    @property
    def json(self):
        return json.loads(self.data)

    @property
    def methods(self):
        return [method for file in self.json["files"] for method in file["methods"]]


class Workspace:
    def __init__(self, root, monkeypatch, capture):
        self.root, self._capture = root, capture
        monkeypatch.chdir(root)
        monkeypatch.delenv("FORCE_COLOR", raising=False)
        monkeypatch.setenv("GIT_CONFIG_GLOBAL", os.devnull)
        for role in ("AUTHOR", "COMMITTER"):
            monkeypatch.setenv(f"GIT_{role}_NAME", "Test")
            monkeypatch.setenv(f"GIT_{role}_EMAIL", "test@example.org")

    def write(self, name, content):
        path = self.root / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def cleave(self, *arguments):
        try:
            status = main([str(argument) for argument in arguments])
        except SystemExit as ended:
            status = ended.code
        out, err = self._capture.readouterr()
        return Outcome(status, out, err.decode())

    def check(self, *arguments):
        return self.cleave("check", "--format", "json", *arguments)

    def flagged(self, *arguments):
        return [method["name"] for method in self.check(*arguments).methods]

    def checked_files(self, *arguments):
        return [file["path"] for file in self.check(*arguments).json["files"]]

    def git(self, *arguments, stdin=None):
        command = ["git", *arguments]
        return subprocess.run(command, input=stdin, check=True, capture_output=True).stdout

    def commit(self, folder="."):
        if not (self.root / folder / ".git").exists():
            self.git("-C", folder, "init", "--initial-branch=main")
        self.git("-C", folder, "add", "--all")
        self.git("-C", folder, "commit", "--message=Change")
