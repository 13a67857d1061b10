"""Times whole commands, on Linux."""

import os
import subprocess
import tempfile
from collections.abc import Collection, Sequence
from pathlib import Path
from time import perf_counter
from typing import NamedTuple

# Some containers set these, which has Python compile every module on every run.
_AS_INSTALLED = {**os.environ, "PYTHONDONTWRITEBYTECODE": "", "PYTHONUNBUFFERED": ""}


class Timing(NamedTuple):
    seconds: float
    cpu_seconds: float
    megabytes: float
    """The peak resident size of the largest process."""


class Command(NamedTuple):
    words: Sequence[str | Path]
    one_core: bool = True
    statuses: Collection[int] = (0, 1)
    """Those that mean that it did its work."""

    def time(self) -> Timing:
        core = {min(os.sched_getaffinity(0))}
        pin = (lambda: os.sched_setaffinity(0, core)) if self.one_core else None
        with tempfile.TemporaryFile("w+") as errors:
            start = perf_counter()
            process = subprocess.Popen(
                self.words,
                stdout=subprocess.DEVNULL,
                stderr=errors,
                env=_AS_INSTALLED,
                preexec_fn=pin,
            )
            _, status, usage = os.wait4(process.pid, 0)
            seconds = perf_counter() - start
            process.returncode = os.waitstatus_to_exitcode(status)
            if process.returncode not in self.statuses:
                errors.seek(0)
                raise SystemExit(f"{self.words} ended with {process.returncode}:\n{errors.read()}")
        return Timing(seconds, usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024)
