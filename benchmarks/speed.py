"""Times Cleave's commands and its server beside PMD and lizard, which must be on the path.

    python -m benchmarks.speed FOLDER FILE

FOLDER holds the Java sources to check, and FILE is a large one to edit and to extract from.
"""

import shutil
import sys
import tempfile
from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from benchmarks.timing import Command, Timing

_CLEAVE = (sys.executable, "-m", "cleave")
_PMD_RULES = ",".join(
    f"category/java/design.xml/{rule}"
    for rule in ("CognitiveComplexity", "CyclomaticComplexity", "NcssCount")
)
_PARTS = ("peers", "scale", "commands", "server")
_ONE_CORE, _TENFOLD = "`cleave check`, one core", "`cleave check`, one core, ten copies"
_LIZARD, _PMD = "`lizard -Ecognitive`, one core", "PMD, one core"


def main() -> None:
    parser = ArgumentParser(description=__doc__)
    parser.add_argument("folder", type=Path)
    parser.add_argument("file", type=Path)
    parser.add_argument("--runs", type=int, default=3, help="of which the median counts")
    parser.add_argument("--only", nargs="+", choices=_PARTS, default=_PARTS)
    arguments = parser.parse_args()
    sources = list(arguments.folder.rglob("*.java"))
    lines = sum(source.read_bytes().count(b"\n") for source in sources)
    print(f"{len(sources):,} files, {lines:,} lines\n")
    with tempfile.TemporaryDirectory() as scratch:
        commands = dict(_commands(arguments.only, arguments.folder, arguments.file, Path(scratch)))
        # Taking turns spreads any other load on the machine over all of them.
        rounds = [[command.time() for command in commands.values()] for _ in range(arguments.runs)]
    medians = (Timing(*map(median, zip(*runs, strict=True))) for runs in zip(*rounds, strict=True))
    _print(dict(zip(commands, medians, strict=True)))
    if "server" in arguments.only:
        # Only now: a child's peak memory starts at that of its parent.
        from benchmarks import server_speed

        print("\n| Server | Measured |\n| --- | --- |")
        for label, measured in server_speed.rows(arguments.file, arguments.folder):
            print(f"| {label} | {measured} |", flush=True)


def _commands(
    parts: list[str], folder: Path, file: Path, scratch: Path
) -> Iterator[tuple[str, Command]]:
    yield _ONE_CORE, Command([*_CLEAVE, "check", folder])
    yield "`cleave check`, all cores", Command([*_CLEAVE, "check", folder], one_core=False)
    if "peers" in parts:
        yield _LIZARD, _lizard(folder)
        yield _PMD, _pmd(folder)
        yield f"`cleave check {file.name}`", Command([*_CLEAVE, "check", file])
        yield f"`lizard -Ecognitive {file.name}`", _lizard(file)
        yield f"PMD on `{file.name}`", _pmd(file)
    if "scale" in parts:
        for copy in range(10):
            shutil.copytree(folder, scratch / "tenfold" / str(copy))
        yield _TENFOLD, Command([*_CLEAVE, "check", scratch / "tenfold"])
    if "commands" in parts:
        yield from _other_commands(folder, scratch)


def _other_commands(folder: Path, scratch: Path) -> Iterator[tuple[str, Command]]:
    for words in (
        ["suggest", "--format=json"],
        ["report", f"--output={scratch / 'report.html'}"],
        ["search", "parse a date"],
    ):
        yield f"`cleave {words[0]}`, all cores", Command([*_CLEAVE, *words, folder], False, [0])


def _lizard(path: Path) -> Command:
    return Command(["lizard", "-Ecognitive", "--languages=java", path])


def _pmd(path: Path) -> Command:
    options = ("--threads=0", "--no-cache", "--no-progress", f"--rulesets={_PMD_RULES}")
    return Command(["pmd", "check", f"--dir={path}", *options], statuses=(0, 4))


def _print(timings: dict[str, Timing]) -> None:
    print("| Command | Seconds | CPU seconds | Peak MB |\n| --- | ---: | ---: | ---: |")
    for label, (seconds, cpu_seconds, megabytes) in timings.items():
        print(f"| {label} | {seconds:.2f} | {cpu_seconds:.2f} | {megabytes:.0f} |")
    print()
    for part, whole in ((_ONE_CORE, _LIZARD), (_ONE_CORE, _PMD), (_TENFOLD, _ONE_CORE)):
        if part in timings and whole in timings:
            ratio = timings[part].seconds / timings[whole].seconds
            print(f"{part}: {ratio:.2f} times the time of {whole}")


if __name__ == "__main__":
    main()
