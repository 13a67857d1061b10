"""Prints changes: as a diff, as a plan in JSON, and as a summary of what was made and left."""

import json
import sys
from argparse import ArgumentParser
from collections.abc import Sequence
from io import BytesIO

from cleave.cli.terminal import show, tell
from cleave.workspace.plans import Left, PlannedChange, plan_json
from cleave.workspace.wording import counted

_STYLES = {"+": "green", "-": "red", "@": "cyan"}


def add_format_flag(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--format",
        choices=("diff", "json"),
        default="diff",
        help="json prints a plan, which you may edit and give to `cleave apply` (default: diff)",
    )


def show_diff(diff: bytes) -> None:
    """In colour on a terminal, and otherwise byte for byte."""
    if sys.stdout.isatty():
        texts = (line.decode(errors="replace").rstrip("\r\n") for line in BytesIO(diff))
        show([(text, _STYLES.get(text[:1], ""))] for text in texts)
    else:
        sys.stdout.flush()
        sys.stdout.buffer.write(diff)
        sys.stdout.buffer.flush()


def show_plan(changes: Sequence[PlannedChange], left: Sequence[Left]) -> None:
    json.dump(plan_json(changes, left), sys.stdout, indent=2)
    print()


def show_summary(changes: Sequence[PlannedChange], left: Sequence[Left], is_written: bool) -> None:
    for heading, style, lines in (
        ("Split", "green", [f"{change.path}: {described(change)}" for change in changes]),
        ("Left", "yellow", list(map(_described_left, left))),
    ):
        if lines:
            tell((f"{heading}:", f"bold {style}"))
        for line in lines:
            tell("  ", line)
    methods = counted(sum(len(change.new_methods) for change in changes), "new method")
    files = counted(len({change.path for change in changes}), "file")
    tell((f"{counted(len(changes), 'split')}, {methods} in {files}; {len(left):,} left.", "bold"))
    if changes and not is_written:
        tell(("Nothing was changed; --write applies it.", "dim"))


def described(change: PlannedChange) -> str:
    *others, last = (step.name for step in change.steps)
    return f"{_name_in(change.target)} now calls {', '.join(others)}{' and ' * bool(others)}{last}"


def _described_left(left: Left) -> str:
    return ": ".join(
        filter(None, [f"{left.path}:{left.line}", _name_in(left.target), left.message])
    )


def _name_in(target: str) -> str:
    return target.partition("(")[0].partition("#")[0].rpartition(".")[2]
