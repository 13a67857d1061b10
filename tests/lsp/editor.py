"""A small editor on pytest-lsp's client. It counts positions itself, to check the server's."""

import asyncio
import re
import sys
from contextlib import asynccontextmanager
from pathlib import Path

from lsprotocol import types as lsp
from lsprotocol.converters import get_converter
from pytest_lsp import ClientServerConfig

SERVER = [sys.executable, "-m", "cleave", "serve"]
SHOP = Path(__file__).parents[2] / "examples/src/main/java/shop"
INVOICE = (SHOP / "Invoice.java").read_text()
ORDERS = (
    (Path(__file__).parents[1] / "classes/Orders.java")
    .read_text()
    .removeprefix("package shop;\n\n")
)
SMALL_CLASSES = "thresholds.class-lines = 100"
PARCELS = Path(__file__).with_name("Parcels.java").read_text()
LEDGER = Path(__file__).with_name("Ledger.java").read_text()

# Pushed diagnostics, UTF-16, and neither resolved nor versioned edits.
BASIC = {"workspace": {"applyEdit": True}}
MODERN = {
    "general": {"positionEncodings": ["utf-8", "utf-16"]},
    "window": {"workDoneProgress": True},
    "workspace": {
        "configuration": True,
        "workspaceEdit": {"documentChanges": True},
        "diagnostics": {"refreshSupport": True},
    },
    "textDocument": {
        "diagnostic": {},
        "codeAction": {"disabledSupport": True, "resolveSupport": {"properties": ["edit"]}},
    },
}
COMPANION = {**MODERN, "experimental": {"cleaveCompanion": True, "cleaveCreatesFiles": True}}

PATIENCE_SECONDS = 180
"""For anything at all: only a failure takes that long, even on a busy machine."""

_CONVERTER = get_converter()


@asynccontextmanager
async def start_editor(capabilities, folders=(), settings=None, env=None, name="test"):
    client = await ClientServerConfig(SERVER, server_env=env).start()
    editor = Editor(client)
    try:
        result = await client.initialize_session(
            lsp.InitializeParams(
                _CONVERTER.structure(capabilities, lsp.ClientCapabilities),
                client_info=lsp.ClientInfo(name),
                initialization_options={"warmUp": False, **(settings or {})},
                workspace_folders=[lsp.WorkspaceFolder(f.as_uri(), f.name) for f in folders],
            )
        )
        editor.encoding = lsp.PositionEncodingKind(result.capabilities.position_encoding).value
        editor.pulls = result.capabilities.diagnostic_provider is not None
        yield editor
        if editor.process.returncode is None:
            await asyncio.wait_for(client.shutdown_session(), PATIENCE_SECONDS)
    finally:
        if editor.process.returncode is None:
            editor.process.kill()
        await client.stop()


async def until(condition):
    async with asyncio.timeout(PATIENCE_SECONDS):
        while not (outcome := condition()):
            await asyncio.sleep(0.01)
    return outcome


def _plain(value):
    """pygls makes named tuples of the objects that it has no type for."""
    if hasattr(value, "_asdict"):
        return {key: _plain(item) for key, item in value._asdict().items()}
    return list(map(_plain, value)) if isinstance(value, list) else value


class Editor:
    structure = _CONVERTER.structure

    def __init__(self, client):
        self.client = client
        self.process = client._server
        self.buffers = {}
        self.published = []
        self.questions = []
        self.answer = None
        """The index of the answer that the user gives to a question."""
        del client.protocol.fm.features[lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS]
        client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)(lambda p: self.published.append(p))
        client.feature("cleave/classpath")(lambda _: [])
        client.feature(lsp.WORKSPACE_APPLY_EDIT)(lambda params: self.apply(params.edit))
        client.feature(lsp.WINDOW_SHOW_MESSAGE_REQUEST)(lambda params: self._answer(params))

    @property
    def messages(self):
        return [shown.message for shown in self.client.messages]

    def open(self, where, text=None):
        """A path is also written, if a text is given."""
        if isinstance(where, Path):
            if text is not None:
                where.parent.mkdir(parents=True, exist_ok=True)
                where.write_bytes(text.encode())
            where, text = where.as_uri(), where.read_bytes().decode()
        buffer = self.buffers[where] = Buffer(self, where, text)
        item = lsp.TextDocumentItem(where, "java", buffer.version, text)
        self.client.text_document_did_open(lsp.DidOpenTextDocumentParams(item))
        return buffer

    def configure(self, settings, folder=None):
        self.client.set_configuration({"cleave": settings}, scope_uri=folder and folder.as_uri())
        params = lsp.DidChangeConfigurationParams({"cleave": settings})
        self.client.workspace_did_change_configuration(params)

    async def request(self, method, params):
        asked = self.client.protocol.send_request_async(method, params)
        return _plain(await asyncio.wait_for(asked, PATIENCE_SECONDS))

    async def choose(self, action):
        """Whether it edited anything."""
        versions = [buffer.version for buffer in self.buffers.values()]
        if isinstance(action, lsp.Command):
            await self.run(action)
        elif edit := action.edit or (await self.request(lsp.CODE_ACTION_RESOLVE, action)).edit:
            self.apply(edit)
        return versions != [buffer.version for buffer in self.buffers.values()]

    async def run(self, command):
        params = lsp.ExecuteCommandParams(command.command, command.arguments)
        await self.request(lsp.WORKSPACE_EXECUTE_COMMAND, params)

    def apply(self, edit):
        for uri, edits in (edit.changes or {}).items():
            self.buffers[uri].apply(edits)
        for change in edit.document_changes or ():
            buffer = self.buffers[change.text_document.uri]
            assert change.text_document.version == buffer.version
            buffer.apply(change.edits)
        return lsp.ApplyWorkspaceEditResult(True)

    def _answer(self, params):
        self.questions.append(params)
        return None if self.answer is None else params.actions[self.answer]


class Buffer:
    """Indexes count characters."""

    def __init__(self, editor, uri, text):
        self.editor, self.uri, self.text, self.version = editor, uri, text, 1
        self.id = lsp.TextDocumentIdentifier(uri)

    def splice(self, start, end, text):
        change = lsp.TextDocumentContentChangePartial(self._range(start, end), text)
        self.text, self.version = self.text[:start] + text + self.text[end:], self.version + 1
        versioned = lsp.VersionedTextDocumentIdentifier(self.version, self.uri)
        params = lsp.DidChangeTextDocumentParams(versioned, [change])
        self.editor.client.text_document_did_change(params)

    def replace(self, old, new):
        start = self.text.index(old)
        self.splice(start, start + len(old), new)

    def apply(self, edits):
        for edit in reversed(edits):
            self.splice(self._index(edit.range.start), self._index(edit.range.end), edit.new_text)

    def close(self):
        self.editor.client.text_document_did_close(lsp.DidCloseTextDocumentParams(self.id))

    def at(self, needle):
        return lsp.TextDocumentPositionParams(self.id, self._position(self.text.index(needle)))

    def under(self, range_):
        return self.text[self._index(range_.start) : self._index(range_.end)]

    async def diagnostics(self):
        if self.editor.pulls:
            params = lsp.DocumentDiagnosticParams(self.id)
            return list((await self.editor.request(lsp.TEXT_DOCUMENT_DIAGNOSTIC, params)).items)
        current = (self.uri, self.version)
        found = await until(
            lambda: [p for p in self.editor.published if (p.uri, p.version) == current]
        )
        return list(found[-1].diagnostics)

    async def flagged(self):
        return [self.under(diagnostic.range) for diagnostic in await self.diagnostics()]

    async def actions(self, needle, through=None, only=None, trigger=None):
        """With the cursor at the needle, or a selection from there through a later text."""
        start = end = self.text.index(needle)
        if through:
            end = self.text.index(through, start) + len(through)
        context = lsp.CodeActionContext([], only, trigger)
        params = lsp.CodeActionParams(self.id, self._range(start, end), context)
        return list(await self.editor.request(lsp.TEXT_DOCUMENT_CODE_ACTION, params))

    async def hover(self, needle):
        params = lsp.HoverParams(self.id, self.at(needle).position)
        found = await self.editor.request(lsp.TEXT_DOCUMENT_HOVER, params)
        return found and found.contents.value

    async def lenses(self):
        params = lsp.CodeLensParams(self.id)
        return list(await self.editor.request(lsp.TEXT_DOCUMENT_CODE_LENS, params))

    def _range(self, start, end):
        return lsp.Range(self._position(start), self._position(end))

    def _position(self, index):
        *above, line = re.split(r"\r\n|\r|\n", self.text[:index])
        return lsp.Position(len(above), self._width(line))

    def _index(self, position):
        starts = [0, *(found.end() for found in re.finditer(r"\r\n|\r|\n", self.text))]
        start = index = starts[position.line]
        while self._width(self.text[start:index]) < position.character:
            assert self.text[index] not in "\r\n"
            index += 1
        return index

    def _width(self, text):
        if self.editor.encoding == "utf-8":
            return len(text.encode())
        return len(text.encode("utf-16-le", "surrogatepass")) // 2
