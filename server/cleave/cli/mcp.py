"""`cleave mcp`: the tools for coding agents."""

from argparse import ArgumentParser, Namespace

from cleave.cli.engine_flags import add_engine_flags, engine_options
from cleave.cli.flags import add_encoding_flag, settings_from
from cleave.cli.terminal import tell
from cleave.workspace.engine import new_engine
from cleave.workspace.folders import Folders
from cleave.workspace.tasks import Tasks


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument(
        "folders",
        nargs="*",
        default=["."],
        metavar="FOLDER",
        help="where agents may read and write; relative paths start at the first (default: .)",
    )
    add_encoding_flag(parser)
    add_engine_flags(parser)


def run(arguments: Namespace) -> int:
    folders, engine = Folders(arguments.folders), new_engine(engine_options(arguments), tell)
    settings_from(arguments)  # A wrong flag is for the user to see now, not for the agent later.
    overrides = {"encoding": arguments.encoding} if arguments.encoding else {}
    from cleave.mcp.server import serve  # The SDK is slow to import, and --help needs none of it.

    serve(Tasks(folders, engine, overrides), engine.stop)
