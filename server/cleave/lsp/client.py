"""What the client can do, and the things that the server asks of it."""

import asyncio
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from cleave.java.positions import Encoding
from cleave.lsp import extensions
from cleave.lsp.documents import path_of

_PATIENCE_SECONDS = 3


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
        experimental = self.can("experimental")
        return isinstance(experimental, dict) and bool(experimental.get(extensions.COMPANION))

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
        self._server.window_show_message(lsp.ShowMessageParams(kind, message))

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

    def workspace_edit(
        self, uri: str, version: int, edits: list[lsp.TextEdit]
    ) -> lsp.WorkspaceEdit:
        """With the version, so that the client too can refuse it for a changed text."""
        # Neovim announces only file operations, which imply versioned edits.
        forms = ("document_changes", "resource_operations")
        if not any(self.can(f"workspace.workspace_edit.{form}") for form in forms):
            return lsp.WorkspaceEdit(changes={uri: edits})
        identifier = lsp.OptionalVersionedTextDocumentIdentifier(uri, version)
        return lsp.WorkspaceEdit(document_changes=[lsp.TextDocumentEdit(identifier, edits)])
