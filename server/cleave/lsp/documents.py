"""An open document over time, and the editor's way of pointing into each version of it."""

from __future__ import annotations

import asyncio
import re
from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import blake2b
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from lsprotocol import types as lsp

from cleave.lsp.client import path_of
from cleave.lsp.extensions import Offer
from cleave.lsp.settings import DocumentSettings
from cleave.workspace.advising import AdvisedFile
from cleave.workspace.proposing import Refused
from cleave.workspace.settings import Settings
from cleave.workspace.text import Edit, Encoding, Source

if TYPE_CHECKING:
    from cleave.workspace.revising import Revisable, Revised

_LONE_SURROGATE = re.compile("[\ud800-\udfff]")


class Buffer:
    """Only the main loop touches it; workers get frozen values."""

    def __init__(self, snapshot: Snapshot, configured: asyncio.Future[DocumentSettings]) -> None:
        self.snapshot = snapshot
        self.configured = configured
        self.refused = Refused()
        self.revisable: tuple[Offer, Revisable] | None = None
        """The offer that was last chosen, and what has been planned for it."""
        self.renamable: Renamable | None = None
        self.follow_up: asyncio.Task[None] | None = None
        self._latest: AdvisedSnapshot | None = None
        self._running: asyncio.Task[AdvisedSnapshot] | None = None

    @property
    def can_rename(self) -> bool:
        last = self.renamable
        return last is not None and last.preview.text == self.snapshot.source.text

    async def settings(self) -> DocumentSettings:
        return await asyncio.shield(self.configured)

    async def advised(self) -> AdvisedSnapshot:
        """Advises on the current text. Versions that are replaced before their turn are skipped."""
        while True:
            configured = self.configured
            settings = (await self.settings()).settings
            latest = self._latest
            if configured is not self.configured:
                continue
            if latest and latest.snapshot is self.snapshot and latest.settings is settings:
                return latest
            if self._running is None or self._running.done():
                work = asyncio.to_thread(AdvisedSnapshot, self.snapshot, settings, latest)
                self._running = asyncio.create_task(work)
                self._running.add_done_callback(self._keep)
            await asyncio.shield(self._running)  # One cancelled request must not cancel the rest.

    def _keep(self, finished: asyncio.Task[AdvisedSnapshot]) -> None:
        if not finished.cancelled() and not finished.exception():
            self._latest = finished.result()


@dataclass(frozen=True, eq=False)
class Snapshot:
    """One version of an open document."""

    uri: str
    version: int
    source: Source
    encoding: Encoding

    @property
    def path(self) -> Path | None:
        return path_of(self.uri)

    @cached_property
    def digest(self) -> str:
        return blake2b(self.source.data, digest_size=16).hexdigest()

    def changed(
        self, version: int, changes: Iterable[lsp.TextDocumentContentChangeEvent]
    ) -> Snapshot:
        snapshot = replace(self, version=version)
        for change in changes:
            text, old = well_formed(change.text), snapshot.source
            if isinstance(change, lsp.TextDocumentContentChangePartial):
                start, end = snapshot.offsets(change.range)
                text = old.slice(0, start) + text + old.slice(end, len(old.data))
            snapshot = replace(snapshot, source=Source(text))
        return snapshot

    def offset(self, position: lsp.Position) -> int:
        return self.source.offset(position.line, position.character, self.encoding)

    def offsets(self, range_: lsp.Range) -> tuple[int, int]:
        start, end = sorted((self.offset(range_.start), self.offset(range_.end)))
        return start, end

    def position(self, offset: int) -> lsp.Position:
        return lsp.Position(*self.source.position(offset, self.encoding))

    def range(self, start: int, end: int) -> lsp.Range:
        return lsp.Range(self.position(start), self.position(end))

    def text_edits(self, edits: Iterable[Edit]) -> list[lsp.TextEdit]:
        return [lsp.TextEdit(self.range(edit.start, edit.end), edit.text) for edit in edits]


class AdvisedSnapshot(AdvisedFile):
    def __init__(
        self, snapshot: Snapshot, settings: Settings, previous: AdvisedFile | None
    ) -> None:
        super().__init__(snapshot.source.text, settings, previous)
        self.snapshot = snapshot


class Renamable(NamedTuple):
    """The latest edit that made a name, which renaming makes again under another."""

    change: Revisable
    preview: Revised


def well_formed(text: str) -> str:
    """Half an emoji has no UTF-8 form. Its stand-in keeps every column in its place."""
    return text if text.isascii() else _LONE_SURROGATE.sub("\ufffd", text)
