"""Finds the Java files that the user's words mean."""

import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import NamedTuple

from cleave.project.discovery import java_files, unwanted_among
from cleave.project.lookup import SettingsLookup
from cleave.project.paths import absolute, repository_root

_WITH_LINE = re.compile(r"(.+):([0-9]{1,9})", re.DOTALL)


class Target(NamedTuple):
    name: str
    """As given, or the given folder joined with the rest."""
    lines: tuple[int, ...] = ()
    """If any, only the methods that hold these lines are meant."""

    @property
    def path(self) -> Path:
        return Path(self.name)


class InputError(Exception):
    """What was asked for cannot be done. The message is for the user."""


def find_targets(
    given: Iterable[str],
    lookup: SettingsLookup,
    *,
    lines: bool = False,
    force_exclude: bool = False,
) -> list[Target]:
    """Finds each file once. With `lines`, `FILE:LINE` is understood. Raises `InputError`."""
    found: dict[str, Target] = {}
    if force_exclude:
        given = list(given)
        files = (Path(text) for text in given if os.path.lexists(text) and not Path(text).is_dir())
        unwanted = unwanted_among(files, lookup)
        given = [text for text in given if Path(text) not in unwanted]
    for text in given:
        for target in _meant_by(text, lookup, lines):
            identity = os.path.realpath(target.name)
            if earlier := found.get(identity):
                both = earlier.lines + target.lines if earlier.lines and target.lines else ()
                target = Target(earlier.name, both)
            found[identity] = target
    return list(found.values())


def from_repository_root(name: str) -> Path:
    """Names a file as code hosts do, whichever folder is current; absolute if it lies elsewhere."""
    path, root = absolute(name), repository_root(Path.cwd()) or Path.cwd()
    return path.relative_to(root) if path.is_relative_to(root) else path


def _meant_by(text: str, lookup: SettingsLookup, lines: bool) -> Iterator[Target]:
    path = Path(text)
    if text and path.is_dir():
        prefix = "" if text == "." else text.rstrip("/" + os.sep) + os.sep
        for file in java_files(path, lookup):
            yield Target(prefix + str(file.relative_to(path)))
    elif os.path.lexists(text):
        yield Target(text)
    elif lines and (place := _WITH_LINE.fullmatch(text)) and Path(place[1]).is_file():
        yield Target(place[1], (int(place[2]),))
    else:
        raise InputError(f"{text}: no such file or folder")
