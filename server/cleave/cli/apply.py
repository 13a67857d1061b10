"""`cleave apply`: builds and checks a plan as its reader left it."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from cleave.cli.changes import add_format_flag, show_diff, show_plan, show_summary
from cleave.cli.engine_flags import add_engine_flags, engine_options
from cleave.cli.flags import add_encoding_flag, settings_from
from cleave.cli.status import DONE, REFUSED, CommandError
from cleave.cli.terminal import steps, tell
from cleave.refusals import RefusalError
from cleave.workspace.engine import new_engine
from cleave.workspace.outcomes import apply, write
from cleave.workspace.plans import read_plan


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "plan", metavar="PLAN", help="what `fix --format json` printed; - for standard input"
    )
    parser.add_argument("--write", action="store_true", help="change the files; print no diff")
    add_format_flag(parser)
    add_encoding_flag(parser)
    add_engine_flags(parser)


def run(arguments: Namespace) -> int:
    planned, options = read_plan(_read(arguments.plan)), engine_options(arguments)
    with steps() as progress, new_engine(options, progress) as engine:
        outcomes, left = apply(engine, planned, settings_from(arguments, baseline=False))
    changes = [change for outcome in outcomes for change in outcome.changes]
    left += (each for outcome in outcomes for each in outcome.left)
    if arguments.write:
        try:
            write(outcomes)
        except RefusalError as refusal:
            tell(("Nothing was changed: ", "bold red"), f"{refusal}.")
            return REFUSED
    if arguments.format == "json":
        show_plan(changes, left)
    elif not arguments.write:
        show_diff(b"".join(outcome.diff for outcome in outcomes))
    show_summary(changes, left, arguments.write)
    return REFUSED if left else DONE


def _read(name: str) -> bytes:
    try:
        return sys.stdin.buffer.read() if name == "-" else Path(name).read_bytes()
    except OSError as error:
        raise CommandError(f"{name}: cannot be read: {error.strerror}") from None
