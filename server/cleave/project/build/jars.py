"""Tells which types a jar holds, quickly enough to ask every jar in a cache."""

import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path
from zipfile import BadZipFile, ZipFile

from cleave.project.build.imported import ALL, Imported

_END_RECORD = b"PK\x05\x06"
_LONGEST_END = 22 + 0xFFFF
_CLASS_ENTRY = re.compile(rb"PK\x01\x02.{42}([\w/]+)/[\w$]+\.class", re.DOTALL)


class Jars:
    """Some jars and class folders, by the packages that they hold."""

    def __init__(self, jars: Iterable[Path] = ()) -> None:
        self.paths: list[Path] = []
        self._folders: list[Path] = []
        self._by_package: dict[str, list[Path]] = {}
        self.add(jars)

    def add(self, jars: Iterable[Path]) -> None:
        known = set(self.paths)
        for jar in (jar for jar in dict.fromkeys(jars) if jar not in known and jar.exists()):
            self.paths.append(jar)
            if jar.is_dir():
                self._folders.append(jar)
            else:
                for package in _packages(jar, jar.stat().st_mtime_ns):
                    self._by_package.setdefault(package, []).append(jar)

    def holding(self, wanted: Imported) -> list[Path]:
        folder = wanted.package.replace(".", "/")
        jars = self._by_package.get(folder, [])
        if wanted.name == ALL:
            return [*jars, *(f for f in self._folders if any((f / folder).glob("*.class")))]
        entry = f"{folder}/{wanted.name}.class"
        return [
            *(jar for jar in jars if entry.encode() in _directory(jar, jar.stat().st_mtime_ns)),
            *(each for each in self._folders if (each / entry).is_file()),
        ]


def classes_of_aar(archive: Path) -> bytes:
    """Gives the jar in an Android archive, which is empty if it has none."""
    try:
        with ZipFile(archive) as opened:
            return opened.read("classes.jar")
    except (OSError, KeyError, BadZipFile):
        return b""


@lru_cache(maxsize=100_000)
def _packages(jar: Path, changed_at: int) -> list[str]:
    return [name.decode() for name in set(_CLASS_ENTRY.findall(_directory(jar, changed_at)))]


@lru_cache(maxsize=64)
def _directory(jar: Path, _changed_at: int) -> bytes:
    """Reads the table at a zip's end. `ZipFile` would take ten times as long over its entries."""
    if jar.suffix == ".aar":
        return classes_of_aar(jar)
    if not jar.is_file():
        return b""
    try:
        with jar.open("rb") as stream:
            start = stream.seek(max(jar.stat().st_size - _LONGEST_END, 0))
            tail = stream.read()
            end = max(tail.rfind(_END_RECORD), 0)
            size = int.from_bytes(tail[end + 12 : end + 16], "little")
            stream.seek(max(start + end - size - _LONGEST_END, 0))
            return stream.read()
    except OSError:
        return b""
