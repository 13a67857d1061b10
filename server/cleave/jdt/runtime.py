"""Finds JDT LS, a Java to run it, and the other Java installations of this machine."""

import os
import re
import shutil
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import platformdirs

from cleave.jdt.options import EngineError, EngineOptions

JDTLS_NEEDS_JAVA = 21
INSTALLED = "jdtls-1.57.0-java-25.0.2"
"""The folder of Cleave's own pair, within its cache."""

_JDTLS_PLACES = (
    ".local/share/nvim/mason/packages/jdtls",
    "AppData/Local/nvim-data/mason/packages/jdtls",
    ".vscode*/extensions/redhat.java-*/server",
    ".local/share/code-server/extensions/redhat.java-*/server",
)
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
_OLDEST_JDTLS = (1, 40)


class Java(NamedTuple):
    home: Path
    release: int

    @property
    def executable(self) -> Path:
        return self.home / "bin" / "java"


class Jdtls(NamedTuple):
    home: Path
    version: str


class Runtime(NamedTuple):
    jdtls: Jdtls
    java: Java


def cache_folder() -> Path:
    return Path(os.environ.get("CLEAVE_CACHE") or platformdirs.user_cache_dir("cleave")).resolve()


def find_runtime(options: EngineOptions) -> Runtime | None:
    """What is configured, else Cleave's own, else the user's. Raises `EngineError`."""
    jdtls, java = find_jdtls(options), find_java(options)
    return Runtime(jdtls, java) if jdtls and java else None


def own_runtime() -> Runtime | None:
    jdtls, java = _jdtls_at(cache_folder() / INSTALLED), _java_at(cache_folder() / INSTALLED)
    return Runtime(jdtls, java) if jdtls and java else None


def find_jdtls(options: EngineOptions) -> Jdtls | None:
    if options.jdtls:
        if found := _jdtls_at(options.jdtls):
            return found
        raise EngineError(f"{options.jdtls} is not JDT LS; name the folder that holds `plugins`")
    on_path = shutil.which("jdtls")
    places = [
        cache_folder() / INSTALLED,
        *([Path(on_path)] if on_path else []),
        *(path for place in _JDTLS_PLACES for path in sorted(Path.home().glob(place))[::-1]),
    ]
    usable = (jdtls for jdtls in map(_jdtls_at, places) if jdtls)
    return next((j for j in usable if tuple(map(int, j.version.split("."))) >= _OLDEST_JDTLS), None)


def find_java(options: EngineOptions) -> Java | None:
    if options.java:
        java = _java_at(options.java)
        if java is None or java.release < JDTLS_NEEDS_JAVA:
            raise EngineError(f"{options.java} is not Java {JDTLS_NEEDS_JAVA} or newer")
        return java
    found = [_java_at(cache_folder() / INSTALLED), *users_javas()]
    return next((java for java in found if java and java.release >= JDTLS_NEEDS_JAVA), None)


def users_javas() -> list[Java]:
    """The one that the user works with comes first."""
    return list(dict.fromkeys(java for java in map(_java_at, _java_places()) if java))


def _java_places() -> Iterator[Path]:
    yield from (
        Path(place) for place in (os.environ.get("JAVA_HOME"), shutil.which("java")) if place
    )
    home = Path.home()
    for base, places in ((home, _JAVA_PLACES_AT_HOME), (Path(home.anchor), _JAVA_PLACES)):
        for place in places:
            yield from sorted(base.glob(place), reverse=True)


def _jdtls_at(path: Path) -> Jdtls | None:
    """The path may be its folder, its launcher, or the prefix that it was installed under."""
    for folder in _folders_around(path, "libexec", "libexec/jdtls", "share/java/jdtls"):
        for plugin in folder.glob("plugins/org.eclipse.jdt.ls.core_*.jar"):
            return Jdtls(folder, ".".join(plugin.name.partition("_")[2].split(".")[:3]))
    return None


def _java_at(path: Path) -> Java | None:
    for home in _folders_around(path, "lib/jvm", "Library/lib/jvm", ".."):
        if (home / "release").is_file() and any(home.glob("bin/java*")):
            release = (home / "release").read_text(errors="replace")
            if version := re.search(r'^JAVA_VERSION="(?:1\.)?(\d+)', release, re.MULTILINE):
                return Java(home, int(version[1]))
    return None


def _folders_around(path: Path, *inner: str) -> list[Path]:
    path = path.expanduser().resolve()
    base = path.parent.parent if path.is_file() else path
    return [base, *((base / folder).resolve() for folder in inner)]
