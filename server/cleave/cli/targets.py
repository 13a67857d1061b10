"""From what the user typed to the Java files that it means."""

import os
import re
import stat
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from cleave.cli.status import CommandError
from cleave.java.model import JavaFile
from cleave.java.outline import MAX_FILE_BYTES, parse
from cleave.java.positions import decode
from cleave.project.discovery import is_wanted, java_files
from cleave.project.projects import Projects

_WITH_LINE = re.compile(r"(.+):([0-9]{1,9})", re.DOTALL)


class Target(NamedTuple):
    name: str
    """As given, or the given folder joined with the rest."""
    lines: tuple[int, ...] = ()
    """If any, only the methods that hold these lines are meant."""

    @property
    def path(self) -> Path:
        return Path(self.name)


class UnreadableError(CommandError):
    def __init__(self, target: Target, reason: str) -> None:
        super().__init__(f"{target.name}: {reason}")
        self.reason = reason


def find_targets(
    given: Iterable[str], projects: Projects, *, lines: bool = False, force_exclude: bool = False
) -> list[Target]:
    """Each file once. With `lines`, `FILE:LINE` is understood. Raises `CommandError`."""
    found: dict[str, Target] = {}
    for text in given:
        for target in _meant_by(text, projects, lines, force_exclude):
            identity = os.path.realpath(target.name)
            if earlier := found.get(identity):
                both = earlier.lines + target.lines if earlier.lines and target.lines else ()
                target = Target(earlier.name, both)
            found[identity] = target
    return list(found.values())


def read_java(target: Target) -> JavaFile:
    """Raises `UnreadableError`."""
    try:
        if stat.S_IFMT(target.path.stat().st_mode) not in (stat.S_IFREG, stat.S_IFDIR):
            raise UnreadableError(target, "not a regular file")
        with target.path.open("rb") as stream:
            data = stream.read(min(MAX_FILE_BYTES, os.fstat(stream.fileno()).st_size) + 1)
    except OSError as error:
        raise UnreadableError(target, f"cannot be read: {error.strerror}") from None
    file = parse(decode(data))
    if not file.readable:
        raise UnreadableError(target, file.problems[0].message)
    return file


def _meant_by(text: str, projects: Projects, lines: bool, force_exclude: bool) -> Iterator[Target]:
    path = Path(text)
    if text and path.is_dir():
        prefix = "" if text == "." else text.rstrip("/" + os.sep) + os.sep
        for file in java_files(path, projects):
            yield Target(prefix + str(file.relative_to(path)))
    elif os.path.lexists(text):
        if not force_exclude or is_wanted(path, projects):
            yield Target(text)
    elif lines and (place := _WITH_LINE.fullmatch(text)) and Path(place[1]).is_file():
        yield Target(place[1], (int(place[2]),))
    else:
        raise CommandError(f"{text}: no such file or folder")
