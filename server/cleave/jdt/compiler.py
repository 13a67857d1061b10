"""A running JDT LS with one project open."""

import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import Any

from cleave.java.model import JavaFile, Method
from cleave.java.outline import parse
from cleave.java.positions import decode, encode
from cleave.jdt.connection import ConnectionLostError, Message
from cleave.jdt.document import Copy, Document
from cleave.jdt.process import Process
from cleave.jdt.shadow import COPIES, environment_name, write_shadow
from cleave.project.build.model import Project, source_times
from cleave.project.doubts import Doubts
from cleave.project.hierarchy import Hierarchy

_MOST_FILES_TO_REFRESH = 200
_TYPES_PER_QUESTION = 1_000
"""JDT's time grows with the square of a file's errors."""
_PATIENCE_SECONDS = 25.0
"""For one answer about one excerpt, which usually takes a twentieth of a second."""


class Compiler:
    """Every method may raise `ConnectionLostError`."""

    project: Project
    hierarchy: Hierarchy
    """As it was at the last `prepare`."""
    _doubts: Doubts
    _folder: Path
    _encoding: str

    def __init__(self, process: Process) -> None:
        self.process = process
        self.connection = process.connection
        self.has_started = False
        self.has_all_there_is = False
        """The search for the types that the present file lacks has been made, in vain."""
        self._times: dict[str, int] = {}
        self._documents: dict[Path, Copy] = {}
        """The copies in the shadow project, by the files that they hide."""
        self._held_open: dict[Path, Document] = {}
        self._is_absent: dict[str, bool] = {}
        """For the types from outside the project that the compiler has been asked about."""
        self._numbers = count()

    def prepare(self, project: Project, path: Path, file: JavaFile) -> None:
        """Gets ready for work on that file: all others are seen as they are on disk now."""
        times = source_times(project)
        self.hierarchy = Hierarchy(times, path.absolute(), file.encoding)
        if not self.has_started or (times, project) != (self._times, self.project):
            self._doubts = Doubts(times, file.encoding)
        path = real(path)
        copy = self._copy(path, file.package) if self.has_started else None
        changed = [Path(name) for name, at in times.items() if self._times.get(name) != at]
        if (
            not self.has_started
            or (project, file.encoding) != (self.project, self._encoding)
            or self._times.keys() - times.keys()
            or len(changed) > _MOST_FILES_TO_REFRESH
            or (path in self._documents and self._documents[path].path != copy)
        ):
            self._load(project, file.encoding)
            changed = []
        self._times, self.project = times, project
        for other, document in self._documents.items():
            if other != path:
                document.close()
        for other in changed:
            self._refresh(other)

    def document(self, path: Path, file: JavaFile) -> Document:
        """A copy, since JDT declines read-only files and has no business with the real one."""
        return self._document(real(path), file.package)

    def _document(self, path: Path, package: str) -> Document:
        if path not in self._documents:
            copy, data = self._copy(path, package), path.read_bytes() if path.exists() else b""
            self._documents[path] = Copy(self.connection, copy, data, self._encoding)
        return self._documents[path]

    @contextmanager
    def scratch(self, package: str) -> Iterator[Document]:
        """A file of no project, in that package, for questions to the compiler."""
        document = self._document(self._folder / package / "Cleave$Scratch.java", package)
        try:
            yield document
        finally:
            document.close()

    def doubt_about(self, file: JavaFile, host: Method) -> str:
        """Gives a name in the method that rests on a missing type, though it causes no error."""
        return self._doubts.about(file, host, self._absent)

    def _absent(self, types: set[str]) -> set[str]:
        new = sorted(types.difference(self._is_absent))
        for at in range(0, len(new), _TYPES_PER_QUESTION):
            some = new[at : at + _TYPES_PER_QUESTION]
            self._is_absent |= dict.fromkeys(some, False) | dict.fromkeys(self._lacked(some), True)
        return {name for name in types if self._is_absent[name]}

    def _lacked(self, types: list[str]) -> set[str]:
        text, asked = b"", {}
        for name in types:
            asked[len(text) + len("import ")] = name
            text += encode(f"import {name}.*;\n")
        with self.scratch("") as document:
            answers = document.compile(decode(text))
        return {asked[d.start] for d in answers if d.lacks_a_type and d.start in asked}

    def reveal_secondary_types(self, path: Path) -> bool:
        """Opens the files beside it that hold a class which is not named after them.

        Without an index, JDT finds such a class only then. Tells whether that changed anything.
        """
        count_before = len(self._held_open)
        for sibling in set(path.parent.glob("*.java")) - {path, *self._held_open}:
            if sibling.is_file() and _has_secondary_type(sibling, sibling.stat().st_mtime_ns):
                self._held_open[sibling] = Document(self.connection, sibling)
                self._held_open[sibling].show(decode(sibling.read_bytes(), self._encoding))
        return len(self._held_open) > count_before

    def _copy(self, path: Path, package: str) -> Path:
        return Path(self._folder, COPIES, *package.split("."), path.name)

    def _refresh(self, path: Path) -> None:
        """Unlike `didChangeWatchedFiles`, this has taken effect before the next request."""
        data = path.read_bytes()
        if path in self._held_open:
            self._held_open[path].show(decode(data, self._encoding))
        if path in self._documents:
            self._documents[path].hold(data)
        elif path in self._held_open:
            return
        document = self._documents.get(path) or Document(self.connection, path)
        document.show(decode(data, self._encoding))
        document.close()

    def _load(self, project: Project, encoding: str) -> None:
        for document in (*self._documents.values(), *self._held_open.values()):
            document.close()
        folder = self.process.workspace / f"p{next(self._numbers)}"
        write_shadow(folder, project, encoding)
        if self.has_started:
            self._replace(self._folder, folder, project)
        else:
            self._initialize(folder, project)
            self.has_started, self.connection.patience = True, _PATIENCE_SECONDS
        self.project, self._folder, self._encoding = project, folder, encoding
        self._documents, self._held_open, self._is_absent = {}, {}, {}

    def _initialize(self, folder: Path, project: Project) -> None:
        options = {"settings": _settings(project), "workspaceFolders": [folder.as_uri()]}
        ticket = self.connection.ask(
            "initialize",
            {"rootUri": folder.as_uri(), "capabilities": {}, "initializationOptions": options},
        )
        self.connection.notify("initialized", {})
        self.hierarchy.read_ahead()  # while JDT LS starts
        self._doubts.read_ahead()
        self.connection.answers([ticket])
        self.connection.wait_for(_is_ready)

    def _replace(self, previous: Path, folder: Path, project: Project) -> None:
        if project.java != self.project.java:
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


def real(path: Path) -> Path:
    """A linked file belongs to the project in which the link stands."""
    return path.parent.resolve() / path.name


@lru_cache(maxsize=10_000)
def _has_secondary_type(path: Path, _changed_at: int) -> bool:
    types = (
        each for each in parse(decode(path.read_bytes())).syntax.children if each.field("body")
    )
    return any((name := each.field("name")) and name.text != path.stem for each in types)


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
            "edit": {"validateAllOpenBuffersOnChanges": False},
            "telemetry": off,
        }
    }
