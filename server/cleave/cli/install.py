"""`cleave install`: JDT LS and its Java, ahead of the first extraction."""

from argparse import ArgumentParser, Namespace

from cleave.cli.status import DONE
from cleave.cli.terminal import show, steps
from cleave.workspace.engine import install


def add_arguments(parser: ArgumentParser) -> None:
    parser.epilog = "They go into $CLEAVE_CACHE, or else your cache folder."


def run(arguments: Namespace) -> int:
    with steps() as progress:
        install(progress)
    show([["JDT LS and Java are installed; extraction now works offline."]])
    return DONE
