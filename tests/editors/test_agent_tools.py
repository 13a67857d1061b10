"""The extension's MCP registration. Only a signed-in agent would use it, so VS Code is a stub."""

import json
import os
import shutil
import subprocess
import sysconfig
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters

from tests.lsp.editor import LEDGER


@pytest.fixture
def offered(need, tmp_path):
    need("editors/vscode/node_modules/esbuild/package.json")
    command = [need("node"), Path(__file__).with_name("agent_tools.cjs")]
    settings = {
        "server.path": shutil.which("cleave", path=sysconfig.get_path("scripts")),
        "install": "ask",
        "mirror": "file:///mirror",
        "classpath": ["lib/*", "not-built"],
    }
    (tmp_path / "lib").mkdir()

    def ask(**changes):
        editor = {"isRecent": True, "isTrusted": True, "folders": [str(tmp_path)]} | changes
        described = json.dumps(editor | {"settings": settings})
        return json.loads(subprocess.check_output([*command, described], timeout=60))

    return ask


async def test_the_offered_command_serves_the_workspace(offered, tmp_path):
    (tmp_path / "Ledger.java").write_bytes(LEDGER.encode())
    [server] = offered()
    assert {"--no-install", f"--classpath={tmp_path / 'lib' / '*'}"} < set(server["args"])
    assert server["env"] == {"CLEAVE_MIRROR": "file:///mirror"}
    started = StdioServerParameters(
        command=server["command"],
        args=server["args"],
        cwd=server["cwd"]["fsPath"],
        env=dict(os.environ),
    )
    async with Client(started) as client:
        result = await client.call_tool("find_worst_methods", {})
    assert [m["path"] for m in json.loads(result.content[0].text)["methods"]] == ["Ledger.java"]


@pytest.mark.parametrize("editor", [{"isTrusted": False}, {"isRecent": False}, {"folders": []}])
def test_nothing_is_offered_without_trust_the_api_or_a_folder(offered, editor):
    assert offered(**editor) == []
