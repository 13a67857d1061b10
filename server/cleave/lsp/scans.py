"""Finds the flagged methods of a folder, in a process of its own so that typing never waits."""

import asyncio
import json
import os
import sys
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from cleave.java.positions import Encoding
from cleave.models.runtime import DeviceError
from cleave.planning.review import FINDINGS_ONLY, review
from cleave.project.discovery import java_files
from cleave.project.projects import Projects
from cleave.project.settings import SettingsError
from cleave.project.sources import UnreadableError, read_java
from cleave.rules.baseline import qualified_name

Json = dict[str, Any]

_NICENESS = 10


class Scanner:
    """Reads a file again only once it has changed."""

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
    """Each file's time of change and flagged methods, or what is wrong with the settings."""
    found, projects = {}, Projects(overrides)
    try:
        for path in filter(Path.is_file, java_files(Path(folder), projects)):
            with suppress(OSError, UnreadableError):
                changed, earlier = path.stat().st_mtime_ns, known.get(str(path), [None])
                is_known = earlier[0] == changed
                methods = earlier[1] if is_known else _flagged(path, projects, encoding)
                found[str(path)] = [changed, methods]
    except (SettingsError, DeviceError) as error:
        return str(error)
    return found


def _flagged(path: Path, projects: Projects, encoding: Encoding) -> list[Json]:
    settings = projects.settings_for(path)
    file = read_java(path, settings)

    def position(offset: int) -> Json:
        line, character = file.source.position(offset, encoding)
        return {"line": line, "character": character}

    advice, _ = review(file, settings, FINDINGS_ONLY)
    return [
        {
            "name": qualified_name(each.method),
            "location": {
                "uri": path.as_uri(),
                "range": {
                    "start": position(each.method.name_start),
                    "end": position(each.method.name_end),
                },
            },
            "cognitive": each.metrics.cognitive,
            "lines": each.metrics.lines,
            "message": "\n".join(finding.message for finding in each.findings).replace("`", ""),
        }
        for each in advice
    ]


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(_NICENESS)
    print(json.dumps(_scan(*json.load(sys.stdin))))
