"""Spreads files over the cores, keeping their order and holding few results at a time."""

import gc
import os
import signal
import threading
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, count
from typing import Any, TypeAlias, TypeVar

from cleave.workspace.targets import Target

R = TypeVar("R")
Batch: TypeAlias = Sequence[Target]

_FILES_PER_BATCH = 32
_BYTES_PER_BATCH = 400_000
_BATCHES_AHEAD = 4
# A worker loads the models anew, which pays only if it gets this many.
_BATCHES_PER_WORKER = 2
_STACK_BYTES = 16 * 2**20
_MOST_WORKERS = 61  # Windows can wait for no more.
# Analysis makes many objects and few cycles, so the default of 700 collects in vain.
_OBJECTS_BETWEEN_COLLECTIONS = 200_000
_BATCHES_BETWEEN_SWEEPS = 40

_work: Callable[[Batch], list[Any]]
_batches_run = count(1)


def for_each_batch(
    work: Callable[[Batch], list[R]], targets: Sequence[Target], jobs: int | None
) -> Iterator[R]:
    """Runs work that gives a result for each of several files. Both must be picklable."""
    collect_seldom()
    batches = _batches(targets)
    workers = min(jobs or cores(), len(batches) // _BATCHES_PER_WORKER, _MOST_WORKERS)
    results = (
        _in_processes(work, batches, workers) if workers > 1 else map(partial(_run, work), batches)
    )
    return chain.from_iterable(results)


def allow_deep_threads() -> None:
    """Gives the threads that start from now on the stack that deeply nested code needs."""
    threading.stack_size(_STACK_BYTES)


class WorkerError(Exception):
    """A process died. The message is for the user."""


@cache  # Freezing at each request would keep a server's garbage for ever.
def collect_seldom() -> None:
    """Tunes the garbage collector for a long job."""
    gc.freeze()
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)


def _batches(targets: Sequence[Target]) -> list[list[Target]]:
    batches: list[list[Target]] = []
    room = 0
    for target in targets:
        size = _size(target)
        if not batches or size > room or len(batches[-1]) == _FILES_PER_BATCH:
            batches.append([])
            room = _BYTES_PER_BATCH
        batches[-1].append(target)
        room -= size
    return batches


def _size(target: Target) -> int:
    try:
        return target.path.stat().st_size
    except OSError:  # Reading it will tell the user.
        return 0


def _in_processes(
    work: Callable[[Batch], list[R]], batches: Sequence[Batch], workers: int
) -> Iterator[list[R]]:
    from concurrent.futures import BrokenExecutor, Future, ProcessPoolExecutor

    pool = ProcessPoolExecutor(workers, initializer=_start_worker, initargs=(work,))
    pending: deque[Future[list[R]]] = deque()
    try:
        for batch in batches:
            pending.append(pool.submit(_run_batch, batch))
            if len(pending) > _BATCHES_AHEAD * workers:
                yield pending.popleft().result()
        while pending:
            yield pending.popleft().result()
    except BrokenExecutor:
        raise WorkerError("a worker was killed, perhaps for lack of memory; try -j 1") from None
    finally:
        pool.shutdown(cancel_futures=True)


def _start_worker(work: Callable[[Batch], list[Any]]) -> None:
    from multiprocessing import parent_process

    def leave_with_parent() -> None:
        if parent := parent_process():
            parent.join()
            os._exit(1)

    global _work
    _work = work
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # The parent answers Ctrl-C for all.
    threading.Thread(target=leave_with_parent, daemon=True).start()


def _run_batch(batch: Batch) -> list[Any]:
    return _run(_work, batch)


def _run(work: Callable[[Batch], list[R]], batch: Batch) -> list[R]:
    """The last batch is young garbage now. What a cache has kept is swept only now and then."""
    gc.collect(0 if next(_batches_run) % _BATCHES_BETWEEN_SWEEPS else 2)
    return work(batch)


def cores() -> int:
    affinity = getattr(os, "sched_getaffinity", None)
    return len(affinity(0)) if affinity else os.cpu_count() or 1
