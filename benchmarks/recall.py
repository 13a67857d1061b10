"""How often `cleave suggest` finds the span that a developer extracted.

`python -m benchmarks.recall CLONES INDEX.csv...` writes each file as it was before the extraction,
and runs the real command on its method.
"""

import argparse
import json
import subprocess
import sys
from itertools import pairwise
from pathlib import Path
from tempfile import TemporaryDirectory

import numpy as np

from cleave.java.positions import encode
from cleave.models.pointer.ranking import tolerance
from model_export.mining.positions import Row, extracted_span, host_lines, indexed_files
from model_export.pointer.recall import TOP, Lines, hit_rank, recall_cells

_TARGETS_PER_RUN = 400
_PEERS = {"jextract": "JExtract", "em_assist": "EM-Assist"}
_BANDS = (0, 0.05, 0.1, 0.2, 0.3, 0.5, 1)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path)
    parser.add_argument("indexes", type=Path, nargs="+")
    options = parser.parse_args()
    for index in options.indexes:
        with TemporaryDirectory() as folder:
            rows = _write_files(options.clones, index, Path(folder))
            _report(index.name, rows, _suggestions(rows, Path(folder)))


def _write_files(clones: Path, index: Path, folder: Path) -> list[Row]:
    written: list[Row] = []
    for row, code in indexed_files(clones, index):
        (folder / f"{len(written)}.java").write_bytes(encode(code))
        written.append(row)
    return written


def _suggestions(rows: list[Row], folder: Path) -> list[list[tuple[Lines, float]]]:
    found: list[list[tuple[Lines, float]]] = [[] for _ in rows]
    targets = [f"{number}.java:{row['method_last']}" for number, row in enumerate(rows)]
    for start in range(0, len(targets), _TARGETS_PER_RUN):
        command = [sys.executable, "-m", "cleave", "suggest", f"--top={TOP}", "--format=json"]
        command += targets[start : start + _TARGETS_PER_RUN]
        output = subprocess.run(command, cwd=folder, stdout=subprocess.PIPE).stdout
        for file in json.loads(output)["files"]:
            found[int(Path(file["path"]).stem)] = [
                ((suggestion["first_line"], suggestion["last_line"]), suggestion["confidence"])
                for method in file["methods"]
                for suggestion in method["suggestions"]
            ]
    return found


def _report(name: str, rows: list[Row], found: list[list[tuple[Lines, float]]]) -> None:
    ranks = [
        hit_rank([lines for lines, _ in listed], extracted_span(row), host_lines(row))
        for row, listed in zip(rows, found, strict=True)
    ]
    print(f"{name}, {len(rows)} cases\n\n| Ranker | Recall@1 | Recall@5 |\n| --- | --- | --- |")
    print(f"| Cleave | {recall_cells(ranks)} |")
    for column, peer in _PEERS.items():
        if f"{column}_off_at_1" in rows[0]:
            print(f"| {peer} | {recall_cells([_peer_rank(row, column) for row in rows])} |")
    best = np.array([listed[0][1] if listed else -1 for listed in found])
    print("\n| First confidence | Cases | Mean | Hit |\n| --- | --- | --- | --- |")
    for low, high in pairwise(_BANDS):
        if (band := (low <= best) & (best < high)).any():
            hits = (np.array(ranks)[band] == 1).mean()
            print(f"| {low}–{high} | {band.sum()} | {best[band].mean():.2f} | {hits:.2f} |")
    print()


def _peer_rank(row: Row, peer: str) -> float:
    """The index gives a peer's smallest distance within its top 1 and its top 5."""
    offs = {top: float(row[f"{peer}_off_at_{top}"] or "inf") for top in (1, TOP)}
    return min(
        (top for top, off in offs.items() if 0 <= off <= tolerance(host_lines(row))), default=np.inf
    )


if __name__ == "__main__":
    main()
