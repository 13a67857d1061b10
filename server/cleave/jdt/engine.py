"""Starts JDT LS when it is first needed, keeps it, and replaces it when it fails."""

from __future__ import annotations

import threading
from collections.abc import Callable, Iterable
from contextlib import suppress
from pathlib import Path
from typing import Self, TypeVar

from cleave.java.model import JavaFile
from cleave.jdt.compiler import Compiler, real
from cleave.jdt.connection import ConnectionLostError, RequestError
from cleave.jdt.head_start import HeadStart
from cleave.jdt.process import Process, Start
from cleave.jdt.rehearsal import rehearse
from cleave.jdt.runtime import Runtime, find_java, find_runtime, own_runtime
from cleave.project.build.finding import Projects
from cleave.project.build.lacks import Lack, what_to_do
from cleave.project.build.model import Project
from cleave.project.build.options import EngineError, EngineOptions, NotInstalledError, Progress
from cleave.project.build.platforms import users_javas
from cleave.refusals import RefusalError

T = TypeVar("T")

_INSTALL_PINNED = "run `cleave install` to download the version that Cleave is tested with"
_FAILURES = (ConnectionLostError, RequestError, OSError)

NOT_INSTALLED = (
    "extraction needs Eclipse JDT LS and Java 21 or newer; run `cleave install` to download "
    "them (170 MB), or put your own `jdtls` and `java` on the PATH"
)


class Engine:
    """Thread-safe; its methods block, and take turns."""

    def __init__(self, options: EngineOptions, progress: Progress = lambda _: None) -> None:
        self.options = options
        self.progress = progress
        self.gives_advice = True
        """A refusal for a missing type goes on to say how to get it."""
        self._projects = Projects()
        self._finding = threading.Lock()
        """Guards the projects, which partners share."""
        self._compiler: Compiler | None = None
        self._turn = threading.Lock()
        self._stops = 0
        self._replaced: set[Runtime] = set()
        """The user's own installations that have failed."""
        self._searched: set[tuple[Path, Project, EngineOptions]] = set()
        """The folders whose missing types are nowhere to be found."""
        self._options_in_use: EngineOptions | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    @property
    def pid(self) -> int | None:
        """That of the JVM, while there is one."""
        compiler = self._compiler
        return compiler.process.pid if compiler else None

    def partner(self) -> Engine:
        """Makes a silent one with a JVM of its own, which shares what this one finds out."""
        other = Engine(self.options)
        other._projects, other._finding = self._projects, self._finding
        other._replaced, other.gives_advice = self._replaced, self.gives_advice
        return other

    def run(self, path: Path, file: JavaFile, work: Callable[[Compiler], T]) -> T:
        """Does the work with a compiler that is ready for the file's project.

        `file` may differ from what is saved at `path`. The work may be repeated, after a failure
        or with a better class path. Raises `RefusalError`, and `EngineError` if nothing can run.
        """
        return self._take_turn(path, file, work, self.options.install)

    def _take_turn(
        self, path: Path, file: JavaFile, work: Callable[[Compiler], T], may_install: bool
    ) -> T:
        if not path.is_file():
            raise EngineError(f"save {path.name} first, so that its project can be found")
        with self._turn:
            stops, runtime = self._stops, self._runtime(may_install)
            try:
                return self._try_twice(runtime, path, file, work, stops)
            except (EngineError, RefusalError) as error:
                has_failed = isinstance(error.__cause__, _FAILURES) and self._stops == stops
                if not has_failed or runtime == own_runtime():
                    raise
                pinned = self._replacement(runtime, error, may_install)
            return self._try_twice(pinned, path, file, work, stops)

    def _try_twice(
        self,
        runtime: Runtime,
        path: Path,
        file: JavaFile,
        work: Callable[[Compiler], T],
        stops: int,
    ) -> T:
        for is_last_try in (False, True):
            try:
                return self._run(runtime, path, file, work, "plain" if is_last_try else "quick")
            except _FAILURES as failure:
                compiler, was_stopped = self._compiler, self._stops != stops
                message = f"JDT LS failed: {failure}"
                if compiler and not was_stopped:
                    with suppress(OSError):
                        message += f"; see {compiler.process.keep_log()}"
                self._discard()
                if is_last_try and compiler and compiler.has_started:
                    raise RefusalError("engine-failed", message) from failure
                if is_last_try or was_stopped:
                    raise EngineError(message) from failure
        raise AssertionError("unreachable")

    def lacks(self, paths: Iterable[Path]) -> list[Lack]:
        """Lists what those files import in vain, without a compiler. Raises `EngineError`."""
        with self._finding:
            java = find_java(self.options) or next(iter(users_javas()), None)
            return self._projects.lacks(map(real, paths), self.options, java) if java else []

    def start_early(self) -> None:
        """Lets the JVM start while the caller plans, unless that needs a download or rehearsal."""
        with self._turn, suppress(EngineError, OSError):
            runtime = None if self._compiler else find_runtime(self.options)
            if runtime and (runtime != own_runtime() or HeadStart(runtime.jdtls).was_tried):
                self._started(runtime, None, "quick")

    def warm_up(self, path: Path, file: JavaFile) -> None:
        """Gets ready for a change to that file, as far as that needs no download."""
        text = file.source.text
        with suppress(EngineError, RefusalError):
            self._take_turn(path, file, lambda c: c.document(path, file).compile(text), False)

    def stop(self) -> None:
        """Ends the JVM at once, even during an extraction. The next one starts another."""
        self._stops += 1
        self._discard()

    def _discard(self) -> None:
        compiler, self._compiler = self._compiler, None
        if compiler:
            compiler.process.stop()

    def _runtime(self, may_install: bool) -> Runtime:
        if self._compiler and self._options_in_use == self.options:  # Searching takes 10 ms.
            return self._compiler.process.runtime
        if found := find_runtime(self.options):
            return self._pinned(may_install) if found in self._replaced else found
        pinned = self._pinned(may_install)
        return find_runtime(self.options) or pinned

    def _replacement(self, failed: Runtime, failure: Exception, may_install: bool) -> Runtime:
        told = f"{failure}. That was {failed}"
        try:
            pinned = self._pinned(may_install, f"{told}; {_INSTALL_PINNED}")
        except EngineError as missing:
            if isinstance(failure, RefusalError):  # It does start, and may serve other methods.
                raise failure from None
            if isinstance(missing, NotInstalledError):
                raise
            raise EngineError(f"{told}, and Cleave {missing}") from missing
        self.progress(f"{told}, so Cleave's own takes its place")
        self._replaced.add(failed)
        return pinned

    def _pinned(self, may_install: bool, otherwise: str = NOT_INSTALLED) -> Runtime:
        if runtime := own_runtime():
            return runtime
        if not may_install:
            raise NotInstalledError(otherwise)
        from cleave.jdt.install import install

        return install(self.progress, self.options.mirror)

    def _started(self, runtime: Runtime, agent: Path | None, start: Start) -> Compiler:
        compiler = self._compiler
        if compiler and (compiler.process.runtime, compiler.process.agent) == (runtime, agent):
            return compiler
        self._discard()
        if runtime == own_runtime():
            rehearse(runtime, self.progress)
        compiler = self._compiler = Compiler(Process(runtime, agent, start))
        return compiler

    def _run(
        self,
        runtime: Runtime,
        given: Path,
        file: JavaFile,
        work: Callable[[Compiler], T],
        start: Start,
    ) -> T:
        path = real(given)
        if not self._compiler:  # It starts while the project is read, which seldom needs an agent.
            self._started(runtime, None, start)
        with self._finding:
            project = self._projects.of(path, file, self.options, runtime.java)
        while True:
            compiler = self._started(runtime, project.lombok, start)
            self._options_in_use = self.options
            if not compiler.has_started:
                self.progress("Starting JDT LS")
            compiler.prepare(project, given, file)
            compiler.has_all_there_is = (path.parent, project, self.options) in self._searched
            try:
                return work(compiler)
            except RefusalError as refusal:
                if refusal.code != "unresolved-type":
                    raise
                tried = project
                with self._finding:
                    self._projects.look_again(path, file, self.options)
                    project = self._projects.of(path, file, self.options, runtime.java)
                if project != tried or compiler.reveal_secondary_types(path):
                    continue
                if compiler.has_all_there_is:
                    with self._finding:
                        lacks = self._projects.lacks_behind(
                            refusal.message, path, file, self.options, runtime.java
                        )
                    if project.lombok_trouble and not lacks:
                        refusal.message += f"; {project.lombok_trouble}"
                    elif self.gives_advice:
                        refusal.message += f"; {what_to_do(lacks)}"
                    raise
                self._searched.add((path.parent, project, self.options))
