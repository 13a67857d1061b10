"""What a user may set in any view, and the settings of a file while a server runs."""

import json
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from cleave.models.runtime import require as require_device
from cleave.project.lookup import SettingsLookup
from cleave.project.settings import (
    DEVICES,
    FAIL_ON,
    KEYS,
    Settings,
    SettingsError,
    refuse_unknown,
    strings,
    wrong_value,
)
from cleave.project.settings_file import FILE_NAME
from cleave.rules.catalog import CATALOG, RULES

__all__ = [
    "DEVICES",
    "FAIL_ON",
    "KEYS",
    "RULES",
    "THRESHOLDS",
    "Settings",
    "SettingsLookup",
    "WatchedSettings",
    "refuse_unknown",
    "require_device",
    "strings",
    "wrong_value",
]

THRESHOLDS = {rule.threshold.key: rule.threshold for rule in CATALOG}


class WatchedSettings:
    """Finds the settings of files, and notices when what it has read has changed."""

    def __init__(self, report: Callable[[str], None]) -> None:
        """`report` is told of a wrong `cleave.toml` or baseline, which is then ignored."""
        self._report = report
        self._lookups: dict[str, SettingsLookup] = {}
        self._stamps: dict[Path, tuple[int, int] | None] = {}

    def of(self, path: Path | None, overrides: Mapping[str, Any]) -> Settings:
        """Finds those of a file, or of unsaved text. For an excluded file, every rule is off."""
        key = json.dumps(overrides, sort_keys=True)
        lookup = self._lookups.setdefault(key, SettingsLookup(overrides))
        if path is None:
            return lookup.defaults
        self._watch(folder / FILE_NAME for folder in path.parents)
        try:
            settings = lookup.settings_for(path)
            return replace(settings, disabled=RULES) if lookup.excludes(path) else settings
        except SettingsError as error:
            self._report(str(error))
            return lookup.defaults
        finally:
            self._watch(lookup.files_read())

    def is_outdated(self) -> bool:
        return any(_stamp(path) != stamp for path, stamp in self._stamps.items())

    def _watch(self, paths: Iterable[Path]) -> None:
        for path in paths:
            self._stamps.setdefault(path, _stamp(path))


def _stamp(path: Path) -> tuple[int, int] | None:
    try:
        status = path.stat()
    except OSError:
        return None
    return status.st_mtime_ns, status.st_size
