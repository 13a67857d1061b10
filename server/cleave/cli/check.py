"""`cleave check`: the flagged methods and classes, as a gate for CI or a list to work through."""

from argparse import ArgumentParser, Namespace
from importlib import import_module
from pathlib import Path

from cleave.cli.flags import add_jobs_flag, add_paths, add_settings_flags, given_flags, scope_from
from cleave.cli.formats import text
from cleave.cli.status import DONE, ERROR, FINDINGS, CommandError
from cleave.cli.terminal import show, tell
from cleave.cli.totals import Totals
from cleave.workspace.checking import accept_findings, check
from cleave.workspace.settings import FAIL_ON
from cleave.workspace.wording import counted

# Each is a module of `formats` with a function `write`, and shows this many suggestions.
_FORMATS = {"text": 1, "json": 1, "sarif": 3, "github": 1, "gitlab": 1}


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument("--format", choices=_FORMATS, default="text", help="(default: text)")
    parser.add_argument("--since", metavar="REV", help="only what changed since a git revision")
    parser.add_argument(
        "--fail-on",
        dest="fail-on",
        choices=FAIL_ON,
        help="the lowest severity that gives status 1 (default: warning)",
    )
    baseline = parser.add_mutually_exclusive_group()
    baseline.add_argument(
        "--baseline", type=Path, metavar="FILE", help="leave out the findings that FILE accepts"
    )
    baseline.add_argument(
        "--no-baseline", action="store_true", help="ignore the baseline that cleave.toml names"
    )
    baseline.add_argument(
        "--write-baseline", type=Path, metavar="FILE", help="accept today's findings into FILE"
    )
    parser.add_argument(
        "--force-exclude", action="store_true", help="skip excluded files even if they are named"
    )
    add_jobs_flag(parser)
    add_settings_flags(parser)


def run(arguments: Namespace) -> int:
    if arguments.write_baseline:
        return _write_baseline(arguments)
    scope = scope_from(arguments, "Checking", arguments.baseline or not arguments.no_baseline)
    form, totals = arguments.format, Totals(is_gate=True)
    records = check(
        scope,
        top=_FORMATS[form],
        intents=form == "json",
        intent_complexity=form in ("json", "sarif") or arguments.since is not None,
        since=arguments.since,
    )
    if form == "text":
        text.write(totals.count(records), given_flags(arguments))
    else:
        import_module(f"cleave.cli.formats.{form}").write(totals.count(records))
    if form in ("text", "github"):
        show([[(_summary(totals, arguments.since), "bold")]])
    return ERROR if totals.has_errors else FINDINGS if totals.failing else DONE


def _summary(totals: Totals, since: str | None) -> str:
    if since is None:
        return totals.summary()
    if totals.files or totals.failed:
        return totals.summary("changed method")
    return f"No Java files have changed since {since}."


def _write_baseline(arguments: Namespace) -> int:
    if arguments.since is not None:
        raise CommandError("--write-baseline accepts whole files, so it does not go with --since")
    accepted, records = accept_findings(scope_from(arguments, "Checking"), arguments.write_baseline)
    totals = Totals(is_gate=True)
    totals.add(*records)
    classes = sum(entry.is_class for entry in accepted)
    what = counted(len(accepted) - classes, "method")
    what += f" and {counted(classes, 'class')}" * bool(classes)
    tell(f"Accepted the findings of {what} in {arguments.write_baseline}.")
    return ERROR if totals.has_errors else DONE
