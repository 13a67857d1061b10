"""The flags of the commands that run JDT LS."""

import os
from argparse import ArgumentParser, Namespace
from pathlib import Path

from cleave.cli.status import CommandError
from cleave.workspace.engine import EngineOptions, expanded


def add_engine_flags(parser: ArgumentParser) -> None:
    group = parser.add_argument_group("extraction", "A cleave.toml cannot set these.")
    group.add_argument(
        "--classpath",
        "-cp",
        action="append",
        default=[],
        metavar="PATHS",
        help="the project's jars and class folders, as for javac (default: those Cleave finds)",
    )
    group.add_argument(
        "--trust",
        action="store_true",
        help="let Maven or Gradle, and so the project's own code, run to tell the class path",
    )
    group.add_argument("--jdtls", type=Path, metavar="PATH", help="a JDT LS folder or launcher")
    group.add_argument("--java", type=Path, metavar="PATH", help="the Java that runs JDT LS")
    group.add_argument("--no-install", action="store_true", help="never download JDT LS or Java")


def engine_options(arguments: Namespace) -> EngineOptions:
    entries = [entry for path in arguments.classpath for entry in path.split(os.pathsep) if entry]
    return EngineOptions(
        jdtls=arguments.jdtls,
        java=arguments.java,
        install=not arguments.no_install,
        classpath=tuple(path for entry in entries for path in _classpath_entry(entry)),
        trusted=arguments.trust,
    )


def _classpath_entry(entry: str) -> list[Path]:
    path = Path(entry).expanduser().absolute()
    if not (path.parent if path.name == "*" else path).exists():
        raise CommandError(f"--classpath: {entry} does not exist")
    return expanded(path)
