"""Times the commands and requests that edit, on Linux, beside those of any other Cleave.

Usage: `python -m benchmarks.edit_speed FOLDER [--peer COMMAND] [--count N] [--classpath PATHS]`
"""

import argparse
import json
import os
import shlex
import shutil
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from itertools import count, islice
from pathlib import Path
from statistics import median
from time import perf_counter
from typing import Any

import psutil

from benchmarks import server_speed
from benchmarks.corpus import Corpus
from benchmarks.timing import Command
from cleave.analysis.cognitive import cognitive_complexity
from cleave.java.model import JavaFile, Method
from cleave.java.outline import parse
from cleave.java.positions import decode
from cleave.refactorings.rewrites import rewrites_of

Words = Sequence[str]
Drawn = Mapping[Path, JavaFile]

_CLEAVE = (sys.executable, "-m", "cleave")
_PARTS = ("extract", "fix", "warm")
_LIMIT = 15
_ONLY_COMPLEXITY = "--disable=long-method,low-maintainability,tangled-method"
_COLD_RUNS = 5
_PREVIEWS = 20


def main() -> None:
    corpus = Corpus(__doc__, 200, _flags())
    arguments, folder = corpus.arguments, corpus.arguments.folder.resolve()
    flags = [f"--classpath={each}" for each in arguments.classpath]
    commands = {"Cleave": _CLEAVE} | ({"Peer": arguments.peer} if arguments.peer else {})
    drawn = _drawn(corpus)
    subprocess.run([*_CLEAVE, "install"], check=True, stdout=subprocess.DEVNULL)
    print(f"| What | {' | '.join(commands)} | Ratio |\n|{' --- |' * (len(commands) + 2)}")
    if "extract" in arguments.only:
        for path in (server_speed.EXAMPLE, max(drawn, key=lambda path: path.stat().st_size)):
            _extracting(commands, path, flags if path in drawn else [])
    if "fix" in arguments.only:
        runs = [_fixing(words, folder, drawn, flags) for words in commands.values()]
        for label in runs[0]:
            _print(label, [run[label] for run in runs])
    if "warm" in arguments.only:
        rich = max(drawn, key=lambda path: sum(len(rewrites_of(m)) for m in drawn[path].methods))
        for label, (_, *times) in {
            "MCP preview of a plan": list(islice(_previews(folder, drawn, flags), _PREVIEWS + 1)),
            f"Rewrite in the editor, `{rich.name}`": server_speed.rewrite_times(rich, folder),
        }.items():
            _print(f"{label}, JVM warm, median seconds of {len(times)}", [median(times)])
            _print(f"{label}, JVM warm, worst seconds", [max(times)])


def _flags() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(add_help=False)
    parser.add_argument("--peer", type=shlex.split, metavar="COMMAND", help="runs another Cleave")
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    return parser


def _drawn(corpus: Corpus) -> Drawn:
    """Draws files until they hold as many complex methods as are wanted."""
    drawn, wanted = {}, corpus.arguments.count
    for path, file in corpus.shuffled():
        if 0 < (found := len(_complex(file))) <= wanted:
            drawn[path], wanted = file, wanted - found
        if not wanted:
            break
    if not drawn:
        sys.exit(f"{corpus.arguments.folder} holds no method over {_LIMIT}")
    return dict(sorted(drawn.items()))


def _complex(file: JavaFile) -> list[Method]:
    return [method for method in file.methods if cognitive_complexity(method) > _LIMIT]


def _extracting(commands: Mapping[str, Words], path: Path, flags: Words) -> None:
    arguments = ["extract", _best_cut(path), *flags]
    each = [Command([*words, *arguments], False, [0]) for words in commands.values()]
    # The first round fills the caches.
    _, *rounds = ([command.time() for command in each] for _ in range(_COLD_RUNS + 1))
    label, runs = f"`extract` in `{path.name}`, JVM cold", list(zip(*rounds, strict=True))
    _print(f"{label}, seconds", [median(t.seconds for t in own) for own in runs])
    _print(f"{label}, CPU seconds", [median(t.cpu_seconds for t in own) for own in runs])


def _best_cut(file: Path) -> str:
    listing = subprocess.run([*_CLEAVE, "check", "--format=json", file], capture_output=True).stdout
    [report] = json.loads(listing)["files"]
    cuts = (cut for method in report["methods"] for cut in method["suggestions"])
    best = max(cuts, key=lambda cut: cut["confidence"])
    return f"{file}:{best['first_line']}-{best['last_line']}"


def _fixing(words: Words, folder: Path, drawn: Drawn, flags: Words) -> dict[str, float]:
    """A Cleave without `--all` has no quality floor to go past."""
    usage = subprocess.run([*words, "fix", "--help"], capture_output=True, text=True, check=True)
    flags = [*flags, "--write", _ONLY_COMPLEXITY, *["--all"] * ("--all" in usage.stdout)]
    with tempfile.TemporaryDirectory() as scratch:
        copy = shutil.copytree(folder, Path(scratch, folder.name))
        paths = [copy / path.relative_to(folder) for path in drawn]
        with _Memory() as sizes:
            timing = Command([*words, "fix", *flags, *paths], False, [0]).time()
        left = sum(len(_complex(parse(decode(path.read_bytes())))) for path in paths)
    methods = sum(len(_complex(file)) for file in drawn.values())
    return {
        f"`fix --all` on {methods} complex methods, seconds for each": timing.seconds / methods,
        "The same, CPU seconds for each": timing.cpu_seconds / methods,
        "The same, complex methods left": left,
        "The same, peak MB of all processes in the first half": max(sizes[: len(sizes) // 2 + 1]),
        "The same, peak MB in the second half": max(sizes[len(sizes) // 2 :]),
    }


class _Memory:
    """Samples the resident megabytes of all this process's descendants together."""

    def __enter__(self) -> list[int]:
        self._sizes, self._is_over = [0], threading.Event()
        threading.Thread(target=self._sample).start()
        return self._sizes

    def __exit__(self, *_: object) -> None:
        self._is_over.set()

    def _sample(self) -> None:
        while not self._is_over.wait(0.5):
            with suppress(psutil.NoSuchProcess):
                family = psutil.Process().children(recursive=True)
                self._sizes.append(sum(each.memory_info().rss for each in family) >> 20)


def _previews(folder: Path, drawn: Drawn, flags: Words) -> Iterator[float]:
    """Asks as an agent does, about one method of each file. Refusals do not count."""
    pipe, numbers = subprocess.PIPE, count()
    command = [*_CLEAVE, "mcp", os.fspath(folder), *flags]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True) as server:

        def send(method: str, **more: object) -> None:
            print(json.dumps({"jsonrpc": "2.0", "method": method, **more}), file=server.stdin)
            assert server.stdin
            server.stdin.flush()

        def request(method: str, **params: object) -> Any:
            send(method, id=next(numbers), params=params)
            return next(m for m in map(json.loads, server.stdout or ()) if "id" in m)["result"]

        def call(tool: str, **arguments: object) -> Any:
            content = request("tools/call", name=tool, arguments=arguments)["content"]
            return json.loads(content[0]["text"])

        client = {"name": "benchmark", "version": "1"}
        request("initialize", protocolVersion="2025-06-18", capabilities={}, clientInfo=client)
        send("notifications/initialized")
        for path, file in drawn.items():
            found = call("list_proposals", path=str(path), line=_complex(file)[0].first_line)
            if steps := found.get("plan", {}).get("steps"):
                change = {"path": str(path), "sha256": found["sha256"], "steps": steps}
                start = perf_counter()
                if "files" in call("preview_changes", changes=[change]):
                    yield perf_counter() - start


def _print(label: str, figures: Sequence[float]) -> None:
    cells = [f"{each:.3f}" if isinstance(each, float) else str(each) for each in figures]
    ratio = [f"{figures[0] / figures[1]:.2f}"] if any(figures[1:]) else []
    print(f"| {' | '.join([label, *cells, *ratio])} |", flush=True)


if __name__ == "__main__":
    main()
