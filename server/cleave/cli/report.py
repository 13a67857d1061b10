"""`cleave report`: one HTML page about a code base, which needs no network."""

from argparse import ArgumentParser, Namespace
from pathlib import Path

from cleave.cli.flags import add_jobs_flag, add_paths, add_settings_flags, scope_from
from cleave.cli.page.assembly import is_report, page
from cleave.cli.status import DONE, ERROR
from cleave.cli.terminal import tell
from cleave.cli.totals import Totals
from cleave.workspace.report import ReportFile, survey
from cleave.workspace.settings import THRESHOLDS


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
    output.write(page(report, _settings_flags(arguments)))
    tell(f"{totals.summary()} Wrote {arguments.output}.")
    return ERROR if totals.has_errors else DONE


def _settings_flags(arguments: Namespace) -> dict[str, str]:
    """Those that were given. The page's commands need them in order to see what it shows."""
    given = {threshold.flag: getattr(arguments, key) for key, threshold in THRESHOLDS.items()}
    given |= {"--disable": ",".join(arguments.disable or ()) or None}
    given |= {"--encoding": arguments.encoding}
    return {flag: str(value) for flag, value in given.items() if value is not None}
