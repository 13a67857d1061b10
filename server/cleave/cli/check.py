"""`cleave check`: the flagged methods, as a gate for CI or a list to work through."""

from argparse import ArgumentParser, Namespace
from functools import partial
from importlib import import_module
from pathlib import Path

from cleave.cli.flags import add_jobs_flag, add_paths, add_settings_flags, projects_from
from cleave.cli.records import FileRecord
from cleave.cli.scan import Scan, analysed
from cleave.cli.status import DONE, ERROR, FINDINGS, CommandError
from cleave.cli.tally import Tally
from cleave.cli.targets import Target, find_targets
from cleave.cli.terminal import counted, show, tell
from cleave.cli.workers import for_each_batch, for_each_file
from cleave.java.model import JavaFile
from cleave.planning.review import FINDINGS_ONLY, Detail, review
from cleave.project.baselines import write_baseline
from cleave.project.revisions import originals
from cleave.project.settings import Settings
from cleave.rules.baseline import Accepted, accept

# Each is a module of `formats` with `write(records)`.
_FORMATS = {
    "text": Detail(top=1, intents=False),
    "json": Detail(top=1),
    "sarif": Detail(top=3, intents=False),
    "github": Detail(top=1, intents=False),
    "gitlab": Detail(top=1, intents=False),
}


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument("--format", choices=_FORMATS, default="text", help="(default: text)")
    parser.add_argument("--since", metavar="REV", help="only methods changed since a git revision")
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
        return _accept_findings(arguments)
    projects = projects_from(arguments, arguments.baseline or not arguments.no_baseline)
    targets = find_targets(arguments.paths, projects, force_exclude=arguments.force_exclude)
    compared = {}
    if arguments.since is not None:
        compared = originals([target.name for target in targets], arguments.since)
        targets = [target for target in targets if target.name in compared]
    scan, tally = Scan(projects, _FORMATS[arguments.format], compared), Tally()
    records = tally.count(for_each_batch(scan, targets, arguments.jobs, "Checking"))
    import_module(f"cleave.cli.formats.{arguments.format}").write(records)
    if arguments.format in ("text", "github"):
        show([[(_summary(tally, arguments.since), "bold")]])
    return ERROR if tally.failed else FINDINGS if tally.flagged else DONE


def _summary(tally: Tally, since: str | None) -> str:
    if since is None:
        return tally.summary()
    if tally.files or tally.failed:
        return tally.summary("changed method")
    return f"No Java files have changed since {since}."


def _accept_findings(arguments: Namespace) -> int:
    if arguments.since is not None:
        raise CommandError("--write-baseline accepts whole files, so it does not go with --since")
    projects = projects_from(arguments, baseline=False)
    targets = find_targets(arguments.paths, projects, force_exclude=arguments.force_exclude)
    work = partial(analysed, projects=projects, analyse=_entries)
    checked, tally = {}, Tally()
    for result in for_each_file(work, targets, arguments.jobs, "Checking"):
        if isinstance(result, FileRecord):
            tally.add(result)
        else:
            record, entries = result
            checked[Path(record.path)] = entries
            tally.add(record)
    write_baseline(arguments.write_baseline, checked)
    methods = counted(sum(map(len, checked.values())), "method")
    tell(f"Accepted the findings of {methods} in {arguments.write_baseline}.")
    return ERROR if tally.failed else DONE


def _entries(
    target: Target, file: JavaFile, settings: Settings
) -> tuple[FileRecord, list[Accepted]]:
    advice, problems = review(file, settings, FINDINGS_ONLY)
    entries = [accept(each, file) for each in advice]
    return FileRecord(target.name, problems=tuple(problems)), entries
