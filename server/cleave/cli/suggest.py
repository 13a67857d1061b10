"""`cleave suggest`: the metrics of any method or class, and what could best move out of it."""

from argparse import ArgumentParser, Namespace

from cleave.cli.flags import add_jobs_flag, add_settings_flags, given_flags, positive, scope_from
from cleave.cli.formats import json, text
from cleave.cli.status import DONE, ERROR
from cleave.cli.terminal import tell
from cleave.cli.totals import Totals
from cleave.workspace.checking import suggest


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        nargs="+",
        metavar="TARGET",
        help="a file, a folder, or FILE:LINE for the method that holds it or the class it names",
    )
    parser.add_argument(
        "--top", type=positive, default=3, metavar="N", help="per method or class (default: 3)"
    )
    parser.add_argument(
        "--format", choices=("text", "json"), default="text", help="(default: text)"
    )
    add_jobs_flag(parser)
    add_settings_flags(parser)


def run(arguments: Namespace) -> int:
    scope, totals = scope_from(arguments, "Reading", lines=True), Totals()
    records = totals.count(suggest(scope, arguments.top))
    if arguments.format == "json":
        json.write(records)
    else:
        text.write_in_full(records, given_flags(arguments))
    if not totals.methods and not totals.classes and not totals.failed:
        tell("No methods found.")
    return ERROR if totals.has_errors else DONE
