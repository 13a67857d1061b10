"""The pointer network on each device: throughput, and agreement with the CPU.

`python -m benchmarks.devices FOLDER` uses the methods of 20 lines or more under the folder.
"""

import argparse
from collections.abc import Callable
from functools import partial
from pathlib import Path
from time import perf_counter
from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from cleave.java.outline import parse
from cleave.java.positions import decode
from cleave.models.pointer.choices import choices
from cleave.models.pointer.features import Features, features_of, joined
from cleave.models.pointer.scores import NETWORK
from cleave.models.runtime import Device, DeviceError

_FEWEST_LINES = 20
_BATCH_SIZES = (1, 32, 256)
T = TypeVar("T")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    files = (
        parse(decode(path.read_bytes())) for path in parser.parse_args().folder.rglob("*.java")
    )
    methods = [
        m for f in files for m in f.methods if m.last_line - m.first_line >= _FEWEST_LINES - 1
    ]
    listed = list(filter(None, map(choices, methods)))
    features, seconds = _timed(lambda: list(map(features_of, listed)))
    print(f"{len(listed)} methods; features take {seconds / len(listed) * 1000:.2f} ms each\n")
    print("| Device | Methods a batch | Methods a second | Largest difference |")
    print("| --- | --- | --- | --- |")
    expected = _scores(features, "cpu")
    try:
        for device in ("cpu", "cuda"):
            _report(features, device, expected)
    except DeviceError as error:
        print(f"\n{error}")


def _report(features: list[Features], device: Device, expected: NDArray[np.float32]) -> None:
    _scores(features[:1], device)
    for size in _BATCH_SIZES:
        batches = [joined(features[i : i + size]) for i in range(0, len(features), size)]
        scores, seconds = _timed(partial(_scores, batches, device))
        difference = abs(scores - expected).max()
        print(f"| {device} | {size} | {len(features) / seconds:,.0f} | {difference:.0e} |")


def _scores(batches: list[Features], device: Device) -> NDArray[np.float32]:
    return np.concatenate([NETWORK.run(batch._asdict(), device)[0] for batch in batches])


def _timed(work: Callable[[], T]) -> tuple[T, float]:
    start = perf_counter()
    return work(), perf_counter() - start


if __name__ == "__main__":
    main()
