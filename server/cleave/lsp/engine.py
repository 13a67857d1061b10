"""Keeps the extraction engine: warm while it is likely to be wanted, stopped when idle."""

from __future__ import annotations

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from lsprotocol import types as lsp

from cleave.lsp import extensions
from cleave.lsp.client import Client, shown_progress
from cleave.lsp.settings import Preferences
from cleave.workspace.engine import EngineOptions, new_engine
from cleave.workspace.errors import NotInstalledError
from cleave.workspace.text import JavaFile

if TYPE_CHECKING:
    from cleave.workspace.engine import Engine

T = TypeVar("T")

_INSTALL = "Download"
_QUESTION = "Download JDT LS and Java from conda-forge into your cache folder (about 170 MB)?"
_BY_COMMAND = "; run `cleave install`"
_BY_SETTING = (
    "let Cleave download JDT LS and Java (the setting cleave.install), "
    "or name your own in cleave.jdtls and cleave.java"
)


class EngineKeeper:
    def __init__(self, client: Client) -> None:
        self._client = client
        self._thread = ThreadPoolExecutor(1)
        self._engine: Engine | None = None
        self._idle: asyncio.TimerHandle | None = None
        self._warm: set[Path] = set()

    async def warm_up(self, uri: str, path: Path, file: JavaFile, preferences: Preferences) -> None:
        if not preferences.warm_up:
            return
        self._stop_when_idle(preferences)
        if path.parent in self._warm or not path.is_file():
            return
        self._warm.add(path.parent)
        options = await self._options(uri, preferences)
        await self._run(options, lambda engine: engine.warm_up(path, file))

    async def run(self, uri: str, preferences: Preferences, work: Callable[[Engine], T]) -> T:
        """Does work that the user asked for on a document. Raises `EngineError`."""
        options = await self._options(uri, preferences)
        try:
            return await self._run(options, work)
        except NotInstalledError as error:
            cause = str(error).partition(_BY_COMMAND)[0]
            question = f"Cleave: {cause}. {_QUESTION}"
            if preferences.ask_to_install and await self._client.choose(question, [_INSTALL]):
                return await self._run(replace(options, install=True), work)
            raise NotInstalledError(f"{cause}; {_BY_SETTING}") from error
        finally:
            self._stop_when_idle(preferences)

    def close(self) -> None:
        if self._engine:
            self._engine.stop()

    async def _options(self, uri: str, preferences: Preferences) -> EngineOptions:
        options = preferences.engine
        if options.classpath or not self._client.is_companion:
            return options
        known = await self._client.ask(extensions.CLASSPATH, lsp.TextDocumentIdentifier(uri))
        entries = tuple(map(Path, known or ()))
        # For a file in none of its projects, a Java server names just an output folder of its own.
        is_telling = len(entries) > 1 or any(entry.suffix == ".jar" for entry in entries)
        return replace(options, classpath=entries) if is_telling else options

    async def _run(self, options: EngineOptions, work: Callable[[Engine], T]) -> T:
        def run() -> T:
            engine = self._engine = self._engine or new_engine(options)
            engine.options, engine.progress = options, progress
            return work(engine)

        async with shown_progress(self._client) as progress:
            return await asyncio.wrap_future(self._thread.submit(run))

    def _stop_when_idle(self, preferences: Preferences) -> None:
        def stop() -> None:
            self._warm.clear()
            self._thread.submit(self.close)  # In turn, so that it cuts no work short.

        if self._idle:
            self._idle.cancel()
        self._idle = asyncio.get_running_loop().call_later(preferences.idle_seconds, stop)
