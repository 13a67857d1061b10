"""Finds the settings of any Java file, from the `cleave.toml` nearest above it."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from cleave.project.baselines import BaselineFile
from cleave.project.paths import absolute
from cleave.project.settings import Settings
from cleave.project.settings_file import FILE_NAME, SettingsFile, read_settings_file


class SettingsLookup:
    """Remembers what it has read, so make a new one when a `cleave.toml` or baseline changes.

    Every method raises `SettingsError`.
    """

    def __init__(
        self, overrides: Mapping[str, Any] | None = None, baseline: Path | bool = True
    ) -> None:
        """`overrides` come from flags or the editor, keyed as in `cleave.toml`. `baseline` is a
        file, or tells whether to honour the one that `cleave.toml` names."""
        self._overrides = dict(overrides or {})
        self.defaults = Settings().updated(self._overrides)
        self._baseline = baseline
        self._files: dict[Path, SettingsFile] = {}
        self._baselines = {baseline: BaselineFile(baseline)} if isinstance(baseline, Path) else {}

    def settings_for(self, file: Path) -> Settings:
        file = absolute(file)
        nearest = self.nearest(file.parent)
        settings = nearest.settings_for(file).updated(self._overrides)
        path = nearest.baseline if self._baseline is True else self._baseline
        if not path:
            return settings
        if path not in self._baselines:
            self._baselines[path] = BaselineFile(path)
        return replace(settings, baseline=self._baselines[path].for_file(file))

    def excludes(self, file: Path) -> bool:
        """By the `include` and `exclude` of its `cleave.toml`."""
        file = absolute(file)
        nearest = self.nearest(file.parent)
        include, exclude = nearest.include, nearest.exclude
        return bool((include and not include.match(file)) or (exclude and exclude.match(file)))

    def nearest(self, folder: Path) -> SettingsFile:
        """For an absolute folder."""
        if folder not in self._files:
            if _exists(folder / FILE_NAME):
                found = read_settings_file(folder / FILE_NAME)
            elif folder.parent == folder:
                found = SettingsFile()
            else:
                found = self.nearest(folder.parent)
            self._files[folder] = found
        return self._files[folder]

    def files_read(self) -> set[Path]:
        """The settings and baselines met so far, for an editor to watch."""
        found = self._files.values()
        return {path for c in found for path in (c.path, c.baseline) if path}


def _exists(path: Path) -> bool:
    try:
        return path.is_file()
    except OSError:  # A folder that may not be searched holds no settings for us.
        return False
