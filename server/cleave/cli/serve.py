"""`cleave serve`: the language server."""

from argparse import ArgumentParser, Namespace

from cleave.lsp.server import serve


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--stdio", action="store_true", help="the default, which editors may name")
    parser.add_argument("--clientProcessId", metavar="PID", help="accepted from VS Code, unused")


def run(arguments: Namespace) -> int:
    serve()
