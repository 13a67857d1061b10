"""`cleave fix`: splits every flagged method."""

import sys
from argparse import ArgumentParser, Namespace
from contextlib import suppress
from functools import partial

from cleave.analysis.spans.obstacles import listed
from cleave.cli.diffs import show_diff
from cleave.cli.engine_flags import add_engine_flags, engine_options
from cleave.cli.flags import add_settings_flags, settings_from
from cleave.cli.status import DONE, ERROR
from cleave.cli.terminal import complain, counted, tell, tracked
from cleave.java.positions import encode
from cleave.project.saving import Rewrite, save
from cleave.project.settings import Settings
from cleave.project.sources import UnreadableError, read_java
from cleave.refusals import RefusalError
from cleave.workspace.engine import Engine
from cleave.workspace.fixing import Fixing, Split
from cleave.workspace.targets import Target, find_targets


class _QuitError(Exception):
    """The user wants no more questions."""


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("paths", nargs="+", metavar="PATH", help="Java files and folders")
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--write", action="store_true", help="change the files; print no diff")
    mode.add_argument(
        "--interactive",
        "-i",
        action="store_true",
        help="show each split, and write it if you agree",
    )
    add_settings_flags(parser)
    add_engine_flags(parser)


def run(arguments: Namespace) -> int:
    projects = settings_from(arguments)
    targets = find_targets(arguments.paths, projects)
    queue = targets if arguments.interactive else tracked(targets, len(targets), "Fixing")
    summary, status = _Summary(), DONE
    with Engine(engine_options(arguments), tell) as engine, suppress(_QuitError):
        for target in queue:
            try:
                _fix(engine, target, projects.settings_for(target.path), arguments, summary)
            except (UnreadableError, RefusalError, OSError) as error:
                complain(str(error))
                status = ERROR
    summary.show(is_written=arguments.write or arguments.interactive)
    return status


def _fix(
    engine: Engine, target: Target, settings: Settings, arguments: Namespace, summary: "_Summary"
) -> None:
    """What the user approved is delivered, however the questions end."""
    fixing = Fixing(target.path, read_java(target.path, settings))
    before = fixing.file
    try:
        fixing.run(engine, settings, partial(_ask, fixing) if arguments.interactive else None)
    finally:
        after = fixing.file.source.text
        if fixing.splits and (arguments.write or arguments.interactive):
            save([Rewrite(fixing.path, before.saved, encode(after, before.encoding))])
        elif fixing.splits:
            show_diff(fixing.path, before.source.text, after)
        summary.add(target, fixing)


def _ask(fixing: Fixing, split: Split) -> bool:
    show_diff(fixing.path, fixing.file.source.text, split.extraction.text)
    while True:
        tell((f"Apply: {_described(split)}? [y]es, [n]o, [q]uit", "bold"))
        answer = (sys.stdin.readline() or "q").strip().lower()[:1]
        if answer == "q":
            raise _QuitError
        if answer in ("y", "n"):
            return answer == "y"


def _described(split: Split) -> str:
    return f"{split.advice.method.name} now calls {listed(list(split.extraction.names))}"


class _Summary:
    """Keeps only text, so that memory does not grow with the files."""

    def __init__(self) -> None:
        self.split: list[str] = []
        self.left: list[str] = []
        self.new_methods = self.files = 0

    def add(self, target: Target, fixing: Fixing) -> None:
        self.split += [f"{target.name}: {_described(split)}" for split in fixing.splits]
        self.left += [
            f"{target.name}:{method.first_line}: {method.name}: {reason}"
            for method, reason in fixing.left
        ]
        self.left += [f"{target.name}:{line}: {message}" for line, message in fixing.file.problems]
        self.new_methods += sum(len(split.extraction.names) for split in fixing.splits)
        self.files += bool(fixing.splits)

    def show(self, is_written: bool) -> None:
        for heading, style, lines in (
            ("Split", "green", self.split),
            ("Left", "yellow", self.left),
        ):
            if lines:
                tell((f"{heading}:", f"bold {style}"))
            for line in lines:
                tell("  ", line)
        made = f"{counted(self.new_methods, 'new method')} in {counted(self.files, 'file')}"
        tell((f"{counted(len(self.split), 'split')}, {made}; {len(self.left):,} left.", "bold"))
        if self.split and not is_written:
            tell(("Nothing was changed; --write applies it.", "dim"))
