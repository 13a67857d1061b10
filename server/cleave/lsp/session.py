"""The server's state. It changes on the main loop only."""

import asyncio
import logging
from collections.abc import Coroutine
from importlib.metadata import version
from typing import Any, TypeVar

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from cleave.lsp.client import Client
from cleave.lsp.documents import AdvisedSnapshot, Buffer
from cleave.lsp.engine import EngineKeeper
from cleave.lsp.scans import Scanner
from cleave.lsp.settings import SettingsReader
from cleave.lsp.transport import Protocol

T = TypeVar("T")


class Session(LanguageServer):
    protocol: Protocol

    def __init__(self) -> None:
        super().__init__("cleave", version("cleave-ls"), protocol_cls=Protocol)
        self.client = Client(self)
        self.settings = SettingsReader(self.client)
        self.engine = EngineKeeper(self.client)
        self.scanner = Scanner()
        self.buffers: dict[str, Buffer] = {}
        self.offers_renaming = False
        self._tasks: set[asyncio.Task[Any]] = set()

    async def advised_as_asked(self, uri: str) -> AdvisedSnapshot | None:
        """For a request with a position, which means nothing once the text has changed."""
        if (buffer := self.buffers.get(uri)) is None:
            return None
        snapshot = buffer.snapshot
        advised = await buffer.advised()
        if advised.snapshot is not snapshot or self.buffers.get(uri) is not buffer:
            raise JsonRpcException("the text changed", lsp.LSPErrorCodes.ContentModified)
        return advised

    def spawn(self, work: Coroutine[Any, Any, T]) -> asyncio.Task[T]:
        task = asyncio.create_task(work)
        self._tasks.add(task)  # The loop's own reference is weak.
        task.add_done_callback(self._finish)
        return task

    def refresh(self, capability: str, method: str) -> None:
        if self.client.can(f"workspace.{capability}.refresh_support"):
            self.spawn(self.client.ask(method, None))

    def close(self) -> None:
        self.scanner.stop()
        self.engine.close()

    def _finish(self, task: asyncio.Task[Any]) -> None:
        self._tasks.discard(task)
        if not task.cancelled() and (error := task.exception()):
            logging.getLogger(__name__).error("Background work failed", exc_info=error)
