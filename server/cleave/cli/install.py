"""`cleave install`: JDT LS and its Java, ahead of the first extraction."""

from argparse import ArgumentParser, Namespace

from cleave.cli.status import DONE
from cleave.cli.terminal import show, steps
from cleave.workspace.engine import install


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "They go into $CLEAVE_CACHE, or else your cache folder."
    parser.add_argument(
        "--mirror", default="", metavar="URL", help="of conda-forge (default: $CLEAVE_MIRROR)"
    )


def run(arguments: Namespace) -> int:
    with steps() as progress:
        install(progress, arguments.mirror)
    show([["JDT LS and Java are installed; extraction now works offline."]])
    return DONE
