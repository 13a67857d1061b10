"""Turns shards of cases into the network's examples, once per shard."""

from __future__ import annotations

import os
import pickle
from collections.abc import Iterable, Iterator
from concurrent.futures import ProcessPoolExecutor
from hashlib import sha256
from itertools import repeat
from pathlib import Path
from typing import NamedTuple
from zlib import crc32

import numpy as np
from numpy.typing import NDArray

from cleave.java.model import TooComplexError
from cleave.models.pointer.choices import choices, is_presentable
from cleave.models.pointer.features import Features, features_of
from model_export.files import write_whole
from model_export.mining.cases import Case, fingerprint, read_shard, shards
from model_export.split import Part, part_of

# About the share of today's files in which a record may carry several results.
_ONE_IN_HAS_RECORDS = 4


class Example(NamedTuple):
    """A host with every span that was extracted from it."""

    features: Features
    lines: NDArray[np.int16]
    """The first and last line of each choice."""
    presentable: NDArray[np.bool_]
    extracted: list[tuple[int, int]]
    targets: list[int]
    """The extracted spans that are among the choices."""
    host_lines: int
    host: bytes
    """The method's fingerprint."""


def examples(data: Path, kind: str, part: Part) -> list[Example]:
    """Those of `data/kind`. They are kept in `data/examples`; delete that if features change."""
    paths = [path for name, path in shards(data / kind).items() if part_of(name) == part]
    with ProcessPoolExecutor(int(os.environ.get("OMP_NUM_THREADS", 0)) or None) as pool:
        files = list(pool.map(_prepared, paths, repeat(data / "examples" / kind)))
    return [example for file in files for example in pickle.loads(file.read_bytes())]


def without(seen: set[bytes], listed: Iterable[Example]) -> list[Example]:
    """Drops the hosts that are in `seen`, and repeats, which forks and shared code make."""
    return list({e.host: e for e in listed if e.host not in seen}.values())


def examples_of(cases: Iterable[Case]) -> Iterator[Example]:
    by_host: dict[str, list[Case]] = {}
    for case in cases:
        by_host.setdefault(case.host, []).append(case)
    for host, (case, *others) in by_host.items():
        method = case.method(with_records=crc32(ascii(host).encode()) % _ONE_IN_HAS_RECORDS == 0)
        try:
            spans = choices(method) if method else []
        except TooComplexError:
            continue
        if method and spans:
            lines = [(span.first_line, span.last_line) for span in spans]
            extracted = sorted({each.span for each in (case, *others)})
            targets = [lines.index(span) for span in extracted if span in lines]
            yield Example(
                features_of(spans),
                np.array(lines, np.int16),
                np.fromiter(map(is_presentable, spans), bool),
                extracted,
                targets,
                method.last_line,
                fingerprint(method.text),
            )


def _prepared(shard: Path, folder: Path) -> Path:
    path = folder / f"{shard.name}.{sha256(shard.read_bytes()).hexdigest()[:8]}.pickle"
    if not path.exists():
        write_whole(path, pickle.dumps(list(examples_of(read_shard(shard)))))
    return path
