"""`cleave report`: one HTML page about a code base, which needs no network."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cleave.cli.flags import add_jobs_flag, add_paths, add_settings_flags, given_flags, scope_from
from cleave.cli.page.assembly import is_report, page
from cleave.cli.status import DONE, ERROR
from cleave.cli.terminal import tell
from cleave.cli.totals import Totals
from cleave.workspace.report import ReportFile, survey


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help="the page to write"
    )
    add_jobs_flag(parser)
    add_settings_flags(parser)


def run(arguments: Namespace) -> int:
    output = ReportFile(arguments.output, is_report)
    report, totals = survey(scope_from(arguments, "Reading"), arguments.paths), Totals()
    totals.add(*(each.record for each in report.files))
    if report.history.problem:
        tell(("warning: ", "bold yellow"), f"the report shows no history: {report.history.problem}")
    output.write(page(report, given_flags(arguments)))
    tell(f"{totals.summary()} Wrote {arguments.output}.")
    return ERROR if totals.has_errors else DONE
