"""Drives real headless Neovim. Each Lua script fails by an assertion."""

import re
import subprocess
from pathlib import Path

import pytest

from tests.lsp.editor import LEDGER

HERE = Path(__file__).parent
ROOT = HERE.parents[1]


@pytest.fixture
def neovim(need, environment, tmp_path):
    def run(script, *arguments):
        file = tmp_path / "project/Ledger.java"
        file.parent.mkdir()
        file.write_text(LEDGER)
        command = [need("nvim"), "--headless", "--clean", "-n", "-l", HERE / script, file]
        env = {**environment, "XDG_STATE_HOME": str(tmp_path), "LUA_PATH": f"{HERE}/?.lua;;"}
        done = subprocess.run([*command, *arguments], env=env, capture_output=True, timeout=180)
        assert done.returncode == 0, done.stderr.decode()
        assert b"Error" not in done.stderr, done.stderr.decode()
        return file

    return run


def test_the_documented_lines_need_no_plugin(neovim, run_java, printed):
    documented = re.search(r"```lua\n(.*?)```", (ROOT / "docs/editors.md").read_text(), re.DOTALL)
    saved = neovim("without_plugin.lua", documented[1])
    assert "private static" in saved.read_text()
    assert run_java(saved) == printed


def test_the_plugin(neovim, run_java, printed):
    saved = neovim("with_plugin.lua", ROOT / "editors/nvim")
    assert saved.read_text().count("tally(") == 2
    assert run_java(saved) == printed
