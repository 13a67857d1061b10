"""`cleave search`: methods that match a description in English."""

import json
from argparse import ArgumentParser, Namespace
from functools import partial
from pathlib import Path

from cleave.cli.flags import (
    add_device_flag,
    add_encoding_flag,
    add_jobs_flag,
    add_paths,
    positive,
    projects_from,
)
from cleave.cli.records import FileRecord
from cleave.cli.scan import analysed
from cleave.cli.status import DONE, ERROR, CommandError
from cleave.cli.tally import Tally
from cleave.cli.targets import Target, find_targets
from cleave.cli.terminal import Line, show, tell
from cleave.cli.workers import for_each_file
from cleave.java.model import JavaFile
from cleave.java.words import subtokens
from cleave.project.settings import Settings
from cleave.workspace.search import Entry, entries_of, search


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("query", metavar="QUERY", help='such as "parse an ISO date"')
    add_paths(parser)
    parser.add_argument(
        "--top", type=positive, default=10, metavar="N", help="methods to list (default: 10)"
    )
    parser.add_argument(
        "--format", choices=("text", "json"), default="text", help="(default: text)"
    )
    add_jobs_flag(parser)
    add_encoding_flag(parser)
    add_device_flag(parser)


def run(arguments: Namespace) -> int:
    if not subtokens(arguments.query):
        raise CommandError("the query holds no word")
    projects = projects_from(arguments, baseline=False)
    work = partial(analysed, projects=projects, analyse=_entries)
    targets, entries, tally = find_targets(arguments.paths, projects), [], Tally()
    for result in for_each_file(work, targets, arguments.jobs, "Reading"):
        if isinstance(result, FileRecord):
            tally.add(result)
        else:
            entries += result
    device = projects.settings_for(targets[0].path if targets else Path()).device
    matches = search(arguments.query, entries, arguments.top, device)
    if arguments.format == "json":
        print(json.dumps({"version": 1, "matches": [_as_json(*match) for match in matches]}))
    elif matches:
        show(line for entry, _ in matches for line in _as_text(entry))
    else:
        tell("No methods found.")
    return ERROR if tally.failed else DONE


def _entries(target: Target, file: JavaFile, settings: Settings) -> list[Entry]:
    return entries_of(file, target.name)


def _as_text(entry: Entry) -> list[Line]:
    lines: list[Line] = [
        [(f"{entry.path}:{entry.first_line}", "cyan")],
        ["  ", (entry.signature, "bold")],
    ]
    return [*lines, ["  ", (entry.summary, "dim")]] if entry.summary else lines


def _as_json(entry: Entry, score: float) -> dict[str, object]:
    fields = ("path", "owner", "name", "first_line", "last_line", "signature", "summary")
    return {**{name: getattr(entry, name) for name in fields}, "score": round(float(score), 3)}
