"""`cleave extract-class`: moves methods and fields into a new class."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path

from cleave.cli.changes import show_diff
from cleave.cli.engine_flags import add_engine_flags, engine_options
from cleave.cli.flags import add_encoding_flag, settings_from
from cleave.cli.status import DONE, ERROR, REFUSED
from cleave.cli.terminal import steps, tell
from cleave.refusals import RefusalError
from cleave.workspace.engine import new_engine
from cleave.workspace.moving import extract_from_saved
from cleave.workspace.text import is_legal_name
from cleave.workspace.wording import counted


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("file", type=Path, metavar="FILE", help="the file that holds the class")
    parser.add_argument(
        "--members",
        type=_members,
        action="extend",
        required=True,
        metavar="LIST",
        help="the methods and fields to move, by name or by the line of their name, with commas",
    )
    parser.add_argument("--name", type=_name, help="the new class's name (default: Cleave's)")
    parser.add_argument("--write", action="store_true", help="change the files; print no diff")
    add_encoding_flag(parser)
    add_engine_flags(parser)


def run(arguments: Namespace) -> int:
    options, lookup = engine_options(arguments), settings_from(arguments, baseline=False)
    try:
        with steps() as progress, new_engine(options, progress) as engine:
            moved = extract_from_saved(
                engine, arguments.file, lookup, arguments.members, arguments.name or ""
            )
        if arguments.write:
            moved.write()
    except RefusalError as refusal:
        tell(("Cannot extract the class: ", "bold red"), f"{refusal}.")
        return ERROR if refusal.code == "engine-failed" else REFUSED
    what = counted(len(moved.methods), "method")
    what += f" and {counted(len(moved.fields), 'field')}" * bool(moved.fields)
    if arguments.write:
        tell(f"Moved {what} of {moved.host} to {moved.new_path}.")
    else:
        show_diff(moved.diff)
        tell((f"This moves {what} of {moved.host} to {moved.name}; --write applies it.", "dim"))
    return DONE


def _members(text: str) -> list[str]:
    if words := list(filter(None, map(str.strip, text.split(",")))):
        return words
    raise ArgumentTypeError("expected names or lines, as in sendReceipt,mailer,412")


def _name(text: str) -> str:
    if not is_legal_name(text):
        raise ArgumentTypeError(f"{text!r} is not a legal name for a Java class")
    return text
