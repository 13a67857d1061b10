"""`cleave suggest`: metrics and the best cuts of any method, flagged or not."""

from argparse import ArgumentParser, Namespace

from cleave.cli.flags import add_jobs_flag, add_settings_flags, positive, projects_from
from cleave.cli.formats import json, text
from cleave.cli.scan import Scan
from cleave.cli.status import DONE, ERROR
from cleave.cli.tally import Tally
from cleave.cli.targets import find_targets
from cleave.cli.terminal import tell
from cleave.cli.workers import for_each_batch
from cleave.planning.review import Detail

_FORMATS = {"text": text.write_in_full, "json": json.write}


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "targets",
        nargs="+",
        metavar="TARGET",
        help="a file, a folder, or FILE:LINE for the method that holds the line",
    )
    parser.add_argument(
        "--top", type=positive, default=3, metavar="N", help="cuts per method (default: 3)"
    )
    parser.add_argument("--format", choices=_FORMATS, default="text", help="(default: text)")
    add_jobs_flag(parser)
    add_settings_flags(parser)


def run(arguments: Namespace) -> int:
    projects = projects_from(arguments, baseline=False)
    targets = find_targets(arguments.targets, projects, lines=True)
    scan, tally = Scan(projects, Detail(healthy=True, top=arguments.top)), Tally()
    _FORMATS[arguments.format](
        tally.count(for_each_batch(scan, targets, arguments.jobs, "Reading"))
    )
    if not tally.methods and not tally.failed:
        tell("No methods found.")
    return ERROR if tally.failed else DONE
