"""`cleave extract`: moves lines into a new method."""

import re
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from typing import NamedTuple

from cleave.analysis.spans.selection import span_of_lines
from cleave.cli.diffs import show_diff
from cleave.cli.engine_flags import add_engine_flags, engine_options
from cleave.cli.flags import add_encoding_flag, settings_from
from cleave.cli.status import DONE, REFUSED, CommandError
from cleave.cli.terminal import counted, steps, tell
from cleave.java import lexer
from cleave.java.model import JavaFile
from cleave.java.positions import encode
from cleave.project.saving import Rewrite, save
from cleave.project.sources import read_java
from cleave.refactorings.extract_method.cuts import Cut
from cleave.refusals import RefusalError
from cleave.workspace.engine import Engine
from cleave.workspace.targets import Target

_SELECTION = re.compile(r"(.+):([0-9]{1,9})(?:[-–]([0-9]{1,9}))?", re.DOTALL)


class _Selection(NamedTuple):
    target: Target
    first: int
    last: int

    def __str__(self) -> str:
        return (
            f"line {self.first}" if self.first == self.last else f"lines {self.first}–{self.last}"
        )


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "selection", type=_selection, metavar="FILE:FIRST-LAST", help="the lines to extract"
    )
    parser.add_argument("--name", type=_name, help="the new method's name (default: Cleave's)")
    parser.add_argument("--write", action="store_true", help="change the file; print no diff")
    add_encoding_flag(parser)
    add_engine_flags(parser)


def run(arguments: Namespace) -> int:
    selection: _Selection = arguments.selection
    path, options = selection.target.path, engine_options(arguments)
    file = read_java(path, settings_from(arguments, baseline=False).settings_for(path))
    try:
        cut = _cut(file, selection, arguments.name)
        with steps() as progress, Engine(options, progress) as engine:
            done = engine.extract(path, file, [cut])
        if arguments.write:
            save([Rewrite(path, file.saved, encode(done.text, file.encoding))])
    except RefusalError as refusal:
        tell((f"Cannot extract {selection}: ", "bold red"), f"{refusal}.")
        return REFUSED
    if arguments.write:
        tell(f"Extracted {selection} of {selection.target.name} into {done.names[0]}.")
    else:
        show_diff(path, file.source.text, done.text)
        tell((f"This extracts {selection} into {done.names[0]}; --write applies it.", "dim"))
    return DONE


def _cut(file: JavaFile, selection: _Selection, name: str | None) -> Cut:
    lines = file.source.line_at(len(file.source.data) - 1)
    if selection.last > lines:
        raise CommandError(f"{selection.target.name} has only {counted(lines, 'line')}")
    span = span_of_lines(file, selection.first, selection.last)
    if name:
        return Cut(span, (name,), exact_name=True)
    from cleave.naming.methods import names_for  # A given name spares loading the models.

    return Cut(span, names_for([span], "cpu")[0])


def _selection(text: str) -> _Selection:
    found = _SELECTION.fullmatch(text)
    if found is None:
        raise ArgumentTypeError(f"expected a file and lines, as in Shop.java:14-25, not {text!r}")
    first, last = int(found[2]), int(found[3] or found[2])
    if not 1 <= first <= last:
        raise ArgumentTypeError("lines count from 1, and the first may not lie after the last")
    return _Selection(Target(found[1]), first, last)


def _name(text: str) -> str:
    if not lexer.is_legal_name(text):
        raise ArgumentTypeError(f"{text!r} is not a legal name for a Java method")
    return text
