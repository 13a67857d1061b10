"""`cleave doctor`: what Cleave runs on, and how to mend what is missing."""

from argparse import ArgumentParser, Namespace
from collections.abc import Iterator
from pathlib import Path

from cleave.cli.engine_flags import add_engine_flags, engine_options
from cleave.cli.flags import add_device_flag, add_encoding_flag, settings_from
from cleave.cli.status import DONE, UNWELL
from cleave.cli.terminal import Line, show
from cleave.workspace.doctor import Check, checkup


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "path",
        nargs="?",
        type=Path,
        default=Path(),
        metavar="PATH",
        help="a file or folder whose settings and class path to show (default: .)",
    )
    add_encoding_flag(parser)
    add_device_flag(parser)
    add_engine_flags(parser)


def run(arguments: Namespace) -> int:
    checks = checkup(arguments.path, settings_from(arguments), engine_options(arguments))
    show(_table(checks))
    return UNWELL if any(check.remedy for check in checks) else DONE


def _table(checks: list[Check]) -> Iterator[Line]:
    width = max(len(check.label) for check in checks) + 2
    for check in checks:
        mark = ("✗ ", "bold red") if check.remedy else ("✓ ", "green")
        yield [mark, (check.label.ljust(width), "bold"), check.value]
        for detail in check.details:
            yield [" " * (width + 4), detail]
        if check.remedy:
            yield [" " * (width + 2), (check.remedy, "yellow")]
