"""Reads and writes baseline files: a header, then one line of JSON per method, sorted."""

import json
import os
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property, lru_cache
from itertools import chain
from pathlib import Path
from typing import Any

from cleave.project.paths import absolute
from cleave.project.saving import NewContent, require_regular, save, saved_bytes
from cleave.project.settings import Settings, SettingsError
from cleave.project.sources import UnreadableError, read_java
from cleave.rules.allowance import Accepted
from cleave.rules.baseline import Baseline, Vanished, signs_of, vacated_in

VERSION = 1
_HEADER_KEY = "cleave-baseline"
_MALFORMED = (ValueError, LookupError, TypeError, AttributeError, OverflowError, RecursionError)


class BaselineFile:
    def __init__(self, path: Path) -> None:
        """Raises `SettingsError`."""
        self.entries = _read(absolute(path))
        self._folder = absolute(path).parent
        gone = (entries for file, entries in self.entries.items() if not os.path.lexists(file))
        self._homeless = Vanished(tuple(entry for entries in gone for entry in entries))

    def for_file(self, file: Path) -> Baseline:
        return Baseline(tuple(self.entries.get(file.resolve(), ())), self._homeless, self)

    def with_sign(self, sign: str) -> list[Accepted]:
        return self._by_sign.get(sign, [])

    def is_vacated(self, entry: Accepted) -> bool:
        file = (self._folder / entry.path).resolve()
        try:
            return entry in _vacated_in(file, file.stat().st_mtime_ns, tuple(self.entries[file]))
        except (OSError, UnreadableError, KeyError):
            return False

    @cached_property
    def _by_sign(self) -> dict[str, list[Accepted]]:
        found: dict[str, list[Accepted]] = {}
        for entry in chain.from_iterable(self.entries.values()):
            for sign in signs_of(entry):
                found.setdefault(sign, []).append(entry)
        return found


@lru_cache(maxsize=10_000)
def _vacated_in(file: Path, _changed_at: int, entries: tuple[Accepted, ...]) -> set[Accepted]:
    return vacated_in(read_java(file, Settings()), entries)


def write_baseline(
    path: Path,
    checked: Mapping[Path, Sequence[Accepted]],
    incomplete: Iterable[Path],
    unchecked: Iterable[Path],
) -> None:
    """Writes the entries, and keeps those of what was not checked, in `incomplete` files too.

    Those of a file that is gone are kept only if it may have moved, and be among the `unchecked`.
    Raises `SettingsError`, `RefusalError` and `SaveError`.
    An existing file is replaced only if it is a baseline, so a slip on the command line cannot
    overwrite a source file.
    """
    saved, real = saved_bytes(path), path.resolve()
    old = _read(real, forgiving=True) if saved else {}
    gone = {file for file in old if not file.exists()}
    moved = {file.name for file in unchecked if file.resolve() not in old} if gone else set()
    kept = {file: e for file, e in old.items() if file not in gone or file.name in moved}
    files = {**kept, **{file.resolve(): entries for file, entries in checked.items()}}
    for file in map(Path.resolve, incomplete):
        written = {entry.method for entry in files[file]}
        files[file] = [*files[file], *(e for e in kept.get(file, ()) if e.method not in written)]
    lines = {_line(real, file, entry) for file, entries in files.items() for entry in entries}
    text = "\n".join([json.dumps({_HEADER_KEY: VERSION}), *sorted(lines), ""])
    save([NewContent(path, saved, text.encode())])


def _line(baseline: Path, file: Path, entry: Accepted) -> str:
    name = Path(os.path.relpath(file, baseline.parent)).as_posix()
    record = {"path": name, "method": entry.method, "shape": entry.shape}
    figures = {"cognitive": entry.cognitive, "lines": entry.lines}
    known = {key: figure for key, figure in figures.items() if figure is not None}
    return json.dumps({**record, "findings": dict(entry.levels), **known})


def _read(path: Path, forgiving: bool = False) -> dict[Path, list[Accepted]]:
    """Forgiving a line that is no entry lets a rewrite settle a merge conflict."""
    try:
        require_regular(path)
        header, *lines = path.read_text("utf-8-sig", "replace").split("\n")
    except OSError as error:
        remedy = "write it with `cleave check --write-baseline`"
        raise SettingsError(f"baseline {path}: {error.strerror}; {remedy}") from None
    _check_header(path, header)
    entries: dict[str, list[Accepted]] = {}
    for number, line in enumerate(lines, 2):
        if found := _entry(line):
            entries.setdefault(found[0], []).append(found[1])
        elif line.strip() and not forgiving:
            remedy = "mend the line, or write the baseline again"
            raise SettingsError(f"{path}:{number}: not a baseline entry; {remedy}")
    by_file: dict[Path, list[Accepted]] = {}
    for name, listed in entries.items():  # A merge may have left two spellings of one path.
        by_file.setdefault((path.parent / name).resolve(), []).extend(listed)
    return by_file


def _check_header(path: Path, header: str) -> None:
    try:
        version = int(json.loads(header)[_HEADER_KEY])
    except _MALFORMED:
        expected = json.dumps({_HEADER_KEY: VERSION})
        raise SettingsError(f"{path} is not a Cleave baseline: line 1 must be {expected}") from None
    if version > VERSION:
        raise SettingsError(f"{path} is a baseline of version {version}: it needs a newer Cleave")


def _entry(line: str) -> tuple[str, Accepted] | None:
    try:
        record = json.loads(line)
        levels = tuple((rule, int(level)) for rule, level in record["findings"].items())
        name = str(record["path"])
        if b"\0" in os.fsencode(name):
            return None
        cognitive = _figure(record, "cognitive", "complex-method")
        lines = _figure(record, "lines", "long-method", "tangled-method")
        method, shape = str(record["method"]), str(record["shape"])
        return name, Accepted(method, shape, levels, cognitive, lines, name)
    except _MALFORMED:
        return None


def _figure(record: Mapping[str, Any], key: str, *rules: str) -> int | None:
    """0.1.0 wrote a figure only as the level of a finding that is about it."""
    places = (record.get(key), *map(record["findings"].get, rules))
    return next((int(figure) for figure in places if figure is not None), None)
