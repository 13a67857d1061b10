"""The Java installations of this machine, and the one that a project is compiled against."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from functools import cache
from pathlib import Path
from typing import NamedTuple

_NEWEST_KNOWN = 25
_JDK_PACKAGE = re.compile(r"(?:javax?|jdk|sun|com\.sun|org\.(?:w3c|xml|ietf|jcp))\.")
_JAVA_PLACES_AT_HOME = (
    ".sdkman/candidates/java/*",
    ".jdks/*",
    ".vscode*/extensions/redhat.java-*/jre/*",
)
_JAVA_PLACES = (
    "usr/lib/jvm/*",
    "Library/Java/JavaVirtualMachines/*/Contents/Home",
    "opt/homebrew/opt/openjdk*/libexec/openjdk.jdk/Contents/Home",
    "Program Files/Java/*",
    "Program Files/Eclipse Adoptium/*",
)


class Java(NamedTuple):
    home: Path
    release: int

    @property
    def executable(self) -> Path:
        return self.home / "bin" / "java"


def java_for(release: int, is_stated: bool, fallback: Java) -> Java:
    """The very release if it is stated and installed; else the user's own, if it is new enough."""
    javas = [java for java in users_javas() if release <= java.release <= _NEWEST_KNOWN]
    exact = [java for java in javas if is_stated and java.release == release]
    return next(iter(exact + javas), fallback)


def module_holding(package: str, java: Java) -> str:
    """The JDK's own sources compile only as a patch of their module."""
    return _modules(java).get(package, "") if _JDK_PACKAGE.match(package) else ""


def is_of_the_jdk(package: str, java: Java) -> bool:
    if package.startswith("java."):
        return True
    # Java 8 has no modules to ask about.
    return bool(_JDK_PACKAGE.match(package)) and (java.release <= 8 or package in _modules(java))


@cache
def _modules(java: Java) -> dict[str, str]:
    command = [str(java.executable), "-Xlog:module=trace", "--add-modules=ALL-SYSTEM", "-version"]
    log = subprocess.run(command, capture_output=True, text=True, check=False).stdout
    created = re.findall(r"creation of package (\S+) for module (\S+)", log)
    return {package.replace("/", "."): module for package, module in created}


def users_javas() -> list[Java]:
    """The one that the user works with comes first."""
    return list(dict.fromkeys(java for java in map(java_at, _java_places()) if java))


def _java_places() -> Iterator[Path]:
    yield from (
        Path(place) for place in (os.environ.get("JAVA_HOME"), shutil.which("java")) if place
    )
    home = Path.home()
    for base, places in ((home, _JAVA_PLACES_AT_HOME), (Path(home.anchor), _JAVA_PLACES)):
        for place in places:
            yield from sorted(base.glob(place), reverse=True)


def java_at(path: Path) -> Java | None:
    for home in folders_around(path, "lib/jvm", "Library/lib/jvm", ".."):
        if (home / "release").is_file() and any(home.glob("bin/java*")):
            release = (home / "release").read_text(errors="replace")
            if version := re.search(r'^JAVA_VERSION="(?:1\.)?(\d+)', release, re.MULTILINE):
                return Java(home, int(version[1]))
    return None


def folders_around(path: Path, *inner: str) -> list[Path]:
    path = path.expanduser().resolve()
    base = path.parent.parent if path.is_file() else path
    return [base, *((base / folder).resolve() for folder in inner)]
