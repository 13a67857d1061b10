"""Clients that misbehave, hurry or vanish."""

import json
import subprocess

import pytest
from lsprotocol import types as lsp

from tests.lsp.editor import LEDGER, PATIENCE_SECONDS, SERVER

URI = "untitled:ledger"
DOCUMENT = {"textDocument": {"uri": URI}}
ON_NAME = {**DOCUMENT, "position": {"line": 11, "character": 20}}
CANCELLED, MODIFIED = lsp.LSPErrorCodes.RequestCancelled, lsp.LSPErrorCodes.ContentModified


class Wire:
    def __init__(self, process):
        self.process = process
        self.send(id=0, method="initialize", params={"capabilities": {}, "processId": None})
        self.send(method="initialized", params={})
        item = {"uri": URI, "languageId": "java", "version": 0, "text": LEDGER}
        self.send(method="textDocument/didOpen", params={"textDocument": item})
        self.until(lambda message: "diagnostics" in message.get("params", {}))

    def send(self, **message):
        self.write(json.dumps({"jsonrpc": "2.0", **message}).encode())

    def write(self, body):
        self.process.stdin.write(b"Content-Length: %d\r\n\r\n%b" % (len(body), body))
        self.process.stdin.flush()

    def change(self, version, *changes):
        params = {"textDocument": {"uri": URI, "version": version}, "contentChanges": changes}
        self.send(method="textDocument/didChange", params=params)

    def until(self, is_last):
        messages = []
        while not messages or not is_last(messages[-1]):
            length = int(self.process.stdout.readline().split(b":")[1])
            while self.process.stdout.readline().strip():
                pass
            messages.append(json.loads(self.process.stdout.read(length)))
        return messages

    def reply(self):
        return self.until(lambda message: "method" not in message)[-1]

    def ask(self, method, params):
        self.send(id="asked", method=method, params=params)
        return self.reply()


@pytest.fixture
def wire():
    with subprocess.Popen([*SERVER, "--stdio"], stdin=subprocess.PIPE, stdout=subprocess.PIPE) as p:
        try:
            yield Wire(p)
        finally:
            p.kill()


def test_each_malformed_request_gets_an_error_and_the_next_an_answer(wire):
    for body, code in [(b"{not json", -32700), (b"[]", -32600), (b'{"id": 1}', -32600)]:
        wire.write(body)
        assert wire.reply()["error"]["code"] == code
    for method, params, code in [
        ("textDocument/hover", {"position": "here"}, -32602),
        ("textDocument/hover", {**DOCUMENT, "position": {"line": -1, "character": 0}}, -32602),
        ("textDocument/codeAction", None, -32602),
        ("codeAction/resolve", {"title": "Extract", "data": 7}, -32602),
        ("workspace/executeCommand", {"command": "cleave.extract", "arguments": [{}]}, -32602),
        ("cleave/extract", {"uri": URI}, -32602),
        ("cleave/unheardOf", {}, -32601),
    ]:
        assert wire.ask(method, params)["error"]["code"] == code, (method, params)
    far_away = {**DOCUMENT, "position": {"line": 9999, "character": 9999}}
    unopened = {**ON_NAME, "textDocument": {"uri": "file:///Other.java"}}
    assert wire.ask("textDocument/hover", far_away)["result"] is None
    assert wire.ask("textDocument/hover", unopened)["result"] is None
    assert "complexity 21" in wire.ask("textDocument/hover", ON_NAME)["result"]["contents"]["value"]

    # After a lost change the text is unknown, so nothing more is said about it.
    wire.change(1, {"range": "everything"})
    assert wire.ask("textDocument/hover", ON_NAME)["result"] is None


def test_in_a_burst_every_request_is_answered_once_and_none_from_an_old_text(wire):
    for version in range(1, 201):
        wire.change(
            version, {"text": LEDGER.replace("return report", "\nf();" * version + "return report")}
        )
        wire.send(id=version, method="textDocument/hover", params=ON_NAME)
        if version % 3 == 0:
            wire.send(method="$/cancelRequest", params={"id": version})
    messages = wire.until(lambda message: message.get("params", {}).get("version") == 200)
    if not any(message.get("id") == 200 for message in messages):
        messages += wire.until(lambda message: message.get("id") == 200)
    wire.send(id="last", method="shutdown")
    messages += wire.until(lambda message: message.get("id") == "last")[:-1]

    replies = [message for message in messages if "method" not in message]
    assert sorted(reply["id"] for reply in replies) == list(range(1, 201))
    assert "result" in next(reply for reply in replies if reply["id"] == 200)
    for reply in replies:
        if "error" in reply:
            assert reply["error"]["code"] in (CANCELLED, MODIFIED)
        else:
            assert f" {33 + reply['id']} lines" in reply["result"]["contents"]["value"]

    assert wire.ask("textDocument/hover", ON_NAME)["error"]["code"] == -32600
    wire.send(method="exit")
    assert wire.process.wait(PATIENCE_SECONDS) == 0


@pytest.mark.parametrize("ending", ["exit", "input", "output"])
def test_the_server_leaves_with_its_client(wire, ending):
    if ending == "exit":
        wire.send(method="exit")
    elif ending == "input":
        wire.process.stdin.write(b"Content-Length: 100\r\n\r\n{")
        wire.process.stdin.close()
    else:
        wire.process.stdout.close()
        wire.send(id=1, method="textDocument/hover", params=ON_NAME)
    assert wire.process.wait(PATIENCE_SECONDS) == 1
