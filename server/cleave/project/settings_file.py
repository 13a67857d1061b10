"""Reads one `cleave.toml`. It arrives with a cloned repository, so no key names a program."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NamedTuple

from cleave.project.globs import Globs, is_pattern
from cleave.project.settings import (
    KEYS,
    Settings,
    SettingsError,
    refuse_unknown,
    strings,
    wrong_value,
)

FILE_NAME = "cleave.toml"
VERSION = 1

_OWN_KEYS = ("version", "include", "exclude", "baseline", "overrides")
_ENGINE_KEYS = ("jdtls", "java", "classpath", "trusted", "trust", "install")


class Override(NamedTuple):
    paths: Globs
    values: Mapping[str, Any]


@dataclass(frozen=True, slots=True)
class SettingsFile:
    """Without a `path`, the defaults."""

    path: Path | None = None
    settings: Settings = field(default_factory=Settings)
    include: Globs | None = None
    exclude: Globs | None = None
    baseline: Path | None = None
    overrides: tuple[Override, ...] = ()

    def settings_for(self, file: Path) -> Settings:
        settings = self.settings
        for paths, values in self.overrides:
            if paths.match(file):
                settings = settings.updated(values)
        return settings


def read_settings_file(path: Path) -> SettingsFile:
    """Raises `SettingsError`."""
    import tomllib  # Slow to import, and many projects have no settings.

    try:
        return _settings_file(path, tomllib.loads(path.read_text("utf-8-sig", "surrogateescape")))
    except OSError as error:
        raise SettingsError(f"{path}: {error.strerror}") from None
    except (SettingsError, ValueError, RecursionError) as error:
        raise SettingsError(f"{path}: {error}") from None


def _settings_file(path: Path, table: dict[str, Any]) -> SettingsFile:
    _check_version(table.get("version", VERSION))
    for key in _ENGINE_KEYS:
        if key in table:
            raise SettingsError(f'a project may not set "{key}": use a flag or an editor setting')
    refuse_unknown(table, (*KEYS, *_OWN_KEYS))
    baseline = table.get("baseline")
    if baseline is not None and not (
        isinstance(baseline, str) and baseline.isprintable() and baseline
    ):
        raise wrong_value("baseline", baseline, "a file name")
    overrides = table.get("overrides", [])
    if not isinstance(overrides, list) or not all(isinstance(o, dict) for o in overrides):
        raise wrong_value("overrides", overrides, "a list of tables, each headed [[overrides]]")
    return SettingsFile(
        path=path,
        settings=Settings().updated({key: table[key] for key in KEYS if key in table}),
        include=_globs(path.parent, table, "include") if table.get("include", []) != [] else None,
        exclude=_globs(path.parent, table, "exclude") if "exclude" in table else None,
        baseline=path.parent / baseline if baseline else None,
        overrides=tuple(_override(path.parent, n, o) for n, o in enumerate(overrides, 1)),
    )


def _check_version(version: object) -> None:
    if type(version) is not int or version < 1:
        raise wrong_value("version", version, str(VERSION))
    if version > VERSION:
        raise SettingsError(f'"version" is {version}, which needs a newer Cleave')


def _override(folder: Path, number: int, table: dict[str, Any]) -> Override:
    values = {key: value for key, value in table.items() if key != "paths"}
    try:
        refuse_unknown(table, ("paths", *(key for key in KEYS if key != "device")))
        if "paths" not in table:
            raise SettingsError('"paths" is missing')
        Settings().updated(values)
        return Override(_globs(folder, table, "paths"), values)
    except SettingsError as error:
        raise SettingsError(f"[[overrides]] number {number}: {error}") from None


def _globs(folder: Path, table: dict[str, Any], key: str) -> Globs:
    patterns = strings(key, table[key])
    for pattern in patterns:
        # Each of these would match nothing, without a word.
        if not is_pattern(pattern) or re.search(r"\\[\w*]|\.\./|{.*,.*}", pattern):
            expected = "patterns with / between folders, as in .gitignore"
            raise wrong_value(key, pattern, expected)
    return Globs(folder, [re.sub(r"^(!?)\./", r"\1/", pattern) for pattern in patterns])
