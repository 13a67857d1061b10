"""Settings, `cleave.toml` and baselines apply while the server runs."""

import asyncio
import json
import subprocess
import sys
from pathlib import Path

import pytest
from lsprotocol import types as lsp

from cleave.lsp.settings import INSTALL, OWN_KEYS, Preferences
from cleave.project.settings import DEVICES, KEYS, SEVERITIES
from cleave.rules.catalog import CATALOG, RULES
from tests.lsp.editor import BASIC, INVOICE, LEDGER, MODERN, start_editor, until

LENIENT = {"thresholds": {"cognitive": 50}, "disable": ["tangled-method"]}
LENIENT_TOML = 'thresholds.cognitive = 50\ndisable = ["tangled-method"]'


async def until_published(editor, count):
    await until(lambda: editor.published and len(editor.published[-1].diagnostics) == count)


async def test_the_project_file_applies_live_and_the_editor_overrides_it(tmp_path):
    async with start_editor(BASIC) as editor:
        buffer = editor.open(tmp_path / "src/Ledger.java", LEDGER)
        await until_published(editor, 1)
        (tmp_path / "cleave.toml").write_text(LENIENT_TOML)
        await until_published(editor, 0)
        editor.configure({"thresholds": {"cognitive": 20}, "codeLens": False})
        await until_published(editor, 1)
        assert "(at most 20)" in (await buffer.diagnostics())[0].message
        assert await buffer.lenses() == []
        (tmp_path / "cleave.toml").write_text('exclude = ["src/"]')
        await until_published(editor, 0)
        assert editor.messages == []


async def test_a_wrong_setting_is_named_once_and_advice_goes_on(tmp_path):
    (tmp_path / "cleave.toml").write_text('jdtls = "./run-me"')
    async with start_editor(MODERN, settings={"codeLense": False}) as editor:
        assert await editor.open(tmp_path / "Ledger.java", LEDGER).flagged() == ["audit"]
        assert await editor.open(tmp_path / "Invoice.java", INVOICE).flagged() == ["print"]
        of_editor, of_project = editor.messages
        assert 'did you mean "codeLens"' in of_editor
        assert 'may not set "jdtls"' in of_project


async def test_the_settings_of_a_busy_editor_are_waited_for():
    async def answer_late(_):
        await asyncio.sleep(3.5)  # Longer than the server waits for a class path.
        return [LENIENT]

    async with start_editor(MODERN) as editor:
        editor.client.protocol.fm.features[lsp.WORKSPACE_CONFIGURATION] = answer_late
        assert await editor.open("untitled:ledger", LEDGER).flagged() == []


def test_vs_code_lists_the_settings_that_the_server_reads():
    manifest = json.loads((Path(__file__).parents[2] / "editors/vscode/package.json").read_bytes())
    listed = manifest["contributes"]["configuration"]["properties"]
    listed = {key.removeprefix("cleave."): schema for key, schema in listed.items()}
    # The editor itself knows a file's encoding and whether it is trusted, and it fails no build.
    assert set(listed) ^ {*KEYS, *OWN_KEYS} == {
        *("encoding", "trusted", "fail-on"),
        *("server.path", "server.packageIndex"),
    }
    scales = {key: each.get("maximum") for key, each in listed["thresholds"]["properties"].items()}
    assert scales == {rule.threshold.key: rule.threshold.scale or None for rule in CATALOG}
    assert set(listed["disable"]["items"]["enum"]) == RULES
    assert set(listed["severity"]["propertyNames"]["enum"]) == RULES
    assert set(listed["severity"]["additionalProperties"]["enum"]) == set(SEVERITIES)
    assert set(listed["device"]["enum"]) == {"", *DEVICES}
    assert set(listed["install"]["enum"]) == set(INSTALL)
    assert Preferences() == Preferences(
        warm_up=listed["warmUp"]["default"],
        idle_seconds=listed["idleSeconds"]["default"],
        code_lens=listed["codeLens"]["default"],
    )


async def test_cuda_without_a_gpu_is_an_error_and_advice_goes_on(tmp_path, monkeypatch):
    monkeypatch.setenv("CUDA_VISIBLE_DEVICES", "")
    async with start_editor(MODERN, settings={"device": "cuda"}) as editor:
        assert await editor.open(tmp_path / "Ledger.java", LEDGER).flagged() == ["audit"]
        [message] = editor.messages
        assert 'device "cuda" cannot run' in message


async def test_a_baseline_quiets_a_finding_until_it_gets_worse(tmp_path):
    async with start_editor(BASIC) as editor:
        buffer = editor.open(tmp_path / "Ledger.java", LEDGER)
        await until_published(editor, 1)
        write = ["check", ".", "--write-baseline", "accepted.jsonl"]
        subprocess.run([sys.executable, "-m", "cleave", *write], cwd=tmp_path, check=True)
        (tmp_path / "cleave.toml").write_text('baseline = "accepted.jsonl"')
        await until_published(editor, 0)
        buffer.replace("import", "\n\n\nimport")
        assert await buffer.flagged() == []
        buffer.replace("lowest = balance;", "if (strict) lowest = balance;")
        assert await buffer.flagged() == ["audit"]


@pytest.fixture
def folders(tmp_path):
    for name, file, text in [("books", "Ledger", LEDGER), ("shop", "Invoice", INVOICE)]:
        (tmp_path / name).mkdir()
        (tmp_path / name / f"{file}.java").write_text(text)
    return tmp_path / "books", tmp_path / "shop"


async def test_each_folder_has_its_own_settings_and_the_ranking_spans_all(folders):
    books, shop = folders

    async def ranking():
        return [method["name"] for method in await editor.request("cleave/worstMethods", {})]

    async with start_editor(MODERN, folders) as editor:
        ledger, invoice = editor.open(books / "Ledger.java"), editor.open(shop / "Invoice.java")
        assert await ranking() == ["Ledger.audit", "Invoice.print"]
        (books / "Ledger.java").write_text(LEDGER.replace("audit", "review"))
        assert await ranking() == ["Ledger.review", "Invoice.print"]

        (shop / "cleave.toml").write_text(LENIENT_TOML)
        assert await ranking() == ["Ledger.review"]
        (shop / "cleave.toml").unlink()

        editor.configure(LENIENT, shop)
        editor.client.set_configuration({"cleave": {}})
        await until(lambda: editor.client.diagnostic_refresh_count)
        assert (await ledger.flagged(), await invoice.flagged()) == (["audit"], [])

        event = lsp.WorkspaceFoldersChangeEvent([], [lsp.WorkspaceFolder(books.as_uri(), "books")])
        params = lsp.DidChangeWorkspaceFoldersParams(event)
        editor.client.workspace_did_change_workspace_folders(params)
        assert await ranking() == []
