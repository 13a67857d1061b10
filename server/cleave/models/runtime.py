"""Runs ONNX networks. onnxruntime is imported by the first run, so other commands never pay."""

from __future__ import annotations

import os
from collections.abc import Mapping
from contextlib import redirect_stdout
from functools import cache
from io import StringIO
from pathlib import Path
from time import perf_counter
from types import ModuleType
from typing import TYPE_CHECKING, Any, Literal, TypeAlias

if TYPE_CHECKING:
    from numpy.typing import NDArray

Device = Literal["auto", "cpu", "cuda"]
Arrays: TypeAlias = "Mapping[str, NDArray[Any]]"

_CPU, _CUDA = "CPUExecutionProvider", "CUDAExecutionProvider"
_FATAL_ONLY = 4
# Starting CUDA takes seconds, so `auto` tries it only once a job has proved large, and only on a
# batch long enough to time.
_CPU_SECONDS_BEFORE_CUDA = 5.0
_SHORTEST_TRIAL_SECONDS = 0.01


class DeviceError(Exception):
    """The device that was asked for cannot run; the message says how to mend that."""


class Network:
    """One ONNX file, loaded on first use. Threads may share it."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self._cpu_seconds = 0.0
        self._faster: Device | None = None

    def run(self, inputs: Arrays, device: Device = "auto") -> list[NDArray[Any]]:
        """The outputs in the file's order. Raises `DeviceError` only for `cuda`."""
        if device == "auto" and self._faster is None:
            outputs, seconds = self._timed(inputs, "cpu")
            self._cpu_seconds += seconds
            if self._cpu_seconds > _CPU_SECONDS_BEFORE_CUDA and seconds > _SHORTEST_TRIAL_SECONDS:
                self._faster = "cuda" if self._cuda_seconds(inputs) < seconds else "cpu"
            return outputs
        return self._timed(inputs, self._faster or "cpu" if device == "auto" else device)[0]

    def _cuda_seconds(self, inputs: Arrays) -> float:
        try:
            self._timed(inputs, "cuda")  # The first run also compiles kernels.
            return self._timed(inputs, "cuda")[1]
        except Exception:  # A GPU may also be full or too old; the CPU has the answer already.
            return float("inf")

    def _timed(self, inputs: Arrays, device: Device) -> tuple[list[NDArray[Any]], float]:
        session = _session(self.path, device)
        start = perf_counter()
        return session.run(None, inputs), perf_counter() - start


def require(device: Device) -> None:
    """Raises `DeviceError` unless the device can run a network. Free for `auto` and `cpu`."""
    if device == "cuda":
        _session(next(Path(__file__).parent.glob("*/*.onnx")), device)


def runtime_version() -> str:
    return str(imported_runtime().__version__)


@cache
def _session(path: Path, device: Device) -> Any:
    runtime = imported_runtime()
    options = runtime.SessionOptions()
    # Files are spread over processes, and a pool's idle threads would spin between keystrokes.
    options.intra_op_num_threads = options.inter_op_num_threads = 1
    options.enable_mem_pattern = False  # it would keep a plan for every shape of input
    if device == "cuda":
        return _cuda_session(runtime, path, options)
    # Optimizing takes longer than most jobs run, and makes no network faster.
    options.graph_optimization_level = runtime.GraphOptimizationLevel.ORT_DISABLE_ALL
    return runtime.InferenceSession(path, options, providers=[_CPU])


def _cuda_session(runtime: ModuleType, path: Path, options: Any) -> Any:
    def refusal(reason: str) -> DeviceError:
        return DeviceError(
            f'device "cuda" cannot run: {reason}. It needs an NVIDIA GPU, its driver and '
            'Cleave\'s "cuda" extra; device "auto" works everywhere'
        )

    if _CUDA not in runtime.get_available_providers():
        raise refusal("this build of onnxruntime has no CUDA provider")
    try:
        with redirect_stdout(StringIO()):  # It prints its failures, into the editor's pipe.
            runtime.preload_dlls()
            providers = [(_CUDA, {"use_tf32": 0}), _CPU]
            session = runtime.InferenceSession(path, options, providers, enable_fallback=False)
    except Exception as error:  # onnxruntime's errors share no narrower base.
        raise refusal(str(error).strip().splitlines()[0]) from error
    if _CUDA not in session.get_providers():
        raise refusal("NVIDIA's libraries could not be loaded")
    return session


@cache
def imported_runtime() -> ModuleType:
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"  # Read once, by the import.
    import onnxruntime

    onnxruntime.set_default_logger_severity(_FATAL_ONLY)
    runtime: ModuleType = onnxruntime
    return runtime
