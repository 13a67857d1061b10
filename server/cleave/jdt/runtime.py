"""Finds JDT LS, and a Java to run it."""

import os
import shutil
from pathlib import Path
from typing import NamedTuple

import platformdirs

from cleave.project.build.options import EngineError, EngineOptions
from cleave.project.build.platforms import Java, folders_around, java_at, users_javas

JDTLS_NEEDS_JAVA = 21
INSTALLED = "jdtls-1.57.0-java-25.0.2"
"""The folder of Cleave's own pair, within its cache."""

_JDTLS_PLACES = (
    ".local/share/nvim/mason/packages/jdtls",
    "AppData/Local/nvim-data/mason/packages/jdtls",
    ".vscode*/extensions/redhat.java-*/server",
    ".local/share/code-server/extensions/redhat.java-*/server",
)
_OLDEST_JDTLS = (1, 40)


class Jdtls(NamedTuple):
    home: Path
    version: str

    def plugin(self, name: str) -> Path:
        """Raises `OSError`."""
        if jars := list(self.home.glob(f"plugins/{name}_*.jar")):
            return max(jars)
        raise FileNotFoundError(f"{self.home} lacks the plugin {name}")


class Runtime(NamedTuple):
    jdtls: Jdtls
    java: Java

    def __str__(self) -> str:
        return f"JDT LS {self.jdtls.version} in {self.jdtls.home}, on Java {self.java.release}"


def cache_folder() -> Path:
    return Path(os.environ.get("CLEAVE_CACHE") or platformdirs.user_cache_dir("cleave")).resolve()


def find_runtime(options: EngineOptions) -> Runtime | None:
    """What is configured, else Cleave's own, else the user's. Raises `EngineError`."""
    jdtls, java = find_jdtls(options), find_java(options)
    return Runtime(jdtls, java) if jdtls and java else None


def own_runtime() -> Runtime | None:
    jdtls, java = _jdtls_at(cache_folder() / INSTALLED), java_at(cache_folder() / INSTALLED)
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
        java = java_at(options.java)
        if java is None or java.release < JDTLS_NEEDS_JAVA:
            raise EngineError(f"{options.java} is not Java {JDTLS_NEEDS_JAVA} or newer")
        return java
    found = [java_at(cache_folder() / INSTALLED), *users_javas()]
    return next((java for java in found if java and java.release >= JDTLS_NEEDS_JAVA), None)


def _jdtls_at(path: Path) -> Jdtls | None:
    """The path may be its folder, its launcher, or the prefix that it was installed under."""
    for folder in folders_around(path, "libexec", "libexec/jdtls", "share/java/jdtls"):
        for plugin in folder.glob("plugins/org.eclipse.jdt.ls.core_*.jar"):
            return Jdtls(folder, ".".join(plugin.name.partition("_")[2].split(".")[:3]))
    return None
