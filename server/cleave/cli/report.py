"""`cleave report`: one HTML page about a code base, which needs no network."""

import os
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from cleave.cli.flags import add_jobs_flag, add_paths, add_settings_flags, projects_from
from cleave.cli.page.assembly import is_report, page
from cleave.cli.page.survey import Survey, commits_by_method, survey
from cleave.cli.records import FileRecord
from cleave.cli.scan import analysed
from cleave.cli.status import DONE, ERROR, CommandError
from cleave.cli.tally import Tally
from cleave.cli.targets import find_targets
from cleave.cli.terminal import tell
from cleave.cli.workers import for_each_file
from cleave.project.git import GitError
from cleave.project.paths import absolute
from cleave.project.saving import Rewrite, save, saved_bytes


def add_arguments(parser: ArgumentParser) -> None:
    add_paths(parser)
    parser.add_argument(
        "-o", "--output", type=Path, required=True, metavar="FILE", help="the page to write"
    )
    add_jobs_flag(parser)
    add_settings_flags(parser)


def run(arguments: Namespace) -> int:
    output: Path = arguments.output
    earlier = _earlier_report(output)
    projects = projects_from(arguments, baseline=False)
    work = partial(analysed, projects=projects, analyse=partial(survey, projects))
    targets, surveys, tally = find_targets(arguments.paths, projects), [], Tally()
    for result in for_each_file(work, targets, arguments.jobs, "Reading"):
        surveys.append(Survey(result) if isinstance(result, FileRecord) else result)
        tally.add(surveys[-1].record)
    try:
        commits = commits_by_method(each.record for each in surveys)
    except GitError as error:
        tell(("warning: ", "bold yellow"), f"the report shows no history: {error}")
        commits = {}
    common = Path(os.path.commonpath([absolute(path) for path in arguments.paths]))
    root = common if common.is_dir() else common.parent
    save([Rewrite(output, earlier, page(root, surveys, commits).encode())])
    tell(f"{tally.summary()} Wrote {output}.")
    return ERROR if tally.failed else DONE


def _earlier_report(output: Path) -> bytes | None:
    """Reads what the page will replace, before the work, which may take minutes."""
    if output.is_dir() or not output.parent.is_dir():
        raise CommandError(f"-o {output}: expected a file in a folder that exists")
    if ".java" in (output.suffix, Path(os.path.realpath(output)).suffix):
        raise CommandError(f"-o {output}: the report would overwrite a source file")
    earlier = saved_bytes(output)
    if earlier and not is_report(earlier):
        raise CommandError(f"-o {output}: it exists and is no Cleave report, so it is left alone")
    return earlier
