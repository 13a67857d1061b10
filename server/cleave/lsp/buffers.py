"""An open document over time. Only the main loop touches it; workers get frozen values."""

import asyncio
from typing import NamedTuple

from cleave.java.model import JavaFile
from cleave.lsp.analysis import Analysis
from cleave.lsp.configuration import Configured
from cleave.lsp.documents import Document
from cleave.lsp.options import Refusals
from cleave.refactorings.proposals import Proposal


class Extracted(NamedTuple):
    """The latest extraction, which renaming makes again under another name."""

    file: JavaFile
    proposals: list[Proposal]
    text: str


class Buffer:
    def __init__(self, document: Document, configured: asyncio.Future[Configured]) -> None:
        self.document = document
        self.configured = configured
        self.refusals = Refusals()
        self.extracted: Extracted | None = None
        self.follow_up: asyncio.Task[None] | None = None
        self._latest: Analysis | None = None
        self._running: asyncio.Task[Analysis] | None = None

    async def configuration(self) -> Configured:
        return await asyncio.shield(self.configured)

    async def analysis(self) -> Analysis:
        """Of the current text. Versions that are replaced before their turn are skipped."""
        while True:
            configured = self.configured
            settings = (await self.configuration()).settings
            latest = self._latest
            if configured is not self.configured:
                continue
            if latest and latest.document is self.document and latest.settings is settings:
                return latest
            if self._running is None or self._running.done():
                work = asyncio.to_thread(Analysis, self.document, settings, latest)
                self._running = asyncio.create_task(work)
                self._running.add_done_callback(self._keep)
            await asyncio.shield(self._running)  # One cancelled request must not cancel the rest.

    def _keep(self, finished: asyncio.Task[Analysis]) -> None:
        if not finished.cancelled() and not finished.exception():
            self._latest = finished.result()
