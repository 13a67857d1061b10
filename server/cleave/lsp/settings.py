"""Works out a document's settings from the editor's, `cleave.toml` and the baseline."""

from __future__ import annotations

import asyncio
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, NamedTuple

from lsprotocol import types as lsp

from cleave.lsp.client import Client, path_of
from cleave.workspace.engine import EngineOptions, expanded
from cleave.workspace.errors import DeviceError, SettingsError
from cleave.workspace.settings import (
    KEYS,
    Settings,
    WatchedSettings,
    refuse_unknown,
    require_device,
    strings,
    wrong_value,
)

INSTALL = ("always", "ask", "never")
OWN_KEYS = (
    *("jdtls", "java", "install", "mirror", "classpath", "trusted"),
    *("warmUp", "idleSeconds", "codeLens"),
)


class SettingsReader:
    """A wrong setting is reported once, and advice goes on without the source that holds it."""

    def __init__(self, client: Client) -> None:
        self.initial: dict[str, Any] = {}
        self.pushed: dict[str, Any] = {}
        self._client = client
        self._watched = WatchedSettings(self._report)
        self._reported: set[str] = set()

    async def of(self, uri: str) -> DocumentSettings:
        preferences = await self.preferences(uri)
        settings = self._watched.of(path_of(uri), preferences.overrides)
        if settings.device == "cuda":
            try:
                await asyncio.to_thread(require_device, settings.device)
            except DeviceError as error:
                self._report(f"{error}. Until then Cleave runs on the CPU.")
                settings = replace(settings, device="cpu")
        return DocumentSettings(preferences, settings)

    async def preferences(self, uri: str) -> Preferences:
        table = {**self.initial, **self.pushed}
        if self._client.can("workspace.configuration"):
            params = lsp.ConfigurationParams([lsp.ConfigurationItem(uri, "cleave")])
            # However busy the editor is: its settings may forbid a download.
            answers = await self._client.ask(lsp.WORKSPACE_CONFIGURATION, params, patience=None)
            if answers and isinstance(answers[0], dict):
                table = {**self.initial, **answers[0]}
        try:
            return _read_preferences(table, self._folder_of(uri))
        except SettingsError as error:
            self._report(f"Cleave's editor settings are ignored: {error}")
            # They may have forbidden the download.
            defaults = Preferences()
            return replace(defaults, engine=replace(defaults.engine, install=False))

    def forget(self) -> None:
        self._watched = WatchedSettings(self._report)
        self._reported.clear()

    def is_outdated(self) -> bool:
        """Not every editor watches files, and none watches above its workspace."""
        return self._watched.is_outdated()

    def _folder_of(self, uri: str) -> Path:
        path, folders = path_of(uri), self._client.folders.values()
        around = [folder for folder in folders if path and path.is_relative_to(folder)]
        return max(around, key=lambda folder: len(folder.parts), default=Path.cwd())

    def _report(self, problem: str) -> None:
        if problem not in self._reported:
            self._reported.add(problem)
            self._client.tell(problem, lsp.MessageType.Error)


@dataclass(frozen=True, slots=True)
class Preferences:
    """The editor's `cleave` settings. Unlike a project's, they may name programs."""

    overrides: Mapping[str, Any] = field(default_factory=dict)
    """Of `cleave.toml`, and keyed as there."""
    engine: EngineOptions = field(default_factory=EngineOptions)
    ask_to_install: bool = False
    warm_up: bool = True
    idle_seconds: int = 600
    code_lens: bool = True


class DocumentSettings(NamedTuple):
    preferences: Preferences
    settings: Settings


def _read_preferences(table: Mapping[str, Any], folder: Path) -> Preferences:
    """Relative paths start at the folder. Raises `SettingsError`."""
    # A settings dialog cannot leave a key out, and Lua's empty table arrives as a list.
    values = {key: value for key, value in table.items() if value not in (None, "")}
    values = {k: v for k, v in values.items() if v != [] or k not in ("thresholds", "severity")}
    refuse_unknown(values, (*KEYS, *OWN_KEYS))
    overrides = {key: values[key] for key in KEYS if key in values}
    Settings().updated(overrides)
    install = values.get("install", "always")
    if install not in INSTALL:
        raise wrong_value("install", install, "one of " + ", ".join(INSTALL))

    def value(key: str, default: Any, expected: str = "true or false") -> Any:
        if type(found := values.get(key, default)) is not type(default):
            raise wrong_value(key, found, expected)
        return found

    def path(name: str) -> Path:
        return folder / Path(name).expanduser()

    jdtls, java = value("jdtls", "", "a path"), value("java", "", "a path")
    entries, defaults = strings("classpath", values.get("classpath", [])), Preferences()
    return Preferences(
        overrides=overrides,
        engine=EngineOptions(
            jdtls=path(jdtls) if jdtls else None,
            java=path(java) if java else None,
            install=install == "always",
            mirror=value("mirror", "", "a URL"),
            classpath=tuple(jar for entry in entries for jar in expanded(path(entry))),
            trusted=value("trusted", defaults.engine.trusted),
        ),
        ask_to_install=install == "ask",
        warm_up=value("warmUp", defaults.warm_up),
        idle_seconds=value("idleSeconds", defaults.idle_seconds, "a whole number"),
        code_lens=value("codeLens", defaults.code_lens),
    )
