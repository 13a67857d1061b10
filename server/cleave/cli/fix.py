"""`cleave fix`: simplifies and splits flagged methods."""

import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace

from cleave.cli.changes import add_format_flag, show_diff, show_plan, show_summary
from cleave.cli.engine_flags import add_engine_flags, engine_options
from cleave.cli.flags import add_settings_flags, settings_from
from cleave.cli.interactive import QuitError, ask
from cleave.cli.status import DONE, ERROR, CommandError
from cleave.cli.terminal import complain, tell, tracked
from cleave.refusals import RefusalError
from cleave.workspace.checking import narrowed
from cleave.workspace.engine import missing_types, new_engine
from cleave.workspace.errors import UnreadableError
from cleave.workspace.fixing import Fixing
from cleave.workspace.outcomes import write
from cleave.workspace.plans import Left, PlannedChange
from cleave.workspace.scope import Scope
from cleave.workspace.targets import InputError, Target, find_targets

_SECONDS_BETWEEN_REPORTS = 10


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        metavar="TARGET",
        help="Java files and folders, or FILE:LINE for a method",
    )
    mode = parser.add_mutually_exclusive_group()
    mode.add_argument("--write", action="store_true", help="change the files; print no diff")
    mode.add_argument(
        "--interactive",
        "-i",
        action="store_true",
        help="show each split, let you rename or move it, and write it if you agree",
    )
    parser.add_argument("--since", metavar="REV", help="only methods changed since a git revision")
    parser.add_argument(
        "--all",
        action="store_true",
        help="go on to the thresholds, even by cuts that a reviewer is likely to reject",
    )
    add_format_flag(parser)
    add_settings_flags(parser)
    add_engine_flags(parser)


def run(arguments: Namespace) -> int:
    if arguments.interactive and arguments.format == "json":
        raise CommandError("--interactive does not go with --format json")
    lookup = settings_from(arguments, baseline=False)
    scope = Scope(find_targets(arguments.paths, lookup, lines=True), lookup)
    scope, originals = narrowed(scope, arguments.since)
    targets = scope.targets
    queue = targets if arguments.interactive else _with_progress(targets)
    run = _Run(arguments, is_written=arguments.write or arguments.interactive)
    options = engine_options(arguments)
    try:
        with new_engine(options, tell) as engine, suppress(QuitError):
            if missing := missing_types(engine, (target.path for target in targets)):
                tell(("note: ", "bold yellow"), f"{missing}. Until then, fewer changes are safe.")
                # A plan's reader may not see standard error.
                engine.gives_advice = arguments.format == "json"
            for target in queue:
                try:
                    settings = lookup.settings_for(target.path)
                    original = originals.get(target.name)
                    run.fix(Fixing(engine, target, settings, original, arguments.all))
                except (UnreadableError, InputError, RefusalError, OSError) as error:
                    if isinstance(error, BrokenPipeError):
                        raise
                    run.fail(target.name, error)
    finally:
        show_summary(run.changes, run.left, run.is_written, is_choosy=not arguments.all)
        if arguments.format == "json":
            show_plan(run.changes, [*run.left, *run.failed])
    return ERROR if run.failed else DONE


def _with_progress(targets: Sequence[Target]) -> Iterator[Target]:
    """Shows a bar on a terminal, and in a log a line now and then."""
    reported = time.monotonic()
    for done, target in enumerate(tracked(targets, len(targets), "Fixing")):
        if time.monotonic() - reported > _SECONDS_BETWEEN_REPORTS and not sys.stderr.isatty():
            tell(f"Fixing: {done:,} of {len(targets):,} files done")
            reported = time.monotonic()
        yield target


@dataclass
class _Run:
    """Keeps only records, so that memory does not grow with the files."""

    arguments: Namespace
    is_written: bool
    changes: list[PlannedChange] = field(default_factory=list)
    left: list[Left] = field(default_factory=list)
    failed: list[Left] = field(default_factory=list)

    def fix(self, fixing: Fixing) -> None:
        """What the user approved is delivered, however the questions end."""
        outcome, is_json = fixing.outcome, self.arguments.format == "json"
        try:
            fixing.run(ask if self.arguments.interactive else None)
        finally:
            if self.is_written:
                write([outcome])
            elif not is_json:
                show_diff(outcome.diff)
            self.changes += (
                each if is_json else replace(each, diff="") for each in outcome.changes
            )
            self.left += fixing.left(self.is_written)

    def fail(self, name: str, error: Exception) -> None:
        complain(str(error))
        code = error.code if isinstance(error, RefusalError) else "unreadable"
        self.failed.append(
            Left(name, "", 1, "unwritable" if isinstance(error, OSError) else code, str(error))
        )
