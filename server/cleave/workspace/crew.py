"""Works on several files at once, each in a thread with a compiler of its own.

Threads suffice, since the compilers take most of the time, and they share what is known of the
project.
"""

import time
from collections.abc import Callable, Sequence
from concurrent.futures import Future, ThreadPoolExecutor, wait
from typing import Any, Self, TypeVar

from cleave.jdt.engine import Engine
from cleave.workspace.targets import Target
from cleave.workspace.workers import allow_deep_threads, collect_seldom, cores

R = TypeVar("R")

_MOST_COMPILERS = 4  # One Python cannot keep more busy.
_SECONDS_WORTH_A_CREW = 8.0
"""With less work left, further JVMs would hardly be warm before it is done."""


class Crew:
    def __init__(self, engine: Engine, jobs: int | None) -> None:
        """Starts nothing yet."""
        collect_seldom()
        size = min(jobs or cores(), _MOST_COMPILERS)
        self._engine = engine
        self._partners = [engine.partner() for _ in range(size - 1)]
        self._idle = [*self._partners, engine]
        self._pool = ThreadPoolExecutor(size)
        self._futures: list[Future[Any]] = []
        self._warm_at: tuple[float, int] | None = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self._pool.shutdown(wait=False, cancel_futures=True)
        # A thread ends when its JVM is stopped, but one that is still planning starts another.
        while running := [future for future in self._futures if future.running()]:
            for engine in (self._engine, *self._partners):
                engine.stop()
            wait(running, timeout=0.1)
        for engine in self._partners:
            engine.stop()

    def is_needed(self, files_left: int) -> bool:
        """Judges by the pace of the engine alone. Ask after each file."""
        if not (self._partners and self._engine.pid):
            return False
        if self._warm_at is None:
            self._warm_at = time.monotonic(), files_left
            return False
        then, left_then = self._warm_at
        pace = (time.monotonic() - then) / (left_then - files_left)
        return pace * files_left >= _SECONDS_WORTH_A_CREW

    def each(
        self, work: Callable[[Engine, Target], R], targets: Sequence[Target]
    ) -> list[Future[R]]:
        """Begins on all the targets. Those of an earlier call must be done."""

        def run(target: Target) -> R:
            engine = self._idle.pop()  # There is one for each thread.
            try:
                return work(engine, target)
            finally:
                self._idle.append(engine)

        allow_deep_threads()
        futures = [self._pool.submit(run, target) for target in targets]
        self._futures = [*futures]
        return futures
