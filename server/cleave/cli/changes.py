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


def show_summary(
    changes: Sequence[PlannedChange],
    left: Sequence[Left],
    is_written: bool,
    is_choosy: bool = False,
) -> None:
    splits = [change for change in changes if change.new_methods]
    for heading, style, lines in (
        ("Split", "green", [f"{c.path}: {described(c)}" for c in splits]),
        (
            "Simplified",
            "green",
            [f"{c.path}: {described(c)}" for c in changes if not c.new_methods],
        ),
        ("Left", "yellow", list(map(_described_left, left))),
    ):
        if lines:
            tell((f"{heading}:", f"bold {style}"))
        for line in lines:
            tell("  ", line)
    methods = counted(sum(len(change.new_methods) for change in changes), "new method")
    files = counted(len({change.path for change in changes}), "file")
    rewrites = sum(not step.name for change in changes for step in change.steps)
    made = [
        counted(len(splits), "split"),
        *[counted(rewrites, "rewrite")] * bool(rewrites),
        methods,
    ]
    tell((f"{', '.join(made)} in {files}; {len(left):,} left.", "bold"))
    if is_choosy and any(each.reason == "no-good-cut" for each in left):
        tell(("--all goes on by cuts that a reviewer is less likely to accept.", "dim"))
    if changes and not is_written:
        tell(("Nothing was changed; --write applies it.", "dim"))


def described(change: PlannedChange) -> str:
    """Such as "print now calls addUp, after 2 rewrites (complexity 21 → 9)"."""
    names = [step.name for step in change.steps if step.name]
    rewrites = counted(len(change.steps) - len(names), "rewrite")
    what = f"has {rewrites}"
    if names:
        what = f"now calls {_listed(names)}" + f", after {rewrites}" * (
            len(names) < len(change.steps)
        )
    remarks = (
        [f"complexity {change.before['cognitive']} → {change.after['cognitive']}"]
        if change.after
        else []
    )
    if change.still_flagged:
        remarks.append(f"partial, leaving {_listed(change.still_flagged)} flagged")
    return f"{_name_in(change.target)} {what} ({'; '.join(remarks)})"


def _listed(names: Sequence[str]) -> str:
    return " and ".join(filter(None, [", ".join(names[:-1]), names[-1]]))


def _described_left(left: Left) -> str:
    return ": ".join(
        filter(None, [f"{left.path}:{left.line}", _name_in(left.target), left.message])
    )


def _name_in(target: str) -> str:
    return target.partition("(")[0].partition("#")[0].rpartition(".")[2]
