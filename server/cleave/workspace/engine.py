"""Starts JDT LS when it is first needed, keeps it, and replaces it when it fails."""

from __future__ import annotations

import threading
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import Self

from cleave.java.model import JavaFile
from cleave.java.outline import parse
from cleave.java.positions import decode
from cleave.jdt.connection import ConnectionLostError, RequestError
from cleave.jdt.process import Process
from cleave.jdt.runtime import Runtime, find_runtime
from cleave.jdt.server import Server
from cleave.project.build.finding import Projects, class_path_advice
from cleave.project.build.model import Project
from cleave.project.build.options import EngineError, EngineOptions, NotInstalledError, Progress
from cleave.refactorings.extract_method.cuts import Cut
from cleave.refactorings.extract_method.extraction import CutRefusedError, Extraction, extract
from cleave.refusals import RefusalError

NOT_INSTALLED = (
    "extraction needs Eclipse JDT LS and Java 21 or newer; run `cleave install` to download "
    "them (170 MB), or put your own `jdtls` and `java` on the PATH"
)


class Engine:
    """Thread-safe; its methods block, and take turns."""

    def __init__(self, options: EngineOptions, progress: Progress = lambda _: None) -> None:
        self.options = options
        self.progress = progress
        self._projects = Projects()
        self._server: Server | None = None
        self._turn = threading.Lock()
        self._stops = 0

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def pid(self) -> int | None:
        """That of the JVM, while there is one."""
        server = self._server
        return server.process.pid if server else None

    def extract(self, path: Path, file: JavaFile, cuts: Sequence[Cut]) -> Extraction:
        """`file` may differ from what is saved at `path`, which is not written to.

        Raises `RefusalError`, `NotInstalledError` and `EngineError`.
        """
        if not path.is_file():
            raise EngineError(f"save {path.name} first, so that its project can be found")
        with self._turn:
            stops, runtime = self._stops, self._runtime()
            for is_last_try in (False, True):
                try:
                    return self._extract(runtime, _real(path), file, cuts)
                except (ConnectionLostError, RequestError, OSError) as failure:
                    log = self._server and self._server.process.log
                    was_stopped = self._stops != stops
                    self._discard()
                    if is_last_try or was_stopped:
                        see = f"; see {log}" if log else ""
                        raise EngineError(f"JDT LS failed: {failure}{see}") from failure
        raise AssertionError("unreachable")

    def warm_up(self, path: Path) -> None:
        """Gets ready for an extraction in that file, as far as that needs no download."""
        with self._turn, suppress(EngineError):
            try:
                if path.is_file() and (runtime := find_runtime(self.options)):
                    file = parse(decode(path.read_bytes()))
                    project = self._projects.of(_real(path), file, self.options, runtime.java)
                    document = self._started(runtime, project).open(
                        project, _real(path), file.package
                    )
                    document.show(file.source.text)
                    document.diagnostics()
            except (ConnectionLostError, RequestError, OSError):
                self._discard()

    def stop(self) -> None:
        """Ends the JVM at once, even during an extraction. The next one starts another."""
        self._stops += 1
        self._discard()

    def _discard(self) -> None:
        server, self._server = self._server, None
        if server:
            server.process.stop()

    def _runtime(self) -> Runtime:
        if runtime := find_runtime(self.options):
            return runtime
        if not self.options.install:
            raise NotInstalledError(NOT_INSTALLED)
        from cleave.jdt.install import install

        installed = install(self.progress)
        return find_runtime(self.options) or installed

    def _started(self, runtime: Runtime, project: Project) -> Server:
        server = self._server
        if server and server.process.runtime == runtime and server.process.agent == project.lombok:
            return server
        self._discard()
        self.progress("Starting JDT LS")
        server = self._server = Server(Process(runtime, project.lombok))
        return server

    def _extract(
        self, runtime: Runtime, path: Path, file: JavaFile, cuts: Sequence[Cut]
    ) -> Extraction:
        project = self._projects.of(path, file, self.options, runtime.java)
        while True:
            server = self._started(runtime, project)
            try:
                return extract(server.open(project, path, file.package), project, path, file, cuts)
            except CutRefusedError as refused:
                if refused.code != "unresolved-type":
                    raise
                self._projects.look_again(path, self.options)
                tried, project = project, self._projects.of(path, file, self.options, runtime.java)
                if project == tried and not server.reveal_secondary_types(path):
                    advised = RefusalError(refused.code, f"{refused}; {class_path_advice(project)}")
                    raise CutRefusedError(refused.cut, advised) from None


def _real(path: Path) -> Path:
    """A linked file belongs to the project in which the link stands."""
    return path.parent.resolve() / path.name
