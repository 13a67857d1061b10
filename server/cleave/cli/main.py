"""Picks the command, imports only its module, and turns failures into messages."""

import atexit
import gc
import os
import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from importlib import import_module
from io import TextIOWrapper
from typing import NoReturn

from cleave.cli.status import ERROR, INTERRUPTED, PIPE_CLOSED, CommandError
from cleave.cli.terminal import complain

# Each is a module of this package with `add_arguments(parser)` and `run(arguments) -> int`.
COMMANDS = {
    "check": "List the methods and classes that do too much, each with its best suggestion",
    "suggest": "Show the metrics of any method or class, and what could move out of it",
    "extract": "Move lines into a new method",
    "extract-class": "Move methods and fields into a new class",
    "fix": "Simplify and split flagged methods",
    "apply": "Check and carry out a plan from `fix --format json`, as you have edited it",
    "report": "Write one HTML page about a code base",
    "search": "Find methods by a description in English",
    "serve": "Run the language server on standard input and output",
    "mcp": "Serve coding agents over the Model Context Protocol",
    "install": "Install JDT LS and its Java ahead of the first extraction",
    "doctor": "Show what Cleave runs on, and how to mend what is missing",
}


def main(argv: Sequence[str] | None = None) -> int:
    # Files are spread over processes, so a thread pool in each would only cost time and memory.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    atexit.register(gc.freeze)  # Else Python would spend its last 40 ms on collecting garbage.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    gc.disable()  # Imports leave no garbage.
    try:
        arguments = _parse(sys.argv[1:] if argv is None else argv)
    finally:
        gc.enable()
    try:
        status: int = arguments.run(arguments)
        sys.stdout.flush()
    except KeyboardInterrupt:
        return INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # Python flushes on exit.
        return PIPE_CLOSED
    except Exception as error:  # Left alone, Python would exit with 1, which means "findings".
        complain(_explanation(error))
        return ERROR
    return status


def _parse(argv: Sequence[str]) -> Namespace:
    if not argv or argv[0] not in COMMANDS:
        _exit_without_command(argv)
    name = argv[0]
    module = import_module(f"cleave.cli.{name.replace('-', '_')}")
    parser = ArgumentParser(f"cleave {name}", description=f"{COMMANDS[name]}.", allow_abbrev=False)
    parser.set_defaults(run=module.run)
    module.add_arguments(parser)
    # Flags may stand between paths; in older Pythons, that mode mistakes `--`.
    parse = parser.parse_args if "--" in argv else parser.parse_intermixed_args
    return parse(argv[1:])


def _exit_without_command(argv: Sequence[str]) -> NoReturn:
    from cleave.workspace.versions import version_of

    parser = ArgumentParser(
        "cleave",
        description="Finds Java methods and classes that do too much, and splits them safely.",
        epilog="`cleave COMMAND --help` lists a command's options.",
    )
    parser.add_argument("--version", action="version", version=f"cleave {version_of()}")
    commands = parser.add_subparsers(title="commands", metavar="COMMAND")
    for name, summary in COMMANDS.items():
        commands.add_parser(name, help=summary)
    parser.parse_args(argv)
    parser.exit(ERROR, parser.format_help())


def _explanation(error: Exception) -> str:
    from traceback import print_exception

    from cleave.workspace.errors import explanation

    if message := str(error) if isinstance(error, CommandError) else explanation(error):
        return message
    print_exception(error)
    return "Cleave failed; please report this with the lines above"
