"""Styled text and progress. rich is imported only when somebody is there to see them."""

from __future__ import annotations

import os
import re
import sys
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache
from typing import TYPE_CHECKING, TextIO, TypeAlias, TypeVar

if TYPE_CHECKING:
    from rich.console import Console

    from cleave.workspace.engine import Progress

Line: TypeAlias = list[str | tuple[str, str]]
"""Pieces of text, each plain or with a rich style. Text is never read as markup."""
T = TypeVar("T")

# Control characters, overrides of writing direction, and bytes that were not UTF-8.
_UNPRINTABLE = re.compile("[\0-\x08\n-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")


def show(lines: Iterable[Line], stream: TextIO | None = None) -> None:
    stream = stream or sys.stdout
    pieces: list[tuple[str, str]] = []
    for line in lines:
        styled = ((piece, "") if isinstance(piece, str) else piece for piece in line)
        pieces += [*((printable(text), style) for text, style in styled), ("\n", "")]
    if stream.isatty() or os.environ.get("FORCE_COLOR"):
        from rich.text import Text

        _console(stream).print(Text.assemble(*pieces), end="", soft_wrap=True)
    else:
        stream.write("".join(text for text, _ in pieces))


def tell(*line: str | tuple[str, str]) -> None:
    """A remark on standard error, which keeps standard output fit for a pipe."""
    show([list(line)], sys.stderr)


def complain(message: str) -> None:
    first, *rest = message.split("\n")
    tell(("error: ", "bold red"), first)
    for line in rest:
        tell(line)


def printable(text: str) -> str:
    """A file's text or name cannot steer the terminal that shows it."""
    return _UNPRINTABLE.sub("\ufffd", text)


def tracked(items: Iterable[T], total: int, label: str) -> Iterator[T]:
    """The items, with a progress bar if standard error is a terminal."""
    if total < 2 or not sys.stderr.isatty():
        yield from items
        return
    from rich import progress

    columns = (label, progress.BarColumn(), progress.MofNCompleteColumn())
    with progress.Progress(
        *columns,
        progress.TimeRemainingColumn(),
        console=_console(sys.stderr),
        transient=True,
        redirect_stdout=False,
        redirect_stderr=False,
        auto_refresh=False,  # Its thread would be running while workers are forked.
    ) as bar:
        task, next_frame = bar.add_task(label, total=total), 0.0
        for item in items:
            bar.advance(task)
            if bar.get_time() > next_frame:
                bar.refresh()
                next_frame = bar.get_time() + 0.1
            yield item


@contextmanager
def steps() -> Iterator[Progress]:
    """Shows slow steps: beside a spinner on a terminal, and otherwise one to a line."""
    if not sys.stderr.isatty():
        yield tell
        return
    from rich.text import Text

    with _console(sys.stderr).status("") as status:
        yield lambda step: status.update(Text(printable(step)))


def _console(stream: TextIO) -> Console:
    # On one terminal both streams share a console, which keeps output clear of the progress bar.
    return _new_console(sys.stderr if stream.isatty() and sys.stderr.isatty() else stream)


@cache
def _new_console(stream: TextIO) -> Console:
    from rich.console import Console

    return Console(file=stream, highlight=False)
