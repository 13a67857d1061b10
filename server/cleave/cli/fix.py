"""`cleave fix`: simplifies and splits flagged methods."""

from __future__ import annotations

import sys
import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Iterable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING

from cleave.cli.changes import add_format_flag, show_diff, show_plan, show_summary
from cleave.cli.engine_flags import add_engine_flags, engine_options
from cleave.cli.flags import add_jobs_flag, add_settings_flags, settings_from
from cleave.cli.interactive import QuitError, ask
from cleave.cli.status import DONE, ERROR, CommandError
from cleave.cli.terminal import complain, tell, tracked
from cleave.refusals import RefusalError
from cleave.workspace.checking import narrowed
from cleave.workspace.crew import Crew
from cleave.workspace.engine import missing_types, new_engine
from cleave.workspace.errors import UnreadableError
from cleave.workspace.fixing import Fixed, Fixing
from cleave.workspace.plans import Left, PlannedChange
from cleave.workspace.scope import Scope
from cleave.workspace.targets import InputError, Target, find_targets

if TYPE_CHECKING:
    from cleave.workspace.engine import Engine

_SECONDS_BETWEEN_REPORTS = 10
_FILES_PER_ROUND = 200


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
    add_jobs_flag(parser)
    add_settings_flags(parser)
    add_engine_flags(parser)


def run(arguments: Namespace) -> int:
    if arguments.interactive and arguments.format == "json":
        raise CommandError("--interactive does not go with --format json")
    lookup = settings_from(arguments, baseline=False)
    scope = Scope(find_targets(arguments.paths, lookup, lines=True), lookup)
    scope, originals = narrowed(scope, arguments.since)
    targets = scope.targets

    def begin(engine: Engine, target: Target) -> Fixing:
        settings, original = lookup.settings_for(target.path), originals.get(target.name)
        return Fixing(engine, target, settings, original, arguments.all)

    run = _Run(arguments, begin, is_written=arguments.write or arguments.interactive)
    options = engine_options(arguments)
    try:
        with new_engine(options, tell) as engine, suppress(QuitError):
            if missing := missing_types(engine, (target.path for target in targets)):
                tell(("note: ", "bold yellow"), f"{missing}. Until then, fewer changes are safe.")
                # A plan's reader may not see standard error.
                engine.gives_advice = arguments.format == "json"
            run.fix_all(engine, targets)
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
    begin: Callable[[Engine, Target], Fixing]
    is_written: bool
    changes: list[PlannedChange] = field(default_factory=list)
    left: list[Left] = field(default_factory=list)
    failed: list[Left] = field(default_factory=list)

    def fix_all(self, engine: Engine, targets: Sequence[Target]) -> None:
        """Begins alone, and calls in a crew if that proves to be slow."""
        is_asking = self.arguments.interactive
        queue, done = iter(targets) if is_asking else _with_progress(targets), 0
        with Crew(engine, 1 if is_asking else self.arguments.jobs) as crew:
            for done, target in enumerate(queue, 1):
                self._fix_alone(engine, target)
                if crew.is_needed(len(targets) - done):
                    break
            for start in range(done, len(targets), _FILES_PER_ROUND):
                futures = crew.each(self._fixed, targets[start : start + _FILES_PER_ROUND])
                self._collect(zip(futures, queue, strict=False))

    def _fix_alone(self, engine: Engine, target: Target) -> None:
        """What the user approved is delivered, however the questions end."""
        with self._failures_of(target):
            fixing = self.begin(engine, target)
            try:
                fixing.run(ask if self.arguments.interactive else None)
            finally:
                self._deliver(fixing.result(self.is_written))

    def _fixed(self, engine: Engine, target: Target) -> Fixed:
        fixing = self.begin(engine, target)
        fixing.run()
        return fixing.result(self.is_written)

    def _collect(self, futures: Iterable[tuple[Future[Fixed], Target]]) -> None:
        """Writes only when all are done, so that no file changes under a compiler."""
        done: list[tuple[Fixed, Target]] = []
        try:
            for future, target in futures:
                with self._failures_of(target):
                    done.append((future.result(), target))
        finally:
            for fixed, target in done:
                with self._failures_of(target):
                    self._deliver(fixed)

    def _deliver(self, fixed: Fixed) -> None:
        is_json = self.arguments.format == "json"
        if self.is_written:
            fixed.write()
        elif not is_json:
            show_diff(fixed.diff)
        self.changes += (each if is_json else replace(each, diff="") for each in fixed.changes)
        self.left += fixed.left

    @contextmanager
    def _failures_of(self, target: Target) -> Iterator[None]:
        try:
            yield
        except BrokenPipeError:
            raise
        except (UnreadableError, InputError, RefusalError, OSError) as error:
            complain(str(error))
            code = error.code if isinstance(error, RefusalError) else "unreadable"
            code = "unwritable" if isinstance(error, OSError) else code
            self.failed.append(Left(target.name, "", 1, code, str(error)))
