"""`cleave extract`: moves lines into a new method."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from dataclasses import replace

from cleave.cli.changes import add_format_flag, show_diff, show_plan
from cleave.cli.engine_flags import add_engine_flags, engine_options
from cleave.cli.flags import add_encoding_flag, settings_from
from cleave.cli.status import DONE, ERROR, REFUSED, CommandError
from cleave.cli.terminal import steps, tell
from cleave.refusals import RefusalError
from cleave.workspace.engine import new_engine
from cleave.workspace.outcomes import Outcome, open_file, write
from cleave.workspace.plans import Left
from cleave.workspace.steps import Step
from cleave.workspace.text import is_legal_name
from cleave.workspace.wording import counted

_NUMBER = "([0-9]{1,9})"
_SELECTIONS = (
    re.compile(rf"(.+):{_NUMBER}:{_NUMBER}[-–]{_NUMBER}:{_NUMBER}", re.DOTALL),
    re.compile(rf"(.+):{_NUMBER}()(?:[-–]{_NUMBER})?()", re.DOTALL),
)


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "selection",
        type=_selection,
        metavar="FILE:FIRST-LAST",
        help="the lines to extract, or FILE:LINE:COLUMN-LINE:COLUMN",
    )
    parser.add_argument("--name", type=_name, help="the new method's name (default: Cleave's)")
    parser.add_argument(
        "--duplicates",
        action="store_true",
        help="also replace the same code elsewhere in the class",
    )
    parser.add_argument("--write", action="store_true", help="change the file; print no diff")
    add_format_flag(parser)
    add_encoding_flag(parser)
    add_engine_flags(parser)


def run(arguments: Namespace) -> int:
    name, step = arguments.selection
    step = replace(step, name=arguments.name or "", replace_duplicates=arguments.duplicates)
    options, lookup = engine_options(arguments), settings_from(arguments, baseline=False)
    with steps() as progress, new_engine(options, progress) as engine:
        engine.start_early()
        outcome = open_file(engine, name, lookup)
        if step.last_line > outcome.line_count:
            raise CommandError(f"{name} has only {counted(outcome.line_count, 'line')}")
        outcome.attempt([step])
    changes, left = outcome.changes, outcome.left
    try:
        write([outcome] if arguments.write else [])
    except RefusalError as refusal:
        changes, left = (
            [],
            [Left(name, changes[0].target, changes[0].line, refusal.code, str(refusal))],
        )
    if arguments.format == "json":
        show_plan(changes, left)
    elif not (left or arguments.write):
        show_diff(outcome.diff)
    if left:
        tell((f"Cannot extract {_lines(step)}: ", "bold red"), f"{left[0].message}.")
        return ERROR if left[0].reason == "engine-failed" else REFUSED
    _confirm(outcome, step, arguments.write)
    return DONE


def _confirm(outcome: Outcome, step: Step, is_written: bool) -> None:
    [made] = outcome.changes[0].steps
    what = _lines(step) + " and its duplicates" * made.replace_duplicates
    if is_written:
        tell(f"Extracted {what} of {outcome.name} into {made.name}.")
    else:
        tell((f"This extracts {what} into {made.name}; --write applies it.", "dim"))


def _lines(step: Step) -> str:
    first, last = step.first_line, step.last_line
    return f"line {first}" if first == last else f"lines {first}–{last}"


def _selection(text: str) -> tuple[str, Step]:
    found = next(filter(None, (pattern.fullmatch(text) for pattern in _SELECTIONS)), None)
    if found is None:
        raise ArgumentTypeError(f"expected a file and lines, as in Shop.java:14-25, not {text!r}")
    first, last = int(found[2]), int(found[4] or found[2])
    first_column, last_column = (int(found[n]) if found[n] else None for n in (3, 5))
    if not 1 <= first <= last:
        raise ArgumentTypeError("lines count from 1, and the first may not lie after the last")
    if 0 in (first_column, last_column) or (first, first_column or 0) > (last, last_column or 0):
        raise ArgumentTypeError("columns count from 1, and the start may not lie after the end")
    return found[1], Step(
        first, last, first_column=first_column, last_column=last_column, as_selected=True
    )


def _name(text: str) -> str:
    if not is_legal_name(text):
        raise ArgumentTypeError(f"{text!r} is not a legal name for a Java method")
    return text
