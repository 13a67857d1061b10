"""What the client can do, and the things that the server asks of it or shows in it."""

import asyncio
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from typing import Any
from uuid import uuid4

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer
from pygls.uris import to_fs_path

from cleave.lsp import extensions
from cleave.workspace.engine import Progress
from cleave.workspace.text import Encoding

_PATIENCE_SECONDS = 3
_SETTINGS = {
    " or the editor's classpath setting": "",
    " or with --encoding": "",
    "--classpath": "the setting cleave.classpath",
    "--jdtls": "the setting cleave.jdtls",
    "--java": "the setting cleave.java",
    "--mirror": "the setting cleave.mirror",
    "--trust": "a trusted workspace",
}


class Client:
    def __init__(self, server: LanguageServer) -> None:
        self.name = ""
        self._server = server

    def can(self, capability: str) -> Any:
        """Such as `workspace.apply_edit`; falsy where the client does not say."""
        found: Any = self._server.client_capabilities
        for name in capability.split("."):
            found = getattr(found, name, None)
        return found

    @property
    def is_companion(self) -> bool:
        return self._announces(extensions.COMPANION)

    @property
    def creates_files(self) -> bool:
        if self.is_companion:
            return self._announces(extensions.CREATES_FILES)
        operations = self.can("workspace.workspace_edit.resource_operations") or ()
        return lsp.ResourceOperationKind.Create in operations

    @property
    def pulls_diagnostics(self) -> bool:
        """One that cannot be told to pull again would miss changes of settings."""
        can_pull = self.can("text_document.diagnostic")
        return bool(can_pull and self.can("workspace.diagnostics.refresh_support"))

    @property
    def encoding(self) -> Encoding:
        return lsp.PositionEncodingKind(self._server.workspace.position_encoding).value

    @property
    def folders(self) -> dict[str, Path]:
        """The workspace's, by URI."""
        workspace = self._server.workspace
        uris = list(workspace.folders) or [workspace.root_uri or ""]
        return {uri: path for uri in uris if (path := path_of(uri))}

    def tell(self, message: str, kind: lsp.MessageType = lsp.MessageType.Warning) -> None:
        self._server.window_show_message(lsp.ShowMessageParams(kind, for_editors(message)))

    def log(self, message: str) -> None:
        self._server.window_log_message(lsp.LogMessageParams(lsp.MessageType.Info, message))

    async def choose(self, question: str, answers: Sequence[str]) -> str | None:
        items = [lsp.MessageActionItem(answer) for answer in answers]
        params = lsp.ShowMessageRequestParams(lsp.MessageType.Info, question, items)
        chosen = await self.ask(lsp.WINDOW_SHOW_MESSAGE_REQUEST, params, patience=None)
        return chosen.title if chosen else None

    async def ask(self, method: str, params: Any, patience: int | None = _PATIENCE_SECONDS) -> Any:
        """None if the client fails to answer."""
        with suppress(JsonRpcException, TimeoutError):
            async with asyncio.timeout(patience):
                return await self._server.protocol.send_request_async(method, params)
        return None

    def report(self, token: str, progress: Any) -> None:
        self._server.progress(lsp.ProgressParams(token, progress))

    def workspace_edit(self, uri: str, checked: extensions.CheckedEdit) -> lsp.WorkspaceEdit:
        """With the version, so that the client too can refuse it for a changed text."""
        # Neovim announces only file operations, which imply versioned edits.
        forms = ("document_changes", "resource_operations")
        if not any(self.can(f"workspace.workspace_edit.{form}") for form in forms):
            return lsp.WorkspaceEdit(changes={uri: checked.edits})
        changes: list[lsp.TextDocumentEdit | lsp.CreateFile] = []
        for new in checked.created:
            top, empty = lsp.Position(0, 0), lsp.OptionalVersionedTextDocumentIdentifier(new.uri)
            filling = lsp.TextEdit(lsp.Range(top, top), new.text)
            changes += [lsp.CreateFile(new.uri), lsp.TextDocumentEdit(empty, [filling])]
        identifier = lsp.OptionalVersionedTextDocumentIdentifier(uri, checked.version)
        changes.append(lsp.TextDocumentEdit(identifier, checked.edits))
        return lsp.WorkspaceEdit(document_changes=changes)

    def _announces(self, capability: str) -> bool:
        experimental = self.can("experimental")
        return isinstance(experimental, dict) and bool(experimental.get(capability))


def for_editors(message: str) -> str:
    """Names a setting wherever a message names the flag that stands for it."""
    for flag, setting in _SETTINGS.items():
        message = message.replace(flag, setting)
    return message


def path_of(uri: str) -> Path | None:
    """None unless it names a file."""
    try:
        path = to_fs_path(uri)
    except ValueError:
        return None
    return Path(path) if path and "\0" not in path else None


@asynccontextmanager
async def shown_progress(client: Client) -> AsyncIterator[Progress]:
    """Nothing appears unless a step is reported, so quick work causes no flicker."""
    loop, steps = asyncio.get_running_loop(), asyncio.Queue[str | None]()

    def report(step: str) -> None:
        loop.call_soon_threadsafe(steps.put_nowait, step)

    relay = _as_progress if client.can("window.work_done_progress") else _as_log
    relaying = asyncio.create_task(relay(client, steps))
    try:
        yield report
    finally:
        steps.put_nowait(None)
        await asyncio.shield(relaying)


async def _as_progress(client: Client, steps: asyncio.Queue[str | None]) -> None:
    if (step := await steps.get()) is None:
        return
    token = str(uuid4())
    await client.ask(lsp.WINDOW_WORK_DONE_PROGRESS_CREATE, lsp.WorkDoneProgressCreateParams(token))
    client.report(token, lsp.WorkDoneProgressBegin("Cleave", message=step))
    while (step := await steps.get()) is not None:
        client.report(token, lsp.WorkDoneProgressReport(message=step))
    client.report(token, lsp.WorkDoneProgressEnd())


async def _as_log(client: Client, steps: asyncio.Queue[str | None]) -> None:
    while (step := await steps.get()) is not None:
        client.log(step)
