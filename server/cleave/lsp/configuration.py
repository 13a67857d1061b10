"""Works out a document's settings from the editor's, `cleave.toml` and the baseline."""

import asyncio
import json
from collections.abc import Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any, NamedTuple

from lsprotocol import types as lsp

from cleave.lsp.client import Client
from cleave.lsp.documents import path_of
from cleave.lsp.preferences import Preferences, read_preferences
from cleave.models.runtime import DeviceError, require
from cleave.project.lookup import SettingsLookup
from cleave.project.settings import Settings, SettingsError
from cleave.project.settings_file import FILE_NAME
from cleave.rules.catalog import RULES


class Configured(NamedTuple):
    preferences: Preferences
    settings: Settings


class Configuration:
    """A wrong setting is reported once, and advice goes on without the source that holds it."""

    def __init__(self, client: Client) -> None:
        self.initial: dict[str, Any] = {}
        self.pushed: dict[str, Any] = {}
        self._client = client
        self._projects: dict[str, SettingsLookup] = {}
        self._stamps: dict[Path, tuple[int, int] | None] = {}
        self._reported: set[str] = set()

    async def of(self, uri: str) -> Configured:
        preferences = await self.preferences(uri)
        settings = self._settings(path_of(uri), preferences)
        if settings.device == "cuda":
            try:
                await asyncio.to_thread(require, settings.device)
            except DeviceError as error:
                self._report(f"{error}. Until then Cleave runs on the CPU.")
                settings = replace(settings, device="cpu")
        return Configured(preferences, settings)

    async def preferences(self, uri: str) -> Preferences:
        table = {**self.initial, **self.pushed}
        if self._client.can("workspace.configuration"):
            params = lsp.ConfigurationParams([lsp.ConfigurationItem(uri, "cleave")])
            answers = await self._client.ask(lsp.WORKSPACE_CONFIGURATION, params)
            if answers and isinstance(answers[0], dict):
                table = {**self.initial, **answers[0]}
        try:
            return read_preferences(table, self._folder_of(uri))
        except SettingsError as error:
            self._report(f"Cleave's editor settings are ignored: {error}")
            # They may have forbidden the download.
            defaults = Preferences()
            return replace(defaults, engine=replace(defaults.engine, install=False))

    def forget(self) -> None:
        self._projects.clear()
        self._stamps.clear()
        self._reported.clear()

    def is_outdated(self) -> bool:
        """Not every editor watches files, and none watches above its workspace."""
        return any(_stamp(path) != stamp for path, stamp in self._stamps.items())

    def _settings(self, path: Path | None, preferences: Preferences) -> Settings:
        key = json.dumps(preferences.overrides, sort_keys=True)
        projects = self._projects.setdefault(key, SettingsLookup(preferences.overrides))
        if path is None:
            return projects.defaults
        self._watch(folder / FILE_NAME for folder in path.parents)
        try:
            settings = projects.settings_for(path)
            return replace(settings, disabled=RULES) if projects.excludes(path) else settings
        except SettingsError as error:
            self._report(str(error))
            return projects.defaults
        finally:
            self._watch(projects.files_read())

    def _watch(self, paths: Iterable[Path]) -> None:
        for path in paths:
            self._stamps.setdefault(path, _stamp(path))

    def _folder_of(self, uri: str) -> Path:
        path, folders = path_of(uri), self._client.folders.values()
        around = [folder for folder in folders if path and path.is_relative_to(folder)]
        return max(around, key=lambda folder: len(folder.parts), default=Path.cwd())

    def _report(self, problem: str) -> None:
        if problem not in self._reported:
            self._reported.add(problem)
            self._client.tell(problem, lsp.MessageType.Error)


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
