import os
import subprocess
import sys
import sysconfig
from textwrap import indent

from tests.cli.workspace import ROOT, branchy, java


def test_the_hook_stops_a_commit_with_a_new_finding(workspace, monkeypatch, tmp_path_factory):
    monkeypatch.setenv("PRE_COMMIT_HOME", str(tmp_path_factory.mktemp("pre-commit")))
    monkeypatch.setenv("PATH", sysconfig.get_path("scripts"), prepend=os.pathsep)
    # The hook as published, but run from this environment instead of a newly downloaded one.
    hooks = (ROOT / ".pre-commit-hooks.yaml").read_text()
    hooks = indent(hooks.replace("language: python", "language: system"), "  ")
    workspace.write(".pre-commit-config.yaml", f"repos:\n- repo: local\n  hooks:\n{hooks}")
    workspace.write("cleave.toml", 'exclude = ["vendor/"]')
    workspace.commit()
    subprocess.run([sys.executable, "-m", "pre_commit", "install"], check=True, capture_output=True)

    def commit(name):
        workspace.write(name, java(branchy()))
        workspace.git("add", name)
        return subprocess.run(["git", "commit", "--message=Add"], capture_output=True, text=True)

    assert commit("vendor/Shop.java").returncode == 0
    stopped = commit("src/Shop.java")
    assert stopped.returncode == 1
    assert "`work` has cognitive complexity 16" in stopped.stderr
