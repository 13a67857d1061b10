"""Finds the flagged methods of a folder, in a process of its own so that typing never waits."""

import asyncio
import json
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any
from zlib import crc32

from cleave.workspace.checking import check
from cleave.workspace.errors import DeviceError, SettingsError
from cleave.workspace.records import MethodRecord
from cleave.workspace.scope import scope_of
from cleave.workspace.targets import InputError
from cleave.workspace.text import Encoding, Source

Json = dict[str, Any]

_NICENESS = 10


class Scanner:
    """Reads a file again only once it, a `cleave.toml` or a baseline has changed."""

    def __init__(self) -> None:
        self._folders: dict[Path, Json] = {}
        self._turn = asyncio.Lock()
        self._process: asyncio.subprocess.Process | None = None

    async def scan(self, folder: Path, overrides: Mapping[str, Any], encoding: str) -> list[Json]:
        """Raises `SettingsError`."""
        async with self._turn:
            folders = self._folders
            job = [str(folder), overrides, encoding, folders.get(folder, {})]
            pipe = asyncio.subprocess.PIPE
            command = (sys.executable, "-P", "-m", __name__)
            self._process = await asyncio.create_subprocess_exec(*command, stdin=pipe, stdout=pipe)
            try:
                output, _ = await self._process.communicate(json.dumps(job).encode())
            finally:
                self.stop()
            found = json.loads(output)
            if isinstance(found, str):
                raise SettingsError(found)
            folders[folder] = found
            return [method for _, methods in found.values() for method in methods]

    def forget(self) -> None:
        self._folders = {}

    def stop(self) -> None:
        if self._process:
            with suppress(ProcessLookupError):
                self._process.kill()


def _scan(folder: str, overrides: Json, encoding: Encoding, known: Json) -> Json | str:
    """Gives each file's time of change and flagged methods, or what is wrong with the settings."""
    try:
        scope = scope_of([folder], overrides, baseline=True, jobs=1)
        read = sorted(scope.lookup.files_read())
        settings = crc32(repr([(path, _time_of_change(path)) for path in read]).encode())
        times = {t.name: [_time_of_change(t.path), settings] for t in scope.targets}
        found = {name: was for name, was in known.items() if times.get(name) == was[0]}
        changed = [target for target in scope.targets if target.name not in found]
        for record in check(replace(scope, targets=changed), top=0):
            methods = [_flagged(Path(record.path), method, encoding) for method in record.methods]
            found[record.path] = [times[record.path], methods]
    except InputError:  # The folder is gone.
        return {}
    except (SettingsError, DeviceError) as error:
        return str(error)
    return {name: found[name] for name in times}


def _time_of_change(path: Path) -> int:
    with suppress(OSError):
        return path.stat().st_mtime_ns
    return 0


def _flagged(path: Path, method: MethodRecord, encoding: Encoding) -> Json:
    line = Source(method.code[method.name_line - method.first_line])

    def position(column: int) -> Json:
        _, character = line.position(line.offset(0, column - 1, "utf-16"), encoding)
        return {"line": method.name_line - 1, "character": character}

    start, end = map(position, method.name_columns)
    return {
        "name": method.qualified_name,
        "location": {"uri": path.as_uri(), "range": {"start": start, "end": end}},
        "cognitive": method.metrics["cognitive"],
        "lines": method.metrics["lines"],
        "message": "\n".join(finding.message for finding in method.findings).replace("`", ""),
    }


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(_NICENESS)
    print(json.dumps(_scan(*json.load(sys.stdin))))
