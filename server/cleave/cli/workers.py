"""Spreads files over the cores, keeping their order and holding few results at a time."""

import gc
import os
import signal
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from typing import Any, TypeVar

from cleave.cli.status import CommandError
from cleave.cli.targets import Target
from cleave.cli.terminal import tracked

R = TypeVar("R")

_FILES_PER_BATCH = 8
_BATCHES_AHEAD = 8
_MOST_WORKERS = 61  # Windows can wait for no more.
# Analysis makes many objects and few cycles, so the default of 700 collects in vain.
_OBJECTS_BETWEEN_COLLECTIONS = 50_000

_work: Callable[[Target], Any]


def for_each_file(
    work: Callable[[Target], R], targets: Sequence[Target], jobs: int | None, label: str
) -> Iterator[R]:
    """`work` and its results must be picklable."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    # A worker loads the models anew, which pays only if it gets a few batches.
    workers = min(jobs or _cores(), len(targets) // (2 * _FILES_PER_BATCH), _MOST_WORKERS)
    results = _in_processes(work, targets, workers) if workers > 1 else map(work, targets)
    return tracked(results, len(targets), label)


def _in_processes(
    work: Callable[[Target], R], targets: Sequence[Target], workers: int
) -> Iterator[R]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(work,))
    pending: deque[Future[list[R]]] = deque()
    try:
        for start in range(0, len(targets), _FILES_PER_BATCH):
            pending.append(pool.submit(_run_batch, targets[start : start + _FILES_PER_BATCH]))
            if len(pending) > _BATCHES_AHEAD * workers:
                yield from pending.popleft().result()
        while pending:
            yield from pending.popleft().result()
    except BrokenExecutor:
        raise CommandError("a worker was killed, perhaps for lack of memory; try -j 1") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Callable[[Target], Any]) -> None:
    from multiprocessing import parent_process
    from threading import Thread

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    global _work
    _work = work
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C for all.
    Thread(target=leave_with_parent, daemon=True).start()


def _run_batch(targets: Sequence[Target]) -> list[Any]:
    return [_work(target) for target in targets]


def _cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
