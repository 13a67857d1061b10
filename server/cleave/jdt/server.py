"""A running JDT LS with one project open."""

import re
import shutil
import time
from itertools import count
from pathlib import Path
from typing import Any

from cleave.java.positions import decode
from cleave.jdt.connection import ConnectionLostError, Message
from cleave.jdt.document import Document
from cleave.jdt.process import Process
from cleave.jdt.shadow import COPIES, environment_name, write_shadow
from cleave.project.build.model import Project, source_times

_MOST_FILES_TO_REFRESH = 200
_TOP_LEVEL_TYPE = re.compile(rb"[\r\n](?:[a-z-]+ +)*(?:class|interface|enum|record)\s+(\w+)")


class Server:
    """Every method may raise `ConnectionLostError`."""

    def __init__(self, process: Process) -> None:
        self.process = process
        self.connection = process.connection
        self.project: Project | None = None
        self._folder: Path | None = None
        self._document: Document | None = None
        self._times: dict[str, int] = {}
        self._copies: dict[Path, Path] = {}
        """Each copy in the shadow project, by the file that it hides."""
        self._held_open: dict[Path, Document] = {}
        self._numbers = count()

    def open(self, project: Project, path: Path, package: str) -> Document:
        """A copy of the file, since JDT declines read-only files and has no business with the
        real one. JDT LS sees the rest of the project as it is on disk now."""
        times = source_times(project)
        changed = [Path(name) for name, at in times.items() if self._times.get(name) != at]
        removed = self._times.keys() - times.keys()
        place = Path(COPIES, *package.split("."), path.name)
        moved = self._copies.get(path, place).parts[-len(place.parts) :] != place.parts
        if project != self.project or removed or moved or len(changed) > _MOST_FILES_TO_REFRESH:
            self._load(project)
            changed = []
        assert self._folder is not None
        self._times, copy = times, self._folder / place
        if self._document and self._document.path != copy:
            self._document.close()
            self._document = None
        for sibling in changed:
            self._refresh(sibling)
        if path not in self._copies:
            copy.parent.mkdir(parents=True, exist_ok=True)
            self._copies[path] = shutil.copyfile(path, copy)
        self._document = self._document or Document(self.connection, copy)
        return self._document

    def reveal_secondary_types(self, path: Path) -> bool:
        """Without an index, a class that is not named after its file is found only while that
        file is open. Tells whether that changed anything."""
        hidden = [
            sibling
            for sibling in path.parent.glob("*.java")
            if sibling != path and sibling not in self._held_open and _has_secondary_type(sibling)
        ]
        for sibling in hidden:
            self._held_open[sibling] = Document(self.connection, sibling)
            self._held_open[sibling].show(decode(sibling.read_bytes()), tagged=False)
        return bool(hidden)

    def _refresh(self, path: Path) -> None:
        """Unlike `didChangeWatchedFiles`, this has taken effect before the next request."""
        text = decode(path.read_bytes())
        if path in self._held_open:
            self._held_open[path].show(text, tagged=False)
        seen = shutil.copyfile(path, self._copies[path]) if path in self._copies else path
        is_open = (
            path in self._held_open
            if seen == path
            else self._document and self._document.path == seen
        )
        if not is_open:
            document = Document(self.connection, seen)
            document.show(text, tagged=False)
            document.close()

    def _load(self, project: Project) -> None:
        for document in filter(None, [self._document, *self._held_open.values()]):
            document.close()
        previous, folder = self._folder, self.process.workspace / f"p{next(self._numbers)}"
        write_shadow(folder, project)
        if previous is None:
            self._initialize(folder, project)
        else:
            self._replace(previous, folder, project)
        self.project, self._folder, self._document = project, folder, None
        self._copies, self._held_open = {}, {}

    def _initialize(self, folder: Path, project: Project) -> None:
        options = {"settings": _settings(project), "workspaceFolders": [folder.as_uri()]}
        self.connection.request(
            "initialize",
            {"rootUri": folder.as_uri(), "capabilities": {}, "initializationOptions": options},
        )
        self.connection.notify("initialized", {})
        self.connection.wait_for(_is_ready)

    def _replace(self, previous: Path, folder: Path, project: Project) -> None:
        if self.project and project.java != self.project.java:
            self.connection.notify(
                "workspace/didChangeConfiguration", {"settings": _settings(project)}
            )
        added, removed = ([{"uri": f.as_uri(), "name": f.name}] for f in (folder, previous))
        self.connection.notify(
            "workspace/didChangeWorkspaceFolders", {"event": {"added": added, "removed": removed}}
        )
        deadline = time.monotonic() + self.connection.patience
        while not self._has_loaded(folder):
            if time.monotonic() > deadline:
                raise ConnectionLostError("did not load the project")
            time.sleep(0.02)
        # This command waits for the workspace's lock, which the import holds until it is done.
        self._execute("java.project.refreshDiagnostics", None, "anyNonProjectFile", False)
        shutil.rmtree(previous, ignore_errors=True)

    def _has_loaded(self, folder: Path) -> bool:
        loaded = self._execute("java.project.getAll")
        return any(uri.rstrip("/").endswith(f"/{folder.name}") for uri in loaded)

    def _execute(self, command: str, *arguments: object) -> Any:
        call = {"command": command, "arguments": arguments}
        return self.connection.request("workspace/executeCommand", call)


def _has_secondary_type(path: Path) -> bool:
    names = _TOP_LEVEL_TYPE.findall(b"\n" + path.read_bytes()) if path.is_file() else []
    return any(decode(name) != path.stem for name in names)


def _is_ready(message: Message) -> bool:
    return (
        message.get("method") == "language/status" and message["params"]["type"] == "ServiceReady"
    )


def _settings(project: Project) -> dict[str, Any]:
    """Importers and builders run a project's code and write into it, so all are off."""
    runtime = {"name": environment_name(project.java.release), "path": str(project.java.home)}
    off = {"enabled": False}
    return {
        "java": {
            "autobuild": off,
            "import": {"maven": {**off, "offline": {"enabled": True}}, "gradle": off},
            "configuration": {"runtimes": [runtime], "updateBuildConfiguration": "disabled"},
            "project": {"resourceFilters": []},
            "telemetry": off,
        }
    }
