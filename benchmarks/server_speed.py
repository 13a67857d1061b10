"""Times the language server through its pipes, as an editor would use it.

    python -m benchmarks.server_speed FOLDER FILE

FILE is a large Java file with flagged methods, to edit and extract from. FOLDER is the workspace.
"""

import random
import subprocess
import sys
import time
from argparse import ArgumentParser
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import cycle, islice
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import psutil

from cleave.java.outline import parse
from cleave.java.positions import decode
from cleave.jdt.connection import Connection, Message
from cleave.refactorings.rewrites import rewrites_of

Row = tuple[str, str]

EXAMPLE = Path(__file__).parents[1] / "examples/src/main/java/shop/Invoice.java"
_TYPED = "total = total + 10"
_CAPABILITIES = {
    "workspace": {"diagnostics": {"refreshSupport": True}},
    # Pulled diagnostics are not debounced.
    "textDocument": {"diagnostic": {}, "codeAction": {"resolveSupport": {"properties": ["edit"]}}},
}
_REQUEST_GAP_SECONDS = 0.01
_EDITOR_DELAY_SECONDS = 0.25


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("file", type=Path)
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=list(_PARTS))
    arguments = parser.parse_args()
    for part in arguments.only:
        for label, measured in _PARTS[part](arguments.file, arguments.folder):
            print(f"| {label} | {measured} |", flush=True)


def rows(file: Path, folder: Path) -> Iterator[Row]:
    for part in _PARTS.values():
        yield from part(file, folder)


def rewrite_times(file: Path, folder: Path) -> list[float]:
    """From choosing each of the file's rewrites to its checked edit. The first starts the JVM."""
    with _editing(file, folder) as editor:
        actions = islice(cycle(editor.rewrites()), 11)
        return [_timed(editor.resolve, action) for action in actions]


def _starting(file: Path, folder: Path) -> Iterator[Row]:
    for path in (EXAMPLE, file):
        times = []
        for _ in range(5):
            start = time.perf_counter()
            with _editing(path, folder):
                times.append(time.perf_counter() - start)
        yield f"Start to first diagnostics, `{path.name}`", f"{median(times):.2f} s"


def _typing(file: Path, folder: Path) -> Iterator[Row]:
    with _editing(file, folder) as editor:
        for where, flagged_only in (("any method", False), ("a flagged method", True)):
            keystrokes = islice(editor.keystrokes(flagged_only), 20 * (len(_TYPED) + 2))
            times = [_timed(editor.diagnostics) for _ in keystrokes]
            yield f"Keystroke in {where} to diagnostics", _spread(times)


def _asking(file: Path, folder: Path) -> Iterator[Row]:
    with _editing(file, folder) as editor:
        time.sleep(2)  # No user asks within the moment in which a file's plans are made.
        yield "Hover or code actions", _spread(list(islice(editor.questions(), 200)))
        after_typing = list(islice(editor.questions_after_typing(), 60))
        yield "Code actions 0.25 s after a keystroke in the method", _spread(after_typing)
        scan = editor.questions_during("cleave/worstMethods", {})
        yield "Hover or code actions during a workspace scan", _spread(scan)
        extraction = editor.questions_during("codeAction/resolve", editor.extractions()[0])
        yield "Hover or code actions during a first extraction", _spread(extraction)


def _extracting(file: Path, folder: Path) -> Iterator[Row]:
    for path in (EXAMPLE, file):
        with _editing(path, folder) as editor:
            actions = list(islice(cycle(editor.extractions()), 11))
            _, *times = (_timed(editor.resolve, action) for action in actions)
            measured = f"median {median(times):.2f} s, worst {max(times):.2f} s"
            yield f"Chosen action to checked edit, JVM warm, `{path.name}`", measured
            jvm = max(_megabytes(child) for child in editor.process.children())
    yield "Memory of the JVM after those", f"{jvm:.0f} MB"


def _lasting(file: Path, folder: Path) -> Iterator[Row]:
    with _editing(file, folder) as editor:
        sizes = []
        for count, _ in enumerate(islice(editor.keystrokes(False), 10_000), 1):
            if count % 5 == 0:
                editor.diagnostics()
            if count in (1_000, 5_000, 10_000):
                sizes.append(f"{_megabytes(editor.process):.0f}")
    label = "Memory of the server after 1,000, 5,000 and 10,000 edits, analysing every fifth"
    yield label, f"{', '.join(sizes)} MB"


_PARTS = {
    "start": _starting,
    "typing": _typing,
    "requests": _asking,
    "extraction": _extracting,
    "memory": _lasting,
}


class _Editor:
    def __init__(self, server: subprocess.Popen[bytes], file: Path, folder: Path) -> None:
        assert server.stdout and server.stdin
        self.process = psutil.Process(server.pid)
        self._connection = connection = Connection(server.stdout, server.stdin, patience=300)
        self._text, self._version = decode(file.read_bytes()), 1
        self._document = {"uri": file.resolve().as_uri()}
        self._awaited: int | None = None
        options = {"initializationOptions": {"warmUp": False}, "capabilities": _CAPABILITIES}
        connection.request("initialize", {"rootUri": folder.resolve().as_uri(), **options})
        connection.notify("initialized", {})
        item = {**self._document, "languageId": "java", "version": 1, "text": self._text}
        connection.notify("textDocument/didOpen", {"textDocument": item})
        self._flagged = [diagnostic["range"] for diagnostic in self.diagnostics()["items"]]
        if not self._flagged:
            raise SystemExit(f"{file} has no flagged method")

    def diagnostics(self) -> Any:
        return self._request("textDocument/diagnostic")

    def extractions(self) -> list[Message]:
        """The best suggestion for each flagged method."""
        listed = map(self._actions, self._flagged)
        singles = ([a for a in actions if a["title"].startswith("Extract l")] for actions in listed)
        return [actions[0] for actions in singles if actions]

    def rewrites(self) -> Iterator[Message]:
        file = parse(self._text)
        for rewrite in (each for method in file.methods for each in rewrites_of(method)):
            start = {"line": file.source.line_at(rewrite.start) - 1, "character": 0}
            actions = self._actions({"start": start, "end": start})
            yield from [each for each in actions if each.get("kind") == "refactor.rewrite"][:1]

    def resolve(self, action: Message) -> None:
        if "edit" not in self._connection.request("codeAction/resolve", action):
            raise SystemExit(f"refused: {action['title']}")

    def keystrokes(self, flagged_only: bool) -> Iterator[None]:
        """Types a new line into one method after the other, and deletes it again."""
        file, flagged = parse(self._text), {name["start"]["line"] + 1 for name in self._flagged}
        rows = [
            method.last_line - 1
            for method in file.methods
            if method.last_line > method.first_line
            and (not flagged_only or file.source.line_at(method.name_start) in flagged)
        ]
        for row in cycle(random.Random(0).sample(rows, len(rows))):
            self._change((row, 0), (row, 0), ";\n")  # With its semicolon it parses more often.
            yield
            for column, key in enumerate(_TYPED):
                self._change((row, column), (row, column), key)
                yield
            self._change((row, 0), (row + 1, 0), "")
            yield

    def questions(self) -> Iterator[float]:
        """How long each takes, on the names of flagged methods."""
        for name in cycle(self._flagged):
            yield _timed(self._request, "textDocument/hover", {"position": name["start"]})
            yield _timed(self._actions, name)
            time.sleep(_REQUEST_GAP_SECONDS)

    def questions_after_typing(self) -> Iterator[float]:
        for name in cycle(self._flagged):
            start = row, column = name["end"]["line"], name["end"]["character"]
            for end, text in ((start, " "), ((row, column + 1), "")):
                self._change(start, end, text)
                time.sleep(_EDITOR_DELAY_SECONDS)
                yield _timed(self._actions, name)

    def questions_during(self, method: str, params: object) -> list[float]:
        self._awaited = self._connection.ask(method, params)
        questions, times = self.questions(), []
        while self._awaited:
            times.append(next(questions))
        return times

    def _actions(self, name: Message) -> Any:
        params = {"range": name, "context": {"diagnostics": []}}
        return self._request("textDocument/codeAction", params)

    def _change(self, start: tuple[int, int], end: tuple[int, int], text: str) -> None:
        self._version += 1
        ends = {"start": start, "end": end}
        range_ = {key: {"line": row, "character": column} for key, (row, column) in ends.items()}
        params = {
            "textDocument": {**self._document, "version": self._version},
            "contentChanges": [{"range": range_, "text": text}],
        }
        self._connection.notify("textDocument/didChange", params)

    def _request(self, method: str, params: Message | None = None) -> Any:
        def is_reply(message: Message) -> bool:
            if message.get("id") == self._awaited:
                self._awaited = None
            return message.get("id") == ticket

        ticket = self._connection.ask(method, {"textDocument": self._document, **(params or {})})
        return self._connection.wait_for(is_reply)["result"]


@contextmanager
def _editing(file: Path, folder: Path) -> Iterator[_Editor]:
    """Once the first diagnostics have come."""
    command = [sys.executable, "-m", "cleave", "serve"]
    server = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE)
    try:
        yield _Editor(server, file, folder)
    finally:
        server.terminate()
        server.wait()


def _timed(work: Callable[..., object], *arguments: object) -> float:
    start = time.perf_counter()
    work(*arguments)
    return time.perf_counter() - start


def _spread(times: list[float]) -> str:
    return f"median {median(times) * 1000:.0f} ms, p95 {quantiles(times, n=20)[-1] * 1000:.0f} ms"


def _megabytes(process: psutil.Process) -> float:
    return float(process.memory_info().rss) / 1e6


if __name__ == "__main__":
    main()
