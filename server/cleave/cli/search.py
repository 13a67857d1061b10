"""`cleave search`: methods that match a description in English."""

import json
from argparse import ArgumentParser, Namespace

from cleave.cli.flags import (
    add_device_flag,
    add_encoding_flag,
    add_jobs_flag,
    add_paths,
    positive,
    scope_from,
)
from cleave.cli.status import DONE, ERROR
from cleave.cli.terminal import Line, show, tell
from cleave.cli.totals import Totals
from cleave.workspace.search import Entry, find_methods

_NONE_MATCHES_WELL = "No method matches well. Try other words, or --all to list the nearest anyway."


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("query", metavar="QUERY", help='such as "parse an ISO date"')
    add_paths(parser)
    parser.add_argument(
        "--top", type=positive, default=10, metavar="N", help="methods to list (default: 10)"
    )
    parser.add_argument("--all", action="store_true", help="list them even if none matches well")
    parser.add_argument(
        "--format", choices=("text", "json"), default="text", help="(default: text)"
    )
    add_jobs_flag(parser)
    add_encoding_flag(parser)
    add_device_flag(parser)


def run(arguments: Namespace) -> int:
    scope = scope_from(arguments, "Reading")
    matches, unread = find_methods(scope, arguments.query, arguments.top, arguments.all)
    totals = Totals()
    totals.add(*unread)
    if arguments.format == "json":
        print(json.dumps({"version": 1, "matches": [_as_json(*match) for match in matches]}))
    elif matches:
        show(line for entry, _ in matches for line in _as_text(entry))
    if not matches:
        may_be_weak = scope.targets and not arguments.all
        tell(_NONE_MATCHES_WELL if may_be_weak else "No methods found.")
    return ERROR if totals.has_errors else DONE


def _as_text(entry: Entry) -> list[Line]:
    lines: list[Line] = [
        [(f"{entry.path}:{entry.first_line}", "cyan")],
        ["  ", (entry.signature, "bold")],
    ]
    return [*lines, ["  ", (entry.summary, "dim")]] if entry.summary else lines


def _as_json(entry: Entry, score: float) -> dict[str, object]:
    fields = ("path", "owner", "name", "first_line", "last_line", "signature", "summary")
    return {**{name: getattr(entry, name) for name in fields}, "score": round(float(score), 3)}
