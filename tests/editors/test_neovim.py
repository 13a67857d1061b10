"""Drives real headless Neovim. Each Lua script fails by an assertion."""

import re
import subprocess
from pathlib import Path

import pytest

from tests.lsp.editor import LEDGER, ORDERS, PARCELS, SMALL_CLASSES

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


@pytest.fixture
def project(tmp_path):
    (tmp_path / "project/.git").mkdir(parents=True)
    (tmp_path / "project/Ledger.java").write_text(LEDGER)
    (tmp_path / "project/Parcels.java").write_text(PARCELS)
    (tmp_path / "project/Orders.java").write_text(ORDERS)
    (tmp_path / "project/cleave.toml").write_text(SMALL_CLASSES)
    return tmp_path / "project"


@pytest.fixture
def neovim(need, environment, project):
    def run(script, argument):
        command = [need("nvim"), "--headless", "--clean", "-n", "-l", HERE / script, argument]
        env = {**environment, "XDG_STATE_HOME": str(project.parent), "LUA_PATH": f"{HERE}/?.lua;;"}
        done = subprocess.run(command, cwd=project, env=env, capture_output=True, timeout=600)
        assert done.returncode == 0, done.stderr.decode()

    return run


def test_the_documented_lines_need_no_plugin(neovim, project, run_java, printed):
    documented = re.search(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text(), re.DOTALL)
    neovim("without_plugin.lua", documented[1])
    assert (project / "Ledger.java").read_text().count("tally(") == 2
    assert len(list(project.glob("*.java"))) == 4
    assert run_java(project / "Ledger.java") == printed


def test_the_plugin(neovim, project, run_java):
    printed = run_java(project / "Parcels.java")
    neovim("with_plugin.lua", ROOT / "editors/nvim")
    assert (project / "Parcels.java").read_text().count("weigh(") == 2
    assert "Mailer" in (project / "Orders.java").read_text()
    assert run_java(project / "Parcels.java") == printed  # It compiles Orders and Mailer too.
